"""Outliers by a rectifying self-organising map (MUCKE 1 and 5)."""

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import Bools, Ints, squared_distances

EPOCHS = 12
LAST_REACH = 0.7
"""How far, in units, a win spreads over the map at the end of training."""
EXAMPLES_PER_UNIT = 5
LONGEST_SIDE = 8
RARELY = 0.95
"""A unit is an outlier if it is excited less than this share of what the average example's unit is."""
WHISKER = 1.5


def outliers(vectors: Floats) -> Bools:
    """Those in a unit that rarely wins or neighbours a winner, and those unusually far from their unit."""
    side = min(LONGEST_SIDE, max(2, round((len(vectors) / EXAMPLES_PER_UNIT) ** 0.5)))
    grid = np.array(list(np.ndindex(side, side)), np.float32)
    steps = squared_distances(grid, grid)
    distances = squared_distances(vectors, _fit(vectors, grid, steps))
    winners = distances.argmin(axis=1)
    excitement = _neighbourhood(steps, LAST_REACH)[winners].sum(axis=0)[winners]
    return np.asarray((excitement < RARELY * excitement.mean()) | _far(distances.min(axis=1), winners))


def _fit(vectors: Floats, grid: Floats, steps: Floats) -> Floats:
    """The batch algorithm, from a map laid over the two main axes so that nothing is left to chance."""
    mean = vectors.mean(axis=0)
    _, spreads, axes = np.linalg.svd((vectors - mean)[:: 1 + len(vectors) // 256], full_matrices=False)
    units: Floats = mean + (grid - grid.mean(axis=0)) @ (axes[:2] * spreads[:2, None] / len(spreads))
    for reach in np.geomspace(len(grid) ** 0.5 / 2, LAST_REACH, EPOCHS):
        pulls = _neighbourhood(steps, reach)[squared_distances(vectors, units).argmin(axis=1)]
        units = pulls.T @ vectors / np.maximum(pulls.sum(axis=0), 1e-30)[:, None]
    return units


def _neighbourhood(steps: Floats, reach: float) -> Floats:
    return np.asarray(np.exp(-steps / (2 * reach**2)), np.float32)


def _far(distances: Floats, winners: Ints) -> Bools:
    """Beyond the upper whisker of the unit's box plot."""
    far = np.zeros(len(distances), bool)
    for unit in np.unique(winners):
        members = winners == unit
        lower, upper = np.quantile(distances[members], [0.25, 0.75])
        far[members] = distances[members] > upper + WHISKER * (upper - lower)
    return far
