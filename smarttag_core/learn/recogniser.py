"""The interface that every recogniser has."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Protocol

from smarttag_core.picture import Guess, Picture


class Recogniser(Protocol):
    def __init__(self, pictures: Iterable[Picture], saved: Mapping[str, bytes]) -> None:
        """Resume from the pictures as they were last learned, and the parts that `unsaved` gave."""

    def learn(self, changed: Sequence[Picture], removed: Collection[int] = ()) -> set[int]:
        """Take in new or changed pictures, tagged or not. Returns those whose guesses may now differ."""

    def guess(self, pictures: Sequence[Picture]) -> list[list[Guess]]:
        """For each learned picture, its likely tags and near misses, without those it carries or rejects."""

    def unsaved(self) -> dict[str, bytes | None]:
        """The parts of the model, such as a tag's tree, that changed since the last call. None deletes."""
