"""Pictures so close in time or looks that one gives the other away."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from smarttag_core.learn.evidence.memory import Memory
from smarttag_core.learn.evidence.survey import Survey
from smarttag_core.learn.geometry import Ints
from smarttag_core.picture import Picture

SECONDS = 10
NEAR_DUPLICATE = 0.95
_TWINS = 4


def bursts(pictures: Sequence[Picture]) -> Ints:
    """A number for each picture, shared by all of one burst."""
    these, those = np.hstack([_in_quick_succession(pictures), _near_duplicates(pictures)])
    links = coo_array((np.ones(len(these)), (these, those)), shape=(len(pictures), len(pictures)))
    numbers: Ints = connected_components(links, directed=False)[1]
    return numbers


def _in_quick_succession(pictures: Sequence[Picture]) -> Ints:
    times = np.array([np.nan if picture.time_is_mtime else picture.time for picture in pictures])
    order = times.argsort()
    quick = np.diff(times[order]) <= SECONDS
    return np.stack([order[:-1][quick], order[1:][quick]])


def _near_duplicates(pictures: Sequence[Picture]) -> Ints:
    """Keypoint descriptors have no vector for the whole photo, so their bursts are known by time alone."""
    if pictures[0].descriptor.points is not None:
        return np.empty((2, 0), np.int64)
    memory = Memory((Picture(at, picture.descriptor, 0) for at, picture in enumerate(pictures)), {})
    likeness, near = Survey(memory).nearest(memory.index.members(), _TWINS)
    these, columns = np.nonzero(likeness >= NEAR_DUPLICATE)
    return np.stack([these, memory.store.ids[near[these, columns]]])
