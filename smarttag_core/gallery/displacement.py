"""Finding the photos whose names other photos have taken, and where each is now."""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from smarttag_core.catalogue.catalogue import Catalogue
from smarttag_core.catalogue.rows import Photo
from smarttag_core.gallery.files import identity_at, sidecars_mark, size_and_time
from smarttag_core.gallery.walk import list_folder
from smarttag_core.gallery.workspace import Workspace
from smarttag_core.metadata.naming import usual_paths


class Displaced(NamedTuple):
    photo: Photo
    now: Path | None
    """None if it was deleted."""


def displaced(space: Workspace, photos: Iterable[Photo]) -> list[Displaced]:
    """Those among the photos, and all that they displaced in turn, whose sidecars still have the old name.

    A photo that was only edited, or overwritten by its edited version, is not among them.
    """
    catalogue, waiting = space.catalogue, list(filter(_is_replaced, photos))
    search = _Search(space)
    found: dict[int, Displaced] = {}
    for photo in waiting:
        if photo.id in found or not _kept_its_sidecars(photo):
            continue
        now = search.find(photo)
        if now or _is_replaced_by_another_shot(catalogue, photo):
            found[photo.id] = Displaced(photo, now)
        if now and (next_one := catalogue.photos.at(now)) and _is_replaced(next_one):
            waiting.append(next_one)
    return list(found.values())


def spare_path(photo: Photo) -> Path:
    """It follows from the row, so that a pass which was killed finds the sidecar again."""
    return photo.path.with_stem(f"{photo.path.stem[:40]}-renamed-{photo.sidecars_mark or 0:08x}")


def _is_replaced(photo: Photo) -> bool:
    return not photo.gone and photo.identity is not None and identity_at(photo.path) not in (None, photo.identity)


def _kept_its_sidecars(photo: Photo) -> bool:
    was_set_aside = any(map(os.path.lexists, usual_paths(spare_path(photo))))
    return was_set_aside or sidecars_mark(photo.path, photo.sidecars) == photo.sidecars_mark


def _is_replaced_by_another_shot(catalogue: Catalogue, photo: Photo) -> bool:
    """By a known photo that was taken at another time, or whose own name was taken too."""
    for newcomer in catalogue.photos.of_file(identity_at(photo.path) or ""):
        times = {photo.capture.taken, newcomer.capture.taken}
        if _is_replaced(newcomer) or (None not in times and len(times) == 2):
            return True
    return False


class _Search:
    """Looks for a file in its old folder, and among the photos that were read or wait to be."""

    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._unopened: dict[str, set[Path]] = defaultdict(set)
        """By size and mtime."""
        self._opened: dict[str | None, Path] = {}
        self._listed: set[Path] = set()

    def find(self, photo: Photo) -> Path | None:
        assert photo.identity
        self._list(photo.path.parent)
        paths = self._unopened.pop(size_and_time(photo.identity), set())
        paths.update(other.path for other in self._space.catalogue.photos.of_file(photo.identity))
        nearest_last = sorted(paths, key=lambda path: path.parent == photo.path.parent)  # Hard links are one file.
        self._opened |= {identity_at(path): path for path in nearest_last}
        return self._opened.get(photo.identity)

    def _list(self, folder: Path) -> None:
        stamps = {} if self._listed else self._space.catalogue.photos.unread_stamps()
        if folder not in self._listed:
            self._listed.add(folder)
            with suppress(OSError):
                listing = list_folder(folder, self._space.exclusions)
                stamps |= {folder / name: stamp for name, stamp in listing.stamps.items()}
        for path, stamp in stamps.items():
            self._unopened[size_and_time(stamp)].add(path)
