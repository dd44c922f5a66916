"""Approximate search of a large library: k-means cells of a steady size, of which a query opens a few."""

import io
import math

import faiss
import numpy as np
from faiss.contrib.ivf_tools import add_preassigned

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence.store import Store
from smarttag_core.learn.geometry import Ints, batches, squared_distances
from smarttag_core.learn.timeline import NOBODY

_CELL_SIZE = 128
_PROBES = 8
_TRAINING_PER_CELL = 24
_BATCH = 4096
_UNSAVED_SHARE = 0.1


class Cells:
    """The saved form holds the centres and, to spare a later start the work, most pictures' cells."""

    def __init__(self, store: Store, rows: Ints, saved: bytes | None) -> None:
        self._store = store
        arrays = np.load(io.BytesIO(saved)) if saved else None
        self._centres: Floats = arrays["centres"] if arrays else self._train(rows)
        self._cell_of: dict[int, int] = dict(arrays["cells"].tolist()) if arrays else {}
        self._unsaved = 0.0 if saved else math.inf
        self._indexes = {False: self._empty_index()}
        """Of all pictures and, once it is asked for, of the tagged ones alone."""
        self.add(rows)

    def outgrown(self) -> bool:
        return len(self._store) > 2 * _CELL_SIZE * len(self._centres)

    def add(self, rows: Ints) -> None:
        for tagged in self._indexes:
            self._add_to(tagged, rows)

    def remove(self, rows: Ints) -> None:
        for index in self._indexes.values():
            index.remove_ids(rows)

    def forget(self, ids: Ints) -> None:
        """These ids may come back with other descriptors, so their saved cells must go."""
        for known in ids.tolist():
            if self._cell_of.pop(known, None) is not None:
                self._unsaved = math.inf

    def search(self, queries: Floats, count: int, tagged: bool) -> tuple[Floats, Ints]:
        probes = max(_PROBES, 4 * count // _CELL_SIZE)
        if tagged:
            probes = math.ceil(probes * len(self._store) / self._store.tagged / 2)
        if tagged not in self._indexes:
            self._indexes[tagged] = self._empty_index()
            self._add_to(tagged, np.flatnonzero(self._store.tag_counts))
        cosines, rows = self._indexes[tagged].search(queries, count, params=faiss.SearchParametersIVF(nprobe=probes))
        return np.where(rows == NOBODY, -1, cosines), rows

    def unsaved(self) -> bytes | None:
        if self._unsaved < _UNSAVED_SHARE * len(self._store):
            return None
        self._unsaved, file = 0, io.BytesIO()
        np.savez(file, centres=self._centres, cells=np.fromiter(self._cell_of.items(), (np.int64, 2)))
        return file.getvalue()

    def _add_to(self, tagged: bool, rows: Ints) -> None:
        for batch in batches(rows[self._store.tag_counts[rows] > 0] if tagged else rows, _BATCH):
            vectors = self._store.vectors(batch)
            add_preassigned(self._indexes[tagged], vectors, self._cells(self._store.ids[batch], vectors), batch)

    def _cells(self, ids: Ints, vectors: Floats) -> Ints:
        cells = np.array([self._cell_of.get(known, NOBODY) for known in ids.tolist()])
        new = cells == NOBODY
        cells[new] = squared_distances(vectors[new], self._centres).argmin(axis=1)
        self._cell_of.update(zip(ids[new].tolist(), cells[new].tolist(), strict=True))
        self._unsaved += int(new.sum())
        return cells

    def _train(self, rows: Ints) -> Floats:
        sample = self._store.vectors(rows[:: _CELL_SIZE // _TRAINING_PER_CELL])
        means = faiss.Kmeans(sample.shape[1], len(rows) // _CELL_SIZE, niter=4, min_points_per_centroid=1)
        means.train(sample)
        centres: Floats = means.centroids
        return centres

    def _empty_index(self) -> "faiss.Index":
        count, width = self._centres.shape
        quantiser = faiss.IndexFlatL2(width)
        quantiser.add(self._centres)
        index = faiss.IndexIVFScalarQuantizer(
            quantiser, width, count, faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT, False
        )
        index.is_trained = True  # Half precision has no ranges to learn.
        return index
