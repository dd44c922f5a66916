"""Corrections as changes of state, so that each can be undone by going back to the state before."""

import os
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from smarttag_core import tags
from smarttag_core.catalogue.decisions import Decision, Verb
from smarttag_core.catalogue.marks import Kind, Marks
from smarttag_core.catalogue.rows import Photo
from smarttag_core.gallery.browse import Browse
from smarttag_core.gallery.correct import correct
from smarttag_core.gallery.gallery import Gallery
from smarttag_core.gallery.names import checked_tag
from smarttag_core.gallery.operation import operation
from smarttag_core.gallery.status import Problem
from smarttag_core.gallery.workspace import Workspace


class Verdict(StrEnum):
    """What the user has said of one tag on one photo."""

    OPEN = "open"
    OWN = "own"
    REJECTED = "rejected"


class Outcome(NamedTuple):
    before: dict[int, Verdict]
    """The photos that changed, with what each had been."""
    missing: list[int]
    """The photos whose file is not there, which stay as they were."""
    problems: list[Problem]


_KINDS = {Verdict.OWN: Kind.TAG, Verdict.REJECTED: Kind.REJECTED}
_ENTER = {Verdict.OWN: Verb.ADD, Verdict.REJECTED: Verb.REJECT}
_LEAVE = {Verdict.OWN: Verb.REMOVE, Verdict.REJECTED: Verb.UNREJECT}


class Verdicts:
    def __init__(self, gallery: Gallery) -> None:
        self.space = gallery.space
        self._browse = Browse(gallery)

    @operation
    def give(self, verdict: Verdict, tag: str, photos: Iterable[int]) -> Outcome:
        """Unlike `Gallery.accept` and its kin, it takes `tag` as the whole tag, never as a last level."""
        wanted = list(dict.fromkeys(photos))
        tag = checked_tag(tag, self.space.settings.guess_root)
        present = {card.id: card.path for card in self._browse.cards(wanted) if os.path.isfile(card.path)}
        usual = self.space.catalogue.marks.usual_spelling(tags.key(tag)) or tag
        before: dict[int, Verdict] = {}

        def decide(space: Workspace, tag: str, photo: Photo, marks: Marks) -> Iterable[Decision]:
            old = _verdict_on(tags.key(tag), marks)
            if old is not verdict and photo.id in present:
                before[photo.id] = old
                if old in _LEAVE:
                    yield Decision(_LEAVE[old], marks[_KINDS[old]][tags.key(tag)])
                if verdict in _ENTER:
                    yield Decision(_ENTER[verdict], tag)

        correction = correct(self.space, decide, usual, list(present.values()))
        still_there = present.keys() & {card.id for card in self._browse.cards_at(present.values())}
        return Outcome(before, [photo for photo in wanted if photo not in still_there], correction.problems)


def _verdict_on(key: str, marks: Marks) -> Verdict:
    return next((verdict for verdict, kind in _KINDS.items() if key in marks[kind]), Verdict.OPEN)
