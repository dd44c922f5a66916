"""Photos that were moved, renamed or deleted, and the sidecars that they left."""

import os
from collections.abc import Container, Iterable, Sequence
from functools import partial

from smarttag_core.catalogue.catalogue import Catalogue
from smarttag_core.catalogue.pictures import News
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.gallery.jobs.syncing import Origin, discard_orphans
from smarttag_core.gallery.scan import forget, is_unmounted
from smarttag_core.gallery.shift import Shift
from smarttag_core.gallery.workspace import Workspace

_GONE_PHOTOS_KEPT = 2000
"""So many are remembered, in case they turn up in a folder that is scanned later."""


def recognise_file(space: Workspace, photo: Photo, identity: str) -> bool:
    """Find the name that a new photo had before, which needs no describing, and hand it that photo's history."""
    rows = space.catalogue.photos
    others = [other for other in rows.of_file(identity) if other.id != photo.id and not rows.has_heir(other.id)]
    return _inherit(space, photo._replace(identity=identity), others)


def recognise(space: Workspace, photo: Photo, picture: int) -> bool:
    """The same by content, for a photo that was moved to another drive."""
    return not photo.moved_from and _inherit(space, photo, space.catalogue.photos.possible_origins(photo, picture))


def hand_over(space: Workspace, origin: Photo, heir: Photo) -> None:
    catalogue = space.catalogue
    if not origin.gone:
        forget(space, origin)
    catalogue.decisions.move(origin.location, heir.location)
    if origin.moved_from and not origin.sidecars:  # It moved again before its sidecar could follow.
        catalogue.photos.set_origin(heir.id, origin.moved_from)
        catalogue.photos.delete_if_gone(origin.id)
    else:
        catalogue.photos.set_origin(heir.id, origin.id)
    if heir.picture is None and origin.picture:
        catalogue.photos.inherit_picture(heir.id, origin)
        catalogue.pictures.report(origin.picture, News.LESSON)


def origin_of(catalogue: Catalogue, photo: Photo) -> Origin | None:
    origin = catalogue.photos.get(photo.moved_from) if photo.moved_from else None
    if origin is None:
        return None
    if not (origin.gone and _is_vacant(origin, photo)):
        return Origin(origin.location, (), ())
    # The other half of a pair may have gone elsewhere, and needs their sidecar too.
    partners = catalogue.photos.moved_namesakes(origin, except_beside=photo)
    left = tuple(name for name in orphans(catalogue, origin) if not any(name in each.sidecars for each in partners))
    return Origin(origin.location, left, tuple(name for name in origin.sidecars if name not in left))


def complete(catalogue: Catalogue, photo: Photo) -> None:
    if photo.moved_from:
        catalogue.photos.set_origin(photo.id, None)
        catalogue.photos.delete_if_gone(photo.moved_from)


def tidy_up(shift: Shift, photos: Sequence[Photo]) -> None:
    """The last step of a deleted photo: remove a sidecar that holds nothing but our guesses."""
    catalogue = shift.space.catalogue
    for _ in shift.space.workers.run(
        (photo, partial(discard_orphans, photo.location, orphans(catalogue, photo)))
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


def orphans(catalogue: Catalogue, gone: Photo, leaving: Container[int] = ()) -> tuple[str, ...]:
    """Its sidecars that no namesake uses, not counting the namesakes that are `leaving` too."""
    in_use = {name for other in catalogue.photos.namesakes(gone) if other.id not in leaving for name in other.sidecars}
    return tuple(name for name in gone.sidecars if name not in in_use)


def _inherit(space: Workspace, photo: Photo, candidates: Iterable[Photo]) -> bool:
    origin = next((origin for origin in candidates if _has_left(space.catalogue, origin, photo)), None)
    if origin:
        hand_over(space, origin, photo)
    return origin is not None


def _has_left(catalogue: Catalogue, origin: Photo, photo: Photo) -> bool:
    """A copy of a photo on an unplugged drive is not a move, but the very same file under a new name is."""
    if not _is_vacant(origin, photo):
        return False
    if origin.gone:
        return True
    folder = catalogue.folders.at(origin.path.parent)
    is_reachable = folder is not None and not folder.offline and not is_unmounted(folder)
    return is_reachable or origin.identity == photo.identity


def _is_vacant(origin: Photo, photo: Photo) -> bool:
    """An excluded photo counts as gone, and is still there. So seems one whose letter case changed, on some drives."""
    is_respelled = origin.gone and origin.location.casefold() == photo.location.casefold()
    return is_respelled or not os.path.lexists(origin.location)
