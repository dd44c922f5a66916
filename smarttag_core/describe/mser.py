"""Maximally stable extremal regions, normalised for rotation and scale (thesis 5.3; Matas et al. 2004)."""

from abc import abstractmethod
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from smarttag_core.describe.classic import Classic, Pixels, centred, shrunk
from smarttag_core.describe.keypoints import AREA, MOST_KEYPOINTS, SIDE, grey, hue_histograms, local
from smarttag_core.descriptor import Descriptor, Floats

LEAST_AREA = 30
PATCH = 24
"""Pixels across and down a normalised region."""
CELLS = 8
STABLE_OVER = 3
"""Grey levels."""


class Frame(NamedTuple):
    """The rectangle around a region: centred on its centroid, and pointing at its farthest pixel."""

    x: float
    y: float
    length: float
    angle: float
    width: float

    def cut(self, pixels: Pixels) -> Pixels:
        """The rectangle as an upright square."""
        cos, sin = np.cos(self.angle), np.sin(self.angle)
        axes = np.array([[cos, -sin], [sin, cos]]) * [self.length, self.width] * 2 / PATCH
        corner = np.array([self.x, self.y]) - axes.sum(axis=1) * (PATCH - 1) / 2
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        patch = cv2.warpAffine(pixels, np.column_stack([axes, corner]), (PATCH, PATCH), flags=flags)
        return np.asarray(patch, np.uint8)


class _Regions(Classic):
    side = SIDE

    def describe(self, image: Image) -> Descriptor:
        colours = shrunk(image, AREA)
        regions = _regions(grey(colours))
        frames = [_frame(region) for region in regions]
        masks = np.array(list(map(_mask, regions, frames)), np.uint8).reshape(-1, PATCH, PATCH)
        patches = np.array([frame.cut(colours) for frame in frames], np.uint8).reshape(-1, PATCH, PATCH, 3)
        return local(self._measure(masks, patches), [frame[:4] for frame in frames])

    @abstractmethod
    def _measure(self, masks: Pixels, patches: Pixels) -> Floats:
        """A row for each normalised region."""


class Shape(_Regions):
    def _measure(self, masks: Pixels, patches: Pixels) -> Floats:
        return _cells(masks)


class ShapeAndHue(_Regions):
    def _measure(self, masks: Pixels, patches: Pixels) -> Floats:
        return np.hstack([_cells(masks), hue_histograms(patches, masks > 127)])


class Texture(_Regions):
    def _measure(self, masks: Pixels, patches: Pixels) -> Floats:
        return np.hstack([_cells(patches.mean(axis=3)), hue_histograms(patches, masks > 127)])


def _regions(pixels: Pixels) -> list[NDArray[np.int32]]:
    """The x and y of each region's pixels, largest region first."""
    if min(pixels.shape) < 3:
        return []
    mser = cv2.MSER.create(delta=STABLE_OVER, min_area=LEAST_AREA, max_variation=0.5)
    regions = sorted(mser.detectRegions(pixels)[0], key=len, reverse=True)
    return [np.asarray(region, np.int32) for region in regions[:MOST_KEYPOINTS]]


def _frame(region: NDArray[np.int32]) -> Frame:
    pixels = region @ np.array([1, 1j])
    centroid = pixels.mean()
    offsets = pixels - centroid
    farthest = offsets[np.abs(offsets).argmax()]
    width = np.abs((offsets / farthest).imag).max() * abs(farthest)
    return Frame(centroid.real, centroid.imag, abs(farthest), np.angle(farthest), max(width, 1))


def _mask(region: NDArray[np.int32], frame: Frame) -> Pixels:
    left, top, width, height = cv2.boundingRect(region)
    mask = np.zeros((height, width), np.uint8)
    mask[region[:, 1] - top, region[:, 0] - left] = 255
    return frame._replace(x=frame.x - left, y=frame.y - top).cut(mask)


def _cells(patches: NDArray[np.generic]) -> Floats:
    cell = PATCH // CELLS
    means = patches.reshape(-1, CELLS, cell, CELLS, cell).mean(axis=(2, 4))
    return centred(means.reshape(-1, CELLS * CELLS))
