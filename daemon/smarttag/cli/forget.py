from pathlib import Path
from typing import Annotated

import typer

from smarttag.cli.arguments import open_gallery
from smarttag.cli.output import Json, counted, say, say_json


def forget(folder: Annotated[Path, typer.Argument(metavar="FOLDER", readable=False)], as_json: Json = False) -> None:
    """Stop learning from a folder, such as one that is gone for good. No file is touched.

    \b
    Example:
      smarttag forget /mnt/old-drive/Photos
    """
    with open_gallery() as gallery:
        photos = gallery.forget(folder)
    if as_json:
        say_json({"photos": photos})
    else:
        say(f"Forgot {counted(photos, 'photo')}.")
