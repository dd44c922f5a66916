"""SIFT keypoints (MUCKE 2.1; Lowe 2004), compared by the Hellinger kernel."""

from math import radians

import cv2
import numpy as np
from PIL.Image import Image

from smarttag_core.describe.classic import Classic, hellinger, shrunk
from smarttag_core.describe.keypoints import AREA, SIDE, local
from smarttag_core.descriptor import Descriptor

MOST_KEYPOINTS = 600
LEAST_CONTRAST = 0.01
"""A quarter of OpenCV's default, which finds almost nothing on a dim or smooth object."""


class Sift(Classic):
    side = SIDE

    def describe(self, image: Image) -> Descriptor:
        grey = shrunk(image.convert("L"), AREA)
        sift = cv2.SIFT.create(contrastThreshold=LEAST_CONTRAST)
        # Of two equally strong keypoints, the larger is more often found again from another view.
        found = sorted(sift.detect(grey), key=lambda point: -point.response * point.size)
        if not found:
            return local(np.empty((0, sift.descriptorSize())), [])
        kept, histograms = sift.compute(grey, found[:MOST_KEYPOINTS])
        return local(hellinger(histograms), [(*point.pt, point.size, radians(point.angle)) for point in kept])
