from pathlib import Path
from typing import Annotated

import typer

from smarttag.cli.arguments import open_gallery
from smarttag.cli.correct import conclude
from smarttag.cli.output import Json
from smarttag.cli.progress import showing_progress


def undo(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH...]", readable=False, help="Folders or photos. Default: the whole library."),
    ] = None,
    tag: Annotated[str | None, typer.Option("--tag", help="Only guesses of this tag, or of a tag below it.")] = None,
    as_json: Json = False,
) -> None:
    """Remove guesses, and never anything else.

    The daemon does not write them back. `tag` and `retrain` do.

    \b
    Examples:
      smarttag undo
      smarttag undo --tag Rex ~/Pictures/2024
    """
    with open_gallery() as gallery, showing_progress() as on_progress:
        correction = gallery.undo(*paths or (), tag=tag, on_progress=on_progress)
    conclude(correction, "Removed the guesses from" if tag is None else f"Removed the guess {tag} from", as_json)
