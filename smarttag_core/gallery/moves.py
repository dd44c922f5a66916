"""Photos that were moved, renamed or deleted, and the sidecars that they left."""

import os
from collections.abc import Sequence
from functools import partial

from smarttag_core.catalogue.catalogue import Catalogue
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.gallery.jobs.syncing import discard_orphans
from smarttag_core.gallery.scan import forget, is_unmounted
from smarttag_core.gallery.shift import Shift
from smarttag_core.gallery.workspace import Workspace

_GONE_PHOTOS_KEPT = 2000
"""So many are remembered, in case they turn up in a folder that is scanned later."""


def recognise(space: Workspace, photo: Photo, picture: int) -> bool:
    """Find where a new photo was moved from, and hand it that photo's history."""
    catalogue = space.catalogue
    for origin in catalogue.photos.possible_origins(photo, picture):
        if _has_left(catalogue, origin, photo):
            if not origin.gone:
                forget(space, origin)
            catalogue.photos.set_origin(photo.id, origin.id)
            catalogue.decisions.move(origin.location, photo.location)
            return True
    return False


def origin_of(catalogue: Catalogue, photo: Photo) -> tuple[str, tuple[str, ...]] | None:
    origin = catalogue.photos.get(photo.moved_from) if photo.moved_from else None
    if origin is None:
        return None
    return origin.location, _orphans(catalogue, origin) if origin.gone else ()


def complete(catalogue: Catalogue, photo: Photo) -> None:
    if photo.moved_from:
        catalogue.photos.set_origin(photo.id, None)
        catalogue.photos.delete_if_gone(photo.moved_from)


def tidy_up(shift: Shift, photos: Sequence[Photo]) -> None:
    """The last step of a deleted photo: remove a sidecar that holds nothing but our guesses."""
    catalogue = shift.space.catalogue
    for _ in shift.space.workers.run(
        (photo, partial(discard_orphans, photo.location, _orphans(catalogue, photo)))
        for photo in photos
        if photo.sidecars and not catalogue.photos.has_heir(photo.id)
    ):
        pass  # A sidecar that cannot be removed does no harm where it is.
    for photo in photos:
        catalogue.queue.advance(photo.id, Step.DONE)
    for photo in catalogue.photos.gone_before_latest(_GONE_PHOTOS_KEPT):
        catalogue.photos.delete_if_gone(photo.id)
        catalogue.decisions.forget(photo.location)
        if photo.picture:
            catalogue.pictures.delete_if_unused(photo.picture)
    catalogue.folders.delete_unused()


def _has_left(catalogue: Catalogue, origin: Photo, photo: Photo) -> bool:
    """A copy of a photo on an unplugged drive is not a move, but the very same file under a new name is."""
    if origin.gone:
        return True
    if os.path.lexists(origin.location):
        return False
    folder = catalogue.folders.at(origin.path.parent)
    is_reachable = folder is not None and not folder.offline and not is_unmounted(folder)
    return is_reachable or origin.identity == photo.identity


def _orphans(catalogue: Catalogue, gone: Photo) -> tuple[str, ...]:
    in_use = {name for namesake in catalogue.photos.namesakes(gone) for name in namesake.sidecars}
    return tuple(name for name in gone.sidecars if name not in in_use)
