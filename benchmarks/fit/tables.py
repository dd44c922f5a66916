"""Libraries as tables: a row of signals for each candidate tag of a picture, and whether the tag is right."""

from itertools import count
from typing import NamedTuple

import numpy as np

from benchmarks.fit import albums, libraries, twists
from benchmarks.fit.dice import Dice
from benchmarks.fit.pool import photo_set
from benchmarks.scenarios import Library, copied
from smarttag_core.learn.evidence.recogniser import Evidence
from smarttag_core.learn.evidence.weighing import gather
from smarttag_core.learn.geometry import batches

MIX = [
    *[libraries.objects] * 5,
    *[libraries.kinds] * 7,
    *[libraries.handful] * 2,
    libraries.whims,
    *[libraries.keywords] * 2,
    *[albums.invented_album] * 5,
    *[albums.real_album] * 2,
]
_ASKED = 30


class Table(NamedTuple):
    names: list
    signals: np.ndarray
    right: np.ndarray
    pictures: np.ndarray
    """The id of each row's picture."""
    weights: np.ndarray
    """How many of the library's pictures each row's picture stands for."""
    expected: np.ndarray
    """For each picture of the library, the number of tags that it should get."""
    photo_sets: frozenset
    origin: str = ""


def generated(pool, seed, number):
    """The table of one library of the mix, from a sample of its pictures."""
    generator = MIX[number % len(MIX)]
    for attempt in count():
        dice = Dice(seed, number, attempt)
        library = _library(generator, pool, dice)
        expected = _expected(library)
        groups = [np.flatnonzero(expected > 0), np.flatnonzero(expected == 0)]
        asked = {at: max(1, len(group) / _ASKED) for group in groups for at in dice.some(group, _ASKED)}
        if any(picture.tags for picture in library.pictures) and (table := table_of(library, asked)):
            return table._replace(origin=generator.__name__)
    raise AssertionError


def table_of(library, asked=None):
    """`asked` gives the weight of each picture to guess. None if there is no candidate."""
    asked = asked or dict.fromkeys(range(len(library.pictures)), 1)
    model, rows, parts = Evidence([], {}), [], []
    model.learn(library.pictures)
    for ids in batches(np.array(list(asked)), 256):
        if pairs := model.candidates(ids.tolist()):
            rows += zip(ids[pairs.pictures].tolist(), map(pairs.store.names.__getitem__, pairs.tags), strict=True)
            parts.append(gather(pairs))
    if not rows:
        return None
    names = sorted({name for part in parts for name in part})
    signals = np.vstack([_columns(part, names) for part in parts])
    right = np.array([tag in library.truths[at] for at, tag in rows])
    pictures = np.array([at for at, _ in rows])
    weights = np.array([asked[at] for at in pictures], np.float32)
    return Table(names, signals, right, pictures, weights, _expected(library), frozenset(map(photo_set, library.files)))


def _columns(signals, names):
    length = max(np.size(values) for values in signals.values())
    return np.stack([np.broadcast_to(signals.get(name, 0), length) for name in names], axis=1, dtype=np.float16)


def _expected(library):
    taught = frozenset().union(*(picture.tags for picture in library.pictures))
    return np.array([len(truth & taught - each.tags) for each, truth in zip(*library[1:], strict=True)])


def _plain_library(generator, pool, dice):
    shots = dice.some(generator(pool, dice))
    pictures = [
        copied(pool.pictures[shot.file]._replace(id=at, tags=shot.given, **shot.changes or {}))
        for at, shot in enumerate(shots)
    ]
    return Library([shot.file for shot in shots], pictures, [shot.truth for shot in shots])


def _library(generator, pool, dice):
    parts = dice.count(2, 8) if generator in (libraries.objects, libraries.kinds) and dice.chance(0.15) else 1
    drawn = [_plain_library(generator, pool, dice) for _ in range(parts)]
    library = twists.joined(drawn, dice) if parts > 1 else drawn[0]
    if generator in (libraries.objects, libraries.kinds, libraries.handful) and dice.chance(0.25):
        library = twists.with_dates(library, dice)
    if generator is libraries.whims and dice.chance(0.5):
        library = twists.unrelated(library, dice)
    if dice.chance(0.5 if generator is libraries.handful else 0.15):
        library = twists.with_bursts(library, pool, dice)
    return twists.redescribed(library, pool, dice)
