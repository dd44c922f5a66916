"""From a photo's file to upright RGB pixels, no larger than they need to be."""

from typing import BinaryIO

from PIL import Image, ImageOps

from smarttag_core.errors import PhotoError


def decode(file: BinaryIO, suffix: str, side: int) -> Image.Image:
    try:
        image = Image.open(file)
        image.draft("RGB", (side, side))
        return ImageOps.exif_transpose(image).convert("RGB")
    except Exception as error:
        raise PhotoError(f"cannot be decoded: {error}") from error
