"""Every format, depth and orientation decodes to the same upright sRGB picture."""

from io import BytesIO

import cv2
import numpy as np
import pytest
import tifffile
from PIL import Image, ImageOps
from PIL.ImageCms import ImageCmsProfile, createProfile

from smarttag_core.describe import streaming
from smarttag_core.describe.decoding import decode
from tests.describe.pictures import CLOSE, SCENE, as_stored, decoded, distance, dng, encoded, exif_with
from tests.photos import view

FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "HEIF", "AVIF", "JXL")
DEEP = np.asarray(SCENE, np.uint16) * 257
GREY = SCENE.convert("L")
DEEP_GREY = np.asarray(GREY, np.uint16) * 257


def streamed(data):
    return streaming.decode(BytesIO(data), 64)


either_way = pytest.mark.parametrize("read", [decoded, streamed])


def tiff(values, **options):
    tifffile.imwrite(file := BytesIO(), values, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", [*FORMATS, "GIF", "BMP"])
def test_content_decides_the_format_and_the_picture_is_reduced(kind):
    image = decoded(encoded(SCENE, kind), side=60, suffix=".JPG")

    assert distance(image) < CLOSE
    assert image.size == (96, 64)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(
    ("read", "kind"),
    [(decoded, kind) for kind in FORMATS if kind != "JXL"] + [(streamed, kind) for kind in ("PNG", "TIFF", "WEBP")],
)
def test_orientation(read, kind, orientation):
    stored = as_stored(SCENE.reduce(2), orientation)

    assert distance(read(encoded(stored, kind, exif=exif_with(orientation).tobytes()))) < CLOSE


def test_a_jpeg_recompressed_as_jpeg_xl_keeps_its_orientation(tmp_path):
    as_stored(SCENE, 6).save(tmp_path / "turned.jpg", exif=exif_with(6))

    assert distance(decoded(encoded(Image.open(tmp_path / "turned.jpg"), "JXL", lossless_jpeg=True))) < CLOSE


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "CMYK"), ("TIFF", "CMYK"), ("JPEG", "L"), ("PNG", "L"), ("PNG", "P"), ("PNG", "1"), ("JXL", "L")],
)
def test_colour_modes(kind, mode):
    image = SCENE.convert(mode)

    assert distance(decoded(encoded(image, kind)), image) < CLOSE


@either_way
@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (cv2.imencode(".png", DEEP[..., ::-1])[1].tobytes(), SCENE),
        (cv2.imencode(".png", DEEP_GREY)[1].tobytes(), GREY),
        (tiff(DEEP), SCENE),
        (tiff(DEEP, byteorder=">", tile=(64, 64), compression="zlib"), SCENE),
        (tiff(DEEP, bigtiff=True), SCENE),
        (tiff(DEEP_GREY), GREY),
        (tiff(np.dstack([DEEP_GREY, np.full_like(DEEP_GREY, 65535)]), photometric=1, extrasamples=[2]), GREY),
    ],
    ids=["png", "grey png", "tiff", "tiled tiff", "bigtiff", "grey tiff", "grey tiff with alpha"],
)
def test_sixteen_bits(read, data, expected):
    assert distance(read(data), expected) < CLOSE


def test_twelve_bits_in_the_low_end_of_sixteen_are_not_black():
    assert distance(decoded(tiff(DEEP_GREY >> 4)), GREY) < CLOSE


def test_floating_point_colour_is_linear_light():
    linear = (np.asarray(SCENE, np.float32) / 255) ** 2.2

    assert distance(decoded(tiff(linear, photometric="rgb"), suffix=".tif")) < CLOSE


@pytest.mark.parametrize(
    ("read", "kind"),
    [(decoded, kind) for kind in FORMATS if kind != "JPEG"] + [(streamed, kind) for kind in ("PNG", "TIFF", "WEBP")],
)
def test_transparent_pixels_show_white(read, kind):
    holed, expected = SCENE.convert("RGBA"), SCENE.copy()
    holed.paste((0, 255, 0, 0), (0, 0, 192, 256))
    expected.paste("white", (0, 0, 192, 256))

    assert distance(read(encoded(holed, kind)), expected) < CLOSE


@pytest.mark.parametrize(("read", "kind"), [(decoded, "JPEG"), (decoded, "PNG"), (streamed, "PNG")])
def test_a_colour_profile_is_applied(read, kind):
    srgb = ImageCmsProfile(createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    stored = Image.merge("RGB", SCENE.split()[::-1])

    assert distance(read(encoded(stored, kind, icc_profile=red_for_blue))) < CLOSE


@either_way
def test_a_damaged_colour_profile_is_passed_over(read):
    assert distance(read(encoded(SCENE, "PNG", icc_profile=b"nonsense" * 30))) < CLOSE


def test_a_heic_thumbnail_is_used_only_if_it_is_large_enough():
    data = encoded(SCENE, "HEIF", thumbnails=[150])

    assert decoded(data, side=90).size == (150, 100)
    assert decoded(data, side=200).size == SCENE.size


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_raw_file_shows_its_preview_upright(orientation):
    data = dng(view("cat"), as_stored(SCENE, orientation), orientation)

    assert distance(decoded(data, suffix=".DNG")) < CLOSE


@pytest.mark.parametrize("preview", [None, view("cat").resize((30, 20))], ids=["none", "tiny"])
def test_a_raw_file_without_a_useful_preview_is_developed(preview):
    image = decoded(dng(as_stored(SCENE, 6), preview, orientation=6), suffix=".dng")

    assert distance(ImageOps.equalize(image), ImageOps.equalize(GREY)) < 2 * CLOSE


def test_each_real_image_that_has_pixels_is_decoded(shared):
    paths = [path for path in (shared / "data/metadata/images").iterdir() if "_stub" not in path.name]
    images = {path.name: decode(BytesIO(path.read_bytes()), path.suffix, 196) for path in paths}

    assert len(images) == 32
    assert {image.mode for image in images.values()} == {"RGB"}
    for orientation in range(2, 9):
        assert distance(images[f"orientation_{orientation}.jpg"], images["orientation_1.jpg"]) < 2 * CLOSE
