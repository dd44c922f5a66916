"""Camera RAW, through the preview that the camera embedded."""

from contextlib import suppress
from io import SEEK_END, BytesIO
from typing import BinaryIO

import rawpy
from PIL import Image

from smarttag_core.describe import jpeg, pixels
from smarttag_core.describe.complaints import complaints
from smarttag_core.errors import PhotoError

_ORIENTATION_OF_FLIP = {1: 2, 2: 4, 3: 3, 4: 5, 5: 8, 6: 6, 7: 7}
_SMALLEST_USEFUL_PREVIEW = 480
"""A preview of this height is used even if a larger picture is asked for: developing takes seconds."""
_MOST_PIXELS_A_BYTE = 32
"""A smaller file has lost its sensor data, which LibRaw does not always notice."""


def decode(file: BinaryIO, side: int) -> Image.Image | None:
    """None if LibRaw does not know the file."""
    file.seek(0)
    with rawpy.RawPy() as raw:
        try:
            raw.open_buffer(file)
        except rawpy.LibRawError:
            return None
        preview = _preview(raw, side)
        if preview and min(preview.size) >= min(side, _SMALLEST_USEFUL_PREVIEW):
            return preview
        if photo := _develop(raw, side, file.seek(0, SEEK_END)) or preview:
            return photo
    raise PhotoError("there is no preview, and the sensor data is damaged or of an unknown kind")


def _preview(raw: rawpy.RawPy, side: int) -> Image.Image | None:
    orientation = _ORIENTATION_OF_FLIP.get(raw.sizes.flip)
    with suppress(rawpy.LibRawError, OSError, EOFError):
        preview = raw.extract_thumb()
        if preview.format == rawpy.ThumbFormat.JPEG:
            return jpeg.decode(BytesIO(preview.data), side, orientation)
        return pixels.finish(Image.fromarray(preview.data.squeeze()), side, orientation)
    return None


def _develop(raw: rawpy.RawPy, side: int, file_size: int) -> Image.Image | None:
    pixels.check_size(raw.sizes.raw_width, raw.sizes.raw_height)
    if file_size * _MOST_PIXELS_A_BYTE < raw.sizes.raw_width * raw.sizes.raw_height:
        return None
    try:
        with complaints() as lines:
            developed = raw.postprocess(half_size=True, use_camera_wb=True)
    except rawpy.LibRawError:
        return None
    if any("data corrupted" in line for line in lines):  # LibRaw goes on, and returns noise.
        return None
    return pixels.finish(Image.fromarray(developed.squeeze()), side)
