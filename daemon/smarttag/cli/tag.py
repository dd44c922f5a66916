from pathlib import Path
from typing import Annotated

import typer

from smarttag.cli.arguments import Folders, open_gallery
from smarttag.cli.output import Json, say, say_json
from smarttag.cli.progress import showing_progress
from smarttag.cli.summary import say_summary
from smarttag.service.control import wake_daemon


def tag(
    folders: Folders = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the guesses, and write no sidecar.")] = False,
    as_json: Json = False,
) -> None:
    """Read, learn, guess and write, in one pass.

    Takes single photos too. Files that cannot be read are skipped and named.

    \b
    Examples:
      smarttag tag ~/Pictures
      smarttag tag --dry-run ~/Pictures/2024
    """
    with open_gallery() as gallery:
        with showing_progress() as on_progress:
            summary = gallery.tag(*folders or (), dry_run=dry_run, on_progress=on_progress)
        wake_daemon()
        if as_json:
            say_json(summary)
            return
        for report in gallery.show(*filter(Path.exists, summary.unwritten)):
            say(f"{report.path}: {', '.join(guess.tag for guess in report.guesses) or 'no guesses'}")
        say_summary(summary, dry_run)
