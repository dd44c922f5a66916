"""Photos that are renamed at awkward moments, or take each other's names."""

import os
import shutil

import pytest

from smarttag_core.gallery import renumbering
from smarttag_core.gallery.backlog import Backlog
from smarttag_core.gallery.verdicts import Verdict, Verdicts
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
    def interrupted(space, found, set_aside=renumbering._set_aside):
        next(set_aside(space, found))
        raise KeyboardInterrupt

    renumber(user.pictures, (2, 3, 1))
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(renumbering, "_set_aside", interrupted)
        numbered.tag(user.pictures)
    numbered.tag(user.pictures)
    assert_each_has_its_own(user.pictures, (2, 3, 1))


@pytest.mark.parametrize("by_hand", [False, True])
def test_the_daemon_moves_no_sidecar_of_a_renumbered_photo(user, numbered, by_hand):
    def as_the_daemon():
        Backlog(numbered).scan_root(user.pictures)
        Backlog(numbered).work([user.pictures])

    renumber(user.pictures, (2, 3, 4))
    as_the_daemon()
    assert [keywords(user.pictures / f"{number}.jpg") for number in (1, 2, 3)] == [{each} for each in SUBJECTS]
    assert [problem.path.name for problem in numbered.status().problems] == ["2.jpg", "3.jpg"]
    if by_hand:
        renumber(user.pictures, (2, 3, 4), [".jpg.xmp"])
        as_the_daemon()
    else:
        numbered.tag(user.pictures)
    assert_each_has_its_own(user.pictures, (2, 3, 4))
    assert numbered.status().problems == []


def test_closing_the_gap_of_a_deleted_photo_passes_its_tags_to_no_other(user, numbered):
    for old, new in ((2, 1), (3, 2)):
        (user.pictures / f"{old}.jpg").replace(user.pictures / f"{new}.jpg")
    numbered.tag(user.pictures)
    assert [keywords(user.pictures / name) for name in ("1.jpg", "2.jpg")] == [{"coffee"}, {"rocket"}]


@pytest.mark.parametrize("place", ["old/1.jpg", "0.jpg"])
def test_a_new_photo_does_not_get_the_tags_of_the_one_whose_name_it_took(user, numbered, place):
    (user.pictures / "old").mkdir()
    moved = (user.pictures / "1.jpg").rename(user.pictures / place)
    new = make_photo(user.pictures / "1.jpg", "coins")
    numbered.tag(user.pictures)
    assert (keywords(moved), keywords(new)) == ({"cat"}, set())


def test_files_that_reuse_each_others_inodes_have_not_moved(user):
    """As after a batch edit that keeps mtimes. Here each name gets the next one's inode, with its own content."""
    files = [make_photo(user.pictures / f"{number}.jpg", subject) for number, subject in enumerate(SUBJECTS, 1)]
    contents = [file.read_bytes().ljust(max(each.stat().st_size for each in files), b"\0") for file in files]

    def fill():
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content)
            os.utime(file, (1e9, 1e9))

    fill()
    with user.gallery() as gallery:
        for file, subject in zip(files, SUBJECTS, strict=True):
            gallery.add(subject, file)
        gallery.tag(user.pictures)
        pictures = [gallery.space.catalogue.photos.at(file).picture for file in files]
        renumber(user.pictures, (2, 3, 1))
        fill()
        gallery.tag(user.pictures)
        assert [gallery.space.catalogue.photos.at(file).picture for file in files] == pictures
    assert_each_has_its_own(user.pictures, (1, 2, 3))


@pytest.fixture
def pairs(user):
    """Three pairs, each sharing a sidecar with the short name."""
    user.configure(short_sidecar_name=True)
    with user.gallery() as gallery:
        for number, subject in enumerate(SUBJECTS, 1):
            gallery.add(subject, *(make_photo(user.pictures / f"{number}.{end}", subject) for end in ("jpg", "png")))
        gallery.tag(user.pictures)
        yield gallery


def test_renumbered_pairs_keep_their_shared_sidecars(user, pairs):
    renumber(user.pictures, (2, 3, 1), [".jpg", ".png"])
    pairs.tag(user.pictures)
    assert sorted(file.name for file in user.pictures.glob("*.xmp")) == ["1.xmp", "2.xmp", "3.xmp"]
    assert [path.name for path in pairs.find("cat", guessed=False)] == ["2.jpg", "2.png"]


def test_a_photo_that_leaves_its_pair_takes_a_copy_of_their_tags(user, pairs):
    (user.pictures / "1.jpg").rename(user.pictures / "7.jpg")
    pairs.tag(user.pictures)
    assert [path.name for path in pairs.find("cat", guessed=False)] == ["1.png", "7.jpg"]


def test_a_pair_that_is_sorted_into_two_folders_keeps_its_tags_in_both(user, pairs):
    for end in ("jpg", "png"):
        (user.pictures / end).mkdir()
        (user.pictures / f"1.{end}").rename(user.pictures / end / f"1.{end}")
    pairs.tag(user.pictures)
    assert pairs.find("cat", guessed=False) == [user.pictures / "jpg/1.jpg", user.pictures / "png/1.png"]
    assert not (user.pictures / "1.xmp").exists()


def test_a_verdict_by_id_does_not_land_on_the_photo_that_took_the_name(user, numbered):
    cat = numbered.space.catalogue.photos.at(user.pictures / "1.jpg").id
    renumber(user.pictures, (2, 1, 3))
    assert Verdicts(numbered).give(Verdict.OWN, "Rex", [cat]).missing == [cat]
    assert numbered.find("Rex") == []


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
