"""JPEG XL. Its Pillow plugin decodes while it opens, so the size is read here first (ISO/IEC 18181)."""

from io import BytesIO
from typing import BinaryIO

from PIL import Image
from pillow_jxl import Decoder

from smarttag_core.describe import jpeg, pixels
from smarttag_core.iso_boxes import boxes

_RATIOS = {1: (1, 1), 2: (12, 10), 3: (4, 3), 4: (3, 2), 5: (16, 9), 6: (5, 4), 7: (2, 1)}


def decode(file: BinaryIO, side: int) -> Image.Image:
    data = file.read()
    pixels.check_size(*_size(_codestream(data)))
    was_jpeg, info, content, profile, _ = Decoder(num_threads=0)(data)
    if was_jpeg:
        return jpeg.decode(BytesIO(content), side)
    mode = "F" if info.mode == "F;16" else info.mode
    image = Image.frombytes(mode, (info.width, info.height), content)
    image.info["icc_profile"] = bytes(profile)
    return pixels.finish(image, side)  # libjxl has turned it upright.


def _codestream(data: bytes) -> bytes:
    """The first bytes of the picture, which may lie in a box of a container."""
    if data.startswith(b"\xff\x0a"):
        return data[:16]
    found = b""
    for kind, start, size in boxes(lambda count, at: data[at : at + count], len(data)):
        if kind in (b"jxlc", b"jxlp"):
            found += data[start + (4 if kind == b"jxlp" else 0) : start + min(size, 20)]
        if len(found) >= 16:
            break
    return found


def _size(codestream: bytes) -> tuple[int, int]:
    bits = int.from_bytes(codestream[2:], "little")

    def take(count: int) -> int:
        nonlocal bits
        bits, value = divmod(bits, 1 << count)
        return value

    def length() -> int:
        return 8 * (take(5) + 1) if in_blocks else take((9, 13, 18, 30)[take(2)]) + 1

    in_blocks = take(1)
    height = length()
    if ratio := _RATIOS.get(take(3)):
        return height * ratio[0] // ratio[1], height
    return length(), height
