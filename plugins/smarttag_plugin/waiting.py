"""The order in which photos get their tags: those that the user is likely to be looking at come first."""

from itertools import islice

from smarttag_plugin.commands import batches

_BATCH = 1000
"""The first photos of a large folder get their tags without waiting for the last."""


class Waiting:
    """File managers do not say which rows are on screen. Usually they are the first names of the latest folder."""

    def __init__(self) -> None:
        self._by_folder: dict[str, set[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._by_folder)

    def add(self, photo: str) -> None:
        folder = _folder(photo)
        self._by_folder[folder] = self._by_folder.pop(folder, set())
        self._by_folder[folder].add(photo)

    def take(self) -> list[str]:
        in_order = (photo for photos in reversed(self._by_folder.values()) for photo in sorted(photos))
        batch = next(batches(list(islice(in_order, _BATCH))))
        for photo in batch:
            self._by_folder[_folder(photo)].remove(photo)
        self._by_folder = {folder: photos for folder, photos in self._by_folder.items() if photos}
        return batch


def _folder(photo: str) -> str:
    return photo.rpartition("/")[0]
