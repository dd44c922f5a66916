"""Uniform local binary patterns at several radii (MUCKE 2; Ojala, Pietikäinen and Mäenpää 2002)."""

import numpy as np
from PIL.Image import Image
from skimage.feature import local_binary_pattern

from smarttag_core.describe.classic import Classic, Pixels, centred, hellinger, shrunk, whole_photo
from smarttag_core.descriptor import Descriptor, Floats

RADII = (1, 2, 4)
EDGES = slice(1, 57)
"""The 56 uniform patterns that have a direction. Flat spots and noise are common in every texture."""


class Lbp(Classic):
    side = 200

    def describe(self, image: Image) -> Descriptor:
        grey = shrunk(image.convert("L"), self.side**2)
        return whole_photo(np.concatenate([_patterns(grey, radius) for radius in RADII]))


def _patterns(grey: Pixels, radius: int) -> Floats:
    codes = local_binary_pattern(grey, 8, radius, "nri_uniform").astype(np.intp)
    return centred(hellinger(np.bincount(codes.ravel(), minlength=EDGES.stop)[EDGES]))
