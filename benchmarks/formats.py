"""The milliseconds that each format takes to decode for describing: `python -m benchmarks.formats PHOTO`."""

import argparse
from io import BytesIO
from pathlib import Path

import pillow_jxl  # noqa: F401
from PIL import Image, ImageOps

from benchmarks.floor import least_seconds
from smarttag_core.describe.decoding import decode
from smarttag_core.describe.dinov2 import Dinov2
from tests.describe.pictures import dng, encoded

FORMATS = {
    "JPEG": ("JPEG", {"quality": 92}),
    "Progressive JPEG": ("JPEG", {"quality": 92, "progressive": True}),
    "PNG": ("PNG", {"compress_level": 3}),
    "TIFF": ("TIFF", {"compression": "tiff_lzw"}),
    "WebP": ("WEBP", {"quality": 85}),
    "HEIC": ("HEIF", {"quality": 60}),
    "HEIC with a phone's thumbnail": ("HEIF", {"quality": 60, "thumbnails": [320]}),
    "RAW with a full-size preview": ("DNG", {}),
    "AVIF": ("AVIF", {"speed": 10}),
    "JPEG XL": ("JXL", {"quality": 90, "effort": 3, "lossless_jpeg": False}),
}


def milliseconds(image, kind, options):
    data = dng(image, preview=image) if kind == "DNG" else encoded(image, kind, **options)
    return f"{1000 * least_seconds(lambda: decode(BytesIO(data), f'.{kind}', Dinov2.side)):.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo", type=Path, help="from a camera")
    large = Image.open(parser.parse_args().photo).convert("RGB")
    print(f"| Format | 640 px | {large.width * large.height / 1e6:.0f} MP |\n|---|---|---|")
    for name, saving in FORMATS.items():
        cells = (milliseconds(image, *saving) for image in (ImageOps.contain(large, (640, 640)), large))
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
