"""Generate libraries of many shapes from labelled photos, for fitting the recogniser's weights.

Only the photos and their true tags are taken from the scenarios, never who was given which tag.
"""

import re
from collections import Counter, defaultdict
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from benchmarks.scenarios import read_rows
from smarttag_core.learn.geometry import unit

DAY = 86400


class Shot(NamedTuple):
    """A photo in a generated library. `changes` replaces fields of its picture."""

    file: str
    truth: frozenset
    given: frozenset = frozenset()
    changes: dict | None = None


class Pool(NamedTuple):
    """Each photo set's files in groups: of one object, one kind of scene, one roll of film or one day."""

    truth: dict
    vectors: dict
    objects: dict
    kinds: dict
    rolls: dict
    days: dict

    def only(self, keep):
        """The pool of the groups whose first file `keep` accepts."""
        cut = (
            {name: [group for group in groups if keep(group[0])] for name, groups in sets.items()} for sets in self[2:]
        )
        return Pool(*self[:2], *({name: groups for name, groups in sets.items() if groups} for sets in cut))

    def families(self, groups, count):
        """A number for each group of files, shared by groups that look alike."""
        centres = unit(np.stack([np.mean([self.vectors[file] for file in group[:20]], axis=0) for group in groups]))
        if len(groups) <= count:
            return list(range(len(groups)))
        return fcluster(linkage(centres, "ward"), count, "maxclust").tolist()

    def groups(self):
        return {name: groups for sets in self[2:] for name, groups in sets.items()}


def photo_set(file):
    return PurePath(file).parts[0]


def read_pool(data, described):
    truth = {}
    for path in sorted((data / "scenarios").glob("*.csv")):
        for file, _, tags in chain.from_iterable(read_rows(path)):
            if tags and len(tags) < len(truth.get(file, range(1000))):
                truth[file] = tags
    pool = Pool(truth, {file: described[file].descriptor.vectors[0] for file in truth}, {}, {}, {}, {})
    for name, files in _grouped(sorted(truth), photo_set).items():
        if all(described[file].time for file in files):
            pool.days[name] = list(_grouped(files, lambda file: described[file].time // DAY).values())
        elif np.mean([len(truth[file]) for file in files]) > 1.5:
            pool.rolls[name] = _rolls(files)
        else:
            groups = list(_grouped(files, truth.get).values())
            (pool.objects if len(files) < 10 * len(groups) else pool.kinds)[name] = groups
    return pool


def _grouped(items, key):
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _rolls(files):
    """Runs of files with consecutive numbers, which share a theme."""
    numbers, files = zip(*sorted((int(re.findall(r"\d+", file)[-1]), file) for file in files), strict=True)
    return [roll.tolist() for roll in np.split(np.array(files), np.flatnonzero(np.diff(numbers) > 100) + 1)]


class Dice:
    def __init__(self, *seed):
        self.random = np.random.default_rng(seed)

    def chance(self, probability):
        return self.random.random() < probability

    def between(self, low, high):
        return self.random.uniform(low, high)

    def scale(self, low, high):
        """Uniform in the logarithm."""
        return low * (high / low) ** self.random.random()

    def count(self, low, high):
        return int(self.scale(low, high + 1))

    def some(self, items, count=None):
        items = list(items)
        return [items[at] for at in self.random.permutation(len(items))[:count]]

    def one(self, items):
        items = list(items)
        return items[self.random.integers(len(items))]

    def each(self, items, probability):
        """Sorted first, so that sets of strings give the same draw in every process."""
        return frozenset(item for item in sorted(items) if self.chance(probability))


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


def _teach(pool, dice, groups, examples):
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
    shots = _with_older_tags(pool, dice, shots) if dice.chance(0.3) else list(chain(*shots))
    return shots + _strangers(pool, dice, groups)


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
    return [Shot(file, frozenset()) for file in dice.some(others, dice.count(3, 1000) * dice.chance(0.2))]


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
