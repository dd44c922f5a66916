"""Photos that are copied, paired, moved, deleted, linked, excluded or unplugged."""

import resource
import shutil
import subprocess

import pyexiv2

from smarttag_core.metadata.naming import draft_name
from tests.photos import give_tags, keywords, make_photo, sidecar


def examples(gallery):
    return [picture.tags for picture in gallery.space.catalogue.pictures.tagged()]


def test_exact_copies_are_one_example_and_share_its_tags(gallery, library):
    shutil.copy(library / "cat0.jpg", library / "tagged copy.jpg")
    give_tags(library / "tagged copy.jpg", "Pets|Rex")
    shutil.copy(library / "cat0.jpg", library / "bare copy.jpg")

    gallery.tag(library)

    assert examples(gallery).count({"pets", "pets|rex"}) == 2
    assert keywords(library / "bare copy.jpg", "hierarchicalSubject") == {"Guessed|Pets|Rex"}


def test_a_raw_file_shares_the_picture_of_its_jpeg(user, shared):
    raw = shutil.copy(shared / "data/metadata/images/canon_6d.dng", user.pictures / "IMG_1.DNG")
    make_photo(user.pictures / "IMG_1.jpg", "cat")
    give_tags(raw, "Trip", file=user.pictures / "IMG_1.xmp")

    with user.gallery() as gallery:
        summary = gallery.tag(user.pictures)
        assert (summary.photos, summary.described, len(examples(gallery))) == (2, 1, 1)


def test_different_photos_that_share_a_sidecar_get_only_common_guesses(gallery, library):
    make_photo(library / "both.jpg", "cat", 5)
    make_photo(library / "both.png", "coffee", 5)
    give_tags(library / "both.jpg", file=library / "both.xmp")

    gallery.tag(library)

    assert keywords(library / "both.jpg", file=library / "both.xmp") == set()


def test_a_moved_photo_keeps_its_history_and_takes_our_sidecar_along(gallery, library):
    gallery.reject("Coffee", library / "cat2.jpg")
    (library / "later").mkdir()
    moved = (library / "cat2.jpg").rename(library / "later/renamed.jpg")

    summary = gallery.tag(library)

    assert (summary.photos, summary.described) == (12, 0)
    assert not sidecar(library / "cat2.jpg").exists()
    assert keywords(moved) == {"Rex"}
    assert gallery.show(moved)[0].rejected == ["Coffee"]


def test_a_renamed_library_is_recognised(gallery, library):
    gallery.undo(tag="Coffee")
    renamed = library.rename(library.with_name("Photos"))

    assert gallery.tag(renamed).described == 0
    assert gallery.status().photos == 12


def test_photos_that_swap_names_swap_guesses(gallery, library):
    cat, coffee = library / "cat2.jpg", library / "coffee2.jpg"
    cat.rename(library / "spare")
    coffee.rename(cat)
    (library / "spare").rename(coffee)

    gallery.tag(library)

    assert (keywords(cat), keywords(coffee)) == ({"Coffee"}, {"Rex"})


def test_deleting_photos_forgets_them_and_removes_only_our_sidecars(gallery, library):
    for name in ("cat0.jpg", "cat1.jpg", "coffee2.jpg"):
        (library / name).unlink()

    assert gallery.tag(library).photos == 9

    assert keywords(library / "cat0.jpg") == {"Rex"}
    assert not sidecar(library / "coffee2.jpg").exists()
    assert keywords(library / "cat2.jpg") == set()


def test_one_folder_is_tagged_with_what_others_taught(user, gallery, library):
    elsewhere = make_photo(user.home / "Downloads/cat.jpg", "cat", 5)
    untouched = make_photo(library / "cat6.jpg", "cat", 6)

    assert gallery.tag(elsewhere.parent).photos == 1

    assert keywords(elsewhere) == {"Rex"}
    assert not sidecar(untouched).exists()
    assert gallery.status().photos == 13


def test_an_empty_mount_point_forgets_nothing(gallery, library):
    away = library.rename(library.with_name("away"))
    library.mkdir()

    assert gallery.tag(library).offline == [library]
    assert gallery.status().tagged == 4

    away.rename(library)
    assert gallery.tag(library).described == 0
    assert gallery.status().offline == []


def test_hidden_housekeeping_and_excluded_places_are_skipped(user):
    skipped = [".hidden/a.jpg", "._a.jpg", "@eaDir/a.jpg", "#recycle/a.jpg", "x/Private/a.jpg", "x/scans/b/a.png"]
    kept = ["A.JPG", "x/privately.jpeg", "scans/a.png"]
    for seed, name in enumerate([*skipped, *kept, "x/a-thumb.jpg"]):
        make_photo(user.pictures / name, "cat", seed, ["Rex"])
    user.configure(exclude=["private", "x/scans/", "*-thumb.*"], describer="colour")

    with user.gallery() as gallery:
        gallery.tag(user.pictures)
        assert set(gallery.find("Rex")) == {user.pictures / name for name in kept}


def test_links_are_followed_once_and_loops_end(user, gallery, library):
    outside = make_photo(user.home / "Drive/cat.jpg", "cat", 5)
    make_photo(user.home / "Secret/cat.jpg", "cat", 6)
    for name, target in {"drive": outside.parent, "again": ".", "up": "..", "knot": "knot", "x.jpg": "void"}.items():
        (library / name).symlink_to(target)
    (outside.parent / "back").symlink_to(library)

    assert gallery.tag(library).photos == 13
    assert keywords(outside) == {"Rex"}


def test_a_write_that_fails_stays_pending_until_it_can_be_done(user, library):
    user.run("tag", "--dry-run")
    padding = "x" * (8 << 20)
    give_tags(library / "cat2.jpg")
    file = sidecar(library / "cat2.jpg")
    file.write_text(file.read_text() + f"<!--{padding}-->")
    before = file.read_bytes()

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4 << 20, 4 << 20))

    subprocess.run(user.command("tag"), env=user.env, preexec_fn=little_room, check=True)

    (problem,) = user.json("status")["problems"]
    assert (problem["path"], problem["pending"]) == (str(library / "cat2.jpg"), True)
    assert "too large" in problem["cause"]
    assert file.read_bytes() == before
    user.run("tag")
    assert keywords(library / "cat2.jpg") == {"Rex"}
    assert user.json("status")["problems"] == []


def test_a_named_folder_that_is_hidden_in_another_is_neither_skipped_nor_forgotten(gallery, library):
    hidden = make_photo(library / ".private/2020/cat.jpg", "cat", 5)
    make_photo(library / ".thumbnails/cat.jpg", "cat", 6)
    assert gallery.tag(library, library / ".private").photos == 13
    assert keywords(hidden) == {"Rex"}

    gallery.tag(library)
    assert hidden in gallery.find("Rex")

    shutil.rmtree(library / ".private")
    gallery.tag(library)
    assert hidden not in gallery.find("Rex")


def test_a_pass_ends_even_if_photos_that_share_a_sidecar_never_agree(user):
    for seed, name in enumerate(("IMG.jpg", "img.jpg")):
        make_photo(user.pictures / name, "cat", seed)
    with pyexiv2.Image(str(user.pictures / "img.jpg")) as image:
        image.modify_xmp({"Xmp.dc.subject": ["Holiday"]})
    give_tags(user.pictures / "img.jpg", "Holiday", file=user.pictures / "Img.xmp")
    with user.gallery() as gallery:
        gallery.add("Rex", user.pictures / "img.jpg")
        (problem,) = gallery.tag(user.pictures).problems
    assert "rename one of them" in problem.cause


def test_a_pass_clears_the_drafts_that_a_kill_left_and_no_other_file(gallery, library):
    linked, unwanted = (library / draft_name(name) for name in ("cat2.jpg.xmp", "rocket0.jpg.xmp"))
    linked.hardlink_to(sidecar(library / "cat2.jpg"))
    for file in (unwanted, library / ".smarttag-notes.tmp"):
        file.write_text("half")
    gallery.tag(library)
    assert [file.name for file in library.glob(".*")] == [".smarttag-notes.tmp"]
    assert keywords(library / "cat2.jpg") == {"Rex"}
