"""For each node of a vocabulary tree, the pictures whose keypoints pass through it (MUCKE 3)."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from smarttag_core.learn.geometry import Ints


class InvertedFile:
    def __init__(self, paths: Mapping[int, Ints], nodes: int) -> None:
        """`paths` holds the nodes that each picture visits."""
        self._ids = np.array(sorted(paths))
        visits = np.concatenate([paths[picture] for picture in self._ids])
        visitors = np.repeat(np.arange(len(paths)), [len(paths[picture]) for picture in self._ids])
        lists = csr_array((np.ones(len(visits), np.float32), (visits, visitors)), (nodes, len(paths)))
        lengths = np.diff(lists.indptr)
        self._entropy = np.log((len(paths) + 1) / np.maximum(lengths, 1))
        lists.data *= np.repeat(self._entropy, lengths)
        lists.data /= lists.sum(axis=0)[lists.indices]
        self._lists = lists

    def nearest(self, path: Ints, count: int) -> list[int]:
        """Best first, by the L1 distance of the weighted visits. Only shared nodes change that distance."""
        nodes, visits = np.unique_counts(path)
        weights = visits * self._entropy[nodes]
        lists = self._lists[nodes]
        shared = np.minimum(lists.data, np.repeat(weights / weights.sum(), np.diff(lists.indptr)))
        scores = np.bincount(lists.indices, shared, len(self._ids))
        best = np.argsort(-scores, kind="stable")[:count]
        return list(self._ids[best[scores[best] > 0]].tolist())
