"""What the keypoint recognisers share: the examples that they hold, and the form of their answers."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, Self

from smarttag_core.descriptor import Descriptor
from smarttag_core.picture import Guess, Picture
from smarttag_core.tags import lineage

CHUNK = 256
NEAR_MISS = 0.1
MOST_CITED = 3
FEW_RIVALS = 32
"""With fewer examples that lack a tag, only geometry can show that a picture has it."""


class Example(NamedTuple):
    """A picture with its keypoints in their stored form, which takes a quarter of the memory."""

    stored: bytes
    keypoints: int
    tags: frozenset[str]
    rejected: frozenset[str]
    taken: tuple[str | None, float] | None

    @classmethod
    def of(cls, picture: Picture) -> Self:
        taken = None if picture.time_is_mtime else (picture.camera, picture.time)
        descriptor = picture.descriptor
        return cls(descriptor.to_bytes(), len(descriptor.vectors), picture.tags, picture.rejected, taken)

    def descriptor(self) -> Descriptor:
        return Descriptor.from_bytes(self.stored)


class FromExamples(ABC):
    """A recogniser that builds its model from the examples when it is first asked for a guess.

    Word weights depend on all examples, so a change to one may change any guess.
    """

    def __init__(self, pictures: Iterable[Picture], saved: Mapping[str, bytes]) -> None:
        self._ids: set[int] = set()
        self._examples: dict[int, Example] = {}
        stream = iter(pictures)
        while chunk := list(islice(stream, CHUNK)):
            self.learn(chunk)

    def learn(self, changed: Sequence[Picture], removed: Collection[int] = ()) -> set[int]:
        self._ids.difference_update(removed)
        before = {picture: self._examples.pop(picture, None) for picture in removed}
        for picture in changed:
            self._ids.add(picture.id)
            before.setdefault(picture.id, self._examples.pop(picture.id, None))
            if picture.tags or picture.rejected:
                self._examples[picture.id] = Example.of(picture)
        if outdated := [picture for picture, old in before.items() if old != self._examples.get(picture)]:
            self._forget(outdated)
            return set(self._ids)
        return self._ids.intersection(before)

    def guess(self, pictures: Sequence[Picture]) -> list[list[Guess]]:
        return [_answer(picture, self._guesses(picture)) for picture in pictures]

    def unsaved(self) -> dict[str, bytes | None]:
        return {}

    def _usable(self) -> dict[int, Example]:
        """A blank photo has no keypoints, and teaches at most its time."""
        return {picture: example for picture, example in self._examples.items() if example.keypoints}

    @abstractmethod
    def _forget(self, examples: Collection[int]) -> None:
        """Drop what was built from examples that have come, changed or gone."""

    @abstractmethod
    def _guesses(self, picture: Picture) -> Iterable[Guess]:
        """In any order, and with repeats."""


def confidence(strength: float) -> float:
    """0.5 for a strength of 1, which just passes its method's test. It orders guesses but is no probability."""
    return strength**3 / (1 + strength**3)


def _answer(picture: Picture, guesses: Iterable[Guess]) -> list[Guess]:
    """The best guess of each tag and of its parents, best first, without those that the user has decided."""
    best: dict[str, Guess] = {}
    for guess in sorted(guesses, key=lambda guess: (-guess.confidence, guess.tag)):
        if guess.confidence >= NEAR_MISS and picture.rejected.isdisjoint(lineage(guess.tag)):
            for tag in lineage(guess.tag):
                best.setdefault(tag, guess._replace(tag=tag, examples=guess.examples[:MOST_CITED]))
    return [guess for tag, guess in best.items() if tag not in picture.tags]
