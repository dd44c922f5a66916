"""What the real digiKam shows of a guess, and what is left after it saves."""

import shutil
import tempfile
from pathlib import Path

import pytest

from tests.metadata.photo import Photo, exiftool
from tests.viewers.digikam import PROGRAMS, Digikam, wait_for

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, (*PROGRAMS, "exiftool"))), reason="needs digiKam, Xvfb, xdotool and ExifTool"
)

IN_XMP = {
    "dc.subject": ["Mine"],
    "xmp.Rating": "4",
    "dc.title": "Title",
    "dc.description": "Caption",
    "dc.creator": ["Ann"],
    "dc.rights": "Ann, 2006",
    "photoshop.City": "Brno",
}
IN_IPTC = {"Keywords": ["Mine"], "ObjectName": "Title", "Caption": "Caption", "Byline": "Ann", "City": "Brno"}
IN_EXIF = {"Image.Artist": "Ann", "Image.Copyright": "Ann, 2006", "Image.ImageDescription": "Caption"}
KEYWORD_LISTS = ("XMP-dc:Subject", "IPTC:Keywords")


@pytest.fixture
def home():
    """Outside pytest's folder, which only its owner may enter."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def users_data(photo):
    groups = ("XMP-dc:", "XMP-xmp:", "XMP-photoshop:", "IPTC:", "IFD0:")
    properties = exiftool(photo.path)[photo.path.name]
    return {name: value for name, value in properties.items() if name.startswith(groups) and "Version" not in name}


def lost(before, after):
    gone = {name for name in before if name not in KEYWORD_LISTS and after.get(name) != before[name]}
    return gone | {name for name in KEYWORD_LISTS if name in before and "Mine" not in after.get(name, "")}


def test_digikam_shows_guesses_and_its_save_into_the_photo_erases_nothing(home):
    with Digikam(home) as digikam:
        modern, legacy, divided, control = photos = [Photo(digikam.pictures / f"{name}.jpg") for name in "abcd"]
        for photo in photos:
            photo.embed(None if photo is legacy else IN_XMP, IN_IPTC, IN_EXIF)
        divided.embed(exif={"Image.Copyright": "Only in EXIF"})
        before = {photo: users_data(photo) for photo in photos}
        for photo in (modern, legacy, divided):
            photo.guess("Pets|Rex")
        control.assign("Guessed|Pets|Rex")  # What a sidecar that was not seeded would do.
        digikam.start()
        for photo in (modern, legacy):
            digikam.wait_for_tags(photo.path, "Mine", "Guessed|Pets|Rex")
        digikam.tag_everything("Fresh")
        wait_for(lambda: all("Fresh" in users_data(p).get("XMP-dc:Subject", ()) for p in photos), lambda: "a save")

    assert lost(before[control], users_data(control)) >= {"XMP-xmp:Rating", "IPTC:City", "IFD0:Artist"}
    # digiKam makes EXIF agree with XMP, so the value that differed has to live on elsewhere.
    assert lost(before[divided], users_data(divided)) == {"IFD0:Copyright"}
    assert exiftool(divided.path)[divided.path.name]["XMP-tiff:Copyright"] == "Only in EXIF"
    for photo in (modern, legacy):
        assert lost(before[photo], users_data(photo)) == set()
        assert photo.settle()[1:5] == (("Mine", "Fresh"), ("Pets|Rex",), (), ())
        photo.undo()
        assert photo.settle()[1:5] == (("Mine", "Fresh"), (), (), ())
        assert photo.value("digikam") == ["Mine", "Fresh"]


def test_a_guess_appears_live_survives_digikams_sidecar_and_is_undone_from_all_its_fields(home):
    with Digikam(home, writes_sidecars=True) as digikam:
        photo = Photo(digikam.pictures / "a.jpg")
        photo.embed(IN_XMP, IN_IPTC, IN_EXIF)
        photo.assign("Mine", "Places|Brno")
        digikam.start()
        digikam.wait_for_tags(photo.path, "Mine", "Places|Brno")
        photo.write(guesses=["Pets|Rex", "Tom & Jerry"], reject=["Cat"])
        digikam.wait_for_tags(photo.path, "Mine", "Places|Brno", "Guessed|Pets|Rex", "Guessed|Tom & Jerry")
        digikam.tag_everything("Fresh")
        wait_for(lambda: "Fresh" in photo.long.read_text(), lambda: "a save")

    assert photo.settle()[1:5] == (("Mine", "Places|Brno", "Fresh"), ("Pets|Rex", "Tom & Jerry"), ("Cat",), ())
    assert len(fields_with("Rex", photo)) == 6
    photo.undo()
    assert fields_with("Rex", photo) == fields_with("Jerry", photo) == fields_with("Guessed", photo) == []
    assert len(fields_with("Fresh", photo)) == len(fields_with("Mine", photo)) == 6


def fields_with(word, photo):
    properties = exiftool(photo.long)[photo.long.name]
    return [name for name, value in properties.items() if word in str(value) and "smarttag" not in name]
