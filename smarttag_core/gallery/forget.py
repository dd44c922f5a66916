"""Dropping a folder from the catalogue, without touching a file."""

from pathlib import Path

from smarttag_core.catalogue.paths import within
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
        for photo in photos:
            scan.forget(space, photo)
            catalogue.photos.delete_if_gone(photo.id)
        catalogue.folders.delete_unused()
    return len(photos)
