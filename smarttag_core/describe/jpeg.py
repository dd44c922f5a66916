"""JPEG, reading as little of the compressed data as a small picture needs."""

from contextlib import suppress
from io import BytesIO
from typing import BinaryIO

from PIL import Image
from PIL.MpoImagePlugin import MpoImageFile

from smarttag_core.describe import pixels
from smarttag_core.describe.jpeg_shortcuts import BLOCK, block_averages, some_rows

_MULTI_PICTURE_ENTRIES = 0xB002
_SPARE_ROWS = 1.3
"""With this margin over the size asked for, rows that are left out change a descriptor no more than averaging does."""


def decode(file: BinaryIO, side: int, orientation: int | None = None) -> Image.Image:
    image = _open(file)
    pixels.check_size(*image.size)
    orientation = orientation or pixels.orientation_of(image)
    if isinstance(image, MpoImageFile):
        if preview := _preview(image, side, orientation):
            return preview
        image = _open(file)
    return pixels.finish(_shortcut(image, file, side) or image, side, orientation)


def _open(file: BinaryIO) -> Image.Image:
    return Image.open(file, formats=["JPEG"])


def _shortcut(image: Image.Image, file: BinaryIO, side: int) -> Image.Image | None:
    share = BLOCK * side / min(image.size)
    file.seek(0)
    if image.info.get("progressive"):
        return _open(BytesIO(block_averages(file.read()))) if share <= 1 else None
    share *= _SPARE_ROWS
    width, height = (round(length * share / BLOCK) for length in image.size)
    if share >= 1 or not (rows := some_rows(file.read(), height)):
        return None
    squashed = _open(BytesIO(rows))
    squashed.draft("RGB", (1, 1))
    return squashed.resize((width, height), Image.Resampling.BILINEAR)


def _preview(image: MpoImageFile, side: int, orientation: int) -> Image.Image | None:
    """The screen-sized copy that many cameras append (CIPA DC-007), if it shows the same picture.

    It is found by an offset across the main picture's data, so an edit of the pixels loses it. The EXIF
    thumbnail survives edits, and is never used.
    """
    width, height = image.size
    profile = image.info.get("icc_profile")
    with suppress(Exception):  # The main picture is still there.
        kinds = [entry["Attribute"]["MPType"] for entry in (image.mpinfo or {})[_MULTI_PICTURE_ENTRIES]]
        for frame in (n for n, kind in enumerate(kinds) if kind.startswith("Large Thumbnail")):
            image.seek(frame)
            if min(image.size) >= side and abs(image.width * height / (image.height * width) - 1) < 0.01:
                image.info["icc_profile"] = profile
                return pixels.finish(image, side, orientation)
    return None
