"""A sidecar hides the photo's own metadata from viewers, so ours repeats it and keeps up with it."""

import pyexiv2
import pytest

from smarttag_core.errors import PhotoError
from tests.metadata.photo import Photo, snapshot, spelled


def test_xmp_iptc_and_exif_are_seeded_and_no_date_is_invented(photo):
    photo.embed(
        {"xmp.Rating": "4", "photoshop.City": "Brno"},
        {"City": "Stale", "Keywords": ["Mine"], "ObjectName": "Title", "Byline": ["Ann", "Bob"], "Caption": "Caption"},
        {
            "Image.ImageDescription": "From the camera",
            "Image.Copyright": "© Ann",
            "Photo.UserComment": "charset=Unicode Žluťoučký",
            "Photo.DateTimeOriginal": "2020:01:01 10:00:00",
        },
    )
    before = photo.path.read_bytes()
    photo.guess("Rex")
    with pyexiv2.Image(str(photo.long)) as sidecar:
        seeded = {name: value for name, value in sidecar.read_xmp().items() if "smarttag" not in name}
    default = 'lang="x-default"'
    assert seeded == {
        "Xmp.xmp.Rating": "4",
        "Xmp.photoshop.City": "Brno",
        "Xmp.dc.title": {default: "Title"},
        "Xmp.dc.creator": ["Ann", "Bob"],
        "Xmp.dc.description": {default: "Caption"},
        "Xmp.tiff.ImageDescription": {default: "From the camera"},
        "Xmp.dc.rights": {default: "© Ann"},
        "Xmp.exif.UserComment": {default: "Žluťoučký"},
        "Xmp.dc.subject": ["Mine", "Rex"],
        "Xmp.lr.hierarchicalSubject": ["Mine", "Guessed|Rex"],
        "Xmp.digiKam.TagsList": ["Mine", "Guessed/Rex"],
    }
    assert photo.path.read_bytes() == before


def test_seeds_follow_the_photo_unless_edited_in_the_sidecar(photo):
    photo.embed({"xmp.Rating": "1", "photoshop.City": "Brno"})
    photo.guess("Rex")
    photo.edit(rating="1", city="Praha")
    photo.embed({"xmp.Rating": "5", "photoshop.City": "Olomouc"})
    assert photo.settle().stale
    assert (photo.value("rating"), photo.value("city")) == ("5", "Praha")
    photo.embed({"xmp.Rating": None})
    photo.settle()
    assert photo.value("rating") is None


def test_tags_follow_the_photo(photo):
    photo.embed_tags("Old", "Kept")
    photo.guess("Rex")
    photo.embed_tags("Kept", "New")
    assert photo.settle().tags == ("Kept", "New")
    assert photo.fields() == spelled(["Kept", "Guessed|Rex", "New"])
    assert photo.undo() == []


def test_a_removed_tag_does_not_come_back_from_the_photo(photo):
    photo.embed_tags("Old")
    photo.write(remove=["Old"])
    photo.embed_tags("Old", "New")
    assert photo.settle().tags == ("New",)
    photo.undo()
    assert photo.read().tags == ("New",)


def test_a_photo_stripped_by_an_editor_costs_the_sidecar_nothing(photo):
    bare = photo.path.read_bytes()
    photo.embed({"xmp.Rating": "4", "dc.subject": ["A", "B"]})
    photo.guess("Rex")
    photo.path.write_bytes(bare)
    photo.settle()
    photo.undo()
    assert (photo.read().tags, photo.value("rating")) == (("A", "B"), "4")


@pytest.mark.parametrize(
    "copied",
    [
        {"dc.subject": ["Rex"], "digiKam.TagsList": ["Guessed/Pets/Rex"]},
        {"dc.subject": ["Guessed", "Pets", "Rex"]},
        {"dc.subject": ["Rex"]},
    ],
)
def test_a_guess_copied_into_the_photo_is_no_example_even_after_undo(photo, copied):
    photo.guess("Pets|Rex")
    photo.embed(copied)
    assert photo.settle()[1:3] == ((), ("Pets|Rex",))
    before = photo.path.read_bytes()
    assert photo.undo() == [photo.long]
    assert photo.settle()[1:3] == ((), ())
    assert photo.path.read_bytes() == before


def test_decisions_in_a_viewer_that_writes_to_the_photo(photo):
    photo.guess("Rex", "Beach")
    photo.embed_tags("Guessed|Rex", "Guessed|Beach")
    photo.settle()
    photo.embed_tags("Rex")
    assert photo.settle()[1:5] == (("Rex",), (), (), ("Beach",))


def test_no_sidecar_is_seeded_from_metadata_that_failed_to_read(photo, tmp_path):
    photo.embed({"xmp.Rating": "4"}, exif={"Image.Make": "Acme"})
    photo.path.write_bytes(photo.path.read_bytes().replace(b"</rdf:RDF>", b"</rdf:RDX>"))
    assert photo.read().capture.camera == "Acme"
    with pytest.raises(PhotoError, match=r"^IMG\.jpg has embedded metadata that is not valid XML"):
        photo.guess("Rex")
    assert photo.sidecars == []
    assert Photo(tmp_path / "next.jpg").guess("Rex")


def test_a_pair_sharing_a_sidecar_comes_to_rest(tmp_path):
    raw, jpeg = (Photo(tmp_path / name, short_sidecar_name=True) for name in ("IMG.tif", "IMG.jpg"))
    raw.embed({"xmp.Rating": "1"})
    jpeg.embed({"xmp.Rating": "5", "photoshop.City": "Brno", "dc.subject": ["Mine"]})
    assert raw.guess("Rex") == jpeg.guess("Rex") == [raw.short]
    before = snapshot(tmp_path)
    assert raw.settle()[1:] == jpeg.settle()[1:] == (("Mine",), ("Rex",), (), (), False)
    assert snapshot(tmp_path) == before
    assert raw.value("city", raw.short) == "Brno"
    assert raw.undo() == jpeg.undo() == []
