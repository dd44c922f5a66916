"""Photos of any format as JPEGs of a size that suits the page. This runs in worker processes."""

import io
import os
from typing import NamedTuple


class Size(NamedTuple):
    shorter: int
    """The least that decoding should leave of the shorter side."""
    longer: int
    quality: int


SIZES = {"small": Size(300, 560, 80), "large": Size(1200, 2560, 88)}


def render(photo: str, size: Size) -> bytes:
    from smarttag_core.describe.decoding import decode

    with open(photo, "rb") as file:
        image = decode(file, os.path.splitext(photo)[1], size.shorter)
        image.thumbnail((size.longer, size.longer))
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=size.quality)
    return jpeg.getvalue()
