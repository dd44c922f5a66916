"""Comparing folders with the catalogue, and queueing what is new, changed or gone."""

import logging
import os
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from smarttag_core.catalogue.folders import Folder
from smarttag_core.catalogue.pictures import News
from smarttag_core.catalogue.rows import Photo
from smarttag_core.gallery.files import mount_point
from smarttag_core.gallery.walk import Listing, lies_openly_in, list_folder, stem_of
from smarttag_core.gallery.workspace import Workspace

log = logging.getLogger(__name__)


class Scan(NamedTuple):
    roots: list[Path]
    """The folders asked for, and those that links in them lead to."""
    offline: list[Path]
    """The roots that are missing or empty. Nothing is forgotten about them."""
    changes: int


def scan_paths(space: Workspace, paths: Collection[Path]) -> Scan:
    """Scan folders and single photos."""
    files = [path for path in paths if os.path.isfile(path)]
    found = scan_folders(space, set(paths) - set(files))
    return Scan(found.roots + files, found.offline, found.changes + scan_files(space, files))


def scan_folders(space: Workspace, folders: Iterable[Path], urgent: bool = False) -> Scan:
    """Scan whole trees. One that is missing or empty is taken for an unplugged drive."""
    roots: list[Path] = []
    offline: list[Path] = []
    changes = 0
    waiting = sorted(folders)
    for root in waiting:
        if any(lies_openly_in(root, other) for other in roots):
            continue
        roots.append(root)
        if looks_unplugged(root):
            offline.append(root)
            _put_offline(space, space.catalogue.folders.below(root))
        else:
            tree = scan_tree(space, root, urgent)
            waiting += [target for target in tree.roots if not root.is_relative_to(target)]
            changes += tree.changes
    return Scan(roots, offline, changes)


def scan_tree(space: Workspace, top: Path, urgent: bool = False) -> Scan:
    """Scan a folder and all below it. If it is missing or empty, its photos count as deleted."""
    unseen = {folder.path: folder for folder in space.catalogue.folders.below(top)}
    links: list[Path] = []
    changes = 0
    waiting = [top]
    for path in waiting:
        try:
            listing = list_folder(path, space.exclusions)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            log.warning("Skipped %s: %s", path, error.strerror)
            _put_offline(space, [unseen.pop(below) for below in list(unseen) if below.is_relative_to(path)])
            continue
        waiting += sorted(listing.subfolders)
        links += listing.links
        _clear_drafts(space, listing.drafts)
        changes += _compare(space, path, unseen.pop(path, None), listing, urgent)
    gone = (folder for path, folder in unseen.items() if lies_openly_in(path, top) or not os.path.isdir(path))
    changes += sum(_compare(space, folder.path, folder, _NOTHING, urgent) for folder in gone)
    return Scan(links, [], changes)


def scan_files(space: Workspace, files: Iterable[Path], urgent: bool = False) -> int:
    """Look at these photos or sidecars, present or not, and at the files that belong with them."""
    stems: dict[Path, set[str]] = defaultdict(set)
    for file in files:
        stems[file.parent].add(stem_of(file.name))
    changes = 0
    for path, wanted in stems.items():
        try:
            listing = list_folder(path, space.exclusions, wanted)
        except OSError:
            continue  # What became of a whole folder is for `scan_folders` to find out.
        changes += _compare(space, path, space.catalogue.folders.at(path), listing, urgent, wanted)
    return changes


def forget(space: Workspace, photo: Photo) -> None:
    """A gone photo stops being an example at once. Its row stays a while, in case it was moved."""
    space.catalogue.photos.mark_gone(photo.id)
    space.catalogue.marks.clear(photo.id)
    if photo.picture:
        space.catalogue.pictures.report(photo.picture, News.LESSON)


def is_unmounted(folder: Folder) -> bool:
    return not os.path.ismount(folder.mount)


_NOTHING = Listing({}, {}, [], [], [], is_empty=True)


def looks_unplugged(root: Path) -> bool:
    try:
        with os.scandir(root) as entries:
            return next(entries, None) is None
    except OSError:
        return True


def _clear_drafts(space: Workspace, drafts: list[str]) -> None:
    """One that is still there when no other writer is at work was left by a kill."""
    if drafts:
        with space.turn(), suppress(OSError):
            for draft in drafts:
                Path(draft).unlink(missing_ok=True)


def _put_offline(space: Workspace, folders: Iterable[Folder]) -> None:
    if online := [folder for folder in folders if not folder.offline]:
        with space.turn() as catalogue:
            for folder in online:
                catalogue.folders.put_offline(folder.id)


def _compare(
    space: Workspace,
    path: Path,
    folder: Folder | None,
    listing: Listing,
    urgent: bool,
    stems: Collection[str] | None = None,
) -> int:
    if folder and not listing.stamps and is_unmounted(folder):
        _put_offline(space, [folder])
        return 0
    known = space.catalogue.photos.stamps(folder.id) if folder else {}
    if stems is not None:
        known = {name: stamp for name, stamp in known.items() if stem_of(name) in stems}
    if known == listing.stamps and not (folder and folder.offline):
        return 0
    changed = [name for name, stamp in listing.stamps.items() if known.get(name) != stamp]
    return _record(space, path, listing, sorted(changed), known.keys() - listing.stamps.keys(), urgent)


def _record(
    space: Workspace,
    path: Path,
    listing: Listing,
    changed: Iterable[str],
    gone: Collection[str],
    urgent: bool,
) -> int:
    with space.turn() as catalogue:
        folder = catalogue.folders.put_online(path, mount_point(path))
        for name in gone:
            if photo := catalogue.photos.at(path / name):
                forget(space, photo)
        return len(gone) + sum(
            catalogue.photos.notice(folder, name, listing.sidecars.get(name, ()), listing.stamps[name], urgent)
            for name in changed
        )
