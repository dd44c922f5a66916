"""What a photo's files say about its tags, and how an edit changes that."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import NamedTuple

from smarttag_core.metadata.model import Edit
from smarttag_core.tags import SEPARATOR, key, lineage, tidy

DIGIKAM_ROOT = "_Digikam_root_tag_" + SEPARATOR

Tags = dict[str, str]
"""Spellings by identity."""


@lru_cache(maxsize=4096)
def identity(tag: str) -> str:
    """Also blind to `/` against `|`, because digiKam turns `AC/DC` into `AC|DC` and back."""
    return key(tag.replace("/", SEPARATOR)).removeprefix(DIGIKAM_ROOT.casefold()) or key(tag)


def indexed(tags: Iterable[str]) -> Tags:
    found: Tags = {}
    for tag in filter(None, map(tidy, tags)):
        found.setdefault(identity(tag), tag)
    return found


def without(tags: Tags, *others: Container[str]) -> Tags:
    return {name: tag for name, tag in tags.items() if not any(name in other for other in others)}


def among(tags: Tags, others: Container[str]) -> Tags:
    return {name: tag for name, tag in tags.items() if name in others}


def joined(first: Tags, second: Tags) -> Tags:
    """The first spelling stays."""
    return first | without(second, first)


class Keywords(NamedTuple):
    tags: Tags
    """All that is not smarttag's, other programs' bookkeeping included, since that must be kept too."""
    guesses: Tags
    withdrawn: Tags
    """Every former guess, however it ended. A viewer may still write it back."""
    rejected: Tags
    dismissed: Tags
    adopted: Tags
    """Guesses known only by their root. The branch could be the user's own, so they go only on request."""

    def merged(self, other: "Keywords") -> "Keywords":
        return Keywords(*map(joined, self, other))

    def settled(self) -> "Keywords":
        """The user's tag beats a rejection, and both beat a guess."""
        implied = {identity(parent) for tag in self.tags.values() for parent in lineage(tag)}
        rejected = without(self.rejected, implied)
        dismissed = without(self.dismissed, implied, rejected)
        guesses = without(self.guesses, implied, dismissed)
        guesses = {name: tag for name, tag in guesses.items() if rejected.keys().isdisjoint(lineage(name))}
        withdrawn = without(self.withdrawn | self.guesses, guesses, self.tags)
        return Keywords(self.tags, guesses, withdrawn, rejected, dismissed, among(self.adopted, guesses))

    def edited(self, edit: Edit) -> "Keywords":
        pardoned = indexed(edit.unreject)
        decided = self._replace(
            tags=joined(without(self.tags, indexed(edit.remove)), indexed(edit.add)),
            rejected=joined(without(self.rejected, pardoned), indexed(edit.reject)),
            dismissed=joined(without(self.dismissed, pardoned), indexed(edit.dismiss)),
        ).settled()
        return decided if edit.guesses is None else decided._guessing(decided.adopted | indexed(edit.guesses))

    def undone(self, names: Container[str]) -> "Keywords":
        return self._guessing(without(self.guesses, names)).settled()

    def _guessing(self, wanted: Tags) -> "Keywords":
        allowed = self._replace(guesses=wanted).settled().guesses
        guesses = {name: self.guesses.get(name, tag) for name, tag in allowed.items()}
        return self._replace(guesses=guesses, withdrawn=without(self.withdrawn | self.guesses, guesses))


NO_KEYWORDS = Keywords({}, {}, {}, {}, {}, {})
