"""Makes up for what Exiv2 misses in the formats that are built of ISO boxes."""

import os
import struct
from functools import partial

from smarttag_core.iso_boxes import Box, boxes
from smarttag_core.metadata.faults import ContentError
from smarttag_core.metadata.files import MAX_SIDECAR_BYTES

HEIF_TYPES = ("image/heic", "image/heif", "image/avif")
_JPEG_XL = b"\0\0\0\x0cJXL \r\n\x87\n"
_KEPT = (b"JXL ", b"ftyp", b"Exif", b"xml ")


def main_image_xmp(descriptor: int) -> bytes:
    """Exiv2 takes a HEIF's last packet, which on an iPhone belongs to the gain map."""
    from pillow_heif import open_heif

    try:
        return open_heif(f"/proc/self/fd/{descriptor}").info.get("xmp") or b""
    except (ValueError, EOFError, SyntaxError, RuntimeError, OSError):
        return b""


def is_jpeg_xl(descriptor: int) -> bool:
    return os.pread(descriptor, len(_JPEG_XL), 0) == _JPEG_XL


def jpeg_xl_metadata(descriptor: int) -> bytes:
    """The file without its pixels, and with the metadata expanded: Exiv2 fails on what `cjxl` compresses."""
    found: dict[bytes, bytes] = {}
    for kind, start, size in _whole_boxes(descriptor):
        inner = os.pread(descriptor, 4, start) if kind == b"brob" else kind
        if inner in _KEPT and inner not in found:
            body = os.pread(descriptor, min(size, MAX_SIDECAR_BYTES + 1), start)
            found[inner] = _expanded(body[4:]) if kind == b"brob" else body
    if any(len(body) > MAX_SIDECAR_BYTES for body in found.values()):
        raise ContentError(f"has more metadata than the limit of {MAX_SIDECAR_BYTES >> 20} MB")
    return b"".join(struct.pack(">I4s", 8 + len(body), kind) + body for kind, body in found.items())


def _whole_boxes(descriptor: int) -> list[Box]:
    try:
        return list(boxes(partial(os.pread, descriptor), os.fstat(descriptor).st_size))
    except EOFError as error:
        raise ContentError("is cut short or damaged") from error


def _expanded(data: bytes) -> bytes:
    import brotli

    try:
        return bytes(brotli.Decompressor().process(data, output_buffer_limit=MAX_SIDECAR_BYTES + 1))
    except brotli.error as error:
        raise ContentError("has compressed metadata that is damaged") from error
