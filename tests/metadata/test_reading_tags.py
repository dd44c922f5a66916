"""Tags as people have them, before smarttag has written anything."""

import os
from datetime import datetime

import pillow_jxl  # noqa: F401
import pytest
from PIL import ExifTags, Image

from tests.metadata.photo import Photo

CATEGORIES = '<Categories><Category Assigned="0">Pets<Category Assigned="1">{}</Category></Category></Categories>'


@pytest.mark.parametrize(
    ("fields", "tags"),
    [
        ({"digikam": ["Pets/Rex"]}, ["Pets|Rex"]),
        ({"microsoft": ["Pets/Rex"]}, ["Pets|Rex"]),
        ({"mediapro": ["Pets|Rex"]}, ["Pets|Rex"]),
        ({"acdsee": CATEGORIES.format("Tom &amp; Jerry")}, ["Pets|Tom & Jerry"]),
        ({"acdsee": CATEGORIES.format("Tom & <Jerry>")}, ["Pets|Tom & <Jerry>"]),
        ({"flat": "Rex"}, ["Rex"]),
        ({"flat": ["Pets|Rex"]}, ["Pets|Rex"]),
        ({"flat": ["Rex ", "rex", "Cafe\u0301", "Café", " "]}, ["Rex", "Café"]),
        ({"flat": ["Pets", "Rex", "Beach"], "lightroom": ["Pets|Rex"]}, ["Pets|Rex", "Beach"]),
        ({"flat": ["AC/DC", "Paris, France"]}, ["AC/DC", "Paris, France"]),
        ({"flat": ["AC/DC"], "digikam": ["Music/AC/DC"]}, ["Music|AC/DC"]),
        ({"lightroom": ["Music|AC/DC|Live"], "digikam": ["Music/AC/DC/Live"]}, ["Music|AC/DC|Live"]),
        ({"flat": ["New"], "digikam": ["New"], "mediapro": ["New", "Stale"]}, ["New"]),
        ({"flat": ["A", "Pets", "Rex"], "digikam": ["A"], "lightroom": ["A", "Pets|Rex"]}, ["A", "Pets|Rex"]),
        ({"digikam": ["_Digikam_root_tag_/Rex", "_Digikam_Internal_Tags_/Pick Label None"]}, ["Rex"]),
        ({"digikam": ["People/Unknown", "People/Ann"], "flat": ["Unknown", "Ann"]}, ["People|Ann"]),
        ({"lightroom": ["darktable|format|cr2", "Rex"], "flat": ["darktable", "format", "cr2", "Rex"]}, ["Rex"]),
        ({"flat": ["darktable", "format", "cr2", "exported", "Rex"]}, ["Rex"]),
        ({"flat": ["exported", "auto"]}, ["exported", "auto"]),
        ({"digikam": ["auto/dog", "st/cat", "Auto/Opel"], "flat": ["dog", "cat", "Opel"]}, ["Auto|Opel"]),
    ],
)
def test_fields_give_the_users_tags_before_and_after_a_guess(photo, fields, tags):
    photo.edit(**fields)
    assert list(photo.read().tags) == tags
    assert not photo.read().stale
    photo.guess("Sunset")
    assert list(photo.read().tags) == tags
    photo.undo()
    assert list(photo.read().tags) == tags


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_iptc_in_either_encoding(photo, encoding):
    photo.embed(iptc={"Keywords": ["Bräutigam", "Été"]}, encoding=encoding)
    assert photo.read().tags == ("Bräutigam", "Été")


def test_windows_keywords_may_end_in_nul(photo):
    photo.embed(exif={"Image.XPKeywords": "Rex;Пляж\0"})
    assert photo.read().tags == ("Rex", "Пляж")


def test_xmp_beats_iptc_and_a_sidecar_beats_both(photo):
    photo.embed({"dc.subject": ["Newer"]}, {"Keywords": ["Old"]})
    assert photo.read().tags == ("Newer",)
    photo.edit(flat=["Newest"])
    assert photo.read().tags == ("Newest",)
    photo.edit(flat=[])
    assert photo.read().tags == ()


def test_a_sidecar_that_never_held_keywords_hides_none(photo):
    photo.embed_tags("Mine")
    photo.edit(rating="3")
    photo.guess("Rex")
    assert photo.value("lightroom") == ["Mine", "Guessed|Rex"]


def test_the_last_keyword_removed_in_darktable_stays_removed_unless_the_photo_is_newer(photo):
    photo.embed_tags("Mine")
    photo.edit(history="0")
    assert photo.read().tags == ()
    os.utime(photo.long, (0, 0))
    assert photo.read().tags == ("Mine",)


def test_the_sidecar_of_a_raw_file_hides_nothing_in_its_jpeg(photo):
    photo.embed_tags("Mine")
    photo.edit(photo.short, flat=["Raw"], owner="CR2")
    assert photo.read().tags == ("Raw", "Mine")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: ('<?xpacket begin="\ufeff"?>' + text).encode("utf-16-be"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: ('<?xml version="1.0" encoding="ISO-8859-1"?>' + text).encode("latin-1"),
        lambda text: ('\n<?xml version="1.0"?><!-- before -->' + text + "<!-- after -->  \0\0").encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
    ],
)
def test_encodings_and_padding(photo, saved):
    photo.edit(flat=["Café"])
    photo.long.write_bytes(saved(photo.long.read_text()))
    photo.guess("Rex")
    assert photo.value("flat") == ["Café", "Rex"]


def test_a_format_without_metadata_reads_as_empty_and_takes_a_sidecar(tmp_path):
    photo = Photo(tmp_path / "scan.ppm")
    assert photo.read().tags == ()
    assert photo.guess("Rex") == [photo.long]


@pytest.mark.parametrize("compressed", [False, True])
def test_jpeg_xl_metadata_plain_or_compressed(photo, tmp_path, compressed):
    photo.assign("Mine")
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = "2020:05:06 07:08:09"
    metadata = {"exif": exif.tobytes(), "xmp": photo.long.read_bytes(), "compress_metadata": compressed}
    Image.new("RGB", (64, 64)).save(tmp_path / "new.jxl", **metadata)
    jxl = Photo(tmp_path / "new.jxl")
    assert (b"brob" in jxl.path.read_bytes()) == compressed
    jxl.guess("Rex")
    assert (jxl.value("flat"), jxl.read().capture.taken) == (["Mine", "Rex"], datetime(2020, 5, 6, 7, 8, 9))


def test_a_name_that_is_not_utf8(tmp_path, photo):
    photo.embed_tags("Mine")
    odd = Photo(tmp_path / os.fsdecode(b"caf\xe9.jpg"), photo.path)
    assert odd.guess("Rex") == [odd.long]
    assert (odd.read().tags, odd.read().guesses) == (("Mine",), ("Rex",))
