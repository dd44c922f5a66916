"""Pictures in order of time, to find those taken just before and after a moment."""

from collections.abc import Collection

import numpy as np

from smarttag_core.learn.geometry import Doubles, Ints

NOBODY = -1
HOUR, DAY = 3600, 86400
TRIP_GAP = 10 * DAY
"""A longer pause between two pictures ends a trip."""


class Timeline:
    """`keys` sorted by `times`. Equal times are in order of key, so the order of arrival leaves no trace."""

    def __init__(self) -> None:
        # Complex numbers sort by their real part and then their imaginary one: by time, then by key.
        self._entries = np.empty(0, np.complex128)

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def times(self) -> Doubles:
        return self._entries.real

    @property
    def keys(self) -> Ints:
        return self._entries.imag.astype(np.int64)

    def add(self, keys: Ints, times: Doubles) -> None:
        """Insert keys that are not on the timeline."""
        if len(keys):
            entries = np.sort(times + 1j * keys)
            self._entries = np.insert(self._entries, np.searchsorted(self._entries, entries), entries)

    def remove(self, keys: Collection[int]) -> None:
        if len(keys):
            self._entries = self._entries[~np.isin(self.keys, list(keys))]

    def around(self, keys: Ints, times: Doubles, count: int) -> Ints:
        """For each key at its time, the `count` others before and after it, in order, or NOBODY."""
        if not len(self):
            return np.full((len(keys), 2 * count), NOBODY)
        entries, steps = times + 1j * keys, np.arange(count)
        before = np.searchsorted(self._entries, entries, "left")[:, None] - count + steps
        after = np.searchsorted(self._entries, entries, "right")[:, None] + steps
        places = np.hstack([before, after])
        found = self._entries[places.clip(0, len(self) - 1)].imag.astype(np.int64)
        return np.where((places >= 0) & (places < len(self)) & ~np.isnan(times)[:, None], found, NOBODY)


def breaks(times: Doubles, gap: float) -> Ints:
    """Along the last axis, the number of pauses longer than `gap`. NaN is no time."""
    pauses: Ints = (np.diff(np.sort(times)) > gap).sum(axis=-1)
    return pauses
