"""The labelled photos that libraries are generated from.

Only the photos and their true tags are taken from the scenarios, never who was given which tag.
"""

import re
from collections import defaultdict
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from benchmarks.scenarios import read_rows
from smarttag_core.descriptor import unit
from smarttag_core.learn.timeline import DAY


class Pool(NamedTuple):
    """Each photo set's files in groups: of one object, one kind of scene, one roll of film or one day."""

    truth: dict
    pictures: dict
    vectors: dict
    objects: dict
    kinds: dict
    rolls: dict
    days: dict

    def half(self, parity):
        """Every other group of each photo set."""
        cut = [{name: groups[parity::2] for name, groups in sets.items()} for sets in self[3:]]
        files = [file for sets in cut for groups in sets.values() for file in chain(*groups)]
        return Pool(self.truth, self.pictures, {file: self.vectors[file] for file in files}, *cut)

    def families(self, groups, count):
        """A number for each group of files, shared by groups that look alike."""
        centres = unit(np.stack([np.mean([self.vectors[file] for file in group[:20]], axis=0) for group in groups]))
        if len(groups) <= count:
            return list(range(len(groups)))
        return fcluster(linkage(centres, "ward"), count, "maxclust").tolist()


def photo_set(file):
    return PurePath(file).parts[0]


def read_pool(data, described):
    truth = {}
    for path in sorted((data / "scenarios").glob("*.csv")):
        for file, _, tags in chain.from_iterable(read_rows(path)):
            if tags and len(tags) < len(truth.get(file, range(1000))):
                truth[file] = tags
    pictures = {file: described[file] for file in truth}
    pool = Pool(truth, pictures, {file: each.descriptor.vectors[0] for file, each in pictures.items()}, {}, {}, {}, {})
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
