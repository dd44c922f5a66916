"""Generate libraries without dates: of things, of kinds of scene, and of photos with several keywords."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

import numpy as np

from benchmarks.fit.pool import photo_set


class Shot(NamedTuple):
    """A photo in a generated library. `changes` replaces fields of its picture."""

    file: str
    truth: frozenset
    given: frozenset = frozenset()
    changes: dict | None = None


def objects(pool, dice):
    """Things and pets, a few views of each."""
    sets = list(pool.objects.values())
    groups = dice.one(sets) if dice.chance(0.7) else list(chain(*sets))
    groups = dice.some(groups, dice.count(2, 12) if dice.chance(0.15) else dice.count(12, 250))
    if dice.chance(0.3):
        groups = [dice.some(group, dice.count(1, 9)) for group in groups]
    return _teach(pool, dice, groups, dice.one([1, 1, 1, 2, 2, 3]))


def kinds(pool, dice):
    """Kinds of scene, material or theme, from a few to a hundred photos each."""
    sets = [*pool.kinds.values()] * 2 + [*pool.rolls.values()]
    groups = dice.one(sets) if dice.chance(0.85) else list(chain(*pool.kinds.values(), *pool.objects.values()))
    groups, size = dice.some(groups, dice.count(2, 8) if dice.chance(0.15) else dice.count(8, 30)), dice.count(10, 80)
    uneven = dice.one([1, 1, 3])
    groups = [dice.some(group, round(size * dice.scale(1 / uneven, uneven))) for group in groups]
    return _teach(pool, dice, groups, 1 if dice.chance(0.07) else dice.count(2, min(30, size * 0.6)))


def handful(pool, dice):
    """A first try: a few views of a few unrelated subjects, of which one or two get a tag."""
    sets = [*pool.objects.values()] * 3 + [*pool.kinds.values()]
    groups = {tuple(dice.one(dice.one(sets))) for _ in range(dice.count(1, 9))}
    groups = [dice.some(group, dice.count(1, 8)) for group in dice.some(sorted(groups))]
    return _teach(pool, dice, groups, dice.one([1, 1, 2, 2, 3]), strangers=0)


def whims(pool, dice):
    """Tags such as `to print` that looks cannot explain, on photos of all sorts."""
    sets = dice.one([pool.objects, pool.rolls, pool.kinds])
    files = dice.some(chain(*dice.one(sets.values())), dice.count(5, 400))
    names, share = [f"whim {at}" for at in range(dice.count(3, 20))], dice.between(0.1, 0.8)
    truths = [frozenset([dice.one(names)]) for _ in files]
    return [Shot(file, tag, dice.each(tag, share)) for file, tag in zip(files, truths, strict=True)]


def _teach(pool, dice, groups, examples, strangers=0.2):
    """Give each of some groups a tag of its own on a few of its photos."""
    taught = dice.one([1, len(groups), *(max(1, round(len(groups) * dice.between(0.15, 0.9))) for _ in range(2))])
    uneven, shots = dice.one([1, 1, 2.5]), []
    names = [f"subject {at}" for at in range(len(groups))]
    if dice.chance(0.1):  # One tag for several unlike groups, as `pets` or `work`.
        names = [dice.one(names[: len(names) // 2 + 1]) for _ in names]
    for at, (name, group) in enumerate(zip(names, groups, strict=True)):
        given = max(1, min(round(examples * dice.scale(1 / uneven, uneven)), len(group) - 1)) * (at < taught)
        tag = frozenset([name])
        shots.append(
            [Shot(file, tag, tag if nth < given else frozenset()) for nth, file in enumerate(dice.some(group))]
        )
    shots = _with_older_tags(pool, dice, shots) if dice.chance(0.4) else list(chain(*shots))
    return shots + _strangers(pool, dice, groups) * dice.chance(strangers)


def _with_older_tags(pool, dice, groups):
    """All or most photos carry broad tags already: ones that follow their looks, their subject or neither."""
    share, shots = dice.one([1, 1, 1, dice.between(0.5, 1)]), list(chain(*groups))
    older = [set() for _ in shots]
    for layer in range(dice.one([1, 1, 1, 2])):
        count = dice.one([1, 2, 2, 3, 4, 6])
        by_looks = pool.families([[shot.file for shot in group] for group in groups], count)
        by_subject = dice.one([by_looks, by_looks, dice.random.integers(count, size=len(groups))])
        spread = np.repeat(by_subject, [len(group) for group in groups])
        for tags, number in zip(older, spread if dice.chance(0.8) else dice.some(spread), strict=True):
            tags.add(f"broad {layer} {number}")
    return [
        Shot(file, truth | tags, given | tags if given or dice.chance(share) else given)
        for (file, truth, given, _), tags in zip(shots, older, strict=True)
    ]


def _strangers(pool, dice, groups):
    """Untagged photos of something else entirely."""
    used = {photo_set(group[0]) for group in groups}
    unlike = pool.objects if used - pool.objects.keys() else pool.rolls | pool.kinds
    others = [file for name, each in unlike.items() if name not in used for file in chain(*each)]
    return [Shot(file, frozenset()) for file in dice.some(others, dice.count(3, 1000))]


def keywords(pool, dice):
    """Several keywords a photo, given thoroughly, sloppily, or with some only just introduced."""
    size = dice.one([100, dice.count(8, 100)])
    rolls = dice.some(dice.one(pool.rolls.values()), dice.count(3, 50))
    files = [file for roll in rolls for file in dice.some(roll, size)]
    share = dice.one([dice.scale(0.03, 0.5), dice.between(0.5, 0.97)])
    care = dice.between(0.6, 0.95) if dice.chance(0.12) else 1
    shots = [Shot(file, pool.truth[file], dice.each(pool.truth[file], care * dice.chance(share))) for file in files]
    return _with_new_tags(dice, shots) if dice.chance(0.2) else shots


def _with_new_tags(dice, shots):
    counts = Counter(tag for shot in shots for tag in sorted(shot.given))
    for tag in dice.some([tag for tag, count in counts.items() if count >= 15], dice.count(1, 5)):
        for at in dice.some(at for at, shot in enumerate(shots) if tag in shot.given)[dice.count(2, 8) :]:
            shots[at] = shots[at]._replace(given=shots[at].given - {tag})
    return shots
