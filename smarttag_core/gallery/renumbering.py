"""Photos whose names other photos took, as when a folder is renumbered, while the sidecars kept theirs.

Each sidecar of smarttag's goes to a spare name first. From there it follows its photo as after any other move.
"""

from collections.abc import Iterable
from functools import partial

from smarttag_core.catalogue.paths import Within
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.errors import PhotoError
from smarttag_core.gallery import moves
from smarttag_core.gallery.displacement import Displaced, displaced, spare_path
from smarttag_core.gallery.jobs.syncing import set_aside
from smarttag_core.gallery.scan import forget, scan_files
from smarttag_core.gallery.workspace import Workspace

_HELD = "has the sidecar of the photo that had this name before; rename the sidecars too, or run `smarttag tag`"


def hold(space: Workspace, photos: Iterable[Photo]) -> set[int]:
    """Keep such photos from being read with the wrong sidecar, and return their ids.

    The daemon goes no further. The user may be about to rename the sidecars, and would overwrite any that it moved.
    """
    found = displaced(space, photos)
    for photo, _ in found:
        space.catalogue.queue.block(photo.id, Step.READ, _HELD)
    return {photo.id for photo, _ in found}


def sort_out(space: Workspace, scope: Within) -> None:
    if not displaced(space, space.catalogue.queue.changed(scope)):
        return
    with space.turn() as catalogue:
        found = displaced(space, catalogue.queue.changed(scope))
        try:
            spare_sidecars = dict(_set_aside(space, found))
        except PhotoError as error:
            for photo, _ in found:
                catalogue.queue.block(photo.id, Step.READ, str(error))
            return
        for photo, _ in found:
            forget(space, photo)
            catalogue.photos.rename(photo.id, spare_path(photo).name, spare_sidecars[photo.id])
            catalogue.decisions.move(photo.location, str(spare_path(photo)))
        scan_files(space, [path for photo, now in found for path in (photo.path, now) if path])
        for photo, now in found:
            if now and (heir := catalogue.photos.at(now)) and (origin := catalogue.photos.get(photo.id)):
                moves.hand_over(space, origin, heir)
                catalogue.queue.advance(heir.id, Step.READ)


def _set_aside(space: Workspace, found: list[Displaced]) -> Iterable[tuple[int, tuple[str, ...]]]:
    """One at a time, since a pair may share a sidecar."""
    leaving = {photo.id for photo, _ in found}
    for photo, _ in found:
        free = moves.orphans(space.catalogue, photo, leaving)
        ((_, names),) = space.workers.run([(photo, partial(set_aside, photo.location, free, str(spare_path(photo))))])
        if isinstance(names, PhotoError):
            raise names
        yield photo.id, names
