"""The thesis's recogniser: the most-relevant-subset test (3.3) in two passes over time (4.2).

The strict pass accepts a tag on looks alone. The lenient one asks for less, but only where the picture before
has the tag and the pause between them is one that the tag tends to survive.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise

from smarttag_core.descriptor import Descriptor
from smarttag_core.learn.papers.examples import Example, confidence
from smarttag_core.learn.papers.sequences import USUAL_PAUSE, Sequences
from smarttag_core.learn.papers.thesis import FromRelevance
from smarttag_core.picture import Guess, Picture

STRICT = 3.5
"""For the geometric mean of the subset's ratio and the overall one, which the thesis also combines."""
LENIENT = 0.4
"""As a share of the strict threshold."""
CARRIED = 1.25
"""The most strength that time can lift a tag to."""

Looks = dict[str, tuple[float, tuple[int, ...]]]
"""For each tag, its strength (1 passes the strict test) and its best examples."""


class BagOfWords(FromRelevance):
    def __init__(self, pictures: Iterable[Picture], saved: Mapping[str, bytes]) -> None:
        self._sequences = Sequences()
        self._timed: dict[int, Example] = {}
        self._looks: dict[int, Looks] = {}
        self._pauses: dict[str, float] | None = None
        super().__init__(pictures, saved)

    def learn(self, changed: Sequence[Picture], removed: Collection[int] = ()) -> set[int]:
        touched = [*removed, *(picture.id for picture in changed)]
        for picture in touched:
            self._timed.pop(picture, None)
            self._looks.pop(picture, None)
        # Files copied together share an mtime that says nothing about their subjects.
        timed = [picture for picture in changed if not picture.time_is_mtime]
        self._timed.update((picture.id, Example.of(picture)) for picture in timed)
        followers = self._sequences.update(touched, timed)
        return super().learn(changed, removed) | followers

    def _guesses(self, picture: Picture) -> Iterable[Guess]:
        run = [picture.id, *self._sequences.before(picture.id)]
        looks = self._look_at(picture.id) if picture.id in self._timed else self._measure(picture.descriptor)
        for tag, (strength, examples) in looks.items():
            if LENIENT <= strength < CARRIED and (source := self._source(tag, run)) is not None:
                seconds = self._sequences.gap(source, picture.id) if tag in self._timed[source].tags else None
                yield Guess(tag, confidence(min(strength / LENIENT, CARRIED)), examples, seconds)
            else:
                yield Guess(tag, confidence(strength), examples)

    def _source(self, tag: str, run: Sequence[int]) -> int | None:
        """The picture from which the tag reaches the start of the run, which goes back in time."""
        if self._pauses is None:
            tags = {picture: timed.tags for picture, timed in self._timed.items() if timed.tags}
            self._pauses = self._sequences.longest_pauses(tags)
        for later, earlier in pairwise(run):
            pause = self._pauses.get(tag, USUAL_PAUSE)
            if self._sequences.gap(earlier, later) > pause or tag in self._timed[earlier].rejected:
                break
            if tag in self._timed[earlier].tags or (strength := self._look_at(earlier).get(tag, (0, ()))[0]) >= 1:
                return earlier
            if strength < LENIENT:
                break
        return None

    def _look_at(self, picture: int) -> Looks:
        if picture not in self._looks:
            self._looks[picture] = self._measure(self._timed[picture].descriptor())
        return self._looks[picture]

    def _measure(self, descriptor: Descriptor) -> Looks:
        return {
            finding.tag: (self._checked(strength, finding, descriptor), finding.examples)
            for finding in self.findings(descriptor)
            if (strength := (finding.subset * finding.overall) ** 0.5 / STRICT) >= LENIENT
        }

    def _forget(self, examples: Collection[int]) -> None:
        super()._forget(examples)
        self._looks, self._pauses = {}, None
