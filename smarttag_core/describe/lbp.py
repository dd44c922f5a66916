"""Uniform local binary patterns at several radii (MUCKE 2; Ojala, Pietikäinen and Mäenpää 2002)."""

import numpy as np
from PIL.Image import Image
from skimage.feature import local_binary_pattern

from smarttag_core.describe.classic import Classic, Pixels, centred, hellinger, shrunk, whole_photo
from smarttag_core.descriptor import Descriptor, Floats

RADII = (1, 2, 3)
NEIGHBOURS_PER_RADIUS = 8


class Lbp(Classic):
    side = 200

    def describe(self, image: Image) -> Descriptor:
        grey = shrunk(image.convert("L"), self.side**2)
        return whole_photo(np.concatenate([_patterns(grey, radius) for radius in RADII]))


def _patterns(grey: Pixels, radius: int) -> Floats:
    neighbours = NEIGHBOURS_PER_RADIUS * radius
    codes = local_binary_pattern(grey, neighbours, radius, "uniform").astype(np.intp)
    return centred(hellinger(np.bincount(codes.ravel(), minlength=neighbours + 2)))
