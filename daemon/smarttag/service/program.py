"""Where the `smarttag` command is, for the unit and the plugins, which cannot rely on PATH."""

import sys
import sysconfig
from pathlib import Path


def executable() -> Path:
    """A link such as `~/.local/bin/smarttag` is kept as it is, because it outlives upgrades."""
    started_as = Path(sys.argv[0]).absolute()
    return started_as if started_as.name == "smarttag" else Path(sysconfig.get_path("scripts"), "smarttag")
