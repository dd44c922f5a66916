"""Reading the config file, and what a changed setting does to an existing library."""

from pathlib import Path

import pytest

from smarttag_core import Settings, SmarttagError
from tests.photos import keywords, sidecar


def load(tmp_path, content):
    (tmp_path / "config.toml").write_bytes(content)
    return Settings.load(tmp_path / "config.toml")


def test_a_config_as_people_type_it(tmp_path):
    typed = '\ufeffFolders = "~/Fotky"\r\nMin-Confidence = "0.7"\r\nrecognizer = "Evidence"\r\ndescriber = "Color"\r\n'

    assert load(tmp_path, typed.encode()) == Settings(
        folders=[Path.home() / "Fotky"], min_confidence=0.7, describer="colour"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("embed = true".encode("utf-16"), "UTF-8"),
        (b"min_confidence = 0,7", "line 1"),
        (b"min_confidence = true", "min_confidence"),
        (b"embed = true\nEmbed = false", "twice"),
        (b'folders = [""]', "empty"),
        (b'guess_root = "a|b"', "one level"),
    ],
)
def test_a_bad_config_names_its_cause(tmp_path, content, cause):
    with pytest.raises(SmarttagError, match=cause):
        load(tmp_path, content)


def tag_with(user, **settings):
    user.configure(**settings)
    with user.gallery() as gallery:
        return gallery.tag(user.pictures)


def test_ignored_tags_are_kept_but_not_guessed(user, gallery, library):
    assert tag_with(user, ignore_tags=["PET*"]).described == 0

    assert keywords(library / "cat2.jpg") == set()
    assert keywords(library / "cat0.jpg") == {"Rex"}
    assert keywords(library / "coffee2.jpg") == {"Coffee"}


def test_plain_guesses_are_still_not_examples(user, gallery, library):
    tag_with(user, guess_root="")

    assert keywords(library / "cat2.jpg", "hierarchicalSubject") == {"Pets|Rex"}
    assert gallery.status().tagged == 4


def test_short_sidecar_name(user, library):
    tag_with(user, short_sidecar_name=True)

    assert keywords(library / "cat2.jpg", file=library / "cat2.xmp") == {"Rex"}
    assert not sidecar(library / "cat2.jpg").exists()


def test_suggestions_stay_in_the_catalogue_until_accepted(user, library):
    summary = tag_with(user, suggest_only=True)
    assert (summary.guesses, summary.written) == (4, 0)

    user.run("accept", "Rex", library / "cat2.jpg")

    assert keywords(library / "cat2.jpg", "hierarchicalSubject") == {"Pets|Rex"}
    assert not sidecar(library / "cat3.jpg").exists()


def test_embedding_a_guess_does_not_describe_the_photo_again(user, library):
    before = (library / "cat2.jpg").read_bytes()

    assert tag_with(user, embed=True).described == 12

    assert (library / "cat2.jpg").read_bytes() != before
    assert tag_with(user, embed=True).described == 0


def test_a_written_guess_outlasts_a_slightly_higher_threshold(user, gallery, library):
    tag_with(user, min_confidence=min(1, gallery.show(library / "cat2.jpg")[0].guesses[0].confidence + 0.005))

    assert keywords(library / "cat2.jpg") == {"Rex"}


@pytest.mark.parametrize("command", ["tag", "setup"])
def test_a_pictures_folder_that_is_turned_off_does_not_mean_the_whole_home(user, command):
    user.env.pop("XDG_PICTURES_DIR", None)
    dirs = user.locations.config_file.parent.with_name("user-dirs.dirs")
    dirs.parent.mkdir(parents=True, exist_ok=True)
    dirs.write_text('XDG_PICTURES_DIR="$HOME/"\n')
    assert "name the folder" in user.run(command, check=False).stderr
