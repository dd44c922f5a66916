"""The life of a guess: accepted, rejected, dropped in a viewer, undone."""

import shutil

import pytest

from smarttag_core import SmarttagError
from smarttag_core.gallery.backlog import Backlog
from tests.photos import give_tags, keywords, make_photo, sidecar


def guesses(gallery, photo):
    return [guess.tag for guess in gallery.show(photo)[0].guesses]


def test_accepting_replaces_the_guess_with_the_real_tag(gallery, library):
    photo = library / "cat2.jpg"

    assert gallery.accept("rex", photo, library / "rocket0.jpg").changed == [photo]

    assert keywords(photo, "hierarchicalSubject") == {"Pets|Rex"}
    assert gallery.show(photo)[0].tags == ["Pets|Rex"]
    assert guesses(gallery, photo) == []


def test_a_rejection_outlives_the_catalogue_and_does_not_return_as_the_parent(user, gallery, library):
    photo = library / "cat2.jpg"
    gallery.reject("Guessed|Pets|Rex", photo)

    shutil.rmtree(user.locations.data)
    gallery.tag(library)

    assert keywords(photo) == set()
    assert gallery.show(photo)[0].rejected == ["Pets|Rex"]
    assert gallery.find("Rex", guessed=False) == [library / "cat0.jpg", library / "cat1.jpg"]


def test_a_tag_of_the_users_cannot_be_rejected(gallery, library):
    with pytest.raises(SmarttagError, match="your own tag"):
        gallery.reject("Rex", library / "cat0.jpg")

    assert keywords(library / "cat0.jpg") == {"Rex"}


def test_adding_teaches_a_new_tag_and_removing_withdraws_its_guesses(gallery, library):
    newcomer = make_photo(library / "rocket2.jpg", "rocket", 2)
    examples = library / "rocket0.jpg", library / "rocket1.jpg"

    gallery.add("AC/DC, live <&> 🚀", *examples)
    gallery.tag(library)
    assert keywords(newcomer) == {"AC/DC, live <&> 🚀"}

    gallery.remove("ac/dc, live <&> 🚀", *examples)
    gallery.tag(library)
    assert keywords(newcomer) == set()


def test_spellings_are_one_tag_written_the_usual_way(gallery, library):
    for number, spelling in enumerate(["Café", "Cafe\u0301 ", "CAFÉ"]):
        make_photo(library / f"bike{number}.jpg", "motorcycle", number, [spelling])
    newcomer = make_photo(library / "bike9.jpg", "motorcycle", 9)

    gallery.tag(library)

    assert keywords(newcomer) == {"Café"}
    assert ("Café", 3, 1, 0) in gallery.tags()


def test_a_guess_dropped_in_a_viewer_is_not_written_again(gallery, library):
    file = sidecar(library / "cat2.jpg")
    text = file.read_text()
    for item in ("Rex", "Guessed|Pets|Rex", "Guessed/Pets/Rex"):
        text = text.replace(f"<rdf:li>{item}</rdf:li>", "")
    file.write_text(text)

    gallery.tag(library)
    gallery.retrain()

    assert keywords(library / "cat2.jpg") == set()


def test_undo_restores_the_library_even_without_the_catalogue(user, library):
    before = {file: file.read_bytes() for file in library.iterdir()}
    user.run("tag")
    shutil.rmtree(user.locations.data)

    assert user.run("undo").stdout == "Removed the guesses from 4 photos.\n"

    assert {file: file.read_bytes() for file in library.iterdir()} == before


def test_undo_of_one_tag_holds_against_the_daemon_but_not_against_tag(gallery, library):
    gallery.undo(tag="Rex")
    make_photo(library / "cat8.jpg", "cat", 8, ["Pets|Rex"])
    Backlog(gallery).scan_root(library)
    Backlog(gallery).work([library])

    assert keywords(library / "cat2.jpg") == set()
    assert keywords(library / "cat0.jpg") == {"Rex"}
    assert keywords(library / "coffee2.jpg") == {"Coffee"}

    gallery.tag(library)
    assert keywords(library / "cat2.jpg") == {"Rex"}


def test_a_decision_that_cannot_be_written_waits_and_outlives_a_damaged_catalogue(user, gallery, library):
    photo = library / "rocket0.jpg"
    sidecar(photo).write_text("<half written")

    (problem,) = gallery.add("Launch", photo).problems
    assert "rocket0.jpg.xmp" in problem.cause

    gallery.close()
    (user.locations.data / "catalogue.sqlite").write_bytes(b"garbage" * 1000)
    give_tags(photo, "Sky")
    gallery.tag(library)

    assert keywords(photo) == {"Sky", "Launch"}
    assert len(list(user.locations.data.glob("catalogue.*.damaged"))) == 1


def test_a_removed_tag_is_not_guessed_on_that_photo(gallery, library):
    gallery.accept("Rex", library / "cat2.jpg")
    gallery.remove("Rex", library / "cat2.jpg")
    gallery.tag(library)
    assert (keywords(library / "cat2.jpg"), keywords(library / "cat3.jpg")) == (set(), {"Rex"})
    assert gallery.show(library / "cat2.jpg")[0].rejected == []


def test_rejecting_a_parent_takes_the_childs_guess_away_at_once(gallery, library):
    gallery.reject("Pets", library / "cat2.jpg")
    assert (keywords(library / "cat2.jpg"), guesses(gallery, library / "cat2.jpg")) == (set(), [])


@pytest.mark.parametrize(
    ("tag", "cause"),
    [("guessed/x", "for guesses"), ("Guessed", "for guesses"), ("auto|Opel", "other programs"), ("a|" * 101, "levels")],
)
def test_a_tag_that_could_not_be_kept_is_refused_and_blocks_no_other(gallery, library, tag, cause):
    photo = library / "rocket0.jpg"
    with pytest.raises(SmarttagError, match=cause):
        gallery.add(tag, photo)
    assert gallery.add("Launch", photo).problems == []
    assert keywords(photo) == {"Launch"}


@pytest.mark.parametrize("command", ["tag", "undo"])
def test_a_guess_root_that_is_a_branch_of_the_users_is_refused(user, gallery, library, command):
    user.configure(guess_root="pets")
    assert "guess_root: pets is a tag of your own" in user.run(command, check=False).stderr
    assert keywords(library / "cat0.jpg", "hierarchicalSubject") == {"Pets|Rex"}


def test_undo_adds_nothing_to_the_library(user, gallery, library):
    outsider = make_photo(user.home / "Documents/cat.jpg", "cat", 5)
    assert len(gallery.undo(user.home).changed) == 4
    gallery.retrain()
    assert (gallery.status().folders, gallery.status().photos) == ([library], 12)
    assert not sidecar(outsider).exists()


def test_undo_says_what_an_unplugged_drive_kept_it_from(user, gallery, library):
    away = make_photo(user.home / "usb/cat.jpg", "cat", 5)
    gallery.tag(away.parent)
    away.parent.rename(user.home / "unplugged")
    correction = gallery.undo()
    assert away not in correction.changed
    assert [(problem.path, "not connected" in problem.cause) for problem in correction.problems] == [(away, True)]


def test_undo_leaves_no_guess_behind_a_renamed_photo(gallery, library):
    renamed = (library / "cat2.jpg").rename(library / "renamed.jpg")
    assert renamed in gallery.undo().changed
    assert not any("Guessed" in file.read_text() for file in library.glob("*.xmp"))


def test_undo_reaches_an_excluded_folder_only_if_it_is_named(user, gallery, library):
    private = make_photo(library / "Private/cat.jpg", "cat", 5)
    gallery.tag(library)
    user.configure(exclude=["Private"])
    user.run("undo")
    assert keywords(private) == {"Rex"}
    user.run("undo", private.parent)
    assert not sidecar(private).exists()
