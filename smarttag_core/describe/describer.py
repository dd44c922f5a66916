"""The interface that every describer has."""

from typing import Protocol

from PIL.Image import Image

from smarttag_core.descriptor import Descriptor


class Describer(Protocol):
    side: int
    """The shorter side, in pixels, below which decoding must not reduce a photo."""

    def describe(self, image: Image) -> Descriptor:
        """Describe an upright RGB image, on one thread."""
