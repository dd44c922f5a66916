"""The pictures to guess again when some come, change or go: a bounded number for each, whatever the library's size."""

import numpy as np

from smarttag_core.descriptor import unit
from smarttag_core.learn.evidence.memory import Memory
from smarttag_core.learn.geometry import Doubles, Ints
from smarttag_core.learn.timeline import DAY, NOBODY

_AROUND_A_PICTURE = 8
_AROUND_A_LESSON = 96
_AROUND_A_YOUNG_TAG = 384
_YOUNG = 32
_IN_TIME, _SECONDS = 384, 21 * DAY
_ON_THE_MAP, _DEGREES = 64, 0.05
_AT_RANDOM = 8
"""Every change moves the library's own figures a little, so each brings a few far-off guesses up to date."""


def ripples(memory: Memory, rows: Ints) -> Ints:
    """Rows, with repeats. A lesson is a picture that carries or rejects a tag."""
    store, index = memory.store, memory.index
    lessons = rows[(store.tag_counts[rows] > 0) | np.array([row in store.rejected for row in rows.tolist()])]
    reach = len(rows) * (_AROUND_A_PICTURE + _AT_RANDOM) + len(lessons) * (_AROUND_A_LESSON + _AROUND_A_YOUNG_TAG)
    if reach >= len(store):
        return index.members()
    chance = np.random.default_rng([len(store), *store.ids[rows].tolist()])
    found = [
        index.search(store.vectors(rows), _AROUND_A_PICTURE)[1].ravel(),
        chance.choice(index.members(), _AT_RANDOM * (len(rows) + 3 * len(lessons))),
        *(part for lesson in lessons.tolist() for part in _around_a_lesson(memory, lesson)),
    ]
    affected = np.concatenate(found)
    present: Ints = affected[(affected != NOBODY) & (store.ids[affected] != NOBODY)]
    return present


def _around_a_lesson(memory: Memory, row: int) -> list[Ints]:
    store, index, rows = memory.store, memory.index, np.array([row])
    found = [
        index.search(store.vectors(rows), _AROUND_A_LESSON)[1].ravel(),
        _closest(np.abs(store.times - memory.clock.times(rows)), _SECONDS, _IN_TIME),
        _closest(np.abs(store.places - store.places[row]) @ np.ones(2), _DEGREES, _ON_THE_MAP),
    ]
    young = [tag for tag in store.tags[row] if memory.counts[tag] <= _YOUNG]
    if tags := [*young, *(tag for tag in store.rejected.get(row, ()) if memory.counts[tag])]:
        centres = unit(np.stack([memory.forest.tree(tag).centre() for tag in tags]))
        found.append(index.search(centres, max(1, _AROUND_A_YOUNG_TAG // len(tags)))[1].ravel())
    return found


def _closest(distances: Doubles, limit: float, count: int) -> Ints:
    within = np.flatnonzero(distances <= limit)
    return within[distances[within].argsort(kind="stable")[:count]]
