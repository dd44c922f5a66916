"""Histograms of oriented gradients (MUCKE 2.2; Dalal and Triggs 2005)."""

from PIL.Image import Image
from skimage.feature import hog

from smarttag_core.describe.classic import Classic, centred, square, whole_photo
from smarttag_core.descriptor import Descriptor

ORIENTATIONS = 12
CELLS = 4
"""Across and down. Scenes of one kind share only a rough layout."""


class Hog(Classic):
    side = 128

    def describe(self, image: Image) -> Descriptor:
        cell = self.side // CELLS
        grey = square(image.convert("L"), self.side)
        blocks = hog(grey, ORIENTATIONS, (cell, cell), cells_per_block=(2, 2), transform_sqrt=True)
        return whole_photo(centred(blocks))
