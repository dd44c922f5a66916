"""What the describers that need no model have in common."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL.Image import Image, Resampling

from smarttag_core.describe.describer import Describer, Models
from smarttag_core.descriptor import Descriptor, Floats, unit

Pixels = NDArray[np.uint8]


class Classic(Describer):
    def __init__(self, models: Models) -> None:
        cv2.setNumThreads(1)


def square(image: Image, side: int) -> Pixels:
    return np.asarray(image.resize((side, side), Resampling.BILINEAR))


def shrunk(image: Image, area: int) -> Pixels:
    """The photo in its own shape, with at most about `area` pixels."""
    scale = min(1.0, (area / (image.width * image.height)) ** 0.5)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return np.asarray(image.resize(size, Resampling.BILINEAR))


def hellinger(histograms: ArrayLike) -> Floats:
    """Rows whose cosine is the histograms' overlap, so that a few full bins do not decide alone."""
    return unit(np.asarray(np.sqrt(histograms), np.float32))


def centred(rows: ArrayLike) -> Floats:
    """Rows whose cosine is their correlation."""
    rows = np.asarray(rows, np.float32)
    return unit(rows - rows.mean(axis=-1, keepdims=True))


def whole_photo(numbers: ArrayLike) -> Descriptor:
    """A blank photo can measure zero throughout. All such photos get one direction."""
    row = np.asarray(numbers, np.float32).reshape(1, -1)
    return Descriptor(unit(row if row.any() else np.ones_like(row)))
