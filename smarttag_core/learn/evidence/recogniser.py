"""The default recogniser: gather signals for a few candidate tags, and weigh them into one probability."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates
from smarttag_core.learn.evidence.memory import Memory
from smarttag_core.learn.evidence.network import WEIGHTS, Network
from smarttag_core.learn.evidence.profiles import Profiles
from smarttag_core.learn.evidence.ripples import ripples
from smarttag_core.learn.evidence.surroundings import surroundings
from smarttag_core.learn.evidence.survey import Survey
from smarttag_core.learn.evidence.weighing import verdicts
from smarttag_core.learn.geometry import batches
from smarttag_core.picture import Guess, Picture

_BATCH = 256


class Evidence:
    def __init__(self, pictures: Iterable[Picture], saved: Mapping[str, bytes], network: Network | None = None) -> None:
        self._network = network or Network.from_json(WEIGHTS.read_text())
        self._memory = Memory(pictures, saved)
        self._profiles = Profiles(Survey(self._memory))
        self._has_guessed = len(self._memory.store) > 0
        """One that starts empty has no guess to take back, which spares a retrain the search for them."""

    def learn(self, changed: Sequence[Picture], removed: Collection[int] = ()) -> set[int]:
        store, ids = self._memory.store, [picture.id for picture in changed]
        affected = self._ripples([*ids, *removed])
        tags = self._tags_of([*ids, *removed])
        self._memory.update(changed, removed)
        tags += self._tags_of(ids)
        if self._profiles.survey.outlives(len(ids) + len(removed), len(tags)):
            self._profiles.forget(tags)
        else:
            self._profiles = Profiles(Survey(self._memory))
        return {each for each in affected.union(ids, self._ripples(ids)) if each in store.row_of}

    def guess(self, pictures: Sequence[Picture]) -> list[list[Guess]]:
        self._has_guessed = True
        guesses: list[list[Guess]] = [[] for _ in pictures]
        known = np.flatnonzero([picture.id in self._memory.store.row_of for picture in pictures])
        for batch in batches(known, _BATCH):
            if pairs := self.candidates([pictures[at].id for at in batch]):
                for at, guess in verdicts(pairs, self._network):
                    guesses[batch[at]].append(guess)
        return guesses

    def unsaved(self) -> dict[str, bytes | None]:
        return self._memory.unsaved()

    def candidates(self, ids: Sequence[int]) -> Candidates | None:
        """The tags worth weighing for these learned pictures. None in a library without tags."""
        if not self._memory.store.tagged:
            return None
        return Candidates(self._profiles, surroundings(self._profiles.survey, self._memory.store.rows(ids)))

    def _ripples(self, ids: Sequence[int]) -> set[int]:
        store = self._memory.store
        known = store.rows(each for each in ids if each in store.row_of)
        return set(store.ids[ripples(self._memory, known)].tolist()) if self._has_guessed and len(known) else set()

    def _tags_of(self, ids: Sequence[int]) -> list[int]:
        tags: list[int] = self._memory.store.carried(self._memory.store.rows(ids))[1].tolist()
        return tags
