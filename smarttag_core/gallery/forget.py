"""Dropping a folder from the catalogue, without touching a file."""

from collections.abc import Iterable
from pathlib import Path

from smarttag_core.catalogue.paths import within
from smarttag_core.catalogue.rows import Photo
from smarttag_core.errors import SmarttagError
from smarttag_core.gallery import dry_runs, scan
from smarttag_core.gallery.workspace import Workspace


def forget(space: Workspace, folder: Path) -> int:
    """Decisions that wait for a sidecar are kept, in case the folder is tagged again."""
    with space.turn() as catalogue:
        roots = [root for root in catalogue.decisions.roots() if root.is_relative_to(folder)]
        photos = catalogue.queue.all_within(within([folder]))
        if not roots and not photos:
            raise SmarttagError(f"{folder}: not in the catalogue; `smarttag status` lists the folders")
        for root in roots:
            catalogue.decisions.remove_root(root)
        dry_runs.end(space, [folder])
        drop(space, photos)
    return len(photos)


def drop(space: Workspace, photos: Iterable[Photo]) -> None:
    """Unlike a deleted photo, these are not remembered, and their sidecars are not tidied."""
    for photo in photos:
        scan.forget(space, photo)
        space.catalogue.photos.delete_if_gone(photo.id)
    space.catalogue.folders.delete_unused()
