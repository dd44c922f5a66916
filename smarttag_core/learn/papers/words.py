"""Visual words of a bounded size, clustered tag by tag and merged (thesis 3.2)."""

import faiss
import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import Ints, squared_distances
from smarttag_core.learn.tree import Tree

SMALLEST_RADIUS = 0.15
"""The thesis's cluster size."""
RADIUS_SHARE = 0.68
SAMPLE = 1000
NEIGHBOUR = 5
LINKS = 16


def cluster_radius(keypoints: Floats) -> float:
    """The thesis tunes it for each describer. Here it follows the spacing of a sample of the keypoints."""
    sample = keypoints[np.linspace(0, len(keypoints) - 1, min(SAMPLE, len(keypoints))).astype(int)]
    spacings = np.sort(squared_distances(sample, sample))[:, min(NEIGHBOUR, len(sample) - 1)]
    return max(SMALLEST_RADIUS, RADIUS_SHARE * float(np.median(spacings)) ** 0.5)


def clusters(vectors: Floats, radius: float) -> Floats:
    """The centres of size-bounded clusters. The tree divides a large set by a sample of it, as CLARA does."""
    tree = Tree(vectors.__getitem__, radius, capacity=len(vectors))
    tree.merge(range(len(vectors)))
    return tree.centres(tree.leaves())


class Words:
    def __init__(self, keypoints: Floats, tags: Ints) -> None:
        """Cluster the keypoints of each tag, and merge those clusters (algorithm 3.3)."""
        self._radius = cluster_radius(keypoints)
        order = np.argsort(tags, kind="stable")
        by_tag = np.split(order, np.flatnonzero(np.diff(tags[order])) + 1)
        centres = np.vstack([clusters(keypoints[rows], self._radius) for rows in by_tag])
        faiss.omp_set_num_threads(1)
        self._index = faiss.IndexHNSWFlat(keypoints.shape[1], LINKS)
        self._index.add(clusters(centres, self._radius))
        distances, words = self._nearest(keypoints)
        # Merging moves centres, which can leave a keypoint outside every cluster (figure 3.7).
        if (uncovered := distances > self._radius).any():
            self._index.add(keypoints[uncovered])
            distances[uncovered], words[uncovered] = self._nearest(keypoints[uncovered])
        # A cluster of one has no spread of its own, so each starts with one member at half the radius.
        squares = np.bincount(words, distances**2, len(self)) + (self._radius / 2) ** 2
        self._spreads = np.sqrt(squares / (np.bincount(words, minlength=len(self)) + 1))
        self.known = words, self._weights(words, distances)
        """What `assign` gives for the keypoints that the words were made of."""

    def __len__(self) -> int:
        return int(self._index.ntotal)

    def assign(self, keypoints: Floats) -> tuple[Ints, Floats]:
        """Each keypoint's word and its weight, which is 0 if no word is near enough."""
        distances, words = self._nearest(keypoints)
        return words, self._weights(words, distances)

    def _weights(self, words: Ints, distances: Floats) -> Floats:
        """Equation 3.2."""
        return np.asarray((distances <= self._radius) / (1 + distances / self._spreads[words]), np.float32)

    def _nearest(self, keypoints: Floats) -> tuple[Floats, Ints]:
        squares, words = self._index.search(keypoints, 1)
        return np.sqrt(squares[:, 0]), words[:, 0]
