"""When, where and with what a photo was taken."""

from datetime import datetime
from typing import NamedTuple


class Place(NamedTuple):
    latitude: float
    longitude: float


class Capture(NamedTuple):
    taken: datetime | None = None
    """From the metadata, never from the file system. Aware only if the offset was recorded."""
    place: Place | None = None
    camera: str | None = None
