"""What several commands take and need."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from smarttag_core import Gallery


def open_gallery() -> "Gallery":
    from smarttag_core import Gallery

    return Gallery()


def _complete_tag(incomplete: str) -> list[str]:
    with open_gallery() as gallery:
        return [found.tag for found in gallery.tags() if found.tag.startswith(incomplete)]


Tag = Annotated[
    str, typer.Argument(metavar="TAG", help="Levels are joined by |, as in 'Pets|Rex'.", autocompletion=_complete_tag)
]
Photos = Annotated[list[Path], typer.Argument(metavar="PHOTO...", readable=False)]
Folders = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[FOLDER...]", readable=False, help="Default: the configured folders, else your pictures folder."
    ),
]
