"""Keywords for viewers that read no sidecars."""

import errno
import os

import pyexiv2
import pytest
from PIL import Image

from smarttag_core.errors import PhotoError
from smarttag_core.metadata import splicing
from tests.metadata.photo import Photo, snapshot


def inside(photo):
    with pyexiv2.Image(str(photo.path)) as image:
        return image.read_xmp() | image.read_iptc() | image.read_exif()


@pytest.mark.parametrize("extension", ["jpg", "PNG", "tiff", "webp"])
def test_guesses_are_embedded_with_their_record_and_undone_without_the_sidecar(tmp_path, extension):
    photo = Photo(tmp_path / f"IMG.{extension}", embed=True, guess_root="")
    pixels = Image.open(photo.path).tobytes()
    photo.guess("Beach")
    size = photo.path.stat().st_size
    photo.guess("Pets|Rex")
    assert photo.path.stat().st_size < size + 400
    assert inside(photo)["Xmp.dc.subject"] == ["Rex"]
    photo.long.unlink()
    assert photo.read()[1:] == ((), ("Pets|Rex",), (), (), False)
    photo.configure(embed=False)
    assert photo.undo() == []
    assert not any(name.startswith("Xmp") for name in inside(photo))
    assert Image.open(photo.path).tobytes() == pixels


def test_undo_gives_back_the_very_same_jpeg(photo, tmp_path):
    photo.configure(embed=True)
    before = snapshot(tmp_path)
    photo.guess("Rex")
    photo.undo()
    assert snapshot(tmp_path) == before


def test_turning_it_on_embeds_the_sidecars_tags_beside_the_photos(photo):
    photo.embed_tags("Inside")
    photo.assign("Beside")
    photo.configure(embed=True)
    assert photo.settle()[1:] == (("Beside",), (), (), (), True)
    assert inside(photo)["Xmp.dc.subject"] == ["Inside", "Beside"]
    photo.undo()
    assert inside(photo)["Xmp.dc.subject"] == ["Inside", "Beside"]


def test_a_removed_tag_leaves_iptc_and_exif_too(photo):
    photo.configure(embed=True)
    photo.embed(iptc={"Keywords": ["Café", "Old"], "City": "Brno"}, exif={"Image.XPKeywords": "Café;Old"})
    photo.write(remove=["Old"])
    found = inside(photo)
    assert found["Iptc.Application2.Keywords"] == found["Xmp.dc.subject"] == ["Café"]
    assert (found["Exif.Image.XPKeywords"], found["Iptc.Application2.City"]) == ("Café\0", "Brno")
    assert photo.settle()[1:] == (("Café",), (), (), (), False)


def test_decisions_made_in_the_photo_reach_the_sidecar(photo):
    photo.configure(embed=True)
    photo.guess("Rex", "Beach")
    photo.embed({"dc.subject": ["Rex", "New"]})
    assert photo.settle()[1:5] == (("New",), ("Rex",), (), ("Beach",))
    assert photo.value("lightroom") == inside(photo)["Xmp.lr.hierarchicalSubject"] == ["Guessed|Rex", "New"]


def test_what_follows_the_image_stays(photo):
    photo.configure(embed=True)
    photo.path.write_bytes(photo.path.read_bytes() + b"\0\0\0\x18ftypmp42 a motion photo's video")
    photo.guess("Rex")
    assert photo.path.read_bytes().endswith(b"ftypmp42 a motion photo's video")


def test_a_read_only_photo_gets_only_its_sidecar(photo):
    photo.configure(embed=True)
    photo.path.chmod(0o444)
    with pytest.raises(PhotoError, match=r"^IMG\.jpg is read-only"):
        photo.guess("Rex")
    assert (inside(photo), photo.value("flat")) == ({}, ["Rex"])


def test_a_raw_file_is_never_written(tmp_path):
    photo = Photo(tmp_path / "IMG.nef", Photo(tmp_path / "source.tif").path, embed=True)
    before = photo.path.read_bytes()
    photo.guess("Rex")
    assert (photo.path.read_bytes(), photo.read().stale) == (before, False)


@pytest.mark.parametrize("damage", [lambda data: data.replace(b"Acme", b"Oops"), lambda data: data[:-60] + data[-2:]])
def test_a_copy_that_fails_the_check_is_dropped_and_the_sidecar_still_written(photo, monkeypatch, damage):
    monkeypatch.setitem(splicing.BY_MIME_TYPE, "image/jpeg", lambda *given: damage(splicing.jpeg(*given)))
    photo.configure(embed=True)
    photo.embed(exif={"Image.Make": "Acme"})
    before = photo.path.read_bytes()
    with pytest.raises(PhotoError, match=r"^IMG\.jpg is left alone"):
        photo.guess("Rex")
    assert (photo.path.read_bytes(), photo.value("flat")) == (before, ["Rex"])


def test_dolphins_attribute_mirrors_tags_and_keeps_its_own(photo):
    try:
        os.setxattr(photo.path, "user.xdg.tags", b"Dolphin,Mine")
    except OSError as error:
        assert error.errno == errno.ENOTSUP
        pytest.skip("the temporary folder has no extended attributes")
    photo.assign("Mine", "Paris, France")
    photo.configure(xdg_tags=True)
    assert photo.settle().stale
    photo.guess("Pets|Rex")
    paris = "Paris\N{FULLWIDTH COMMA} France"
    assert os.getxattr(photo.path, "user.xdg.tags").decode() == f"Dolphin,Mine,{paris},Guessed/Pets/Rex"
    photo.write(remove=["Mine", "Paris, France"])
    photo.configure(xdg_tags=False)
    photo.undo()
    assert os.getxattr(photo.path, "user.xdg.tags") == b"Dolphin,Mine"
    assert os.listxattr(photo.path).count("user.smarttag.mirrored") == 0
