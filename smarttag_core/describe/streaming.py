"""PNG, TIFF and WebP through libvips, which reduces a picture as it reads and never holds the whole of it."""

import math
from typing import BinaryIO

import pyvips
from PIL import Image

from smarttag_core.describe import pixels
from smarttag_core.errors import PhotoError

pyvips.cache_set_max(0)
pyvips.concurrency_set(1)


def decode(file: BinaryIO, side: int) -> Image.Image:
    file.seek(0)
    source = pyvips.SourceCustom()  # Its callbacks must outlive the reading, and no image keeps them alive.
    source.on_read(file.read)
    source.on_seek(file.seek)
    try:
        return pixels.finish(Image.fromarray(_thumbnail(source, side).numpy()), side)
    except pyvips.Error as error:
        cause = (error.detail.strip() or error.message).splitlines()[0]
        raise PhotoError(f"cannot be decoded: {cause}") from error


def _thumbnail(source: pyvips.Source, side: int) -> pyvips.Image:
    """Upright and in 8-bit sRGB."""
    header = pyvips.Image.new_from_source(source, "")
    size = header.width, header.height
    pixels.check_size(*size)
    longer_side = math.ceil(side * max(size) / min(size))
    small = pyvips.Image.thumbnail_source(
        source, longer_side, size="down", output_profile="srgb", option_string="fail_on=truncated"
    )
    return small.colourspace("srgb")
