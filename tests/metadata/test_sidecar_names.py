"""Sidecars under either name, under both, and beside a photo that moved."""

import pytest

from smarttag_core.errors import PhotoError
from smarttag_core.metadata.model import Edit
from smarttag_core.metadata.moving import discard, follow
from smarttag_core.metadata.writing import write
from tests.metadata.photo import Photo, spelled


def move(photo, path):
    path.parent.mkdir(exist_ok=True)
    old = photo.sidecars
    moved = Photo(photo.path.rename(path))
    assert follow(photo.path, old, path, moved.sidecars, photo.options) == moved.sidecars
    return moved


def test_a_lone_short_sidecar_is_updated_and_no_other_made(photo):
    photo.assign("Mine", file=photo.short)
    assert photo.guess("Rex") == photo.sidecars == [photo.short]


@pytest.mark.parametrize("name", ["IMG.xmp", "IMG.XMP", "IMG.jpg.XMP"])
def test_a_sidecar_that_the_caller_has_not_seen_yet_is_used(photo, tmp_path, name):
    photo.assign("Mine", file=tmp_path / name)
    assert write(photo.path, [], Edit(("Rex",)), photo.options) == photo.sidecars == [tmp_path / name]


@pytest.mark.parametrize("short", [False, True])
def test_a_converted_copy_leaves_the_originals_sidecar_alone(photo, tmp_path, short):
    photo.assign("Mine")
    copy = Photo(tmp_path / "IMG.jpg.png", short_sidecar_name=short)
    assert write(copy.path, [], Edit(("Rex",)), copy.options) == [copy.long]
    assert photo.value("flat") == ["Mine"]


def test_a_name_too_long_for_a_sidecar(tmp_path):
    with pytest.raises(PhotoError, match=r"^cannot write n+\.jpg\.xmp: File name too long"):
        Photo(tmp_path / f"{'n' * 250}.jpg").guess("Rex")


def test_both_sidecars_keep_their_own_tags_and_share_decisions(photo):
    photo.assign("Long")
    photo.assign("Short", file=photo.short)
    photo.guess("Rex", "Beach")
    photo.assign("Long", "Rex")
    assert photo.settle()[1:5] == (("Long", "Rex", "Short"), (), (), ("Beach",))
    assert photo.fields(photo.short) == spelled(["Short", "Rex"])


def test_one_name_linked_to_the_other(photo):
    photo.guess("Rex")
    photo.short.symlink_to(photo.long.name)
    assert photo.guess("Beach") == [photo.long]
    assert photo.value("flat", photo.short) == ["Beach"]


def test_ours_is_folded_into_one_that_arrives(photo):
    photo.embed_tags("Stale")
    photo.write(guesses=["Rex"], add=["Added"], reject=["Cat"])
    photo.assign("Theirs", file=photo.short)
    assert photo.settle()[1:] == (("Theirs", "Added"), ("Rex",), ("Cat",), (), True)
    assert photo.sidecars == [photo.short]


def test_ours_is_not_folded_away_once_a_viewer_has_used_it(photo):
    photo.guess("Rex")
    photo.edit(history="7")
    photo.assign("Theirs", file=photo.short)
    photo.settle()
    assert (photo.value("history"), photo.value("flat", photo.short)) == ("7", ["Theirs", "Rex"])


@pytest.mark.parametrize("name", ["trip/new.jpg", "img.jpg", "IMG.jpeg"])
@pytest.mark.parametrize("short", [False, True])
def test_ours_follows_the_photo_with_all_that_is_in_it(photo, tmp_path, name, short):
    photo.configure(short_sidecar_name=short)
    photo.embed_tags("Removed")
    (file,) = photo.write(guesses=["Rex"], reject=["Cat"], remove=["Removed"])
    photo.edit(file, history="7")
    moved = move(photo, tmp_path / name)
    assert list(tmp_path.rglob("*.xmp")) == [moved.short if short else moved.long]
    assert moved.read()[1:] == ((), ("Rex",), ("Cat",), (), False)
    assert moved.value("history", moved.sidecars[0]) == "7"


def test_ours_is_folded_into_the_sidecar_at_the_new_place(photo, tmp_path):
    photo.write(guesses=["Rex"], add=["Added"], reject=["Cat"])
    photo.assign("Theirs", file=tmp_path / "new.xmp")
    moved = move(photo, tmp_path / "new.jpg")
    assert list(tmp_path.glob("*.xmp")) == [moved.short]
    assert moved.read()[1:4] == (("Theirs", "Added"), ("Rex",), ("Cat",))


@pytest.mark.parametrize("rejected", [(), ("Cat",)])
def test_a_foreign_sidecar_stays_and_only_its_rejections_travel(photo, tmp_path, rejected):
    photo.assign("Theirs")
    photo.write(guesses=["Rex"], reject=rejected)
    before = photo.long.read_bytes()
    moved = move(photo, tmp_path / "new.jpg")
    assert photo.long.read_bytes() == before
    assert moved.read()[1:4] == ((), (), rejected)
    assert len(moved.sidecars) == len(rejected)


@pytest.mark.parametrize(
    ("history", "kept"),
    [
        (lambda photo: photo.guess("Rex"), False),
        (lambda photo: photo.write(reject=["Rex"]), True),
        (lambda photo: photo.write(add=["Rex"]), True),
        (lambda photo: (photo.guess("Rex"), photo.edit(rating="1")), True),
        (lambda photo: (photo.edit(), photo.guess("Rex")), True),
        (lambda photo: photo.edit(), True),
    ],
)
def test_an_orphan_is_discarded_only_if_it_holds_nothing_but_guesses(photo, history, kept):
    history(photo)
    photo.path.unlink()
    discard(photo.long)
    assert photo.long.exists() == kept


def test_decisions_on_a_jpeg_are_not_folded_into_the_sidecar_of_its_raw_file(photo):
    photo.write(add=["Rex"])
    photo.edit(photo.short, owner="DNG", flat=["Raw"])
    photo.settle()
    photo.short.unlink()
    assert photo.read().tags == ("Rex",)
