"""SIFT keypoints (MUCKE 2.1; Lowe 2004), compared by the Hellinger kernel."""

from math import radians

import cv2
import numpy as np
from PIL.Image import Image

from smarttag_core.describe.classic import Classic, hellinger, shrunk
from smarttag_core.describe.keypoints import MOST_KEYPOINTS, local
from smarttag_core.descriptor import Descriptor

AREA = 450 * 336
"""SIFT doubles a photo's size before it starts, so twice as many pixels cost twice the time and add little."""
CANDIDATES = 1500
LEAST_CONTRAST = 0.01
"""A quarter of OpenCV's default, which finds almost nothing on a dim or smooth object."""


class Sift(Classic):
    side = 336

    def describe(self, image: Image) -> Descriptor:
        sift = cv2.SIFT.create(CANDIDATES, contrastThreshold=LEAST_CONTRAST)
        found, histograms = sift.detectAndCompute(shrunk(image.convert("L"), AREA), None)
        if not found:
            return local(np.empty((0, sift.descriptorSize())), [])
        # Of two equally strong keypoints, the larger is more often found again from another view.
        best = np.argsort([-point.response * point.size for point in found], kind="stable")[:MOST_KEYPOINTS]
        points = np.array([(*point.pt, point.size, radians(point.angle)) for point in found])
        return local(hellinger(histograms[best]), points[best])
