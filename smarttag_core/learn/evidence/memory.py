"""Everything that the recogniser has learned, kept in step as pictures come, change and go."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice

import numpy as np

from smarttag_core.learn.evidence.atlas import Atlas
from smarttag_core.learn.evidence.clock import Clock
from smarttag_core.learn.evidence.forest import Forest
from smarttag_core.learn.evidence.index import Index
from smarttag_core.learn.evidence.store import Store
from smarttag_core.learn.geometry import Ints
from smarttag_core.picture import Picture
from smarttag_core.tags import SEPARATOR

_CELLS = f"{SEPARATOR}cells"
"""The name of the one saved part that is not a tag's tree. No tag starts with the separator."""
_BATCH = 1024


class Memory:
    def __init__(self, pictures: Iterable[Picture], saved: Mapping[str, bytes]) -> None:
        self.store = Store()
        self.index = Index(self.store, saved.get(_CELLS))
        self.forest = Forest(self.store, saved)
        self.clock, self.atlas = Clock(self.store), Atlas(self.store)
        self.counts: Counter[int] = Counter()
        """The number of examples of each tag."""
        self.rejections: defaultdict[int, set[int]] = defaultdict(set)
        """For each tag, the ids of the pictures that reject it."""
        stream = iter(pictures)
        while batch := list(islice(stream, _BATCH)):
            self.store.put(batch)
        self._enter(np.flatnonzero(self.store.ids >= 0))

    def update(self, changed: Sequence[Picture], removed: Collection[int]) -> None:
        staying = self._staying_examples(changed)
        known = [picture for picture in (*removed, *(each.id for each in changed)) if picture in self.store.row_of]
        self._leave(self.store.rows(dict.fromkeys(known)), staying)
        if changed:
            self._enter(self.store.put(changed))
        for picture in changed:
            for tag in picture.tags - staying.get(picture.id, frozenset()):
                self.forest.add(self.store.numbers[tag], picture.id)

    def unsaved(self) -> dict[str, bytes | None]:
        cells = self.index.unsaved()
        return self.forest.unsaved() | ({_CELLS: cells} if cells else {})

    def _staying_examples(self, changed: Sequence[Picture]) -> dict[int, frozenset[str]]:
        """For known pictures whose descriptor is the same, the tags in whose trees they can stay."""
        store, known = self.store, [picture for picture in changed if picture.id in self.store.row_of]
        return {
            picture.id: picture.tags & {store.names[tag] for tag in store.tags[store.row_of[picture.id]]}
            for picture, same in zip(known, store.look_the_same(known) if known else (), strict=True)
            if same
        }

    def _enter(self, rows: Ints) -> None:
        self.counts.update(self.store.carried(rows)[1].tolist())
        for row in self.store.rejected.keys() & rows.tolist():
            for tag in self.store.rejected[row]:
                self.rejections[tag].add(int(self.store.ids[row]))
        for part in self.index, self.clock, self.atlas:
            part.add(rows)

    def _leave(self, rows: Ints, staying: Mapping[int, frozenset[str]]) -> None:
        leaving: defaultdict[int, set[int]] = defaultdict(set)
        for row, picture in zip(rows.tolist(), self.store.ids[rows].tolist(), strict=True):
            self.counts.subtract(self.store.tags[row])
            for tag in self.store.rejected.get(row, ()):
                self.rejections[tag].remove(picture)
            for tag in self.store.tags[row]:
                if self.store.names[tag] not in staying.get(picture, ()):
                    leaving[tag].add(picture)
        for tag, pictures in leaving.items():
            self.forest.remove(tag, pictures)
        self.index.remove(rows, for_good=rows[~np.isin(self.store.ids[rows], list(staying))])
        self.clock.remove(rows)
        self.atlas.remove(rows)
        self.store.drop(rows)
