import os
import sys
from typing import Annotated

import typer

from smarttag.cli.arguments import Tag, open_gallery
from smarttag.cli.output import Json, note, printable, say_json


def find(
    tag: Tag,
    own: Annotated[bool, typer.Option("--own", help="Only photos that you tagged.")] = False,
    guessed: Annotated[bool, typer.Option("--guessed", help="Only guesses.")] = False,
    null: Annotated[bool, typer.Option("--null", "-0", help="End each exact path with NUL, for xargs -0.")] = False,
    as_json: Json = False,
) -> None:
    """List the photos that carry a tag, or a tag below it.

    \b
    Examples:
      smarttag find Rex
      smarttag find --guessed -0 Rex | xargs -0 smarttag accept Rex
    """
    with open_gallery() as gallery:
        paths = gallery.find(tag, own=own or not guessed, guessed=guessed or not own)
    if as_json:
        say_json(paths)
    elif null:
        sys.stdout.buffer.writelines(os.fsencode(path) + b"\0" for path in paths)
    elif paths:
        print("\n".join(map(printable, paths)))
    else:
        note(f"No photo found with {tag}. `smarttag tags` lists the tags.")
