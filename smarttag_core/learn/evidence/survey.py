"""What is true of the library as a whole. Worked out from samples, on demand, until the library has drifted."""

from functools import cached_property

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence import forest
from smarttag_core.learn.evidence.memory import Memory
from smarttag_core.learn.geometry import Ints, steady_sample
from smarttag_core.learn.likeness import SAMPLE, Yardstick
from smarttag_core.learn.timeline import NOBODY, TRIP_GAP, breaks

NEIGHBOURS = 32
_DRIFT = 0.01


class Survey:
    def __init__(self, memory: Memory) -> None:
        self.memory, self.store = memory, memory.store
        self._changes = self._tag_changes = 0
        self._known = self._only_nobody()
        self._likeness = np.zeros((len(self._known), NEIGHBOURS), np.float32)
        self._neighbours = np.zeros((len(self._known), NEIGHBOURS), np.int32)
        self._neighbours[NOBODY] = NOBODY

    def outlives(self, changes: int, tag_changes: int) -> bool:
        """Note that so many pictures, and tags on them, have changed. Returns whether the survey still holds."""
        self._changes += changes
        self._tag_changes += tag_changes
        self._known = self._only_nobody()
        is_fresh = self._changes <= _DRIFT * len(self.store) and self._tag_changes <= _DRIFT * self.store.tagged
        return is_fresh and len(self._known) == len(self._likeness)

    def likeness(self, cosines: Floats) -> Floats:
        return self._yardstick.likeness(cosines)

    def centred(self, vectors: Floats) -> Floats:
        return self._yardstick.centred(vectors)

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
        return self.store.vectors(self.sample(SAMPLE))

    @cached_property
    def trips(self) -> int:
        """The breaks between trips among as many tagged pictures as a tag's profile looks at."""
        return int(breaks(self.memory.clock.times(self.sample(forest.SAMPLE, tagged=True)), TRIP_GAP))

    @cached_property
    def _yardstick(self) -> Yardstick:
        return Yardstick(self.background)

    def _only_nobody(self) -> np.typing.NDArray[np.bool_]:
        known = np.zeros(len(self.store.ids), bool)
        known[NOBODY] = True
        return known

    @cached_property
    def traits(self) -> dict[str, float]:
        tagged, counts = self.memory.index.members(tagged=True), [n for n in self.memory.counts.values() if n]
        share = len(tagged) / len(self.store)
        likeness, near = self.neighbours(self.sample(64))
        is_tagged = self.store.tag_counts[near] > 0
        own = self.store.tag_counts[self.sample(64)] > 0
        nearest_tagged = (likeness * is_tagged).max(axis=1)
        pairs = self.likeness(self._yardstick.pair_cosines)
        return {
            "size": min(np.log(len(self.store)), 8),
            "tagged": np.log(share).clip(-6),
            "all_tagged": share**4,
            "tags": min(np.log(len(counts)), 5.5),
            "tags_each": np.log(sum(counts) / len(tagged)),
            "far": np.log(self._yardstick.far).clip(-1.5),
            "spread": pairs.std() if len(pairs) else 0.1,
            "nearest": likeness[:, 0].mean(),
            "covered": np.mean((nearest_tagged / likeness[:, 0].clip(0.05) > 0.75)[~own]) if not own.all() else 1,
        }
