"""One scene in every format, and how far a decoded picture is from it."""

import struct
from io import BytesIO

import numpy as np
import pillow_heif
import pillow_jxl  # noqa: F401  It registers the format with Pillow.
from PIL import ExifTags, Image

from smarttag_core.describe.decoding import decode
from tests.photos import view

SCENE = view("coffee").resize((384, 256))
CLOSE = 5
"""Of 255. Lossy compression stays below this, and a turned or wrongly coloured picture is far above it."""


def encoded(image, kind, **options):
    file = BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(image).save(file, enc_params={"preset": "ultrafast"}, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def decoded(data, side=64, suffix=".jpg"):
    return decode(BytesIO(data), suffix, side)


def distance(image, expected=SCENE):
    assert image.mode == "RGB"
    assert abs(image.width / image.height - expected.width / expected.height) < 0.05
    small, wanted = (np.asarray(each.convert("RGB").resize((24, 16)), float) for each in (image, expected))
    return np.abs(small - wanted).mean()


def exif_with(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    return exif


def as_stored(image, orientation):
    """The pixels that show `image` when the EXIF orientation is applied to them."""
    values = np.asarray(image)
    if orientation in (2, 3, 6, 7):
        values = values[:, ::-1]
    if orientation in (3, 4, 7, 8):
        values = values[::-1]
    return Image.fromarray(values.swapaxes(0, 1) if orientation > 4 else values)


def dng(sensor, preview=None, orientation=1):
    """A RAW file of a Bayer sensor that saw one image, with another as its JPEG preview."""
    mosaic = np.asarray(sensor.convert("L"), "<u2") * 257
    height, width = mosaic.shape
    common = {274: [orientation], 50706: b"\1\4\0\0", 271: b"Maker\0", 272: b"Camera\0"}
    raw = {254: [0], 256: [width], 257: [height], 258: [16], 259: [1], 262: [32803], 277: [1]}
    pages = [(raw | {33421: [2, 2], 33422: b"\0\1\1\2"}, mosaic.tobytes())]
    if preview:
        tags = {254: [1], 256: [preview.width], 257: [preview.height], 258: [8], 259: [7], 262: [6], 277: [3]}
        pages.insert(0, (tags, encoded(preview, "JPEG")))
    return _tiff([(tags | common, content) for tags, content in pages])


def _tiff(pages):
    data, link = bytearray(b"II*\0\0\0\0\0"), 4
    for tags, content in pages:
        tags = tags | {273: [len(data)], 278: tags[257], 279: [len(content)]}
        data += content + bytes(len(content) % 2)
        entries = b"".join(_entry(data, tag, value) for tag, value in sorted(tags.items()))
        struct.pack_into("<I", data, link, len(data))
        data += struct.pack("<H", len(tags)) + entries + bytes(4)
        link = len(data) - 4
    return bytes(data)


def _entry(data, tag, value):
    if isinstance(value, list):
        kind, code = (4, "I") if tag in (254, 273, 279) else (3, "H")
        return struct.pack("<HHI4s", tag, kind, len(value), struct.pack(f"<{len(value)}{code}", *value))
    if len(value) == 4:
        return struct.pack("<HHI4s", tag, 1, 4, value)
    entry = struct.pack("<HHII", tag, 2, len(value), len(data))
    data += value + bytes(len(value) % 2)
    return entry
