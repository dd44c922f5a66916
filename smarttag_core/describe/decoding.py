"""From a photo's file to upright 8-bit sRGB pixels, no larger than they need to be."""

import warnings
from typing import BinaryIO

from PIL import Image, UnidentifiedImageError

from smarttag_core.describe import jpeg, pixels
from smarttag_core.describe.complaints import complaints
from smarttag_core.describe.formats import RAW_SUFFIXES
from smarttag_core.errors import PhotoError
from smarttag_core.pixel_limit import MAX_PIXELS

# Pillow would open dozens more, one of them by running Ghostscript. GIF and BMP turn up under wrong names.
_PILLOW_FORMATS = ("PNG", "GIF", "BMP", "WEBP")
_TIFF = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_JPEG_XL = (b"\xff\x0a", b"\0\0\0\x0cJXL ")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx")
# Pillow is the quicker for PNG and TIFF. libvips has WebP reduced while it is decoded.
_MOST_PIXELS_HELD: dict[str | None, int] = {"PNG": 25_000_000, "TIFF": 25_000_000, "WEBP": 4_000_000}

# Its remarks on odd metadata are no reason to skip a photo, and this library prints nothing.
warnings.filterwarnings("ignore", module=r"PIL\.")


def decode(file: BinaryIO, suffix: str, side: int) -> Image.Image:
    """Reduce as cheaply as the format allows, but not the shorter side below `side`."""
    try:
        return _decode(file, suffix.lower(), side)
    except PhotoError:
        raise
    except Image.DecompressionBombError as error:
        raise pixels.TooLargeError from error
    except UnidentifiedImageError as error:
        kind = "a RAW file from a known camera" if suffix.lower() in RAW_SUFFIXES else "an image in a known format"
        raise PhotoError(f"the file is damaged, or is not {kind}") from error
    except Exception as error:  # Each decoder has its own kinds, down to IndexError and struct.error.
        cause = " ".join(str(error).split()) or type(error).__name__
        raise PhotoError(f"cannot be decoded: {cause}") from error


def _decode(file: BinaryIO, suffix: str, side: int) -> Image.Image:
    """Content decides the format. The name only tells a TIFF from a RAW file, which starts alike."""
    file.seek(0)
    head = file.read(64)
    file.seek(0)
    if not head:
        raise PhotoError("the file is empty")
    if head.startswith(_JPEG_XL):
        from smarttag_core.describe import jpeg_xl

        return jpeg_xl.decode(file, side)
    if head.startswith(b"\xff\xd8\xff"):
        return jpeg.decode(file, side)
    if head[4:8] == b"ftyp" and b"avif" in head:
        return pixels.finish(_open_avif(file), side)
    if head[4:8] == b"ftyp" and any(brand in head for brand in _HEIF_BRANDS):
        return pixels.finish(_open_heif(file), side)
    if head.startswith(_TIFF):
        return _decode_tiff(file, suffix, side)
    return _decode_other(file, side)


def _decode_tiff(file: BinaryIO, suffix: str, side: int) -> Image.Image:
    if suffix in RAW_SUFFIXES and (photo := _decode_raw(file, side)):
        return photo
    with complaints():
        try:
            return _whole_or_streamed(Image.open(file, formats=["TIFF"]), file, side)
        except UnidentifiedImageError:  # Pillow lacks floating-point colour, and 16-bit grey with alpha.
            if suffix in RAW_SUFFIXES:
                raise
            return _stream(file, side)


def _decode_other(file: BinaryIO, side: int) -> Image.Image:
    try:
        return _whole_or_streamed(Image.open(file, formats=_PILLOW_FORMATS), file, side)
    except UnidentifiedImageError:
        if photo := _decode_raw(file, side):
            return photo
        raise


def _whole_or_streamed(image: Image.Image, file: BinaryIO, side: int) -> Image.Image:
    pixels.check_size(*image.size)
    if image.width * image.height > _MOST_PIXELS_HELD.get(image.format, MAX_PIXELS):
        return _stream(file, side)
    return pixels.finish(image, side)


def _stream(file: BinaryIO, side: int) -> Image.Image:
    from smarttag_core.describe import streaming

    return streaming.decode(file, side)


def _open_avif(file: BinaryIO) -> Image.Image:
    from PIL import AvifImagePlugin

    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    return AvifImagePlugin.AvifImageFile(file)


def _open_heif(file: BinaryIO) -> Image.Image:
    from pillow_heif import HeifImageFile, options

    options.DECODE_THREADS = 1
    return HeifImageFile(file)  # type: ignore[no-untyped-call]


def _decode_raw(file: BinaryIO, side: int) -> Image.Image | None:
    from smarttag_core.describe import raw

    return raw.decode(file, side)
