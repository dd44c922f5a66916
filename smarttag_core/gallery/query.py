"""The library's tags, and the photos that carry one."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from smarttag_core import tags
from smarttag_core.catalogue.marks import Kind
from smarttag_core.gallery.names import matching_keys
from smarttag_core.gallery.workspace import Workspace

_COUNTED = (Kind.TAG, Kind.GUESS, Kind.REJECTED)


class TagCounts(NamedTuple):
    tag: str
    examples: int
    guesses: int
    rejected: int


def all_tags(space: Workspace) -> list[TagCounts]:
    counts: dict[Kind, Counter[str]] = {kind: Counter() for kind in _COUNTED}
    votes: dict[str, dict[str, int]] = defaultdict(dict)
    for kind in _COUNTED:
        for key, spelling, count in space.catalogue.marks.tally(kind):
            counts[kind][key] += count
            votes[key].setdefault(spelling, count if kind is Kind.TAG else 0)
    return [
        TagCounts(max(votes[key], key=votes[key].__getitem__), *(counts[kind][key] for kind in _COUNTED))
        for key in sorted(votes, key=tags.levels)
    ]


def find(space: Workspace, tag: str, own: bool, guessed: bool) -> list[Path]:
    """The photos with this tag or one below it. A last level alone finds every tag that ends in it."""
    marks = space.catalogue.marks
    kinds = [Kind.TAG] * own + [Kind.GUESS] * guessed
    known = {parent for kind in kinds for key in marks.keys(kind) for parent in tags.lineage(key)}
    keys = {key for candidate in known for key in matching_keys(tag, [candidate])}
    found = {location for key in keys for kind in kinds for location in marks.locations(key, kind)}
    return [Path(location) for location in sorted(found)]
