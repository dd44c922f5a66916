"""When a photo was taken, from dates as cameras and programs write them."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from smarttag_core.metadata.exiv2 import Blocks
from smarttag_core.metadata.namespaces import qualified
from smarttag_core.metadata.packet import Packet

_DATE = re.compile(
    r"(\d{4})[-:/.](\d\d?)[-:/.](\d\d?)(?!\d)"
    r"(?:[T\s]+(\d\d?)[:.](\d\d?)(?:[:.](\d\d?)(?:[.,](\d+))?)?\s*([AP]M)?\s*(Z|[+-]\d\d(?::?\d\d)?)?)?",
    re.ASCII | re.IGNORECASE,
)
_FIRST_PHOTOGRAPH = 1826
_UNSET_CLOCKS = {datetime(year, 1, 1) for year in (1900, 1904, 1970, 1980)}
_LARGEST_OFFSET = timedelta(hours=14)
_TAKEN = (qualified("exif:DateTimeOriginal"), qualified("photoshop:DateCreated"))
_DIGITISED = qualified("xmp:CreateDate")


class Moment(NamedTuple):
    time: datetime
    day_only: bool


def taken(blocks: Blocks, embedded: Packet, sidecars: list[Packet]) -> datetime | None:
    # A sidecar's date that merely repeats the photo's XMP corrects nothing.
    corrections = [s.text(name) for s in sidecars for name in _TAKEN if s.text(name) != embedded.text(name)]
    best = None
    for moment in _parsed([*corrections, _from_exif(blocks, b"Original")]):
        best = moment if best is None or _refines(moment, best) else best
    if best is None or best.day_only:
        for moment in _parsed(_fallbacks(blocks, embedded, sidecars)):
            best = moment if best is None or (best.day_only and _refines(moment, best)) else best
    return best.time if best else None


def _fallbacks(blocks: Blocks, embedded: Packet, sidecars: list[Packet]) -> Iterator[str]:
    yield blocks.text(b"Exif.Image.DateTimeOriginal")
    yield from map(embedded.text, _TAKEN)
    # Without the offset, for which Exiv2 gives +00:00 where there is none.
    yield " ".join(blocks.text(b"Iptc.Application2." + part) for part in (b"DateCreated", b"TimeCreated"))[:19]
    yield _from_exif(blocks, b"Digitized")
    yield from (packet.text(_DIGITISED) for packet in (*sidecars, embedded))


def _from_exif(blocks: Blocks, kind: bytes) -> str:
    date = blocks.text(b"Exif.Photo.DateTime" + kind)
    if not date:
        return ""
    fraction = blocks.text(b"Exif.Photo.SubSecTime" + kind)
    return date + (f".{fraction}" if fraction.isdecimal() else "") + blocks.text(b"Exif.Photo.OffsetTime" + kind)


def _refines(other: Moment, best: Moment) -> bool:
    """The same moment, with the time of day, offset or fraction that the better source lacks."""
    if best.day_only:
        return other.time.date() == best.time.date()
    if other.time.replace(microsecond=0, tzinfo=None) != best.time.replace(microsecond=0, tzinfo=None):
        return False
    keeps = best.time.tzinfo in (None, other.time.tzinfo) and best.time.microsecond in (0, other.time.microsecond)
    return keeps and not other.day_only


def _parsed(spellings: Iterable[str]) -> Iterator[Moment]:
    for match in filter(None, map(_DATE.match, spellings)):
        *numbers, fraction, half, offset = match.groups("")
        year, month, day, hour, minute, second = (int(number or 0) for number in numbers)
        if half:
            hour = hour % 12 + 12 * (half.upper() == "PM")
        try:
            time = datetime(year, month, day, hour, minute, min(second, 59), int(fraction[:6].ljust(6, "0")))
        except ValueError:
            continue
        if _FIRST_PHOTOGRAPH <= year <= datetime.now().year + 1 and not _is_unset(time):
            yield Moment(time.replace(tzinfo=_zone(offset)), day_only=not numbers[3])


def _is_unset(time: datetime) -> bool:
    """Programs show a Unix time of zero in the local zone."""
    return time in _UNSET_CLOCKS or (abs(time - datetime(1970, 1, 1)) <= _LARGEST_OFFSET and not time.second)


def _zone(offset: str) -> timezone | None:
    if not offset:
        return None
    digits = offset[1:].replace(":", "")
    shift = timedelta(hours=int(digits[:2] or 0), minutes=int(digits[2:] or 0))
    return timezone(-shift if offset[0] == "-" else shift) if shift <= _LARGEST_OFFSET else None
