"""The photo file as a carrier of keywords."""

from pathlib import Path

from smarttag_core.metadata import files
from smarttag_core.metadata.carrier import Carrier
from smarttag_core.metadata.exiv2 import NO_BLOCKS, Blocks, UnsupportedFormatError, read_blocks
from smarttag_core.metadata.faults import ContentError, blaming
from smarttag_core.metadata.fields import IPTC, WINDOWS, Fields, within_limits
from smarttag_core.metadata.namespaces import NOT_XML
from smarttag_core.metadata.packet import BLANK, Packet

IPTC_KEY = b"Iptc.Application2.Keywords"
WINDOWS_KEY = b"Exif.Image.XPKeywords"


class Embedded(Carrier):
    """Metadata that fails to read gives what could be read, and the cause in `failure`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.extension = path.suffix[1:].casefold().encode(errors="replace").decode()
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

    @property
    def stripped(self) -> bool:
        """With neither block, keywords that are gone were lost to an editor rather than removed."""
        return not (self.blocks.xmp or self.blocks.iptc)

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
