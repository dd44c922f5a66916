"""What is true of the library as a whole. Worked out from samples, on demand, until the next change."""

from functools import cached_property

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence.memory import Memory
from smarttag_core.learn.geometry import Ints, steady_sample, unit
from smarttag_core.learn.timeline import NOBODY

NEIGHBOURS = 32
_SAMPLE = 192
_PRIOR_PICTURES = 8


class Survey:
    """Describers differ in what cosine means "alike", so everything is measured in likeness instead:
    1 for the same picture and about 0 for two that have nothing in common."""

    def __init__(self, memory: Memory) -> None:
        self.memory, self.store = memory, memory.store
        self._known = np.zeros(len(self.store.ids), bool)
        self._known[NOBODY] = True
        self._likeness = np.zeros((len(self._known), NEIGHBOURS), np.float32)
        self._neighbours = np.zeros((len(self._known), NEIGHBOURS), np.int32)
        self._neighbours[NOBODY] = NOBODY

    def likeness(self, cosines: Floats) -> Floats:
        return np.maximum(1 - (1 - cosines) / np.float32(self.far), 0)

    def centred(self, vectors: Floats) -> Floats:
        """Unit vectors without what all the library's pictures share."""
        return unit(vectors - self._mean)

    def nearest(self, rows: Ints, count: int, tagged: bool = False) -> tuple[Floats, Ints]:
        """The likeness and rows of the other pictures most like each row."""
        cosines, found = self.memory.index.search(self.store.vectors(rows), count + 1, tagged)
        others = np.argsort(found == rows[:, None], axis=1, kind="stable")[:, :count]
        return self.likeness(np.take_along_axis(cosines, others, 1)), np.take_along_axis(found, others, 1)

    def neighbours(self, rows: Ints) -> tuple[Floats, Ints]:
        """`nearest` among all pictures, remembered."""
        if len(new := np.unique(rows[~self._known[rows]])):
            self._likeness[new], self._neighbours[new] = self.nearest(new, NEIGHBOURS)
            self._known[new] = True
        return self._likeness[rows], self._neighbours[rows].astype(np.int64)

    def sample(self, count: int, tagged: bool = False) -> Ints:
        rows = self.memory.index.members(tagged)
        return rows[steady_sample(self.store.ids[rows], count)]

    @cached_property
    def background(self) -> Floats:
        return self.store.vectors(self.sample(_SAMPLE))

    @cached_property
    def pair_cosines(self) -> Floats:
        return (self.background @ self.background.T)[np.triu_indices(len(self.background), 1)]

    @cached_property
    def far(self) -> float:
        """1 - cosine, for unrelated pictures.

        A few pictures may all show one thing. What a picture has in common with its own numbers in shuffled
        order needs no library, and stands in until there is one.
        """
        shuffled = np.mean(self.background.sum(axis=1) ** 2) / self.background.shape[1]
        seen = np.quantile(self.pair_cosines, 0.2) if len(self.pair_cosines) else shuffled
        return max(float(1 - self._belief * seen - (1 - self._belief) * shuffled), 1e-4)

    @cached_property
    def _mean(self) -> Floats:
        mean: Floats = self._belief * self.background.mean(axis=0) + (1 - self._belief) * self.background.mean()
        return mean

    @property
    def _belief(self) -> float:
        """How far the library's own figures outweigh those that need no library."""
        return len(self.store) ** 2 / (len(self.store) ** 2 + _PRIOR_PICTURES**2 * 4)

    @cached_property
    def traits(self) -> dict[str, float]:
        tagged, counts = self.memory.index.members(tagged=True), [n for n in self.memory.counts.values() if n]
        share = len(tagged) / len(self.store)
        likeness, near = self.neighbours(self.sample(64))
        is_tagged = self.store.tag_counts[near] > 0
        own = self.store.tag_counts[self.sample(64)] > 0
        nearest_tagged = (likeness * is_tagged).max(axis=1)
        pairs = self.likeness(self.pair_cosines)
        return {
            "size": min(np.log(len(self.store)), 8),
            "tagged": np.log(share).clip(-6),
            "all_tagged": share**4,
            "tags": min(np.log(len(counts)), 5.5),
            "tags_each": np.log(sum(counts) / len(tagged)),
            "far": np.log(self.far).clip(-1.5),
            "spread": pairs.std() if len(pairs) else 0.1,
            "nearest": likeness[:, 0].mean(),
            "covered": np.mean((nearest_tagged / likeness[:, 0].clip(0.05) > 0.75)[~own]) if not own.all() else 1,
        }
