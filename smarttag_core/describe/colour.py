"""A colour histogram (MUCKE 2)."""

import cv2
import numpy as np
from PIL.Image import Image

from smarttag_core.describe.classic import Classic, centred, square, whole_photo
from smarttag_core.descriptor import Descriptor

BINS = np.array([18, 6, 4])
"""Of hue, saturation and value."""
FOCUS = 0.25
"""The spread, in photo widths, of the weight that pixels get. The subject tends to be in the middle."""


class Colour(Classic):
    side = 96

    def describe(self, image: Image) -> Descriptor:
        colours = cv2.cvtColor(square(image, self.side), cv2.COLOR_RGB2HSV_FULL).reshape(-1, 3)
        bins = np.ravel_multi_index(tuple((colours * BINS // 256).T), tuple(BINS))
        weights = np.exp(-0.5 * (np.linspace(-0.5, 0.5, self.side) / FOCUS) ** 2)
        histogram = np.bincount(bins, np.outer(weights, weights).ravel(), BINS.prod())
        # The cube root lets a small patch of a rare colour count against a large background.
        return whole_photo(centred(np.cbrt(histogram)))
