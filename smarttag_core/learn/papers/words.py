"""Visual words of a bounded size, clustered tag by tag and merged (thesis 3.2)."""

from collections.abc import Iterable

import faiss
import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import Ints
from smarttag_core.learn.tree import Tree

RADIUS = 0.3
"""The thesis's cluster size, for keypoints of unit length."""
LINKS = 16


def clusters(vectors: Floats) -> Floats:
    """The centres of size-bounded clusters. The tree divides a large set by a sample of it, as CLARA does."""
    tree = Tree(vectors.__getitem__, RADIUS, capacity=len(vectors))
    tree.merge(range(len(vectors)))
    return tree.centres(tree.leaves())


class Words:
    def __init__(self, clusters_by_tag: Iterable[Floats], keypoints: Floats) -> None:
        """Merge the tags' clusters (algorithm 3.3), which must have been made of `keypoints`."""
        faiss.omp_set_num_threads(1)
        self._index = faiss.IndexHNSWFlat(keypoints.shape[1], LINKS)
        self._index.add(clusters(np.vstack(list(clusters_by_tag))))
        distances, words = self._nearest(keypoints)
        # Merging moves centres, which can leave a keypoint outside every cluster (figure 3.7).
        if (uncovered := distances > RADIUS).any():
            self._index.add(keypoints[uncovered])
            distances[uncovered], words[uncovered] = self._nearest(keypoints[uncovered])
        # A cluster of one has no spread of its own, so each starts with one member at half the radius.
        squares = np.bincount(words, distances**2, len(self)) + (RADIUS / 2) ** 2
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
        return np.asarray((distances <= RADIUS) / (1 + distances / self._spreads[words]), np.float32)

    def _nearest(self, keypoints: Floats) -> tuple[Floats, Ints]:
        squares, words = self._index.search(keypoints, 1)
        return np.sqrt(squares[:, 0]), words[:, 0]
