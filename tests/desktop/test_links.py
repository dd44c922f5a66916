import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smarttag.desktop.links import link_photos, links_root
from tests.photos import make_photo


def targets(folder):
    return {link.name: link.readlink() for link in Path(folder).iterdir() if link.is_symlink()}


def test_links_follow_the_tag_and_spare_other_files(user):
    first, second = (make_photo(user.pictures / year / "IMG.jpg", "cat") for year in ("2023", "2024"))
    user.run("add", "Pets|Rex", first, second)
    folder = Path(user.json("links", "Pets"))
    assert not folder.is_relative_to(user.pictures)
    assert targets(folder) == {"IMG.jpg": first, "IMG (2).jpg": second}

    (folder / "notes.txt").write_text("mine")
    user.run("remove", "Rex", first)
    assert user.run("links", "Pets").stdout == f"{folder}\n"
    assert targets(folder) == {"IMG (2).jpg": second}
    assert (folder / "notes.txt").read_text() == "mine"
    assert first.exists()


def test_an_unknown_tag_makes_no_folder(user):
    done = user.run("links", "Nobody", check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "no photo has the tag Nobody" in done.stderr
    assert not (user.locations.data / "links").exists()


TAGS = st.sampled_from(["..", ".", "../..", "/", "AC/DC", "é" * 1000]) | st.text(
    st.characters(exclude_categories=["Cc", "Cs"]), min_size=1
)
NAMES = st.sampled_from(["a.jpg", "a (2).jpg", "é" * 125 + ".jpg", os.fsdecode(b"\xe9.jpg")])


@given(TAGS, st.lists(NAMES, max_size=8))
def test_any_tag_gets_one_visible_folder_with_a_link_for_each_photo(tag, names):
    photos = [Path(f"/photos/{number}", name) for number, name in enumerate(names)]
    with tempfile.TemporaryDirectory() as data, pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", data)
        folder = link_photos(tag, photos)
        assert list(links_root().iterdir()) == [folder]
        assert not folder.name.startswith(".")
        assert sorted(targets(folder).values()) == sorted(photos)
