"""Whether two pictures' keypoints match in a way that one object seen twice would explain.

Each match proposes a shift, turn and zoom, and the others vote on it. An affine map is then fitted to the winner's
voters, and only those that it explains count (Philbin et al. 2007).
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from smarttag_core.descriptor import Descriptor, Floats

ENOUGH_AGREEING = 5.5
"""From here on, two pictures seldom agree by chance."""
DISTANCE_RATIO = 0.9
"""A match counts only if it is this much nearer than the next best (Lowe's ratio test)."""
MOST_MATCHES = 150
SLACK_PIXELS = 4
SLACK = 0.3
"""How far a match may stray, as a share of its distance from the proposing one. It allows for perspective."""
POSE_SLACK = 0.5
"""How far a match's own turn (in radians) and zoom (its logarithm) may be from the proposed ones."""
AFFINE_SLACK_PIXELS = 12
ALWAYS_AGREEING = 3
"""An affine map can be found for any three matches."""
SPOT = 8
"""Keypoints within a square of so many pixels are one piece of evidence."""

Indices = NDArray[np.intp]
Complex = NDArray[np.complex64]


def matches(these: Floats, those: Floats) -> tuple[Indices, Indices]:
    """The unit rows that are clearly each other's nearest, clearest first."""
    if not len(these) or len(those) < 2:
        return np.empty(0, np.intp), np.empty(0, np.intp)
    cosines = these @ those.T
    rows, nearest = np.arange(len(these)), cosines.argmax(axis=1)
    best = cosines[rows, nearest]
    mutual = best >= cosines.max(axis=0)[nearest]
    cosines[rows, nearest] = -1
    # Rounding in storage can lift a cosine a little above 1.
    ratios = np.maximum(1 - best, 1e-3) / np.maximum(1 - cosines.max(axis=1), 1e-3)
    clear = np.flatnonzero(mutual & (ratios < DISTANCE_RATIO**2))
    clear = clear[np.argsort(ratios[clear], kind="stable")]
    return clear, nearest[clear]


def agreeing_keypoints(this: Descriptor, that: Descriptor) -> int:
    """The number of spots whose matches agree on where the object went."""
    assert this.points is not None and that.points is not None
    these, those = matches(this.vectors, that.vectors)
    if not len(these):
        return 0
    here, poses_here = _complex(this.points[these[:MOST_MATCHES]])
    there, poses_there = _complex(that.points[those[:MOST_MATCHES]])
    voters = _largest_vote(here, there, poses_there / poses_here)
    here, there = _affine_inliers(here[voters], there[voters])
    return min(len(np.unique(np.round(spots / SPOT))) for spots in (here, there))


def _largest_vote(here: Complex, there: Complex, changes: Complex) -> Indices:
    expected = changes[:, None] * (here - here[:, None])
    in_place = np.abs(there - there[:, None] - expected) < SLACK_PIXELS + SLACK * np.abs(expected)
    relative = changes / changes[:, None]
    votes = in_place & (np.abs(relative - 1) < POSE_SLACK * np.sqrt(np.abs(relative)))
    return np.flatnonzero(votes[votes.sum(axis=1).argmax()])


def _affine_inliers(here: Complex, there: Complex) -> tuple[Complex, Complex]:
    if len(here) <= ALWAYS_AGREEING:
        return here, there
    source, target = (np.column_stack([spots.real, spots.imag]) for spots in (here, there))
    _, fits = cv2.estimateAffine2D(source, target, ransacReprojThreshold=AFFINE_SLACK_PIXELS, maxIters=200)
    inliers = np.flatnonzero(fits)
    return here[inliers], there[inliers]


def _complex(points: Floats) -> tuple[Complex, Complex]:
    """Positions and poses as complex numbers, so that a turn with a zoom is one product."""
    x, y, size, angle = points.T
    return x + 1j * y, size * np.exp(1j * angle)
