"""What the thesis's two recognisers share."""

from collections.abc import Collection

from smarttag_core.descriptor import Descriptor
from smarttag_core.learn.papers.examples import FEW_RIVALS, FromExamples
from smarttag_core.learn.papers.relevance import Finding, Relevance
from smarttag_core.learn.papers.verification import ENOUGH_AGREEING, agreeing_keypoints


class FromRelevance(FromExamples):
    _relevance: Relevance | None = None

    def findings(self, descriptor: Descriptor) -> list[Finding]:
        if self._relevance is None:
            tagged = {picture: example for picture, example in self._usable().items() if example.tags}
            if not tagged:
                return []
            self._relevance = Relevance(tagged)
        return self._relevance.findings(descriptor.vectors)

    def _checked(self, strength: float, finding: Finding, descriptor: Descriptor) -> float:
        """Beating a few rivals proves little: any photo does. Then geometry must confirm the finding too."""
        if finding.rivals >= FEW_RIVALS:
            return strength
        cited = (self._examples[picture].descriptor() for picture in finding.examples)
        return min(strength, max(agreeing_keypoints(descriptor, example) for example in cited) / ENOUGH_AGREEING)

    def _forget(self, examples: Collection[int]) -> None:
        self._relevance = None
