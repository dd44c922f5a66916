"""Photos that are renamed at awkward moments, or take each other's names."""

import itertools
import shutil

import pytest

from smarttag_core.gallery import renumbering
from tests.photos import keywords, make_photo, sidecar

SUBJECTS = ("cat", "coffee", "rocket")


@pytest.fixture
def numbered(user):
    """`1.jpg` to `3.jpg`, each tagged with its subject in a sidecar that smarttag made."""
    with user.gallery() as gallery:
        for number, subject in enumerate(SUBJECTS, 1):
            gallery.add(subject, make_photo(user.pictures / f"{number}.jpg", subject))
        gallery.tag(user.pictures)
        yield gallery


def renumber(folder, numbers, suffixes=(".jpg",)):
    for suffix in suffixes:
        aside = [(folder / f"{old}{suffix}").rename(folder / f"{old}.tmp") for old in (1, 2, 3)]
        for file, number in zip(aside, numbers, strict=True):
            file.rename(folder / f"{number}{suffix}")


def assert_each_has_its_own(folder, numbers):
    assert [keywords(folder / f"{number}.jpg") for number in numbers] == [{subject} for subject in SUBJECTS]
    assert {file.name for file in folder.iterdir()} == {f"{n}.jpg{end}" for n in numbers for end in ("", ".xmp")}


@pytest.mark.parametrize("suffixes", [[".jpg"], [".jpg", ".jpg.xmp"]], ids=["alone", "with sidecars"])
@pytest.mark.parametrize("numbers", [(0, 1, 2), (2, 3, 4), (2, 1, 3), (2, 3, 1)])
def test_renumbered_photos_keep_their_tags(user, numbered, numbers, suffixes):
    renumber(user.pictures, numbers, suffixes)
    summary = numbered.tag(user.pictures)

    assert_each_has_its_own(user.pictures, numbers)
    assert (summary.photos, summary.problems) == (3, [])
    assert [numbered.find(subject) for subject in SUBJECTS] == [[user.pictures / f"{n}.jpg"] for n in numbers]


def test_a_dry_run_after_renumbering_changes_nothing_and_spoils_nothing(user, numbered):
    renumber(user.pictures, (0, 1, 2))
    before = {file.name: file.read_bytes() for file in user.pictures.iterdir()}
    numbered.tag(user.pictures, dry_run=True)
    assert {file.name: file.read_bytes() for file in user.pictures.iterdir()} == before

    numbered.tag(user.pictures)
    assert_each_has_its_own(user.pictures, (0, 1, 2))


def test_a_tag_added_after_renumbering_goes_to_the_photo_that_has_the_name_now(user, numbered):
    renumber(user.pictures, (2, 1, 3))
    numbered.add("Rex", user.pictures / "2.jpg")
    numbered.tag(user.pictures)
    assert [keywords(user.pictures / name) for name in ("1.jpg", "2.jpg")] == [{"coffee"}, {"cat", "Rex"}]


def test_renumbering_that_is_interrupted_is_finished_by_the_next_pass(user, numbered, monkeypatch):
    def interrupted(space, photo, calls=itertools.count(), retire=renumbering._retire):  # noqa: B008
        retire(space, photo)
        if next(calls) == 1:
            raise KeyboardInterrupt

    renumber(user.pictures, (2, 3, 1))
    monkeypatch.setattr(renumbering, "_retire", interrupted)
    with pytest.raises(KeyboardInterrupt):
        numbered.tag(user.pictures)
    numbered.tag(user.pictures)
    assert_each_has_its_own(user.pictures, (2, 3, 1))


def test_a_photo_replaced_by_its_edited_version_keeps_its_tags(user, numbered):
    edited = make_photo(user.pictures / "1 edited.jpg", "cat", 1)
    numbered.tag(user.pictures)
    edited.rename(user.pictures / "1.jpg")
    numbered.tag(user.pictures)
    assert numbered.show(user.pictures / "1.jpg")[0].tags == ["cat"]


def test_tags_follow_a_photo_that_was_never_described(user):
    photo = make_photo(user.pictures / "a.jpg", "cat")
    with user.gallery() as gallery:
        gallery.add("Rex", photo)
        moved = photo.rename(user.pictures / "b.jpg")
        gallery.tag(user.pictures)
    assert (keywords(moved), sidecar(photo).exists()) == ({"Rex"}, False)


def test_tags_follow_a_photo_that_moved_again_after_a_dry_run(user, numbered):
    (user.pictures / "1.jpg").rename(user.pictures / "7.jpg")
    numbered.tag(user.pictures, dry_run=True)
    (user.pictures / "7.jpg").rename(user.pictures / "8.jpg")
    numbered.tag(user.pictures)
    assert_each_has_its_own(user.pictures, (8, 2, 3))


def test_a_copy_of_an_excluded_photo_leaves_it_its_sidecar(user, numbered):
    original = user.pictures / "1.jpg"
    before = sidecar(original).read_bytes()
    user.configure(exclude=["1.jpg"])
    user.run("tag")
    shutil.copy(original, user.pictures / "copy.jpg")
    user.run("tag")
    assert sidecar(original).read_bytes() == before
    assert keywords(user.pictures / "copy.jpg") == set()


def test_a_photo_put_back_after_a_dry_run_keeps_its_sidecar(user, numbered):
    original = user.pictures / "1.jpg"
    moved = original.rename(user.pictures / "7.jpg")
    numbered.tag(user.pictures, dry_run=True)
    shutil.copy(moved, original)
    numbered.tag(moved)
    assert keywords(original) == {"cat"}
