"""A sidecar hides the photo's own metadata from viewers, so ours repeats it and keeps up with it."""

import pyexiv2
import pytest

from smarttag_core.errors import PhotoError
from tests.metadata.photo import THREE_FIELDS, Photo, snapshot, spelled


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


def rewrite(photo, bare, **blocks):
    """An editor saves the picture with no metadata but its own."""
    photo.path.write_bytes(bare)
    photo.embed(**blocks)


@pytest.mark.parametrize("foreign", [False, True])
@pytest.mark.parametrize(
    ("tags", "exif", "left"),
    [
        (["A"], {"Image.Make": "Acme"}, None),
        (["A"], {"Image.Make": "Acme"}, {"xmp.CreatorTool": "Editor"}),
        (["A", "B"], None, {"xmp.CreatorTool": "Editor"}),
    ],
)
def test_tags_that_an_editor_wiped_stay_in_the_sidecar(photo, foreign, tags, exif, left):
    bare = photo.path.read_bytes()
    photo.embed({"dc.subject": tags}, exif=exif)
    if foreign:
        photo.assign(*tags)
    photo.guess("Rex")
    rewrite(photo, bare, xmp=left)
    assert photo.settle()[1:3] == (tuple(tags), ("Rex",))
    photo.undo()
    assert (photo.read().tags, photo.fields()) == (tuple(tags), spelled(tags))


def test_a_rating_that_an_editor_wiped_stays_in_the_sidecar(photo):
    bare = photo.path.read_bytes()
    photo.embed({"xmp.Rating": "4", "dc.subject": ["A"]})
    photo.guess("Rex")
    rewrite(photo, bare, xmp={"xmp.CreatorTool": "Editor"})
    photo.settle()
    photo.undo()
    assert (photo.read().tags, photo.value("rating")) == (("A",), "4")


@pytest.mark.parametrize(
    ("tags", "others"),
    [(["A"], {}), (["A", "B"], {"digiKam.PickLabel": "0"}), (["A", "B", "C"], {"xmp.Rating": "4"})],
)
@pytest.mark.parametrize("foreign", [False, True])
def test_the_last_keywords_that_the_user_takes_out_of_the_photo_go(photo, tags, others, foreign):
    bare = photo.path.read_bytes()
    photo.embed({"dc.subject": tags} | others, exif={"Image.Make": "Acme"})
    if foreign:
        photo.assign(*tags)
    photo.guess("Rex")
    rewrite(photo, bare, xmp=others, exif={"Image.Make": "Acme"})
    assert photo.settle().tags == ()


def test_a_photo_restored_from_before_embedding_costs_no_tag(photo):
    photo.configure(embed=True)
    photo.embed_tags("Old")
    backup = photo.path.read_bytes()
    photo.write(add=["Tom"], guesses=["Rex"])
    photo.path.write_bytes(backup)
    assert photo.settle()[1:3] == (("Old", "Tom"), ("Rex",))


@pytest.fixture
def lookalike(photo):
    """The photo got a flat `Rex` after that was guessed. It may be the user's, or a copy."""
    photo.guess("Pets|Rex")
    photo.embed({"dc.subject": ["Rex", "Garden"]})
    photo.settle()
    photo.undo()
    return photo


def test_a_keyword_in_the_photo_that_may_be_the_users_is_not_hidden(lookalike):
    assert lookalike.settle()[1:] == (("Garden",), (), (), (), False)
    assert {name: set(entries) for name, entries in lookalike.fields().items()} == dict.fromkeys(
        THREE_FIELDS, frozenset({"Garden", "Rex"})
    )


@pytest.mark.parametrize(
    ("deed", "shown"),
    [
        (lambda photo: photo.write(reject=["Pets|Rex"]), []),
        (lambda photo: photo.assign("Garden"), []),
        (lambda photo: photo.embed({"dc.subject": ["Garden"]}), []),
        (lambda photo: photo.write(add=["Pets|Rex"]), ["Pets|Rex"]),
        (lambda photo: photo.guess("Pets|Rex"), ["Guessed|Pets|Rex"]),
    ],
)
def test_it_gives_way_once_the_doubt_is_settled(lookalike, deed, shown):
    deed(lookalike)
    lookalike.settle()
    assert lookalike.value("lightroom") == ["Garden", *shown]
    assert ("Rex" in lookalike.value("flat")) == bool(shown)


@pytest.mark.parametrize("names", [("IMG.JPG", "IMG.jpg"), ("IMG.jpeg", "IMG.jpg")])
def test_two_jpegs_sharing_a_sidecar_come_to_rest(tmp_path, names):
    first, second = (Photo(tmp_path / name) for name in names)
    second.embed_tags("Holiday")
    second.edit(second.short, flat=["Holiday"])
    second.write(add=["Rex"])
    first.settle()
    assert first.read()[1:] == second.read()[1:] == (("Holiday", "Rex"), (), (), (), False)


def test_a_sidecar_made_for_one_jpeg_is_not_folded_away_by_its_namesake(tmp_path):
    first, second = (Photo(tmp_path / name, short_sidecar_name=True) for name in ("IMG.jpg", "IMG.jpeg"))
    first.assign("Theirs")
    second.guess("Rex")
    first.settle()
    assert second.read().guesses == ("Rex",)


def test_the_users_own_sidecar_keeps_the_one_tag_that_a_photo_without_exif_lost(photo):
    bare = photo.path.read_bytes()
    photo.embed_tags("A")
    photo.assign("A")
    photo.guess("Rex")
    photo.path.write_bytes(bare)
    assert photo.settle().tags == ("A",)
