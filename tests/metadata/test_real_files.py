"""Sidecars and images from real programs, with ExifTool as the witness."""

import json
import shutil
import subprocess
from datetime import datetime

import pytest

from smarttag_core.tags import levels, tidy
from tests.metadata.photo import Photo, exiftool

pytestmark = pytest.mark.usefixtures("with_exiftool")

GUESS = "Pets|Rex & <Tom>"
KEYWORDS = ("Subject", "HierarchicalSubject", "TagsList", "LastKeywordXMP", "CatalogSets", "Categories")
ABOUT_THE_FILE = ("ExifTool:", "File:", "XMP-smarttag:")


@pytest.fixture
def samples(shared):
    return shared / "data/metadata"


@pytest.fixture
def expected(samples):
    return json.loads((samples / "expected.json").read_text())


def others(properties):
    return {
        name: value
        for name, value in properties.items()
        if not name.startswith(ABOUT_THE_FILE) and not (name.startswith("XMP") and name.split(":")[1] in KEYWORDS)
    }


def assert_keywords_agree(tags, fields):
    """Every keyword of the fields that all programs write is a tag or a level of one, and no tag is invented."""
    found = {level for tag in tags for level in levels(tag)}
    flat = fields.get("dc:subject") or fields.get("acdsee:keywords") or fields.get("IPTC:Keywords", [])
    nested = fields.get("lr:hierarchicalSubject", [])
    assert set(map(tidy, nested)) <= set(tags)
    assert found == {level for tag in flat + nested for level in levels(tidy(tag))}


def test_sidecars_change_in_their_keywords_only_and_undo_restores_those(samples, expected, tmp_path):
    photos = {}
    for source in sorted((samples / "sidecars").iterdir()):
        photos[source.name] = photo = Photo(tmp_path / f"{source.stem}.jpg")
        shutil.copyfile(source, photo.short)
        assert_keywords_agree(photo.read().tags, expected[f"sidecars/{source.name}"]["keywords"])
    assert len(photos) == 40
    # ExifTool reads nothing from the one in UTF-16, so its witness is the same text in UTF-8.
    utf16 = photos["immich_dates.xmp"].short
    data = utf16.read_bytes()
    utf16.write_text(data.decode("utf-16"))
    files = [photo.short for photo in photos.values()]
    before, readings = exiftool(*files), {name: photo.read() for name, photo in photos.items()}
    utf16.write_bytes(data)

    for photo in photos.values():
        photo.guess(GUESS)
    for name, after in exiftool(*files).items():
        assert others(after) == others(before[name]), name
        assert photos[name].read() == readings[name]._replace(guesses=(GUESS,))
        assert "Rex & <Tom>" in after["XMP-dc:Subject"]
        assert {*readings[name].tags, f"Guessed|{GUESS}"} <= set(map(str, after["XMP-lr:HierarchicalSubject"]))

    for photo in photos.values():
        photo.undo()
    assert exiftool(*files) == before


def test_images_give_the_time_place_and_keywords_that_exiftool_reads(samples, expected):
    images = {name: truth for name, truth in expected.items() if name.startswith("images/")}
    assert len(images) == 37
    for name, truth in images.items():
        reading = Photo(samples / name).read()
        assert_keywords_agree(reading.tags, truth["keywords"])
        assert reading.capture.place == (truth["gps"] and pytest.approx(tuple(truth["gps"]))), name
        assert str(reading.capture.taken) == str(true_time(truth)), name


def test_keywords_in_an_iphone_photo_are_not_hidden_by_its_gain_map(samples, tmp_path):
    photo = Photo(tmp_path / "IMG.HEIC", samples / "images/iphone_offset_subsec.HEIC")
    subprocess.run(["exiftool", "-overwrite_original", "-xmp:subject=Mine", photo.path], check=True)
    assert photo.read().tags == ("Mine",)


def true_time(truth):
    exif = truth["DateTimeOriginal"] and (
        f"{truth['DateTimeOriginal']}.{truth['SubSecTimeOriginal'] or 0}{truth['OffsetTimeOriginal'] or ''}"
    )
    dates = (exif, truth["xmp_DateTimeOriginal"], truth["xmp_DateCreated"], truth["xmp_CreateDate"])
    plausible = (date.replace(":", "-", 2) for date in dates if date and date >= "1826")
    return next(map(datetime.fromisoformat, plausible), None)


def test_a_new_sidecar_repeats_all_of_the_images_xmp(samples, tmp_path):
    photos = [Photo(tmp_path / source.name, source) for source in sorted((samples / "images").iterdir())]
    for photo in photos:
        before = photo.read()
        photo.guess(GUESS)
        assert photo.read() == before._replace(guesses=(GUESS,))
    found = exiftool(tmp_path)
    for photo in photos:
        xmp = {name: value for name, value in others(found[photo.path.name]).items() if name.startswith("XMP")}
        for name in ("XMP-x:XMPToolkit", "XMP-rdf:About", "XMP-HDRGainMap:HDRGainMapVersion"):  # Not of the picture.
            xmp.pop(name, None)
        assert {name: found[photo.long.name].get(name) for name in xmp} == xmp, photo.path.name
        assert photo.undo() == []


def test_embedding_changes_keywords_only(samples, tmp_path):
    photos = [Photo(tmp_path / source.name, source, embed=True) for source in sorted((samples / "images").iterdir())]
    paths = [photo.path for photo in photos]
    before = exiftool(*paths)
    for photo in photos:
        photo.guess(GUESS)
    for (name, after), photo in zip(exiftool(*paths).items(), photos, strict=True):
        if photo.path.suffix.lower() in (".jpg", ".png", ".tif", ".tiff", ".webp"):
            assert "Rex & <Tom>" in after["XMP-dc:Subject"], name
            assert comparable(others(after)) == comparable(others(before[name])), name
        else:
            assert photo.path.read_bytes() == (samples / "images" / name).read_bytes()
        assert photo.undo() == []
    for name, after in exiftool(*paths).items():
        assert comparable(after) == comparable(before[name]), name


def comparable(properties):
    moving = ("Offset", "Start", "XMPToolkit")
    return {name: value for name, value in properties.items() if not name.endswith(moving)}
