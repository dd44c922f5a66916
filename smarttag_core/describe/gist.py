"""The spatial envelope: Gabor energy on a coarse grid (MUCKE 2.3; Oliva and Torralba 2001)."""

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image
from scipy import fft, ndimage

from smarttag_core.describe.classic import Classic, Pixels, centred, square, whole_photo
from smarttag_core.describe.describer import Models
from smarttag_core.descriptor import Descriptor, Floats

SCALES = 4
ORIENTATIONS = 8
CELLS = 4
MARGIN = 16
"""Mirrored pixels around the photo, as filtering in the frequency domain wraps around."""


class Gist(Classic):
    side = 128

    def __init__(self, models: Models) -> None:
        super().__init__(models)
        self._filters = _gabor_filters(self.side + 2 * MARGIN)

    def describe(self, image: Image) -> Descriptor:
        grey = _even_contrast(square(image.convert("L"), self.side))
        spectrum = fft.fft2(np.pad(grey, MARGIN, "symmetric"))
        energy = np.abs(fft.ifft2(spectrum * self._filters))[:, MARGIN:-MARGIN, MARGIN:-MARGIN]
        cell = self.side // CELLS
        grid = energy.reshape(-1, CELLS, cell, CELLS, cell).mean(axis=(2, 4))
        return whole_photo(centred(np.sqrt(grid).reshape(SCALES, -1)))


def _even_contrast(grey: Pixels) -> NDArray[np.float32]:
    """Removes shading and brings shadows and highlights to one contrast."""
    light = np.log1p(grey, dtype=np.float32)
    detail = light - ndimage.gaussian_filter(light, 6)
    return np.asarray(detail / (0.2 + np.sqrt(ndimage.gaussian_filter(detail**2, 6))))


def _gabor_filters(side: int) -> Floats:
    """Transfer functions, one for each scale and orientation."""
    across, down = np.meshgrid(fft.fftfreq(side), fft.fftfreq(side))
    peaks = 0.3 / 1.85 ** np.arange(SCALES)
    angles = np.pi * np.arange(ORIENTATIONS) / ORIENTATIONS
    off_peak = np.hypot(across, down) / peaks[:, None, None, None] - 1
    off_angle = np.angle((across + 1j * down) * np.exp(-1j * angles)[:, None, None])
    filters = np.exp(-3.5 * off_peak**2 - 2 * np.pi * off_angle**2)
    return np.asarray(filters.reshape(-1, side, side), np.float32)
