"""Guesses the most relevant tag, if it is well ahead of the second (thesis, algorithm 3.5)."""

from collections.abc import Iterable

from smarttag_core.learn.papers.examples import confidence
from smarttag_core.learn.papers.thesis import FromRelevance
from smarttag_core.picture import Guess, Picture

THRESHOLD_RATIO = 1.75


class SingleGuess(FromRelevance):
    def _guesses(self, picture: Picture) -> Iterable[Guess]:
        for finding in self.findings(picture.descriptor)[:1]:
            strength = self._checked(finding.overall / THRESHOLD_RATIO, finding, picture.descriptor)
            yield Guess(finding.tag, confidence(strength), finding.examples)
