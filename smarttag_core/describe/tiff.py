"""TIFF: by Pillow, or by OpenCV for the layouts that Pillow lacks (floating-point colour, 16-bit grey with alpha)."""

from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from smarttag_core.describe import pixels
from smarttag_core.describe.complaints import complaints


def decode(file: BinaryIO, side: int) -> Image.Image:
    with complaints():
        try:
            return pixels.finish(Image.open(file, formats=["TIFF"]), side)
        except UnidentifiedImageError:
            return pixels.finish(_open_with_opencv(file), side)


def _open_with_opencv(file: BinaryIO) -> Image.Image:
    import cv2

    tags = Image.Exif()
    file.seek(0)
    tags.load_from_fp(file)
    pixels.check_size(tags.get(ExifTags.Base.ImageWidth, 0), tags.get(ExifTags.Base.ImageLength, 0))
    file.seek(0)
    values = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_COLOR_RGB | cv2.IMREAD_ANYDEPTH)
    if values is None:
        raise UnidentifiedImageError
    image = pixels.from_deep(values)
    image.info["icc_profile"] = tags.get(ExifTags.Base.InterColorProfile)
    return image
