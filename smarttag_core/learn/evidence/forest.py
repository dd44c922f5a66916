"""A cluster tree for each tag, read from its saved form only when it is first needed."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence.store import Store
from smarttag_core.learn.geometry import Ints, steady_sample
from smarttag_core.learn.timeline import NOBODY
from smarttag_core.learn.tree import Tree

SAMPLE = 32
_RADIUS = 0.9
_CAPACITY = 16


class Forest:
    """Trees hold picture ids. New examples wait until their tree is needed, since a batch merges faster."""

    def __init__(self, store: Store, saved: Mapping[str, bytes]) -> None:
        self._store, self._saved = store, dict(saved)
        self._trees: dict[int, Tree] = {}
        self._waiting: defaultdict[int, set[int]] = defaultdict(set)
        self._samples: dict[int, Ints] = {}
        self._unsaved: set[int] = set()

    def add(self, tag: int, picture: int) -> None:
        self._waiting[tag].add(picture)
        self._changed(tag)

    def remove(self, tag: int, pictures: set[int]) -> None:
        self._waiting[tag] -= pictures
        self._open(tag).remove(pictures)
        self._changed(tag)

    def tree(self, tag: int) -> Tree:
        tree = self._open(tag)
        if tag in self._waiting:
            tree.merge(self._waiting.pop(tag))
        return tree

    def sample(self, tag: int) -> Ints:
        """The ids of some examples, padded with NOBODY."""
        if tag not in self._samples:
            ids = np.fromiter(self.tree(tag), np.int64)
            self._samples[tag] = np.full(SAMPLE, NOBODY)
            self._samples[tag][: len(ids)] = ids[steady_sample(ids, SAMPLE)]
        return self._samples[tag]

    def unsaved(self) -> dict[str, bytes | None]:
        trees, self._unsaved = {self._store.names[tag]: self.tree(tag) for tag in self._unsaved}, set()
        return {name: tree.to_bytes() if tree else None for name, tree in trees.items()}

    def _changed(self, tag: int) -> None:
        self._unsaved.add(tag)
        self._samples.pop(tag, None)

    def _open(self, tag: int) -> Tree:
        if tag not in self._trees:
            saved = self._saved.pop(self._store.names[tag], None)
            self._trees[tag] = Tree(self._vectors, _RADIUS, _CAPACITY, saved)
        return self._trees[tag]

    def _vectors(self, ids: Ints) -> Floats:
        return self._store.vectors(self._store.rows_of(ids))
