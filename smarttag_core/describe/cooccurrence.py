"""Grey-level co-occurrence matrices, summed up in three ways (MUCKE 4)."""

import json
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image
from scipy.cluster.vq import vq
from skimage.feature import graycomatrix, graycoprops

from smarttag_core.describe.classic import Classic, centred, hellinger, shrunk, whole_photo
from smarttag_core.describe.describer import Models
from smarttag_core.descriptor import Descriptor, Floats

SIDE = 200
LEVELS = 12
DISTANCES = (1, 2, 4)
ANGLES = np.arange(4) * np.pi / 4
"""The matrices are symmetric, so four angles cover all eight neighbours."""
CODEBOOK = files(__package__) / "cooccurrence_words.json"
"""Made by `python -m benchmarks.papers.codebook`. Stored descriptors depend on it."""

STATISTICS = {"dissimilarity": 0.5, "homogeneity": 2, "energy": 4, "correlation": 2, "entropy": 0.5}
"""Haralick's statistics, each with a weight that evens out their ranges."""


def matrices(image: Image) -> NDArray[np.float64]:
    """Shares of pixel pairs by level, level, distance and angle, whatever the exposure."""
    grey = shrunk(image.convert("L"), SIDE**2)
    deviations = (grey - grey.mean()) / (grey.std() + 2)
    levels = np.clip((deviations / 5 + 0.5) * LEVELS, 0, LEVELS - 1).astype(np.uint8)
    return np.asarray(graycomatrix(levels, DISTANCES, ANGLES, LEVELS, symmetric=True, normed=True))


def cells(image: Image) -> Floats:
    """For each pair of levels, a vector over the offsets."""
    roots = np.sqrt(matrices(image)[np.triu_indices(LEVELS)]).reshape(-1, len(DISTANCES) * len(ANGLES))
    # What the offsets share is the grey histogram. The texture is in how they differ.
    return np.asarray(roots - 0.85 * roots.mean(axis=1, keepdims=True), np.float32)


class Statistics(Classic):
    side = SIDE

    def describe(self, image: Image) -> Descriptor:
        shares = matrices(image)
        numbers = np.array([graycoprops(shares, name) * weight for name, weight in STATISTICS.items()])
        return whole_photo(centred(numbers.ravel()))


class _Quantised(Classic):
    side = SIDE

    def __init__(self, models: Models) -> None:
        super().__init__(models)
        self._codebook = np.array(json.loads(CODEBOOK.read_bytes()), np.float32) / 1000

    def _words(self, image: Image) -> NDArray[np.int32]:
        return np.asarray(vq(cells(image), self._codebook)[0])


class BagOfWords(_Quantised):
    """How often each word occurs, wherever in the matrix."""

    def describe(self, image: Image) -> Descriptor:
        return whole_photo(centred(hellinger(np.bincount(self._words(image), minlength=len(self._codebook)))))


class FullMatrix(_Quantised):
    """The word in each cell. Its vector stands for it, since word numbers have no distance."""

    def describe(self, image: Image) -> Descriptor:
        return whole_photo(self._codebook[self._words(image)])
