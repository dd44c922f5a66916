"""Replaces the XMP packet of an image file and copies every other byte. An empty packet removes it.

Exiv2 would encode the packet again, which alters some properties.
"""

import io
import struct
import zlib
from collections.abc import Iterator

from PIL import Image

from smarttag_core.metadata.faults import ContentError

_JPEG_XMP = b"http://ns.adobe.com/xap/1.0/\0"
_JPEG_SEGMENT_BYTES = 65533
_APP0, _APP1, _APP2, _START_OF_SCAN = 0xE0, 0xE1, 0xE2, 0xDA
_PNG_XMP = (b"XML:com.adobe.xmp\0", b"Raw profile type xmp\0")
_WEBP_HAS_XMP, _WEBP_HAS_ALPHA = 0x04, 0x10
_TIFF_XMP, _TIFF_CLASSIC = 700, 42


def jpeg(data: bytes, packet: bytes) -> bytes:
    if len(_JPEG_XMP + packet) > _JPEG_SEGMENT_BYTES:
        raise ContentError("would need more XMP than the 64 kB that a JPEG holds")
    segments = list(_jpeg_segments(data))
    is_xmp = [segment[1] == _APP1 and segment.startswith(_JPEG_XMP, 4) for segment in segments]
    index = next((n for n, s in enumerate(segments) if s[1] == _APP2 and s.startswith(b"MPF\0", 4)), len(segments))
    if any(is_xmp[index:]):
        raise ContentError("has further images whose offsets a change of its XMP would break")
    kept = [segment for segment, old in zip(segments, is_xmp, strict=True) if not old]
    leading = next((n for n, segment in enumerate(kept) if segment[1] not in (_APP0, _APP1)), len(kept))
    if packet:
        header = struct.pack(">BBH", 0xFF, _APP1, 2 + len(_JPEG_XMP + packet))
        kept.insert(is_xmp.index(True) if any(is_xmp) else leading, header + _JPEG_XMP + packet)
    return b"".join([data[:2], *kept, data[2 + sum(map(len, segments)) :]])


def _jpeg_segments(data: bytes) -> Iterator[bytes]:
    start = 2
    while data[start] == 0xFF and data[start + 1] not in (_START_OF_SCAN, 0xFF):
        end = start + 2 + struct.unpack_from(">H", data, start + 2)[0]
        yield data[start:end]
        start = end


def png(data: bytes, packet: bytes) -> bytes:
    chunks: list[bytes] = []
    start = 8
    while not chunks or chunks[-1][4:8] != b"IEND":
        end = start + 12 + struct.unpack_from(">I", data, start)[0]
        if not (data[start + 4 : start + 8] in (b"iTXt", b"tEXt", b"zTXt") and data.startswith(_PNG_XMP, start + 8)):
            chunks.append(data[start:end])
        start = end
    if packet:
        body = b"iTXt" + _PNG_XMP[0] + bytes(4) + packet
        chunks.insert(1, struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body)))
    return b"".join([data[:8], *chunks, data[start:]])


def webp(data: bytes, packet: bytes) -> bytes:
    chunks, start = [], 12
    while start < 8 + struct.unpack_from("<I", data, 4)[0]:
        size = struct.unpack_from("<I", data, start + 4)[0]
        chunks.append(data[start : start + 8 + size + size % 2])
        start += 8 + size + size % 2
    header = bytearray(chunks.pop(0) if chunks[0].startswith(b"VP8X") else _webp_header(data))
    header[8] = header[8] | _WEBP_HAS_XMP if packet else header[8] & ~_WEBP_HAS_XMP
    new = b"XMP " + struct.pack("<I", len(packet)) + packet + bytes(len(packet) % 2) if packet else b""
    body = b"".join([b"WEBP", header, *(chunk for chunk in chunks if not chunk.startswith(b"XMP ")), new])
    return b"RIFF" + struct.pack("<I", len(body)) + body + data[start:]


def _webp_header(data: bytes) -> bytes:
    with Image.open(io.BytesIO(data)) as image:
        flags = _WEBP_HAS_ALPHA if image.has_transparency_data else 0
        return b"VP8X" + struct.pack("<II", 10, flags) + b"".join((n - 1).to_bytes(3, "little") for n in image.size)


def tiff(data: bytes, packet: bytes) -> bytes:
    """Appends a new first directory and the packet, so that no offset moves."""
    order = "<" if data.startswith(b"II") else ">"
    version, start = struct.unpack_from(order + "HI", data, 2)
    if version != _TIFF_CLASSIC:
        raise ContentError("is a BigTIFF, into which smarttag does not embed")
    entry = struct.Struct(order + "HHII")
    end = start + 2 + entry.size * struct.unpack_from(order + "H", data, start)[0]
    entries = list(entry.iter_unpack(data[start + 2 : end]))
    appended_before = any(e[0] == _TIFF_XMP and e[2:] == (len(data) - end - 4, end + 4) for e in entries)
    body = data[:start] if appended_before else data + bytes(len(data) % 2)
    entries = [old for old in entries if old[0] != _TIFF_XMP]
    if packet:
        entries.append((_TIFF_XMP, 1, len(packet), len(body) + 6 + entry.size * (len(entries) + 1)))
    directory = struct.pack(order + "H", len(entries)) + b"".join(entry.pack(*e) for e in sorted(entries))
    return b"".join([body[:4], struct.pack(order + "I", len(body)), body[8:], directory, data[end : end + 4], packet])


BY_MIME_TYPE = {"image/jpeg": jpeg, "image/png": png, "image/webp": webp, "image/tiff": tiff}
