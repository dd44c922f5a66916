"""One result of `smarttag doctor`."""

from typing import NamedTuple


class Finding(NamedTuple):
    check: str
    ok: bool
    found: str
    fix: str = ""
