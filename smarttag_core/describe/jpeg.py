"""JPEG, reading as little of the compressed data as a small picture needs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import BinaryIO

from PIL import Image
from PIL.MpoImagePlugin import MpoImageFile

from smarttag_core.describe import pixels

_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_END, _SCAN, _QUANTISERS = 0xD9, 0xDA, 0xDB
_MULTI_PICTURE_ENTRIES = 0xB002
_BLOCK = 8


def decode(file: BinaryIO, side: int, orientation: int | None = None) -> Image.Image:
    image = Image.open(file, formats=["JPEG"])
    pixels.check_size(*image.size)
    orientation = orientation or pixels.orientation_of(image)
    if isinstance(image, MpoImageFile):
        if preview := _preview(image, side, orientation):
            return preview
        file.seek(0)
        image = Image.open(file, formats=["JPEG"])
    if image.info.get("progressive") and min(image.size) >= _BLOCK * side:
        file.seek(0)
        image = Image.open(BytesIO(_block_averages(file.read())), formats=["JPEG"])
    return pixels.finish(image, side, orientation)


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


def _block_averages(data: bytes) -> bytes:
    """A progressive JPEG without its scans of detail within blocks, which an eighth of the size cannot show."""
    kept = [data[:2]]
    for kind, segment in _segments(data):
        if kind == _QUANTISERS:
            # Missing detail makes libjpeg blur the averages, unless the detail's first quantiser is zero.
            kept.append(segment[:6] + b"\0" + segment[7:] if segment[4] < 16 else segment)
        elif kind != _SCAN or _first_coefficient(segment) == 0:
            kept.append(segment)
    return b"".join(kept)


def _first_coefficient(scan: bytes) -> int:
    return scan[5 + 2 * scan[4]]


def _segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each marker with the bytes up to the next one, as far as the end of the first picture."""
    marker = _MARKER.search(data, 2)
    while marker and marker[0][1] != _END:
        start = marker.start()
        marker = _MARKER.search(data, start + 2 + int.from_bytes(data[start + 2 : start + 4]))
        if marker:
            yield data[start + 1], data[start : marker.start()]
    if not marker:
        raise EOFError("image file is truncated")
    yield _END, marker[0]
