"""Examples that fit neither their tag's clusters nor their own neighbours."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.errors import SmarttagError
from smarttag_core.learn.audit import pruning
from smarttag_core.learn.geometry import Bools, Ints, squared_distances
from smarttag_core.methods import DESCRIBERS
from smarttag_core.picture import Picture
from smarttag_core.tags import most_specific

FEWEST_EXAMPLES = 5
NEIGHBOURS = 3
MARGIN = 1.2
"""How many times nearer (squared) than its tag the pictures without the tag must be."""
STRAY = 2.5
"""Where every picture has the tag: how many times farther (squared) from it than is usual one must be."""
SAME = 1e-4
"""Squared distances below this are rounding."""
MOST_COMPARED = 2000
"""Larger sets are sampled, so that the time grows with the library and not with its square."""


class Suspect(NamedTuple):
    picture: int
    tag: str
    score: float
    """Above 0 and at most 1."""


def suspects(pictures: Sequence[Picture], outliers: Callable[[Floats], Bools] = pruning.outliers) -> list[Suspect]:
    """The doubtful tags of the given tagged pictures, worst first."""
    _require_whole_photos(pictures)
    vectors = np.array([picture.descriptor.vectors[0] for picture in pictures])
    found = [
        Suspect(pictures[row].id, tag, score)
        for tag, rows in _examples(pictures).items()
        for row, score in _doubtful(vectors, rows, outliers(vectors[rows]))
        # A parent comes with its child, and is neither right nor wrong on its own.
        if tag in most_specific(pictures[row].tags)
    ]
    return sorted(found, key=lambda suspect: (-suspect.score, suspect))


def _require_whole_photos(pictures: Sequence[Picture]) -> None:
    if any(picture.descriptor.points is not None for picture in pictures):
        names = ", ".join(name for name, method in DESCRIBERS.items() if not method.local)
        raise SmarttagError(f"The audit needs a describer of whole photos. Set describer to one of: {names}")


def _examples(pictures: Sequence[Picture]) -> dict[str, Ints]:
    rows = defaultdict(list)
    for row, picture in enumerate(pictures):
        for tag in picture.tags:
            rows[tag].append(row)
    return {tag: np.array(found) for tag, found in rows.items() if len(found) >= FEWEST_EXAMPLES}


def _doubtful(vectors: Floats, examples: Ints, outlying: Bools) -> Iterator[tuple[int, float]]:
    """Of a tag's outliers, those that are not just an unusual view of its subject."""
    if outlying.all() or not outlying.any():
        return
    odd, core = examples[outlying], _sample(examples[~outlying])
    rivals = _sample(np.delete(np.arange(len(vectors)), examples))
    to_tag = _remoteness(vectors, odd, core)
    if len(rivals):
        allowed = MARGIN * _remoteness(vectors, odd, rivals)
    else:
        allowed = np.full(len(odd), STRAY * np.median(_remoteness(vectors, core, core)))
    for at in np.flatnonzero(to_tag > allowed):
        yield int(odd[at]), float(1 - allowed[at] / to_tag[at])


def _sample(rows: Ints) -> Ints:
    return rows[:: 1 + len(rows) // MOST_COMPARED]


def _remoteness(vectors: Floats, these: Ints, those: Ints) -> Floats:
    """For each of these, the mean squared distance to the nearest few others of those."""
    others, count, means = vectors[those], max(1, min(NEIGHBOURS, len(those) - 1)), []
    for rows in np.array_split(these, 1 + len(these) // MOST_COMPARED):
        distances = np.where(rows[:, None] == those, np.inf, squared_distances(vectors[rows], others))
        means.append(np.partition(distances, count - 1, axis=1)[:, :count].mean(axis=1))
    return np.asarray(np.maximum(np.concatenate(means), SAME))
