"""Where a photo was taken."""

import re

from smarttag_core.capture import Place
from smarttag_core.metadata.exiv2 import Blocks
from smarttag_core.metadata.namespaces import qualified
from smarttag_core.metadata.packet import Packet

_NUMBER = re.compile(r"(\d+(?:\.\d*)?(?:[eE]-\d+)?)(?:/(\d+))?", re.ASCII)
_AXES = ("GPSLatitude", "GPSLongitude")
_IN_XMP = [(qualified(f"exif:{axis}"), qualified(f"exif:{axis}Ref")) for axis in _AXES]
_IN_EXIF = [(f"Exif.GPSInfo.{axis}".encode(), f"Exif.GPSInfo.{axis}Ref".encode()) for axis in _AXES]


def place(blocks: Blocks, embedded: Packet, sidecars: list[Packet]) -> Place | None:
    """A sidecar's position corrects the photo's, unless it merely repeats the photo's XMP."""
    inside, *beside = (
        [packet.text(value) + packet.text(side) for value, side in _IN_XMP] for packet in (embedded, *sidecars)
    )
    exif = [blocks.text(value) + blocks.text(side) for value, side in _IN_EXIF]
    for spelled in (*(position for position in beside if position != inside), exif, inside):
        latitude, longitude = map(_degrees, spelled)
        if latitude is None or longitude is None:
            continue
        # A receiver without a fix writes zeros.
        if (latitude or longitude) and abs(latitude) <= 90 and abs(longitude) <= 180:
            return Place(latitude, longitude)
    return None


def _degrees(text: str) -> float | None:
    """From `52/1 27/1 3788/100N`, `52,27.63N` or `-52.46`."""
    parts = _NUMBER.findall(text)
    if not 1 <= len(parts) <= 3:
        return None
    degrees = sum(float(top) / (float(bottom or 1) or 1) / 60**rank for rank, (top, bottom) in enumerate(parts))
    negative = text.startswith("-") or text.upper().endswith(("S", "W", "SOUTH", "WEST"))
    return float(-degrees if negative else degrees)
