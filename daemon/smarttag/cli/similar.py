from pathlib import Path
from typing import Annotated

import typer

from smarttag.cli.arguments import open_gallery
from smarttag.cli.output import Json, note, say_json, say_table


def similar(
    photo: Annotated[Path, typer.Argument(metavar="PHOTO", readable=False, help="It need not be in the library.")],
    count: Annotated[int, typer.Option("--count", "-n", min=1, help="How many to list.")] = 10,
    as_json: Json = False,
) -> None:
    """List the photos in the library that look most like one.

    \b
    Example:
      smarttag similar -n 5 IMG_0412.jpg
    """
    with open_gallery() as gallery:
        found = gallery.similar(photo, count)
    if as_json:
        say_json(found)
    elif found:
        say_table((f"{entry.similarity:.3f}", entry.path) for entry in found)
    else:
        note("The library has no other photo yet. `smarttag tag FOLDER` adds some.")
