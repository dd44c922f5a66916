"""Which tagged pictures were taken around the same time, and whether file times can be believed."""

import numpy as np

from smarttag_core.learn.evidence.store import Store
from smarttag_core.learn.geometry import Bools, Doubles, Ints
from smarttag_core.learn.timeline import NOBODY, Timeline

_COPY_SECONDS = 2
_TRIAL_PAIRS = 200


class Clock:
    """Capture times and file times run on different clocks, so each kind is only compared with its own."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._tagged_shots, self._tagged_files, self._files = Timeline(), Timeline(), Timeline()
        self._trusts_files: bool | None = None

    def add(self, rows: Ints) -> None:
        for timeline, members in self._sorted_out(rows):
            timeline.add(self._store.ids[members], self._store.times[members])

    def remove(self, rows: Ints) -> None:
        for timeline, members in self._sorted_out(rows):
            timeline.remove(self._store.ids[members].tolist())

    def times(self, rows: Ints) -> Doubles:
        """NaN where the time says nothing about the subject."""
        times, filed = self._store.times[rows], self._store.filed[rows]
        if filed.any():
            times[filed] = np.where(self._copied(rows[filed]), np.nan, times[filed]) if self._trusted() else np.nan
        return times

    def around(self, rows: Ints, count: int) -> Ints:
        """The rows of the `count` tagged pictures before and after each row, in order."""
        ids, times, filed = self._store.ids[rows], self.times(rows), self._store.filed[rows]
        found = self._tagged_shots.around(ids, times, count)
        found[filed] = self._tagged_files.around(ids[filed], times[filed], count)
        near = self._store.rows_of(found)
        return np.where(np.isnan(self.times(near)), NOBODY, near)

    def _sorted_out(self, rows: Ints) -> list[tuple[Timeline, Ints]]:
        self._trusts_files = None
        filed, tagged = self._store.filed[rows], self._store.tag_counts[rows] > 0
        return [
            (self._tagged_shots, rows[tagged & ~filed]),
            (self._tagged_files, rows[tagged & filed]),
            (self._files, rows[filed]),
        ]

    def _copied(self, rows: Ints) -> Bools:
        """Whether another file was written within moments."""
        times, line = self._store.times[rows], self._files.times
        copied: Bools = line.searchsorted(times + _COPY_SECONDS, "right") - line.searchsorted(times - _COPY_SECONDS) > 1
        return copied

    def _trusted(self) -> bool:
        if self._trusts_files is None:
            self._trusts_files = self._successors_look_alike()
        return self._trusts_files

    def _successors_look_alike(self) -> bool:
        """A sign test: is a file more like the next one in time than like one from far along the timeline?"""
        starts = np.flatnonzero(np.diff(self._files.times) > _COPY_SECONDS)
        starts = starts[:: len(starts) // _TRIAL_PAIRS + 1]
        ids = self._files.keys[[starts, starts + 1, (starts + len(self._files) // 2) % len(self._files)]]
        these, following, far = self._store.vectors(self._store.rows_of(ids))
        lead = np.sign(np.vecdot(these, following - far)).sum()
        return bool(lead > max(3 * np.sqrt(len(starts)), 0.3 * len(starts)))
