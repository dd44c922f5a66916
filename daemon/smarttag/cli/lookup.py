import os
from pathlib import Path
from typing import TYPE_CHECKING

from smarttag.cli.arguments import Photos, open_gallery
from smarttag.cli.output import say_json
from smarttag_core.errors import SmarttagError

if TYPE_CHECKING:
    from smarttag_core import Gallery

_NICENESS = 10

Entry = dict[str, object]


def lookup(photos: Photos) -> None:
    """Print tags and guesses for the file-manager plugins: JSON, with one entry for each path.

    Unlike `show`, it runs at low priority and gives null for a path that is not a photo.
    """
    from smarttag_core.gallery.files import canonical

    os.nice(_NICENESS)
    paths = list(map(canonical, photos))
    with open_gallery() as gallery:
        entries = _entries(gallery, _photos_among(list(dict.fromkeys(paths))))
    say_json(list(map(entries.get, paths)))


def _entries(gallery: "Gallery", photos: list[Path]) -> dict[Path, Entry]:
    """The user may be moving these very photos, and one that goes must not cost the others their answer."""
    try:
        reports = gallery.show(*photos)
    except SmarttagError:
        if (left := _photos_among(photos)) == photos:
            raise
        return _entries(gallery, left)
    return {
        photo: {
            "tags": report.tags,
            "guesses": {guess.tag: guess.confidence for guess in report.guesses},
            "rejected": report.rejected,
            "problem": report.problem,
        }
        for photo, report in zip(photos, reports, strict=True)
    }


def _photos_among(paths: list[Path]) -> list[Path]:
    from smarttag_core.gallery.walk import is_photo_name

    return [path for path in paths if is_photo_name(path.name) and os.path.isfile(path)]
