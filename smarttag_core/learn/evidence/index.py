"""Find the pictures most like a vector: exactly among a few thousand, through cells among more."""

from typing import TYPE_CHECKING

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence.store import Store
from smarttag_core.learn.geometry import Ints, batches
from smarttag_core.learn.timeline import NOBODY

if TYPE_CHECKING:
    from smarttag_core.learn.evidence.cells import Cells

EXACT_LIMIT = 6000
_BATCH = 256


class Index:
    def __init__(self, store: Store, saved: bytes | None) -> None:
        self._store, self._saved = store, saved
        self._cells: Cells | None = None
        self._members: dict[bool, Ints] = {}
        self._matrices: dict[bool, Floats] = {}

    def members(self, tagged: bool = False) -> Ints:
        """All rows, or the tagged ones, in order of id."""
        if tagged not in self._members:
            rows = np.flatnonzero(self._store.tag_counts if tagged else self._store.ids != NOBODY)
            self._members[tagged] = rows[self._store.ids[rows].argsort(kind="stable")]
        return self._members[tagged]

    def add(self, rows: Ints) -> None:
        self._members, self._matrices = {}, {}
        if self._cells and self._cells.outgrown():
            self._cells = None
        elif self._cells:
            self._cells.add(rows)

    def remove(self, rows: Ints, for_good: Ints) -> None:
        """Call before the store drops the rows. Those not gone for good return with the same descriptor."""
        if len(rows) and (self._cells or self._saved):
            self._open_cells().remove(rows)
            self._open_cells().forget(self._store.ids[for_good])
        self._members, self._matrices = {}, {}

    def search(self, queries: Floats, count: int, tagged: bool = False) -> tuple[Floats, Ints]:
        """The cosines and rows of the nearest pictures to unit vectors, best first, padded with NOBODY."""
        if len(self.members(tagged)) > EXACT_LIMIT:
            return self._open_cells().search(queries, count, tagged)
        found = [self._search_all(batch, count, tagged) for batch in batches(queries, _BATCH)]
        return np.vstack([cosines for cosines, _ in found]), np.vstack([rows for _, rows in found])

    def unsaved(self) -> bytes | None:
        return self._open_cells().unsaved() if len(self._store) > EXACT_LIMIT else None

    def _search_all(self, queries: Floats, count: int, tagged: bool) -> tuple[Floats, Ints]:
        rows = self.members(tagged)
        if tagged not in self._matrices:
            self._matrices[tagged] = self._store.vectors(rows)
        cosines = queries @ self._matrices[tagged].T
        if len(rows) < count:
            cosines = np.pad(cosines, ((0, 0), (0, count - len(rows))), constant_values=-2)
            rows = np.pad(rows, (0, count - len(rows)), constant_values=NOBODY)
        best = np.sort(np.argpartition(cosines, -count, axis=1)[:, -count:], axis=1)
        cosines = np.take_along_axis(cosines, best, axis=1)
        order = np.argsort(-cosines, axis=1, kind="stable")
        return np.take_along_axis(cosines, order, axis=1), rows[np.take_along_axis(best, order, axis=1)]

    def _open_cells(self) -> "Cells":
        from smarttag_core.learn.evidence.cells import Cells  # faiss is slow to import.

        if not self._cells and self._saved:
            self._cells, self._saved = Cells(self._store, self.members(), self._saved), None
        if not self._cells or self._cells.outgrown():
            self._cells = Cells(self._store, self.members(), None)
        return self._cells
