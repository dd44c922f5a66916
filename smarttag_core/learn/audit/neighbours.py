"""The nearest few others of every example, in a time that grows with their number and not with its square."""

from collections.abc import Iterator

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import Bools, Ints, k_means, squared_distances

KEPT = 16
AVERAGED = 3
LARGEST_BLOCK = 2500
"""More examples are divided into blocks of look-alikes, and each is searched by itself."""
_SPLIT = 4
_SAME = 1e-4
"""Squared distances below this are rounding."""


class Neighbours:
    def __init__(self, vectors: Floats) -> None:
        self.rows = np.zeros((len(vectors), KEPT), np.int64)
        """Nearest first. Where there are too few others, the rest lie at infinity."""
        self._distances = np.full((len(vectors), KEPT), np.inf, np.float32)
        for block in _blocks(vectors, np.arange(len(vectors))):
            distances = _distances(vectors, block, block)
            kept = min(KEPT, len(block))
            nearest = np.argpartition(distances, kept - 1, axis=1)[:, :kept]
            nearest = np.take_along_axis(nearest, np.take_along_axis(distances, nearest, 1).argsort(axis=1), 1)
            self.rows[block, :kept] = block[nearest]
            self._distances[block, :kept] = np.take_along_axis(distances, nearest, 1)

    def remoteness(self, these: Ints, counted: Bools) -> Floats:
        """As `remoteness`, from the neighbours that are `counted`. Infinite if too few of them are near."""
        return _mean_of_nearest(np.where(counted[self.rows[these]], self._distances[these], np.inf), counted.sum())


def remoteness(vectors: Floats, these: Ints, those: Ints) -> Floats:
    """For each of these, the mean squared distance to the nearest few others of those."""
    return _mean_of_nearest(_distances(vectors, these, those), len(those) - 1)


def _mean_of_nearest(distances: Floats, available: int) -> Floats:
    count = max(1, min(AVERAGED, available))
    return np.asarray(np.partition(distances, count - 1, axis=1)[:, :count].mean(axis=1).clip(_SAME))


def _distances(vectors: Floats, these: Ints, those: Ints) -> Floats:
    distances = squared_distances(vectors[these], vectors[those])
    distances[np.intersect1d(these, those, True, return_indices=True)[1:]] = np.inf
    return distances


def _blocks(vectors: Floats, rows: Ints) -> Iterator[Ints]:
    if len(rows) <= LARGEST_BLOCK:
        yield rows
        return
    groups = k_means(vectors[rows], _SPLIT)
    for group in np.unique(groups):
        yield from _blocks(vectors, rows[groups == group])
