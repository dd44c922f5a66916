"""Visual words by hierarchical k-means (MUCKE 3; Nistér and Stewénius 2006)."""

from collections import deque
from io import BytesIO
from typing import NamedTuple, Self

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import Ints, k_means

BRANCHES = 10
DEPTH = 5
FEWEST_TO_SPLIT = 30


class Vocabulary(NamedTuple):
    """A tree whose nodes are numbered from the root, 0, downwards."""

    centres: Floats
    children: Ints
    """BRANCHES for each node. One with fewer repeats them, and a leaf names itself."""

    @classmethod
    def fit(cls, vectors: Floats, depth: int = DEPTH) -> Self:
        centres: list[Floats] = []
        children: list[Ints] = []
        waiting = deque([(vectors, 0)])
        while waiting:
            members, level = waiting.popleft()
            below = np.array([len(centres)])
            centres.append(members.mean(axis=0))
            if level < depth and len(members) >= FEWEST_TO_SPLIT:
                groups = k_means(members, BRANCHES)
                below = len(centres) + len(waiting) + np.arange(groups.max() + 1)
                waiting += ((members[groups == group], level + 1) for group in range(len(below)))
            children.append(np.resize(below, BRANCHES))
        # Rounded as they are stored, so that a resumed tree gives the same words.
        return cls(np.array(centres, np.float16).astype(np.float32), np.array(children))

    def paths(self, vectors: Floats) -> Ints:
        """Every node that a vector passes on its way down, once for each vector."""
        nodes, visited = np.zeros(len(vectors), np.int64), []
        for _ in range(DEPTH):
            choices = self.children[nodes]
            centres = self.centres[choices]
            nearest = (np.vecdot(centres, centres) - 2 * np.vecdot(centres, vectors[:, None])).argmin(axis=1)
            above, nodes = nodes, choices[np.arange(len(nodes)), nearest]
            visited.append(nodes[nodes != above])
        return np.concatenate(visited)

    def to_bytes(self) -> bytes:
        file = BytesIO()
        np.savez_compressed(file, centres=self.centres.astype("<f2"), children=self.children)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        arrays = np.load(BytesIO(data))
        return cls(arrays["centres"].astype(np.float32), arrays["children"])
