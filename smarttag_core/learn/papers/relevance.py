"""The count and relevance matrices, and the two tests that read them (thesis 3.3).

Counts are kept for each example, and summed by tag when needed. So a tag's rivals can be limited to the
examples that lack it; otherwise two tags that always come together would each veto the other.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import Ints
from smarttag_core.learn.papers.examples import MOST_CITED, Example
from smarttag_core.learn.papers.words import Words
from smarttag_core.tags import most_specific

FIRST_SUBSET = 5
"""The first subset is one in so many of the picture's keypoints that have a word."""
SMALLEST_SUBSET = 10
LARGEST_SUBSET = 100
MOST_TESTED = 32
CHANCE = 1.0
"""The least that a rival counts for. A tag may have none."""


class Finding(NamedTuple):
    """How many times more relevant than its best rival a tag is to a picture."""

    tag: str
    overall: float
    """Over all keypoints (algorithm 3.5)."""
    subset: float
    """Over the subset of keypoints that speaks best for it (algorithm 3.6)."""
    examples: tuple[int, ...]
    rivals: int
    """The number of examples that lack the tag."""


class Relevance:
    def __init__(self, examples: Mapping[int, Example]) -> None:
        """From at least one example, each with tags and keypoints."""
        self._ids = np.array(sorted(examples))
        keypoints = [examples[picture].descriptor().vectors for picture in self._ids]
        tags = [most_specific(examples[picture].tags) for picture in self._ids]
        self._tags = sorted(set().union(*tags))
        self._shares = _shares(tags, self._tags)
        self._carriers = self._shares.count_nonzero(axis=0)
        # An example is clustered once, with its rarest tag. The merge would only undo any repeats.
        homes = np.array([min(own, key=self._carriers.__getitem__) for own in self._shares.tolil().rows])
        owners = np.repeat(np.arange(len(keypoints)), list(map(len, keypoints)))
        self._words = Words(np.vstack(keypoints), homes[owners])
        words, weights = self._words.known
        counts = csr_array((weights, (words, owners)), (len(self._words), len(keypoints)))
        self._relevance = diags_array(1 / np.maximum(counts.sum(axis=1), 1e-12)) @ counts

    def findings(self, keypoints: Floats) -> list[Finding]:
        """For the tags that are most relevant over all keypoints, best first."""
        words, weights = self._words.assign(keypoints)
        matched = diags_array(weights[weights > 0]) @ self._relevance[words[weights > 0]]
        touched = np.unique(matched.indices)
        by_example, shares = matched[:, touched].toarray(), self._shares[touched].toarray()
        totals = by_example.sum(axis=0) @ shares
        return [
            self._test(tag, by_example, shares, self._ids[touched])
            for tag in np.argsort(-totals, kind="stable")[:MOST_TESTED]
            if totals[tag] > 0
        ]

    def _test(self, tag: int, by_example: Floats, shares: Floats, ids: Ints) -> Finding:
        carries = shares[:, tag] > 0
        overall = by_example.sum(axis=0, keepdims=True)
        order = np.argsort(-(by_example @ shares[:, tag]), kind="stable")[:LARGEST_SUBSET]
        first = min(max(len(by_example) // FIRST_SUBSET, SMALLEST_SUBSET), len(order))
        relevances = np.vstack([overall, by_example[order].cumsum(axis=0)[first - 1 :]])
        rivals = (relevances[:, ~carries] @ shares[~carries]).max(axis=1)
        ratios = relevances @ shares[:, tag] / np.maximum(rivals, CHANCE)
        cited = ids[carries][np.argsort(-overall[0, carries], kind="stable")[:MOST_CITED]]
        lacking = len(self._ids) - int(self._carriers[tag])
        return Finding(self._tags[tag], float(ratios[0]), float(ratios[1:].max()), tuple(cited.tolist()), lacking)


def _shares(tags: list[list[str]], names: list[str]) -> csr_array:
    """Examples by tags. An example with k tags counts 1/k for each."""
    columns = {name: column for column, name in enumerate(names)}
    cells = [(1 / len(own), row, columns[tag]) for row, own in enumerate(tags) for tag in own]
    shares, *places = zip(*cells, strict=True)
    return csr_array((shares, places), dtype=np.float32)
