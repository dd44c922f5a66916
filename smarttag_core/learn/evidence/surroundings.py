"""The pictures around each one being guessed: in looks, in time and on the map. Their number is fixed."""

from typing import NamedTuple

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence.smoothing import WIDE, diffused, smoothed
from smarttag_core.learn.evidence.survey import Survey
from smarttag_core.learn.geometry import Doubles, Ints
from smarttag_core.learn.timeline import NOBODY

NEAR, ALIKE, TIMED, PLACED = slice(0, 32), slice(32, 56), slice(56, 68), slice(68, 76)
"""Columns of `around`: the most similar pictures, then the tagged ones nearest in looks, time and place."""
VISUAL = slice(NEAR.start, ALIKE.stop)


class Surroundings(NamedTuple):
    """A row for each picture."""

    rows: Ints
    around: Ints
    likeness: Floats
    """To the pictures in the VISUAL columns."""
    seconds: Doubles
    """From the picture to each one around it. NaN if unknown, as are `metres`."""
    metres: Doubles
    vectors: Floats
    close: Floats
    """Blended with its nearest few."""
    wide: Floats
    """Blended with a dozen."""
    walked: Floats
    """Blended with those that a walk over mutual look-alikes reaches."""


def width(columns: slice) -> int:
    return int(columns.stop - columns.start)


def surroundings(survey: Survey, rows: Ints) -> Surroundings:
    clock, atlas = survey.memory.clock, survey.memory.atlas
    near_likeness, near = survey.neighbours(rows)
    alike_likeness, alike = _alike(survey, rows, near_likeness, near)
    around = np.hstack([near, alike, clock.around(rows, width(TIMED) // 2), atlas.around(rows, width(PLACED) // 2)])
    return Surroundings(
        rows,
        around,
        np.hstack([near_likeness, alike_likeness]),
        clock.times(around) - clock.times(rows)[:, None],
        atlas.metres(rows[:, None], around),
        survey.store.vectors(rows),
        smoothed(survey, rows, 4),
        smoothed(survey, rows, WIDE),
        diffused(survey, rows),
    )


def _alike(survey: Survey, rows: Ints, likeness: Floats, near: Ints) -> tuple[Floats, Ints]:
    """The most similar tagged pictures. Only those who have too few among their neighbours search again."""
    untagged = survey.store.tag_counts[near] == 0
    order = untagged.argsort(axis=1, kind="stable")[:, : width(ALIKE)]
    likeness, alike = np.take_along_axis(likeness, order, 1), np.take_along_axis(near, order, 1)
    if (short := np.take_along_axis(untagged, order, 1)[:, -1]).any():
        likeness[short], alike[short] = survey.nearest(rows[short], width(ALIKE), tagged=True)
    return likeness * (alike != NOBODY), alike
