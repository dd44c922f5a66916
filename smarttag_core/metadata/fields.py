"""The keyword fields, and how each spells a tag."""

from enum import Enum, auto
from typing import NamedTuple

from smarttag_core.metadata import acdsee
from smarttag_core.metadata.faults import ContentError
from smarttag_core.metadata.model import MAX_LEVELS
from smarttag_core.metadata.namespaces import qualified
from smarttag_core.metadata.packet import Packet
from smarttag_core.tags import SEPARATOR, last_level

MAX_KEYWORDS = 10_000


class Filled(Enum):
    """When smarttag adds keywords to a field. It takes them out of any."""

    ALWAYS = auto()
    IF_PRESENT = auto()
    NEVER = auto()


class Field(NamedTuple):
    name: str
    separator: str | None
    """None for a flat field, which holds a tag's last level."""
    filled: Filled
    array: str = "Bag"

    def entry(self, tag: str) -> str:
        return tag.replace(SEPARATOR, self.separator) if self.separator else last_level(tag)


Fields = dict[Field, list[str]]
"""The entries of each field that is present, exactly as found."""

SUBJECT = Field("dc:subject", None, Filled.ALWAYS)
ACDSEE_CATEGORIES = Field("acdsee:categories", "|", Filled.IF_PRESENT)
IPTC = Field("IPTC:Keywords", None, Filled.NEVER)
WINDOWS = Field("EXIF:XPKeywords", None, Filled.NEVER)
OUTSIDE_XMP = (IPTC, WINDOWS)

# The winner comes first. digiKam ranks Microsoft's above Lightroom's, but Lightroom leaves that one stale.
XMP_FIELDS = {
    field: qualified(field.name)
    for field in (
        Field("digiKam:TagsList", "/", Filled.ALWAYS, "Seq"),
        Field("lr:hierarchicalSubject", "|", Filled.ALWAYS),
        Field("MicrosoftPhoto:LastKeywordXMP", "/", Filled.IF_PRESENT),
        Field("mediapro:CatalogSets", "|", Filled.IF_PRESENT),
        ACDSEE_CATEGORIES,
        SUBJECT,
        Field("acdsee:keywords", None, Filled.NEVER),
    )
}
ALL_FIELDS = (*XMP_FIELDS, *OUTSIDE_XMP)


def read_fields(packet: Packet) -> Fields:
    return {
        field: within_limits(acdsee.decode(packet.text(name)) if field is ACDSEE_CATEGORIES else packet.items(name))
        for field, name in XMP_FIELDS.items()
        if name in packet
    }


def write_fields(packet: Packet, old: Fields, new: Fields) -> None:
    for field, name in XMP_FIELDS.items():
        if field not in new:
            packet.remove(name)
        elif new[field] == old.get(field):
            continue
        elif field is ACDSEE_CATEGORIES:
            packet.set_text(name, acdsee.encode(new[field]))
        else:
            packet.set_items(name, new[field], field.array)


def within_limits(entries: list[str]) -> list[str]:
    if len(entries) > MAX_KEYWORDS:
        raise ContentError(f"has more than the limit of {MAX_KEYWORDS:,} keywords")
    if any(entry.count("/") + entry.count(SEPARATOR) >= MAX_LEVELS for entry in entries):
        raise ContentError(f"has a keyword with more than the limit of {MAX_LEVELS} levels")
    return entries
