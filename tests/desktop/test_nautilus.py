"""The plugin in the real Nautilus, with no daemon running."""

import os
import re
import shlex
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.conftest import SMARTTAG
from tests.desktop.session import wait_for
from tests.photos import give_tags, keywords, make_photo, sidecar

REX = "“Pets › Rex”"  # noqa: RUF001


@pytest.fixture
def cats(user):
    """Two cats tagged `Pets|Rex`, two that will be guessed, and a rocket."""
    for seed in range(4):
        make_photo(user.pictures / f"cat{seed}.jpg", "cat", seed, ["Pets|Rex"] if seed < 2 else [])
    make_photo(user.pictures / "rocket.jpg", "rocket")
    return user.pictures


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def levels(photo):
    return keywords(photo, "hierarchicalSubject")


def text_like(desktop, pattern):
    def match():
        return next(filter(re.compile(pattern).fullmatch, desktop.texts()), None)

    return wait_for(match, lambda: f"{pattern} in {desktop.texts()}")


def test_column_follows_the_sidecars(user, nautilus):
    photo = make_photo(user.pictures / "2024.05.06.jpg", "cat", tags=["Pets|Rex", "Garden"])
    short = make_photo(user.pictures / "SHORT.JPG", "coffee")
    make_photo(user.pictures / "many.jpg", "coins", tags=[f"Keyword {number}" for number in range(10)])
    nautilus.open(user.pictures)
    nautilus.wait_for_column(
        {photo.name: "Garden, Rex", sidecar(photo).name: "", "many.jpg": "Keyword 0, Keyword 1, Keyword 2, +7"}
    )

    give_tags(photo, "Beach")
    give_tags(short, "Coffee", file=user.pictures / "short.xmp")
    make_photo(user.pictures / "new.jpg", "rocket", tags=["Launch"])
    nautilus.wait_for_column({photo.name: "Beach", short.name: "Coffee", "new.jpg": "Launch"})

    sidecar(photo).unlink()
    short.rename(user.pictures / "new.png")
    give_tags(user.pictures / "new.png", "Renamed")
    nautilus.wait_for_column({photo.name: "", "new.png": "Renamed"})


def test_column_keeps_following_on_one_core(user, nautilus):
    """There the window's thread overtakes GLib's worker thread, which is then left to free what both held."""
    photo = make_photo(user.pictures / "a.jpg", "cat", tags=["Tag 0"])
    nautilus.open(user.pictures, launcher=["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))])
    for number in range(15):
        give_tags(photo, f"Tag {number}")
        nautilus.wait_for_column({"a.jpg": f"Tag {number}"})


def test_guess_then_accept_and_reject(user, cats, desktop, nautilus):
    nautilus.open(cats)
    nautilus.wait_for_column({"cat0.jpg": "Rex", "cat2.jpg": ""})
    nautilus.select_all("cat0.jpg")
    nautilus.choose("cat0.jpg", "Guess Now")
    nautilus.wait_for_column({"cat0.jpg": "Rex", "cat2.jpg": "Rex?", "cat3.jpg": "Rex?", "rocket.jpg": ""})
    assert levels(cats / "cat2.jpg") == {"Guessed|Pets|Rex"}

    nautilus.select("cat2.jpg")
    nautilus.choose("cat2.jpg")
    desktop.press(text_like(desktop, rf"Accept {REX} \(\d+%\)"))
    nautilus.wait_for_column({"cat2.jpg": "Rex", "cat3.jpg": "Rex?"})
    assert levels(cats / "cat2.jpg") == {"Pets|Rex"}

    nautilus.select_all("cat0.jpg")
    nautilus.choose("cat0.jpg", f"Reject {REX} (1 photo)")
    nautilus.wait_for_column({"cat2.jpg": "Rex", "cat3.jpg": ""})
    assert levels(cats / "cat3.jpg") == set()
    assert user.json("show", cats / "cat3.jpg")[0]["rejected"] == ["Pets|Rex"]


def test_properties_give_the_confidence_and_the_emblem_marks_guesses(user, cats, desktop, nautilus):
    user.run("tag", cats)
    confidence = user.json("show", cats / "cat2.jpg")[0]["guesses"][0]["confidence"]
    nautilus.open(cats)
    nautilus.wait_for_column({"cat0.jpg": "Rex", "cat2.jpg": "Rex?", "cat3.jpg": "Rex?"})
    wait_for(lambda: desktop.count_marks("#1c71d8") == 2, "an emblem on each of the two guessed photos")

    nautilus.open_menu("cat2.jpg")
    desktop.press("Properties")
    desktop.wait_for_texts(f"Guess: {REX[1:-1]}", f"{confidence:.0%} sure")


def test_odd_names_stay_text(user, desktop, nautilus):
    tag = "--<b>R&D</b> a_b $(echo hi) 'é\" 100% sure"
    names = ["-a $(echo hi) #1%20?.jpg", "two\nlines.jpg", os.fsdecode(b"caf\xe9.jpg")]
    photos = [make_photo(user.pictures / "it's; here" / name, "cat", tags=["Old"]) for name in names]
    nautilus.open(photos[0].parent)
    nautilus.wait_for_column(dict.fromkeys([*names[:2], "caf\ufffd.jpg (invalid encoding)"], "Old"))

    nautilus.select_all(names[0])
    nautilus.choose(names[0], "Add Tag…")
    desktop.type_in_dialog("Add a Tag to 3 Photos", tag)
    desktop.press("Add")
    wait_for(lambda: all(keywords(photo) == {"Old", tag} for photo in photos), "the tag in each sidecar")

    nautilus.wait_for_column({names[0]: f"{tag[:35]}…, +1"})
    nautilus.choose(names[0], "Remove Tag", f"“{tag}” (3 photos)")
    wait_for(lambda: all(keywords(photo) == {"Old"} for photo in photos), "the tag to go")


def test_show_all_opens_links_that_stand_for_their_photos(user, desktop, nautilus):
    here = make_photo(user.pictures / "here/a.jpg", "cat", 0, ["Rex"])
    there = make_photo(user.pictures / "there/b.jpg", "cat", 1, ["Rex"])
    user.run("add", "Pets", here, there)
    nautilus.open(here.parent)
    nautilus.wait_for_column({"a.jpg": "Pets, Rex"})
    nautilus.choose("a.jpg", "Show All Photos with Tag", "“Rex”")
    nautilus.wait_for_column({"b.jpg": "Pets, Rex"})

    give_tags(there, "Beach")
    nautilus.wait_for_column({"b.jpg": "Beach"})
    assert sorted(os.listdir(user.locations.data / "links/Rex")) == ["a.jpg", "b.jpg"]


def test_review_opens_the_page_in_the_browser(user, desktop, nautilus):
    make_photo(user.pictures / "a.jpg", "cat", tags=["Rex"])
    visited = user.home / "visited"
    desktop.env["BROWSER"] = str(script(user.home / "browser", f'echo "$1" > {shlex.quote(str(visited))}'))
    nautilus.open(user.pictures)
    nautilus.wait_for_column({"a.jpg": "Rex"})
    nautilus.choose("a.jpg", "Review This Folder")
    address = wait_for(lambda: visited.exists() and visited.read_text().strip(), "the browser to start")
    with build_opener(ProxyHandler({}), HTTPCookieProcessor).open(address) as page:
        assert page.headers.get_content_type() == "text/html"


def test_a_failure_names_its_cause_and_changes_nothing(user, desktop, nautilus):
    photo = make_photo(user.pictures / "a.jpg", "cat", tags=["Rex"])
    nautilus.open(user.pictures)
    nautilus.wait_for_column({"a.jpg": "Rex"})
    user.configure(min_confidence="high")
    nautilus.choose("a.jpg", "Remove “Rex”")
    texts = desktop.wait_for_texts("Could not remove the tag")
    assert any("min_confidence" in text for text in texts)
    assert keywords(photo) == {"Rex"}


def test_the_window_does_not_wait_for_smarttag_which_is_asked_in_batches(user, desktop, nautilus):
    for number in range(12):
        make_photo(user.pictures / f"{number:02}.jpg", "cat", tags=[f"Tag {number}"])
    calls, gate, real = (shlex.quote(str(path)) for path in (user.home / "calls", user.home / "gate", SMARTTAG))
    held_up = f'echo $# >> {calls}; until [ -e {gate} ]; do sleep 0.1; done; exec {real} "$@"'
    nautilus.open(user.pictures, script(user.home / "slow", held_up))
    wait_for((user.home / "calls").exists, "the first call")
    nautilus.wait_for_column({"00.jpg": "", "11.jpg": ""})
    desktop.click("00.jpg", button=3)
    desktop.wait_for_texts("Add Tag…")

    (user.home / "gate").touch()
    nautilus.wait_for_column({"00.jpg": "Tag 0", "11.jpg": "Tag 11"})
    assert len((user.home / "calls").read_text().split()) <= 3
