"""The photo file as a carrier of keywords."""

from collections.abc import Collection
from pathlib import Path

from smarttag_core.metadata import files
from smarttag_core.metadata.carrier import Carrier, Draft
from smarttag_core.metadata.exiv2 import NO_BLOCKS, Blocks, UnsupportedFormatError, read_blocks
from smarttag_core.metadata.faults import ContentError, blaming
from smarttag_core.metadata.fields import IPTC, WINDOWS, Fields, within_limits
from smarttag_core.metadata.keywords import Keywords
from smarttag_core.metadata.namespaces import NOT_XML
from smarttag_core.metadata.packet import BLANK, Packet
from smarttag_core.metadata.record import NO_RECORD, Record
from smarttag_core.metadata.resolving import resolve, without_leftovers

IPTC_KEY = b"Iptc.Application2.Keywords"
WINDOWS_KEY = b"Exif.Image.XPKeywords"
_SAME_FORMAT = {"jpeg": "jpg", "jpe": "jpg", "tiff": "tif", "heif": "heic"}
_WRITABLE = {"jpg": "image/jpeg", "png": "image/png", "tif": "image/tiff", "webp": "image/webp"}


def extension(spelled: str) -> str:
    plain = NOT_XML.sub("", spelled).casefold()
    return _SAME_FORMAT.get(plain, plain)


class Embedded(Carrier):
    """Metadata that fails to read gives what could be read, and the cause in `failure`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.suffix = NOT_XML.sub("", path.suffix[1:])
        self.extension = extension(self.suffix)
        self.blocks = NO_BLOCKS
        self.failure: str | None = None
        with blaming(path, "read"), files.opened(path) as (descriptor, self.status):
            try:
                self.blocks = read_blocks(descriptor)
            except UnsupportedFormatError:
                pass
            except ContentError as error:
                self.failure = str(error)
        try:
            super().__init__(Packet(self.blocks.xmp or BLANK))
            self.fields |= _fields_outside_xmp(self.blocks)
        except ContentError as error:
            self.failure = f"has embedded metadata that {error}"
            super().__init__(Packet())

    def resolve(self, root: str, elsewhere: Record = NO_RECORD) -> None:
        record = self.record
        if record and record.origin != "embedded":
            record = without_leftovers(record)
        self.finding = resolve(self.fields, record, root, elsewhere)

    @property
    def stripped(self) -> bool:
        """With neither block, properties that are gone were lost to an editor rather than removed."""
        return not (self.blocks.xmp or self.blocks.iptc)

    @property
    def writable(self) -> bool:
        """Some cameras name their RAW files `.TIF`, and those keep the sensor's data in a subdirectory."""
        exif, mime_type = self.blocks.exif, self.blocks.mime_type
        raw = mime_type == "image/tiff" and (b"Exif.Image.DNGVersion" in exif or b"Exif.Image.SubIFDs" in exif)
        return self.extension in _WRITABLE and mime_type in _WRITABLE.values() and not raw and not self.failure

    @property
    def written_by_smarttag(self) -> bool:
        return self.writable and self.record is not None and self.record.origin == "embedded"

    @property
    def free_of_guesses(self) -> bool:
        return not (self.finding.keywords.guesses or self.finding.doubtful or self.failure)

    def plan(self, keywords: Keywords, root: str, unwanted: Collection[str], undoing: bool) -> Draft | None:
        """None if the photo is right as it is."""
        found, record = self.finding.keywords, self.record or NO_RECORD
        retagged = keywords.tags.keys() != found.tags.keys()
        if not self.written_by_smarttag:
            if not (retagged or keywords.guesses or found.guesses or keywords.rejected.keys() - found.rejected.keys()):
                return None
            # Any record here is a viewer's copy of a sidecar's.
            record = Record(roots=record.roots, origin="embedded", precious=self.record is not None)
        record = record._replace(precious=record.precious or retagged)
        needed = record.precious or keywords.guesses or keywords.rejected or keywords.dismissed
        if undoing and self.written_by_smarttag and not needed and self.untouched:
            return self.as_found()
        with blaming(self.path, "embed keywords in"):
            draft = self.draft(keywords, root, unwanted, record)
        return draft if self.differs_from(draft) else None

    def require_readable(self) -> None:
        """A sidecar written without the photo's own metadata would hide it, and digiKam then erases it."""
        if self.failure:
            with blaming(self.path, "read"):
                raise ContentError(self.failure)


def _fields_outside_xmp(blocks: Blocks) -> Fields:
    found = {IPTC: blocks.texts(IPTC_KEY), WINDOWS: _windows_keywords(blocks.text(WINDOWS_KEY))}
    return {field: within_limits(entries) for field, entries in found.items() if entries}


def _windows_keywords(numbers: str) -> list[str]:
    """Exiv2 gives the UTF-16 bytes as decimal numbers."""
    data = bytes(int(number) & 0xFF for number in numbers.split() if number.isdecimal())
    keywords = NOT_XML.sub("", data.decode("utf-16-le", "ignore")).split(";")
    return [keyword for keyword in keywords if keyword.strip()]
