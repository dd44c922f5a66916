import os
from pathlib import Path
from typing import TYPE_CHECKING

from smarttag.cli.arguments import Photos, open_gallery
from smarttag.cli.output import say_json

if TYPE_CHECKING:
    from smarttag_core.gallery.show import PhotoReport

_NICENESS = 10


def lookup(photos: Photos) -> None:
    """Print tags and guesses for the file-manager plugins: JSON, with one entry for each path.

    Unlike `show`, it runs at low priority and gives null for a path that is not a photo.
    """
    from smarttag_core.gallery.files import canonical
    from smarttag_core.gallery.walk import is_photo_name

    os.nice(_NICENESS)
    readable: dict[Path, Path] = {
        path: canonical(path) for path in photos if is_photo_name(path.name) and os.path.isfile(path)
    }
    with open_gallery() as gallery:
        reports = {report.path: report for report in gallery.show(*readable.values())}
    say_json([_entry(reports[readable[path]]) if path in readable else None for path in photos])


def _entry(report: "PhotoReport") -> dict[str, object]:
    guesses = {guess.tag: guess.confidence for guess in report.guesses}
    return {"tags": report.tags, "guesses": guesses, "rejected": report.rejected, "problem": report.problem}
