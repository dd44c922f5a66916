"""The four commands that teach and correct."""

from typing import TYPE_CHECKING

import typer

from smarttag.cli.arguments import Photos, Tag, open_gallery
from smarttag.cli.output import Json, counted, say, say_json
from smarttag.cli.summary import note_problems
from smarttag.service.control import wake_daemon

if TYPE_CHECKING:
    from smarttag_core.gallery.correct import Correction


def add(tag: Tag, photos: Photos, as_json: Json = False) -> None:
    """Give photos a tag of your own, which makes them examples.

    \b
    Example:
      smarttag add 'Pets|Rex' IMG_0412.jpg IMG_0977.jpg
    """
    with open_gallery() as gallery:
        conclude(gallery.add(tag, *photos), f"Added {tag} to", as_json)


def remove(tag: Tag, photos: Photos, as_json: Json = False) -> None:
    """Take a tag of your own off photos.

    \b
    Example:
      smarttag remove Rex IMG_0977.jpg
    """
    with open_gallery() as gallery:
        conclude(gallery.remove(tag, *photos), f"Removed {tag} from", as_json)


def accept(tag: Tag, photos: Photos, as_json: Json = False) -> None:
    """Confirm a guess, which makes it a tag of your own.

    \b
    Example:
      smarttag accept Rex IMG_1203.jpg
    """
    with open_gallery() as gallery:
        conclude(gallery.accept(tag, *photos), f"Accepted {tag} on", as_json)


def reject(tag: Tag, photos: Photos, as_json: Json = False) -> None:
    """Remove a wrong guess for good, and learn from it.

    \b
    Example:
      smarttag reject Rex IMG_1377.jpg
    """
    with open_gallery() as gallery:
        conclude(gallery.reject(tag, *photos), f"Rejected {tag} on", as_json)


def conclude(correction: "Correction", deed: str, as_json: bool) -> None:
    """Report a correction. It exits with 1 if a sidecar does not hold it yet."""
    wake_daemon()
    if as_json:
        say_json(correction)
    else:
        say(f"{deed} {counted(len(correction.changed), 'photo')}.")
        note_problems(correction.problems)
    if correction.problems:
        raise typer.Exit(1)
