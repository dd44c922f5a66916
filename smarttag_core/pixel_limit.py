"""The largest picture that smarttag decodes."""

from PIL import Image

MAX_PIXELS = 400_000_000


def lift_pillows_limit() -> None:
    """It is below what a 200-megapixel phone takes, and can only be set for the whole process."""
    Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS and max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)
