"""Photos that took each other's names, as when a folder is renumbered, while the sidecars kept theirs.

Each sidecar of smarttag's goes to a spare name first. From there it follows its photo as after any other move.
"""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from smarttag_core.catalogue.catalogue import Catalogue
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.errors import PhotoError
from smarttag_core.gallery import moves
from smarttag_core.gallery.files import identity_at, sidecars_mark
from smarttag_core.gallery.jobs.syncing import set_aside
from smarttag_core.gallery.scan import forget, scan_files
from smarttag_core.gallery.walk import list_folder
from smarttag_core.gallery.workspace import Workspace

_HELD = "took the name of another photo; `smarttag tag` moves their sidecars"

Move = tuple[Photo, Path]
"""The row of a photo whose name another has taken, and where the photo is now."""


def hold(space: Workspace, photos: Iterable[Photo]) -> bool:
    """For a dry run: keep such photos from being read with the wrong sidecar. False if there are none."""
    found = _displaced(space, photos)
    for photo, _ in found:
        space.catalogue.queue.block(photo.id, Step.READ, _HELD)
    return any(not photo.blocked for photo, _ in found)


def sort_out(space: Workspace, photos: Iterable[Photo]) -> bool:
    """False if none of the photos was renumbered."""
    catalogue, found = space.catalogue, _displaced(space, photos)
    for photo, _ in found:
        forget(space, photo)
    for photo, _ in found:
        _retire(space, photo)
    scan_files(space, [path for photo, now in found for path in (photo.path, now)])
    for photo, now in found:
        if (heir := catalogue.photos.at(now)) and (origin := catalogue.photos.get(photo.id)):
            moves.hand_over(space, origin, heir)
            catalogue.queue.advance(heir.id, Step.READ)
    return bool(found)


def _displaced(space: Workspace, photos: Iterable[Photo]) -> list[Move]:
    folders = {photo.path.parent for photo in photos if _holds_another(space.catalogue, photo)}
    return [move for folder in folders for move in _displaced_in(space, folder)]


def _holds_another(catalogue: Catalogue, photo: Photo) -> bool:
    now = photo.identity and identity_at(photo.location)
    return bool(now and now != photo.identity and catalogue.photos.knows_file(now))


def _displaced_in(space: Workspace, folder: Path) -> list[Move]:
    """Not a photo that was merely overwritten, by its edited version say, nor one whose sidecars moved too."""
    try:
        listing = list_folder(folder, space.exclusions)
    except OSError:
        return []
    places = {identity_at(folder / name): folder / name for name in listing.stamps}
    return [
        (photo, places[photo.identity])
        for name, stamp in listing.stamps.items()
        if (photo := space.catalogue.photos.at(folder / name))
        and photo.identity in places
        and _holds_another(space.catalogue, photo)
        and (sidecars_mark(stamp) == photo.sidecars_mark or os.path.lexists(_spare(photo, sidecar=True)))
    ]


def _retire(space: Workspace, photo: Photo) -> None:
    """The row and its sidecar get the spare name, which frees the old one."""
    catalogue, spare = space.catalogue, _spare(photo)
    job = partial(set_aside, photo.location, moves.orphans(catalogue, photo), str(_spare(photo, sidecar=True)))
    ((_, sidecars),) = space.workers.run([(photo, job)])
    catalogue.photos.rename(photo.id, spare.name, () if isinstance(sidecars, PhotoError) else sidecars)
    catalogue.decisions.move(photo.location, str(spare))


def _spare(photo: Photo, sidecar: bool = False) -> Path:
    """It follows from the file, so that a pass which was killed finds the sidecar again."""
    inode = (photo.identity or "").partition(":")[0]
    return photo.path.with_name(f"renamed-{inode}{photo.path.suffix}{'.xmp' * sidecar}")
