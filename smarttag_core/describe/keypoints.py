"""What the local describers have in common."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from smarttag_core.describe.classic import Pixels
from smarttag_core.descriptor import Descriptor, Floats, unit

SIDE = 480
AREA = 640 * SIDE
MOST_KEYPOINTS = 600
HUE_BINS = 9


def grey(colours: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY), np.uint8)


def hue_histograms(patches: Pixels, inside: NDArray[np.bool_] | bool = True) -> Floats:
    """For each RGB patch, the hues of its pixels that are `inside`.

    A hue is shared between its two nearest bins, and counts by its saturation: that of grey is noise.
    """
    count = len(patches)
    if not count:
        return np.empty((0, HUE_BINS), np.float32)
    colours = cv2.cvtColor(patches.reshape(count, -1, 3), cv2.COLOR_RGB2HSV_FULL).astype(np.float32) / 256
    turns = colours[..., :1] - np.arange(HUE_BINS, dtype=np.float32) / HUE_BINS
    shares = np.maximum(0, 1 - HUE_BINS * np.abs(turns - np.rint(turns)))
    weights = np.broadcast_to(inside, patches.shape[:-1]).reshape(count, -1)
    totals = np.einsum("pxb,px->pb", shares, colours[..., 1] * weights)
    return np.asarray(np.sqrt(totals / np.maximum(weights.sum(axis=1, keepdims=True), 1)), np.float32)


def local(vectors: ArrayLike, points: ArrayLike) -> Descriptor:
    """Unit rows, strongest first, with x, y and size in pixels and the clockwise angle in radians."""
    return Descriptor(unit(np.asarray(vectors, np.float32)), np.asarray(points, np.float32).reshape(-1, 4))
