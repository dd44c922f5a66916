"""The metadata inside a photo, as Exiv2 finds it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

# The classes around this binding decode every value, which is slow and fails on text that is not UTF-8.
from pyexiv2.lib import exiv2api

from smarttag_core.metadata import boxes
from smarttag_core.metadata.faults import ContentError
from smarttag_core.metadata.namespaces import NOT_XML

# Muted, it raises only real failures: not a flaw in a maker note, nor the last file's error on this one.
exiv2api.set_log_level(4)


class UnsupportedFormatError(ContentError):
    pass


class Blocks(NamedTuple):
    exif: dict[bytes, bytes]
    iptc: dict[bytes, list[bytes]]
    xmp: bytes
    mime_type: str

    def texts(self, key: bytes) -> list[str]:
        """The values of an EXIF or IPTC key that are not blank."""
        values = [self.exif[key]] if key in self.exif else self.iptc.get(key, ())
        return [text for value in values if (text := decoded(value).strip())]

    def text(self, key: bytes) -> str:
        return next(iter(self.texts(key)), "")


NO_BLOCKS = Blocks({}, {}, b"", "")


def decoded(value: bytes) -> str:
    """IPTC and EXIF text is UTF-8 or Western, whatever the file declares."""
    try:
        text = value.decode()
    except UnicodeDecodeError:
        text = value.decode("cp1252", "replace")
    return NOT_XML.sub("", text)


@contextmanager
def image(descriptor: int) -> Iterator[Any]:
    """Going by descriptor works for any file name."""
    path = f"/proc/self/fd/{descriptor}"
    try:
        handle = exiv2api.Image(path.encode())
        try:
            yield handle
        finally:
            handle.close_image()
    except (RuntimeError, ValueError, IndexError, OverflowError, MemoryError) as error:
        kind = UnsupportedFormatError if "unknown image type" in str(error) else ContentError
        raise kind(f"has metadata that Exiv2 fails on: {str(error).removeprefix(path + ': ')}") from error


@contextmanager
def in_memory(data: bytes) -> Iterator[int]:
    with open(os.memfd_create("photo"), "r+b") as memory:
        memory.write(data)
        memory.flush()
        yield memory.fileno()


def read_blocks(descriptor: int) -> Blocks:
    if boxes.is_jpeg_xl(descriptor):
        with in_memory(boxes.jpeg_xl_metadata(descriptor)) as expanded:
            return _read(expanded)
    blocks = _read(descriptor)
    if blocks.xmp and blocks.mime_type in boxes.HEIF_TYPES:
        return blocks._replace(xmp=boxes.main_image_xmp(descriptor) or blocks.xmp)
    return blocks


def _read(descriptor: int) -> Blocks:
    with image(descriptor) as handle:
        iptc: dict[bytes, list[bytes]] = {}
        for datum in handle.read_iptc():
            iptc.setdefault(datum["tag"], []).append(datum["value"])
        exif = {datum["tag"]: datum["value"] for datum in handle.read_exif()}
        return Blocks(exif, iptc, handle.read_raw_xmp().strip(b"\0 \t\r\n"), handle.get_mime_type())
