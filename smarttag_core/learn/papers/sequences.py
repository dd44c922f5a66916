"""Which picture follows which, and how long a pause each tag survives (thesis 4.4)."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from smarttag_core.learn.geometry import Doubles, Ints
from smarttag_core.learn.timeline import NOBODY, Timeline
from smarttag_core.picture import Picture

LONGEST_RUN = 20
"""The number of pictures that time alone can carry a tag through."""
USUAL_PAUSE = 120.0
"""Seconds, for a library whose examples say nothing about pauses."""
FEWEST_GAPS = 2

Shot = tuple[str | None, float]
"""A camera and a time."""


class Sequences:
    """One timeline for each camera."""

    def __init__(self) -> None:
        self._timelines: dict[str | None, Timeline] = defaultdict(Timeline)
        self._shots: dict[int, Shot] = {}

    def update(self, removed: Collection[int], added: Sequence[Picture]) -> set[int]:
        """Returns the pictures whose runs have changed."""
        gone = {picture: self._shots.pop(picture) for picture in removed if picture in self._shots}
        new = {picture.id: (picture.camera, picture.time) for picture in added}
        self._shots |= new
        followers: set[int] = set()
        for camera in {camera for camera, _ in [*gone.values(), *new.values()]}:
            timeline = self._timelines[camera]
            timeline.remove(gone)
            timeline.add(*_taken_with(camera, new))
            for shots in gone, new:
                followers.update(timeline.around(*_taken_with(camera, shots), LONGEST_RUN)[:, LONGEST_RUN:].ravel())
        return set(map(int, followers - {NOBODY}))

    def before(self, picture: int) -> list[int]:
        """The run that leads up to the picture, latest first."""
        if picture not in self._shots:
            return []
        camera, time = self._shots[picture]
        around = self._timelines[camera].around(np.array([picture]), np.array([time]), LONGEST_RUN)[0]
        return [int(other) for other in reversed(around[:LONGEST_RUN]) if other != NOBODY]

    def gap(self, earlier: int, later: int) -> float:
        return self._shots[later][1] - self._shots[earlier][1]

    def longest_pauses(self, tags: Mapping[int, frozenset[str]]) -> dict[str, float]:
        """For each tag of the tagged pictures. One with too few gaps of its own gets the median of the rest."""
        kept: dict[str, list[float]] = defaultdict(list)
        dropped: dict[str, list[float]] = defaultdict(list)
        for timeline in self._timelines.values():
            for earlier, later in pairwise(filter(tags.__contains__, timeline.keys.tolist())):
                for tag in tags[earlier]:
                    (kept if tag in tags[later] else dropped)[tag].append(self.gap(earlier, later))
        pauses = {
            tag: best_split(kept[tag], dropped[tag])
            for tag in kept
            if min(len(kept[tag]), len(dropped[tag])) >= FEWEST_GAPS
        }
        usual = median(pauses.values()) if pauses else USUAL_PAUSE
        return {tag: pauses.get(tag, usual) for own in tags.values() for tag in own}


def _taken_with(camera: str | None, shots: Mapping[int, Shot]) -> tuple[Ints, Doubles]:
    times = {picture: time for picture, (used, time) in shots.items() if used == camera}
    return np.array(list(times), np.int64), np.array(list(times.values()), np.float64)


def best_split(short: Sequence[float], long: Sequence[float]) -> float:
    """The middle of the first interval that puts the fewest gaps on the wrong side."""
    below, above = np.sort(short), np.sort(long)
    edges = np.unique([0, *below, *above])
    middles = (edges + np.append(edges[1:], edges[-1])) / 2
    mistakes = np.searchsorted(above, middles, "right") - np.searchsorted(below, middles, "right")
    return float(middles[mistakes.argmin()])
