"""What the plugins ask smarttag, and in which order."""

import json

from plugins.smarttag_plugin.waiting import Waiting
from smarttag.cli import lookup
from tests.photos import make_photo, sidecar


def look_up(user, *paths):
    return json.loads(user.run("lookup", "--", *paths).stdout)


def test_one_entry_for_each_path_in_order(user):
    photo = make_photo(user.pictures / "a.jpg", "cat", tags=["Pets|Rex"])
    user.run("add", "Garden", photo)
    unseen = make_photo(user.home / "unseen.jpg", "coffee", tags=["Coffee"])
    (user.home / "link.jpg").symlink_to(photo)
    (user.home / "folder.jpg").mkdir()
    entries = look_up(user, "gone.jpg", "link.jpg", sidecar(photo), unseen, "folder.jpg", photo, unseen)
    own = ["Garden", "Pets|Rex"]
    assert [entry and entry["tags"] for entry in entries] == [None, own, None, ["Coffee"], None, own, ["Coffee"]]
    assert entries[1] == {"tags": own, "guesses": {}, "rejected": [], "problem": None}
    assert look_up(user, "gone.jpg") == [None]


def test_a_broken_sidecar_is_a_problem_of_its_photo_alone(user):
    broken, sound = (make_photo(user.pictures / name, "cat", tags=["Rex"]) for name in ("a.jpg", "b.jpg"))
    sidecar(broken).write_text("<x:xmpmeta")
    first, second = look_up(user, broken, sound)
    assert "a.jpg.xmp" in first["problem"]
    assert (second["tags"], second["problem"]) == (["Rex"], None)


def test_a_photo_that_goes_meanwhile_costs_the_others_nothing(user):
    photo = make_photo(user.pictures / "a.jpg", "cat", tags=["Rex"])
    with user.gallery() as gallery:
        entries = lookup._entries(gallery, [user.pictures / "just moved.jpg", photo])
    assert {path: entry["tags"] for path, entry in entries.items()} == {photo: ["Rex"]}


def test_the_top_of_the_latest_folder_comes_first():
    waiting = Waiting()
    large = [f"file:///large/{number:04}.jpg" for number in range(2500)]
    small = ["file:///small/a.jpg", "file:///small/b.jpg"]
    for address in reversed(large):
        waiting.add(address)
    assert (waiting.is_still_filling(), waiting.is_still_filling()) == (True, False)
    assert waiting.take() == large[:1000]
    for address in small * 2:
        waiting.add(address)
    assert waiting.take() == small + large[1000:1998]
    assert waiting.take() == large[1998:]
    assert not waiting
