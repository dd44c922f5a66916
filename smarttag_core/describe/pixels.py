"""What every format goes through once it is open: the size limit, reduction, colour and orientation."""

from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageCms

from smarttag_core.errors import PhotoError
from smarttag_core.pixel_limit import MAX_PIXELS, lift_pillows_limit

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

lift_pillows_limit()


class TooLargeError(PhotoError):
    def __str__(self) -> str:
        return f"the picture is larger than the limit of {MAX_PIXELS // 10**6} megapixels"


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise TooLargeError


def orientation_of(image: Image.Image) -> int:
    """The EXIF orientation. A photo with unreadable EXIF is taken to be upright."""
    with suppress(Exception):
        return int(image.getexif()[ExifTags.Base.Orientation])
    return 1


def finish(image: Image.Image, side: int, orientation: int | None = None) -> Image.Image:
    """Decode an opened image. An `orientation` overrides the image's own."""
    check_size(*image.size)
    image.draft("RGB", (side, side))
    image.load()
    # Asked only now, because loading a TIFF turns it and drops the tag.
    turn = _TURNS.get(orientation or orientation_of(image))
    small = _reduce(_eight_bit(image), side)
    photo = _srgb(_opaque(small), image.info.get("icc_profile"))
    photo.info = {}
    return photo if turn is None else photo.transpose(turn)


def from_deep(values: NDArray[Any]) -> Image.Image:
    """An 8-bit image from 16-bit integers, or from floats of which 1 is white."""
    if values.dtype.kind == "f":
        return Image.fromarray((np.nan_to_num(values).clip(0, 1) * 255).astype(np.uint8))
    depth = int(values.max()).bit_length()
    # Scanners and microscopes put up to 12 bits in the low end of 16, which would show as black.
    shift = max(depth - 8, 8 if depth > 12 else 0)
    return Image.fromarray((values.clip(0) >> shift).astype(np.uint8))


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return from_deep(np.asarray(image))
    if image.has_transparency_data:
        return image if image.mode in ("LA", "RGBA") else image.convert("RGBA")
    if image.mode in ("L", "RGB", "CMYK"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def _reduce(image: Image.Image, side: int) -> Image.Image:
    return image.reduce(max(1, min(image.size) // side))


def _opaque(image: Image.Image) -> Image.Image:
    """Show white through transparent pixels, whose hidden colours are arbitrary."""
    if image.mode not in ("LA", "RGBA"):
        return image
    paper = Image.new(image.mode[:-1], image.size, "white")
    paper.paste(image, mask=image)
    return paper


def _srgb(image: Image.Image, profile: object) -> Image.Image:
    if isinstance(profile, bytes) and image.mode != "L" and (transform := _to_srgb(profile, image.mode)):
        return transform.apply(image)
    return image if image.mode == "RGB" else image.convert("RGB")


@lru_cache(maxsize=8)
def _to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None for sRGB itself, and for a profile that is damaged or made for another mode."""
    with suppress(OSError, ValueError, ImageCms.PyCMSError):
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        if not ImageCms.getProfileDescription(source).startswith("sRGB IEC61966"):
            return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    return None
