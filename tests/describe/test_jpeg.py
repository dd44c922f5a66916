"""JPEG's shortcuts show the same picture as decoding all of it."""

from io import BytesIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from smarttag_core.describe.jpeg_shortcuts import block_averages, some_rows
from tests.describe.pictures import CLOSE, SCENE, as_stored, decoded, distance, encoded, exif_with
from tests.photos import view

LARGE = SCENE.resize((1203, 805))
ROW_BY_ROW = {"subsampling": "4:4:4", "restart_marker_rows": 1}
KINDS = {"plain": {}, "progressive": {"progressive": True}, "restarts": ROW_BY_ROW}


def eighth(data):
    image = Image.open(BytesIO(data))
    image.draft(None, (1, 1))
    return np.asarray(image, int)


@settings(max_examples=40)
@given(st.integers(8, 300), st.integers(8, 300), st.sampled_from(["L", "RGB", "CMYK"]), st.integers(0, 1), st.data())
def test_the_rows_that_are_kept_are_exact(width, height, mode, subsampling, draw):
    data = encoded(SCENE.resize((width, height)).convert(mode), "JPEG", subsampling=subsampling, restart_marker_rows=1)
    whole = eighth(data)
    count = draw.draw(st.integers(1, len(whole)))
    middles = [int((number + 0.5) * len(whole) / count) for number in range(count)]

    assert np.array_equal(eighth(some_rows(data, count)), whole[middles])


def test_a_restart_after_the_last_row_is_allowed():
    data = encoded(LARGE, "JPEG", **ROW_BY_ROW)

    assert some_rows(data[:-2] + b"\xff\xd4\xff\xd9", 30) == some_rows(data, 30) is not None


@pytest.mark.parametrize(
    "options",
    [{}, {"restart_marker_rows": 2}, {"restart_marker_blocks": 7}, {"restart_marker_rows": 1, "subsampling": "4:2:0"}],
)
def test_other_restart_intervals_are_decoded_whole(options):
    data = encoded(LARGE, "JPEG", **{"subsampling": "4:4:4"} | options)

    assert some_rows(data, 30) is None
    assert distance(decoded(data, side=40)) < CLOSE


@pytest.mark.parametrize("restarts", [0, 1])
def test_block_averages_match_the_whole_progressive_file(restarts):
    data = encoded(LARGE, "JPEG", progressive=True, subsampling="4:4:4", restart_marker_rows=restarts)
    averages = block_averages(data)

    assert len(averages) < len(data) / 2
    assert np.array_equal(eighth(averages), eighth(data))


@pytest.mark.parametrize("kind", KINDS)
def test_shortcuts_keep_orientation_and_size(kind):
    image = decoded(encoded(as_stored(LARGE, 6), "JPEG", exif=exif_with(6), **KINDS[kind]), side=40)

    assert distance(image) < CLOSE
    assert 40 <= image.height < 80


@pytest.mark.parametrize("kind", KINDS)
def test_other_pictures_in_the_file_are_passed_over(kind):
    """As in a motion photo: a thumbnail in a segment before the picture, and a gain map and a video after it."""
    other = encoded(view("cat"), "JPEG", **KINDS[kind])
    video = b"\0\0\0\x18ftypmp42" + np.random.default_rng(0).bytes(100_000)

    assert distance(decoded(encoded(LARGE, "JPEG", comment=other[:60_000], **KINDS[kind]) + other + video, 40)) < CLOSE


def with_camera_preview(preview):
    data = encoded(LARGE, "MPO", save_all=True, append_images=[preview])
    second_entry = data.index(b"\0\0\3\0", data.index(b"MPF\0") + 50) + 16
    return data[:second_entry] + (0x010001).to_bytes(4, "little") + data[second_entry + 4 :]


def test_the_cameras_preview_is_used_only_if_it_has_the_shape_and_size():
    cat = view("cat").resize(SCENE.size)

    assert distance(decoded(with_camera_preview(cat)), cat) < CLOSE
    assert distance(decoded(with_camera_preview(cat), side=300)) < CLOSE
    assert distance(decoded(with_camera_preview(cat.resize((384, 288))))) < CLOSE
    assert distance(decoded(encoded(LARGE, "MPO", save_all=True, append_images=[cat]))) < CLOSE
