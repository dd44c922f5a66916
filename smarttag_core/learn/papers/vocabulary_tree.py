"""Copies tags from the examples that a vocabulary tree finds (MUCKE 3).

One example is enough if geometry confirms it. Textures and kinds of scene have no fixed geometry, so a tag is
also copied if all of the best few examples carry it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import takewhile

import numpy as np

from smarttag_core.learn.geometry import Ints
from smarttag_core.learn.papers.examples import FEW_RIVALS, FromExamples, confidence
from smarttag_core.learn.papers.inverted_file import InvertedFile
from smarttag_core.learn.papers.verification import ALWAYS_AGREEING, ENOUGH_AGREEING, agreeing_keypoints
from smarttag_core.learn.papers.vocabulary import Vocabulary
from smarttag_core.picture import Guess, Picture

SHORTLIST = 10
ENOUGH_UNANIMOUS = 4.5
MOST_TO_FIT = 500
"""The number of examples whose keypoints the vocabulary is fitted to, at most."""


class VocabularyTree(FromExamples):
    """The vocabulary is fitted again whenever the examples have doubled, until it is full."""

    def __init__(self, pictures: Iterable[Picture], saved: Mapping[str, bytes]) -> None:
        self._vocabulary = Vocabulary.from_bytes(saved["vocabulary"]) if saved else None
        self._fitted_to = int(saved.get("fitted to", 0))
        self._unsaved: dict[str, bytes | None] = {}
        self._paths: dict[int, Ints] = {}
        self._index: InvertedFile | None = None
        self._carriers: Counter[str] = Counter()
        super().__init__(pictures, saved)

    def unsaved(self) -> dict[str, bytes | None]:
        self._fit()
        unsaved, self._unsaved = self._unsaved, {}
        return unsaved

    def shortlist(self, picture: Picture) -> list[int]:
        """The other examples that share the most telling words with the picture, best first."""
        if not self._index:
            self._fit()
        if not self._vocabulary or not self._examples:
            return []
        if not self._index:
            for other in self._examples.keys() - self._paths.keys():
                self._paths[other] = self._vocabulary.paths(self._examples[other].descriptor().vectors)
            self._index = InvertedFile(self._paths, len(self._vocabulary.centres))
            self._carriers = Counter(tag for example in self._examples.values() for tag in example.tags)
        nearest = self._index.nearest(self._vocabulary.paths(picture.descriptor.vectors), SHORTLIST + 1)
        return [other for other in nearest if other != picture.id][:SHORTLIST]

    def verified(self, picture: Picture) -> dict[int, int]:
        """The shortlist with the numbers of agreeing keypoints, best first. Chance leaves the order as it was."""
        agreeing = {
            other: agreeing_keypoints(picture.descriptor, self._examples[other].descriptor())
            for other in self.shortlist(picture)
        }
        return dict(sorted(agreeing.items(), key=lambda pair: -max(pair[1], ALWAYS_AGREEING + 1)))

    def _guesses(self, picture: Picture) -> Iterable[Guess]:
        """A tag is refused if a better match than any of its examples rejects it."""
        matches = self.verified(picture)
        refused: set[str] = set()
        for other, agreeing in matches.items():
            for tag in self._examples[other].tags - refused:
                cited = (match for match in matches if tag in self._examples[match].tags)
                strength = max(agreeing / ENOUGH_AGREEING, self._unanimous(tag, matches) / ENOUGH_UNANIMOUS)
                yield Guess(tag, confidence(strength), tuple(cited))
            refused |= self._examples[other].rejected

    def _unanimous(self, tag: str, matches: Iterable[int]) -> int:
        """How many of the best matches in a row carry the tag. That says nothing of one that most examples carry."""
        if len(self._examples) - self._carriers[tag] < max(FEW_RIVALS, self._carriers[tag]):
            return 0
        return len(list(takewhile(lambda match: tag in self._examples[match].tags, matches)))

    def _forget(self, examples: Collection[int]) -> None:
        self._index = None
        for picture in examples:
            self._paths.pop(picture, None)

    def _fit(self) -> None:
        usable = sorted(self._usable())
        count = len(usable)
        if self._fitted_to < MOST_TO_FIT and count > 2 * self._fitted_to:
            sample = usable[:: -(-count // MOST_TO_FIT)]
            vectors = np.vstack([self._examples[picture].descriptor().vectors for picture in sample])
            self._vocabulary, self._fitted_to = Vocabulary.fit(vectors), count
            self._unsaved = {"vocabulary": self._vocabulary.to_bytes(), "fitted to": b"%d" % count}
            self._paths, self._index = {}, None
