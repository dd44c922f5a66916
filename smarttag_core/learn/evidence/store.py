"""Every learned picture, as a row of a few compact arrays."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import Bools, Doubles, Ints
from smarttag_core.learn.timeline import NOBODY
from smarttag_core.picture import Picture

_FACTS = np.dtype(
    [
        ("id", np.int64),
        ("time", np.float64),
        ("filed", np.bool_),
        ("place", np.float64, 2),
        ("camera", np.int64),
        ("tags", np.int64),
    ]
)
_NOWHERE = (np.nan, np.nan)
_BLANK = np.array((NOBODY, np.nan, False, _NOWHERE, NOBODY, 0), _FACTS)


class Store:
    """Tags and cameras are numbered. The last row stays blank, so NOBODY is a row that can be looked up."""

    def __init__(self) -> None:
        self.row_of: dict[int, int] = {}
        self.names: list[str] = []
        self.numbers: dict[str, int] = {}
        self.tags: list[tuple[int, ...]] = [()]
        self.rejected: dict[int, tuple[int, ...]] = {}
        self.tagged = 0
        """The number of pictures that carry a tag."""
        self._cameras: dict[str | None, int] = {}
        self._free: list[int] = []
        self._facts = np.full(1, _BLANK)
        self._codes = np.zeros((1, 1), np.int8)
        self._scales = np.zeros(1, np.float32)

    def __len__(self) -> int:
        return len(self.row_of)

    @property
    def ids(self) -> Ints:
        return self._facts["id"]

    @property
    def times(self) -> Doubles:
        return self._facts["time"]

    @property
    def filed(self) -> Bools:
        """Whether the time is only the file's."""
        return self._facts["filed"]

    @property
    def places(self) -> Doubles:
        return self._facts["place"]

    @property
    def cameras(self) -> Ints:
        return self._facts["camera"]

    @property
    def tag_counts(self) -> Ints:
        return self._facts["tags"]

    def rows(self, ids: Iterable[int]) -> Ints:
        return np.array([self.row_of.get(known, NOBODY) for known in ids], np.int64)

    def rows_of(self, ids: Ints) -> Ints:
        return self.rows(ids.ravel().tolist()).reshape(ids.shape)

    def vectors(self, rows: Ints) -> Floats:
        vectors = self._codes.take(rows, axis=0).astype(np.float32)
        vectors *= self._scales[rows][..., None]
        return vectors

    def carried(self, rows: Ints) -> tuple[Ints, Ints]:
        """Every tag of these rows, after the position in the flattened `rows` that carries it."""
        rows = rows.ravel()
        tags = np.fromiter(chain.from_iterable(map(self.tags.__getitem__, rows.tolist())), np.int64)
        return np.repeat(np.arange(len(rows)), self.tag_counts[rows]), tags

    def put(self, pictures: Sequence[Picture]) -> Ints:
        """Add pictures whose ids are not here. Returns their rows."""
        codes = encode(pictures)
        self._make_room(*codes.shape)
        rows = [self._free.pop() for _ in pictures]
        for row, picture in zip(rows, pictures, strict=True):
            self.row_of[picture.id], self.tags[row] = row, self._numbered(picture.tags)
            if picture.rejected:
                self.rejected[row] = self._numbered(picture.rejected)
        self._facts[rows] = [self._facts_of(picture) for picture in pictures]
        self.tagged += sum(bool(picture.tags) for picture in pictures)
        self._codes[rows] = codes
        self._scales[rows] = 1 / np.linalg.norm(codes.astype(np.float32), axis=1).clip(1)
        return np.array(rows)

    def drop(self, rows: Ints) -> None:
        for row in rows.tolist():
            del self.row_of[int(self.ids[row])]
            self.rejected.pop(row, None)
            self.tags[row] = ()
            self._free.append(row)
        self.tagged -= int(np.count_nonzero(self.tag_counts[rows]))
        self._facts[rows] = _BLANK

    def look_the_same(self, pictures: Sequence[Picture]) -> Bools:
        """Whether each picture is here already, with this very descriptor."""
        rows = self.rows(picture.id for picture in pictures)
        same: Bools = (self._codes[rows] == encode(pictures)).all(axis=1) & (rows != NOBODY)
        return same

    def _facts_of(self, picture: Picture) -> tuple[object, ...]:
        camera = self._cameras.setdefault(picture.camera, len(self._cameras))
        place = picture.place or _NOWHERE
        return picture.id, picture.time, picture.time_is_mtime, place, camera, len(picture.tags)

    def _numbered(self, tags: frozenset[str]) -> tuple[int, ...]:
        for tag in tags:
            if tag not in self.numbers:
                self.numbers[tag] = len(self.names)
                self.names.append(tag)
        return tuple(map(self.numbers.__getitem__, tags))

    def _make_room(self, count: int, width: int) -> None:
        if count > len(self._free):
            old = len(self._facts)
            extra = count + old // 2
            self._free[:0] = reversed(range(old - 1, old + extra - 1))
            self.tags += [()] * extra
            self._facts = np.concatenate([self._facts, np.full(extra, _BLANK)])
            self._codes = np.pad(self._codes, ((0, extra), (0, width - self._codes.shape[1])))
            self._scales = np.pad(self._scales, (0, extra))


def encode(pictures: Sequence[Picture]) -> np.typing.NDArray[np.int8]:
    """Whole-photo vectors in the catalogue's precision, so that one read back from there is unchanged."""
    vectors = np.concatenate([picture.descriptor.vectors[:1] for picture in pictures], dtype=np.float32)
    vectors *= 127 / np.abs(vectors).max(axis=1, keepdims=True, initial=1e-12)
    return np.rint(vectors, out=vectors).astype(np.int8)
