"""Examples that fit neither their tag's clusters nor their own neighbours."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.audit import pruning
from smarttag_core.learn.audit.neighbours import AVERAGED, Neighbours, remoteness
from smarttag_core.learn.geometry import Bools, Ints, batches, steady_sample
from smarttag_core.learn.likeness import SAMPLE, Yardstick
from smarttag_core.picture import Picture
from smarttag_core.tags import most_specific

FEWEST_EXAMPLES = 5
MARGIN = 1.2
"""How many times farther (squared) from its tag a suspect is than the tag's other examples, and than its rivals."""
STRAY = 2.0
"""The same, for a suspect that looks like no other example at all."""
UNRELATED = 0.2
"""Such a suspect has less likeness to its tag than this."""
MOST_COMPARED = 1000
"""A larger tag is represented by a sample."""


class Suspect(NamedTuple):
    picture: int
    tag: str
    score: float
    """Above 0 and below 1."""
    looks_like: str | None
    """A tag that it lacks and most of its nearest neighbours have."""


def suspects(pictures: Sequence[Picture], outliers: Callable[[Floats], Bools] = pruning.outliers) -> list[Suspect]:
    """The doubtful tags of tagged pictures with whole-photo vectors, worst first."""
    if not (examples := _examples(pictures)):
        return []
    audit = _Audit(pictures)
    found = [suspect for tag, rows in examples.items() for suspect in audit.of_tag(tag, rows, outliers)]
    return sorted(found, key=lambda suspect: (-suspect.score, suspect.picture, suspect.tag))


def _examples(pictures: Sequence[Picture]) -> dict[str, Ints]:
    rows = defaultdict(list)
    for row, picture in enumerate(pictures):
        for tag in picture.tags:
            rows[tag].append(row)
    return {tag: np.array(found) for tag, found in rows.items() if len(found) >= FEWEST_EXAMPLES}


class _Audit:
    def __init__(self, pictures: Sequence[Picture]) -> None:
        self._pictures = pictures
        self._vectors = np.array([picture.descriptor.vectors[0] for picture in pictures])
        self._neighbours = Neighbours(self._vectors)
        specific = {tags: most_specific(tags) for tags in {picture.tags for picture in pictures}}
        self._tags = [specific[picture.tags] for picture in pictures]
        """Without parents, which come with their child and are neither right nor wrong on their own."""
        self._leeway = np.cbrt(list(map(len, self._tags)))
        """The more tags a picture has, the less each need show in its look."""
        yardstick = Yardstick(self._vectors[_sample(np.arange(len(pictures)), SAMPLE)])
        self._unrelated = 2 * yardstick.far * (1 - UNRELATED)

    def of_tag(self, tag: str, examples: Ints, outliers: Callable[[Floats], Bools]) -> Iterator[Suspect]:
        """Of the tag's outliers, those that are not just an unusual view of its subject."""
        outlying = outliers(self._vectors[examples])
        if outlying.all() or not outlying.any():
            return
        core, lacking = _sample(examples[~outlying], MOST_COMPARED), np.ones(len(self._vectors), bool)
        lacking[examples] = False
        usual = float(np.median(remoteness(self._vectors, core[:SAMPLE], core)))
        for odd in batches(examples[outlying], MOST_COMPARED):
            to_tag = np.minimum(remoteness(self._vectors, odd, core), self._neighbours.remoteness(odd, ~lacking))
            for row, score in zip(odd, 1 - self._allowed(odd, usual, lacking) / to_tag, strict=True):
                if score > 0 and tag in self._tags[row]:
                    yield Suspect(self._pictures[row].id, tag, float(score), self._looks_like(row))

    def _allowed(self, rows: Ints, usual: float, rivals: Bools) -> Floats:
        """How far from its tag each picture may be."""
        nearer_rivals = MARGIN * np.maximum(usual, self._leeway[rows] * self._neighbours.remoteness(rows, rivals))
        stray = np.maximum(self._unrelated, STRAY * usual * self._leeway[rows])
        return np.asarray(np.minimum(nearer_rivals, stray), np.float32)

    def _looks_like(self, row: int) -> str | None:
        near = self._neighbours.rows[row, :AVERAGED]
        near = near[2 - 2 * self._vectors[near] @ self._vectors[row] < self._unrelated]
        votes = Counter(tag for other in near for tag in sorted(self._tags[other]))
        own = self._pictures[row].tags
        return next((tag for tag, count in votes.most_common() if 2 * count > AVERAGED and tag not in own), None)


def _sample(rows: Ints, count: int) -> Ints:
    return rows[steady_sample(rows, count)]
