"""When, and in which order, photos get their tags: those that the user is likely to be looking at come first."""

from itertools import islice

_BATCH = 1000
"""The first photos of a large folder get their tags without waiting for the last."""
_CROWD = 100
_MAX_DELAYS = 10


class Waiting:
    """File managers do not say which rows are on screen. Usually they are the first names of the latest folder."""

    def __init__(self) -> None:
        self._by_folder: dict[str, set[str]] = {}
        self._arrivals = 0
        self._delays = 0

    def __bool__(self) -> bool:
        return bool(self._by_folder)

    def add(self, address: str) -> None:
        folder = _folder(address)
        addresses = self._by_folder[folder] = self._by_folder.pop(folder, set())
        addresses.add(address)
        self._arrivals += 1

    def is_still_filling(self) -> bool:
        """Whether a crowd came since the last call. A folder that is being listed should be left the processor."""
        crowd, self._arrivals = self._arrivals > _CROWD, 0
        self._delays = self._delays + 1 if crowd and self._delays < _MAX_DELAYS else 0
        return self._delays > 0

    def take(self) -> list[str]:
        in_order = (address for addresses in reversed(self._by_folder.values()) for address in sorted(addresses))
        batch = list(islice(in_order, _BATCH))
        for address in batch:
            self._by_folder[_folder(address)].remove(address)
        self._by_folder = {folder: addresses for folder, addresses in self._by_folder.items() if addresses}
        return batch


def _folder(address: str) -> str:
    return address.rpartition("/")[0]
