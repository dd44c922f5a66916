"""Which tagged pictures were taken around the same place."""

import numpy as np

from smarttag_core.learn.evidence.store import Store
from smarttag_core.learn.geometry import Doubles, Ints
from smarttag_core.learn.timeline import Timeline

_EARTH_RADIUS = 6_371_000
_BITS = 24


class Atlas:
    """Places in Z-order, along which neighbours on the map mostly stay neighbours: a timeline will do."""

    def __init__(self, store: Store) -> None:
        self._store, self._curve = store, Timeline()

    def add(self, rows: Ints) -> None:
        rows = self._on_the_map(rows)
        self._curve.add(self._store.ids[rows], _z_order(self._store.places[rows]))

    def remove(self, rows: Ints) -> None:
        self._curve.remove(self._store.ids[self._on_the_map(rows)].tolist())

    def around(self, rows: Ints, count: int) -> Ints:
        """The rows of `count` tagged pictures on either side of each row."""
        positions = _z_order(self._store.places[rows])
        return self._store.rows_of(self._curve.around(self._store.ids[rows], positions, count))

    def metres(self, these: Ints, those: Ints) -> Doubles:
        """Between rows, by the haversine formula. NaN where either has no place."""
        here, there = np.radians(self._store.places[these]), np.radians(self._store.places[those])
        halves = np.sin((here - there) / 2) ** 2
        chord = halves[..., 0] + np.cos(here[..., 0]) * np.cos(there[..., 0]) * halves[..., 1]
        metres: Doubles = 2 * _EARTH_RADIUS * np.arcsin(np.sqrt(chord.clip(0, 1)))
        return metres

    def _on_the_map(self, rows: Ints) -> Ints:
        placed: Ints = rows[(self._store.tag_counts[rows] > 0) & ~np.isnan(self._store.places[rows, 0])]
        return placed


def _z_order(places: Doubles) -> Doubles:
    """The bits of latitude and longitude, interleaved."""
    cells = ((np.nan_to_num(places) + 180) / 360 * 2**_BITS).astype(np.int64)
    bits = cells[:, :, None] >> np.arange(_BITS) & 1
    order = (2 * bits[:, 0] + bits[:, 1]) @ 4 ** np.arange(_BITS)
    return np.where(np.isnan(places[:, 0]), np.nan, order)
