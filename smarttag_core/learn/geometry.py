"""Distances and clusters of row vectors."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from smarttag_core.descriptor import Floats

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Doubles = NDArray[np.float64]
Numbers = NDArray[Any]

Number = TypeVar("Number", bound=np.generic)

_ROUNDS = 4
_SAMPLE_PER_GROUP = 32


def squared_distances(these: Floats, those: Floats) -> Floats:
    """A row for each of these and a column for each of those."""
    distances: Floats = np.vecdot(these, these)[:, None] + np.vecdot(those, those) - 2 * these @ those.T
    return np.maximum(distances, 0)


def logistic(odds: NDArray[np.floating]) -> Floats:
    return np.asarray(0.5 + np.tanh(odds / 2) / 2, np.float32)


def k_means(vectors: Floats, most: int) -> Ints:
    """A group for each vector, numbered from 0 without gaps. Even identical vectors are divided."""
    sample = vectors[:: max(1, len(vectors) // (most * _SAMPLE_PER_GROUP))]
    centres = sample[np.linspace(0, len(sample) - 1, most).astype(int)]
    for _ in range(_ROUNDS):
        nearest = squared_distances(sample, centres).argmin(axis=1)
        members = (np.unique(nearest)[:, None] == nearest).astype(np.float32)
        centres = members @ sample / members.sum(axis=1, keepdims=True)
    groups: Ints = np.unique_inverse(squared_distances(vectors, centres).argmin(axis=1)).inverse_indices
    if np.bincount(groups).max() > 0.9 * len(vectors):
        return np.arange(len(vectors)) * min(most, len(vectors)) // len(vectors)
    return groups


def batches(array: NDArray[Number], size: int) -> list[NDArray[Number]]:
    return [array[start : start + size] for start in range(0, len(array), size)]


def steady_sample(ids: Ints, count: int) -> Ints:
    """The positions of up to `count` ids. The choice looks random, yet barely changes as ids come and go."""
    lots = (ids.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    lots = (lots ^ lots >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9)
    drawn = np.argpartition(lots, count)[:count] if len(ids) > count else np.arange(len(ids))
    positions: Ints = drawn[lots[drawn].argsort()]
    return positions


def masked_mean(values: NDArray[np.number], mask: Bools) -> Doubles:
    """Along the last axis, of the values that the mask lets through. 0 where there are none."""
    means: Doubles = np.where(mask, values, 0).sum(axis=-1) / np.maximum(mask.sum(axis=-1), 1)
    return means


def ridge_weights(kernels: Floats, targets: Floats, noise: float) -> Floats:
    """Kernel ridge regression for a stack of small problems: the weight of each example in each target."""
    return np.linalg.solve(kernels + np.float32(noise) * np.eye(kernels.shape[-1], dtype=np.float32), targets)
