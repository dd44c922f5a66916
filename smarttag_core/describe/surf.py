"""SURF keypoints with a hue histogram of their surroundings (thesis 5.3; Bay et al. 2008)."""

from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from smarttag_core.describe.classic import Classic, Pixels, shrunk
from smarttag_core.describe.describer import Models
from smarttag_core.describe.keypoints import AREA, MOST_KEYPOINTS, SIDE, grey, hue_histograms, local
from smarttag_core.descriptor import Descriptor
from smarttag_core.errors import SmarttagError

SURROUNDINGS = 10
"""Pixels across and down, spaced by the keypoint's scale."""


class Surf(Classic):
    side = SIDE

    @staticmethod
    def ready(models: Models) -> bool:
        return find_spec("mahotas") is not None

    @staticmethod
    def prepare(models: Models) -> None:
        if not Surf.ready(models):
            raise SmarttagError(
                "The describer surf needs mahotas. In your clone of smarttag, run: uv tool install '.[surf]'"
            )

    def describe(self, image: Image) -> Descriptor:
        from mahotas.features import surf

        colours = shrunk(image, AREA)
        integral = surf.integral(grey(colours))
        found = surf.interest_points(integral, nr_scales=4, is_integral=True)
        rows = surf.descriptors(integral, _strong(found), is_integral=True)
        y, x, scale, _, _, angle = rows[:, :6].T
        hues = hue_histograms(_surroundings(colours, x, y, scale))
        return local(np.hstack([rows[:, 6:], hues]), np.column_stack([x, y, scale, -angle]))


def _strong(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Those with at least the mean response. They come strongest first."""
    responses = points[:, 3]
    return np.asarray(points[responses * len(points) >= responses.sum()][:MOST_KEYPOINTS])


def _surroundings(
    colours: Pixels, x: NDArray[np.float64], y: NDArray[np.float64], scale: NDArray[np.float64]
) -> Pixels:
    steps = np.outer(scale, np.arange(SURROUNDINGS) - (SURROUNDINGS - 1) / 2)
    rows = np.clip(y[:, None] + steps, 0, colours.shape[0] - 1).astype(np.intp)
    columns = np.clip(x[:, None] + steps, 0, colours.shape[1] - 1).astype(np.intp)
    return np.asarray(colours[rows[:, :, None], columns[:, None, :]])
