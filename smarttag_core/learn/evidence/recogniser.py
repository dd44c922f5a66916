"""Guess each tag from the nearest leaf of its tree."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import Ints, unit
from smarttag_core.learn.tree import Tree
from smarttag_core.picture import Guess, Picture

_RADIUS = 0.7


class Evidence:
    def __init__(self, pictures: Iterable[Picture], saved: Mapping[str, bytes]) -> None:
        self._pictures = {picture.id: picture for picture in pictures}
        self._trees = {tag: Tree(self._vectors, _RADIUS, saved=part) for tag, part in saved.items()}
        self._unsaved: set[str] = set()

    def learn(self, changed: Sequence[Picture], removed: Collection[int] = ()) -> set[int]:
        for known in [*removed, *(picture.id for picture in changed)]:
            for tag in self._pictures.pop(known).tags if known in self._pictures else ():
                self._trees[tag].remove([known])
                self._unsaved.add(tag)
        for picture in changed:
            self._pictures[picture.id] = picture
            for tag in picture.tags:
                self._trees.setdefault(tag, Tree(self._vectors, _RADIUS)).merge([picture.id])
                self._unsaved.add(tag)
        return set(self._pictures)

    def guess(self, pictures: Sequence[Picture]) -> list[list[Guess]]:
        guesses: list[list[Guess]] = [[] for _ in pictures]
        vectors = self._vectors(np.array([picture.id for picture in pictures]))
        for tag, tree in self._trees.items():
            if pictures and (leaves := tree.leaves()):
                similarity = vectors @ unit(tree.centres(leaves)).T
                confidence = 1 / (1 + np.exp(-12 * (similarity.max(axis=1) - 0.6)))
                for row in np.flatnonzero(confidence > 0.1).tolist():
                    if tag not in pictures[row].tags | pictures[row].rejected:
                        examples = leaves[similarity[row].argmax()][:3]
                        guesses[row].append(Guess(tag, float(confidence[row]), examples))
        return [sorted(found, key=lambda guess: -guess.confidence) for found in guesses]

    def unsaved(self) -> dict[str, bytes | None]:
        tags, self._unsaved = self._unsaved, set()
        return {tag: self._trees[tag].to_bytes() if self._trees[tag] else None for tag in tags}

    def _vectors(self, ids: Ints) -> Floats:
        rows = [self._pictures[known].descriptor.vectors[0] for known in ids.tolist()]
        return np.stack(rows) if rows else np.empty((0, 1), np.float32)
