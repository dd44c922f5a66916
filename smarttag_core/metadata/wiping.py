"""Tells keywords that the user took out of a photo from those that an editor or a restored backup cost it."""

from collections.abc import Set

from smarttag_core.metadata import seeding
from smarttag_core.metadata.embedded import Embedded
from smarttag_core.metadata.namespaces import qualified
from smarttag_core.metadata.packet import Packet
from smarttag_core.metadata.record import Lists

_KEYWORD_MANAGERS = (qualified("digiKam:"), qualified("darktable:"))


def lasting_parts(photo: Embedded) -> list[str]:
    """What no edit of keywords takes out of a photo."""
    return [name for name, part in (("exif", photo.blocks.exif), ("record", photo.record)) if part]


def was_wiped(photo: Embedded, seen: Lists, seeds: Set[str]) -> bool:
    """Whether it has lost a lasting part, or most of its metadata at once, since it held `seen` and `seeds`."""
    if not set(seen.get("parts", ())) <= set(lasting_parts(photo)):
        return True
    if photo.fields or photo.record or is_managed(photo.packet):
        return False
    keywords = len(seen.get("tags", ())) + len(seen.get("guesses", ()))
    lost = keywords + (len(seeds - seeding.offered_by(photo)) if seeds else 0)
    return lost > max(1, (keywords + len(seeds)) / 2)


def is_managed(packet: Packet) -> bool:
    """Whether digiKam or darktable saved it. These two drop the keyword fields with the last keyword."""
    by_digikam = packet.text(qualified("tiff:Software")).startswith("digiKam")
    return by_digikam or any(name.startswith(_KEYWORD_MANAGERS) for name in packet)
