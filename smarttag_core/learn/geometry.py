"""Distances and clusters of row vectors."""

import numpy as np
from numpy.typing import NDArray

from smarttag_core.descriptor import Floats

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Doubles = NDArray[np.float64]

_ROUNDS = 4
_SAMPLE_PER_GROUP = 32


def squared_distances(these: Floats, those: Floats) -> Floats:
    """A row for each of these and a column for each of those."""
    distances: Floats = np.vecdot(these, these)[:, None] + np.vecdot(those, those) - 2 * these @ those.T
    return np.maximum(distances, 0)


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.vecdot(vectors, vectors))
    return vectors / np.maximum(lengths, 1e-12)[..., None]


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
