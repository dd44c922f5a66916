"""A damaged or oversized picture gives a PhotoError that names the cause, and huge ones fit in memory."""

import struct
import subprocess
import sys
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smarttag_core.errors import PhotoError
from tests.describe.pictures import SCENE, decoded, dng, encoded

LARGE = SCENE.resize((1200, 800))
FILES = {kind: encoded(SCENE, kind) for kind in ("JPEG", "PNG", "TIFF", "WEBP", "HEIF", "AVIF", "JXL")} | {
    "progressive": encoded(LARGE, "JPEG", progressive=True),
    "restarts": encoded(LARGE, "JPEG", subsampling="4:4:4", restart_marker_rows=1),
    "streamed": encoded(SCENE.resize((2600, 1600)), "WEBP", method=0),
    "RAW": dng(SCENE),
}
PEAK_OF_DECODING = """
import sys
from smarttag_core.describe.decoding import decode
size = decode(open(sys.argv[1], "rb"), ".png", 200).size
print(*size, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def black_png(width, height, rows):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    packer = zlib.compressobj(1)
    body = b"".join(packer.compress(bytes(1 + 3 * width)) for _ in range(rows)) + packer.flush()
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", body) + chunk(b"IEND", b"")


def jpeg_claiming(width, height):
    frame = FILES["JPEG"].index(b"\xff\xc0")
    return FILES["JPEG"][: frame + 5] + struct.pack(">HH", height, width) + FILES["JPEG"][frame + 9 :]


def jpeg_xl_claiming(side):
    return b"\xff\x0a" + (2 << 1 | (side - 1) << 3 | 1 << 21).to_bytes(14, "little")


@pytest.mark.parametrize("kind", FILES)
def test_half_a_file_is_refused_without_a_word_on_the_terminal(kind, capfd):
    with pytest.raises(PhotoError):
        decoded(FILES[kind][: len(FILES[kind]) // 2])

    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("data", "suffix", "cause"),
    [
        (b"", ".jpg", "empty"),
        (b"<html>Not found</html>", ".jpg", "not an image in a known format"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", ".png", "not an image in a known format"),
        (b"II*\0" + bytes(200), ".nef", "not a RAW file from a known camera"),
        (black_png(20_001, 20_000, rows=1), ".png", "limit of 400 megapixels"),
        (black_png(100_000, 100_000, rows=1), ".png", "limit of 400 megapixels"),
        (jpeg_claiming(20_001, 20_000), ".jpg", "limit of 400 megapixels"),
        (jpeg_xl_claiming(20_001), ".jxl", "limit of 400 megapixels"),
    ],
    ids=["empty", "html", "postscript", "raw", "png", "png bomb", "jpeg", "jpeg xl"],
)
def test_the_cause_is_named(data, suffix, cause):
    with pytest.raises(PhotoError, match=cause):
        decoded(data, suffix=suffix)


@settings(max_examples=150)
@given(st.sampled_from(["JPEG", "progressive", "restarts", "PNG"]), st.integers(0, 700), st.binary(max_size=4))
def test_a_damaged_header_gives_a_picture_or_a_photo_error(kind, at, junk):
    try:
        outcome = decoded(FILES[kind][:at] + junk + FILES[kind][at + 2 :], side=40).mode
    except PhotoError as error:
        outcome = str(error)

    assert outcome == "RGB" or outcome.startswith(("cannot be decoded: ", "the file is damaged", "the picture is"))


def test_a_huge_png_is_never_held_whole(tmp_path):
    (photo := tmp_path / "panorama.png").write_bytes(black_png(15_000, 10_000, rows=10_000))
    printed = subprocess.check_output([sys.executable, "-c", PEAK_OF_DECODING, photo])
    width, height, kilobytes = map(int, printed.split())

    assert (width, height) == (300, 200)
    assert kilobytes < 300_000  # The pixels alone are 450 MB.
