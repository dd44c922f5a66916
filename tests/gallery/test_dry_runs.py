"""Where guesses may be written after a dry run."""

import pytest

from tests.photos import keywords, make_photo, sidecar


@pytest.fixture
def archive(user):
    """Untagged cats outside the library."""
    for seed, name in enumerate(["a.jpg", "part/b.jpg", "part/c.jpg"], 5):
        make_photo(user.home / "archive" / name, "cat", seed)
    return user.home / "archive"


def written(folder):
    return sorted(file.name for file in folder.rglob("*.jpg") if keywords(file) == {"Rex"})


@pytest.mark.parametrize("tried", ["", "a.jpg"])
def test_retrain_and_undo_leave_a_dry_run_unwritten(gallery, library, archive, tried):
    assert archive / "a.jpg" in gallery.tag(archive / tried, dry_run=True).unwritten
    gallery.retrain()
    gallery.undo()
    gallery.retrain()

    assert not list(archive.rglob("*.xmp"))
    assert keywords(library / "cat2.jpg") == {"Rex"}


def test_a_real_pass_ends_the_dry_run_for_what_it_names(gallery, archive):
    gallery.tag(archive, dry_run=True)
    gallery.tag(archive / "part/b.jpg")
    assert written(archive) == ["b.jpg"]

    for folder, expected in ((archive / "part", ["b.jpg", "c.jpg"]), (archive, ["a.jpg", "b.jpg", "c.jpg"])):
        gallery.tag(folder)
        gallery.undo()
        gallery.retrain()
        assert written(archive) == expected


def test_a_dry_run_does_not_hold_back_a_folder_that_was_tagged(gallery, library):
    new = make_photo(library / "new/cat.jpg", "cat", 5)
    gallery.tag(library, new.parent, dry_run=True)
    gallery.retrain()
    assert keywords(new) == {"Rex"}


def test_a_dry_run_covers_the_folders_that_its_links_lead_to(user, gallery, archive):
    (user.home / "links").mkdir()
    (user.home / "links/archive").symlink_to(archive)
    assert len(gallery.tag(user.home / "links", dry_run=True).unwritten) == 3
    gallery.retrain()
    assert written(archive) == []


def test_tagging_a_folder_does_not_end_the_dry_run_of_a_hidden_one_in_it(gallery, library):
    hidden = make_photo(library / ".private/cat.jpg", "cat", 5)
    assert gallery.tag(hidden.parent, dry_run=True).unwritten == [hidden]
    gallery.tag(library)
    gallery.retrain()
    assert not sidecar(hidden).exists()
