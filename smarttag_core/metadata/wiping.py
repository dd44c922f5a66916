"""Tells keywords that the user took out of a photo from those that an editor or a restored backup cost it."""

from smarttag_core.metadata.carrier import other_names
from smarttag_core.metadata.embedded import Embedded
from smarttag_core.metadata.namespaces import qualified
from smarttag_core.metadata.packet import Packet, name_digest
from smarttag_core.metadata.record import Lists

_KEYWORD_MANAGERS = (qualified("digiKam:"), qualified("darktable:"))
_PROPERTIES_NOTED = 7


def landmarks(photo: Embedded) -> Lists:
    """What no edit of keywords takes out of a photo: whole `parts`, and a few of its `other` XMP properties."""
    return {"parts": _parts(photo), "other": sorted(_other_names(photo))[:_PROPERTIES_NOTED]}


def was_wiped(photo: Embedded, seen: Lists) -> bool:
    """Whether it has lost a whole part since `seen`, or all its keywords together with most else in its XMP."""
    if not set(seen.get("parts", ())) <= set(_parts(photo)):
        return True
    if photo.fields or photo.record or is_managed(photo.packet):
        return False
    other = set(seen.get("other", ()))
    lost = len(other - _other_names(photo))
    return 2 * lost >= len(other) and lost + len(seen.get("tags", ())) + len(seen.get("guesses", ())) > 1


def is_managed(packet: Packet) -> bool:
    """Whether digiKam or darktable saved it. These two drop the keyword fields with the last keyword."""
    by_digikam = packet.text(qualified("tiff:Software")).startswith("digiKam")
    return by_digikam or any(name.startswith(_KEYWORD_MANAGERS) for name in packet)


def _parts(photo: Embedded) -> list[str]:
    return [name for name, part in (("exif", photo.blocks.exif), ("record", photo.record)) if part]


def _other_names(photo: Embedded) -> set[str]:
    return set(map(name_digest, other_names(photo.packet)))
