"""Writes keywords into a photo: on a copy, which must prove the same in all else to take its place."""

import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageSequence

from smarttag_core.metadata import exiv2, files, splicing
from smarttag_core.metadata.carrier import Draft
from smarttag_core.metadata.embedded import IPTC_KEY, WINDOWS_KEY, Embedded
from smarttag_core.metadata.faults import ContentError, blaming
from smarttag_core.metadata.fields import IPTC, OUTSIDE_XMP, WINDOWS
from smarttag_core.metadata.packet import BLANK, Packet
from smarttag_core.metadata.times import taken
from smarttag_core.pixel_limit import lift_pillows_limit

MAX_PHOTO_BYTES = 2**30
# Positions in the file, which change when a block before them does.
_MOVABLE = (b"Offset", b"Offsets", b"Tag", b"JPEGInterchangeFormat", b"XMLPacket", b"IPTCNAA", b"ImageResources")


def save(photo: Embedded, draft: Draft) -> None:
    with blaming(photo.path, "embed keywords in"):
        if photo.status.st_size > MAX_PHOTO_BYTES:
            raise ContentError(f"is larger than the limit of {MAX_PHOTO_BYTES >> 30} GB for embedding")
        if not photo.status.st_mode & 0o222:  # How people protect their originals, so it holds even for root.
            raise ContentError("is read-only")
        packet = _original_packet(photo)
        xmp = photo.render(draft, packet).strip()
        with files.replacing(photo.path, photo.status) as (copy, file):
            _write(file, photo, draft, xmp if any(packet) else b"")
            if _pixels(copy) != _pixels(photo.path) or not _same_metadata(Embedded(copy), photo, draft):
                raise ContentError("is left alone, since embedding would change more than its keywords")
            if not taken(photo.blocks, photo.packet, []):
                # The modification time is all that says when this photo was taken.
                os.utime(copy, ns=(photo.status.st_atime_ns, photo.status.st_mtime_ns))


def _original_packet(photo: Embedded) -> Packet:
    """Exiv2 hands out only its own encoding of a packet, in which some properties differ."""
    with _opened(photo.path) as image:
        image.getexif()  # Makes Pillow read the chunks that follow a PNG's pixels.
        return Packet(image.info.get("xmp") or photo.blocks.xmp or BLANK)


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    lift_pillows_limit()
    try:
        with Image.open(path) as image:
            yield image
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ContentError("is left alone, since its pixels cannot be decoded to check the copy") from error


def _write(file: BinaryIO, photo: Embedded, draft: Draft, packet: bytes) -> None:
    data = photo.path.read_bytes()
    if any(draft.fields.get(field) != photo.fields.get(field) for field in OUTSIDE_XMP):
        data = _pruned(data, photo, draft)
    try:
        file.write(splicing.BY_MIME_TYPE[photo.blocks.mime_type](data, packet))
    except (struct.error, IndexError) as error:
        raise ContentError("is cut short or damaged") from error
    file.flush()


def _pruned(data: bytes, photo: Embedded, draft: Draft) -> bytes:
    """IPTC and EXIF only ever lose keywords."""
    with exiv2.in_memory(data) as descriptor:
        with exiv2.image(descriptor) as image:
            if draft.fields.get(IPTC) != photo.fields.get(IPTC):
                # Latin-1 passes the bytes through, whatever their encoding.
                old, kept = photo.blocks.iptc[IPTC_KEY], set(draft.fields[IPTC])
                new = [value.decode("latin-1") for value in old if exiv2.decoded(value).strip() in kept]
                image.modify_iptc([[IPTC_KEY.decode(), new, "array"]], "latin-1")
            if draft.fields.get(WINDOWS) != photo.fields.get(WINDOWS):
                numbers = " ".join(map(str, (";".join(draft.fields[WINDOWS]) + "\0").encode("utf-16-le")))
                image.modify_exif([[WINDOWS_KEY.decode(), numbers, "string"]], "ascii")
        return Path(f"/proc/self/fd/{descriptor}").read_bytes()


def _pixels(path: Path) -> list[object]:
    """A checksum of each frame. A JPEG is read whole but shown at an eighth of its size."""
    with _opened(path) as image:
        profile, frames = image.info.get("icc_profile"), getattr(image, "n_frames", 1)
        if image.format == "JPEG":
            image.draft(None, (1, 1))
        sums = [(frame.size, zlib.crc32(frame.tobytes())) for frame in ImageSequence.Iterator(image)]
        return [profile, frames, sums]


def _same_metadata(copy: Embedded, photo: Embedded, draft: Draft) -> bool:
    as_drafted = all(set(copy.fields.get(field, ())) == set(entries) for field, entries in draft.fields.items())
    return not copy.failure and as_drafted and copy.others == photo.others and _rest(copy) == _rest(photo)


def _rest(photo: Embedded) -> dict[bytes, object]:
    exif = {key: value for key, value in photo.blocks.exif.items() if not key.endswith(_MOVABLE)}
    return {key: value for key, value in (exif | photo.blocks.iptc).items() if key not in (IPTC_KEY, WINDOWS_KEY)}
