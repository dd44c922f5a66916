"""`tag` and the commands that report on it, through the real program and model."""

import json
import signal
import subprocess
import time
from datetime import datetime

import pytest

from tests.photos import keywords, make_photo, sidecar


def snapshot(folder):
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.rglob("*") if file.is_file()}


def test_guesses_are_written_beside_untouched_photos(user, library):
    photos = {file: state for file, state in snapshot(library).items() if file.suffix == ".jpg"}

    done = user.run("tag", library)

    assert done.stdout == "12 photos, 12 newly described. 2 tags known. 4 guesses on 4 photos. Sidecars: 4 written.\n"
    assert keywords(library / "cat2.jpg") == {"Rex"}
    assert keywords(library / "cat2.jpg", "hierarchicalSubject") == {"Guessed|Pets|Rex"}
    assert keywords(library / "cat2.jpg", "TagsList") == {"Guessed/Pets/Rex"}
    assert keywords(library / "coffee3.jpg") == {"Coffee"}
    assert not sidecar(library / "rocket0.jpg").exists()
    assert photos.items() <= snapshot(library).items()


def test_second_pass_describes_and_writes_nothing(user, library):
    user.run("tag", library)
    before = snapshot(library)

    summary = user.json("tag", library)

    assert (summary["described"], summary["written"], summary["guesses"]) == (0, 0, 4)
    assert user.json("retrain")["described"] == 0
    assert snapshot(library) == before


def test_without_a_folder_it_takes_the_pictures_folder(user, library):
    assert user.json("tag")["photos"] == 12


def test_dry_run_lists_guesses_and_leaves_them_for_the_next_pass(user, library):
    before = snapshot(library)

    listed = user.run("tag", "--dry-run", library).stdout

    assert f"{library / 'cat2.jpg'}: Pets|Rex\n" in listed
    assert snapshot(library) == before
    assert user.json("tag", library)["written"] == 4


def test_reports(user, library):
    make_photo(library / "cat9.jpg", "cat", 9, taken=datetime(2021, 5, 6, 7, 8, 9))
    user.run("tag", library)

    (shown,) = user.json("show", library / "cat9.jpg")
    assert (shown["path"], shown["tags"], shown["taken"]) == (str(library / "cat9.jpg"), [], "2021-05-06T07:08:09")
    (guess,) = shown["guesses"]
    assert guess["tag"] == "Pets|Rex"
    assert 0.5 <= guess["confidence"] <= 1
    assert set(guess["examples"]) == {str(library / "cat0.jpg"), str(library / "cat1.jpg")}
    assert f"looks like {library / 'cat0.jpg'}" in user.run("show", library / "cat9.jpg").stdout

    assert user.json("tags") == [
        {"tag": "Coffee", "examples": 2, "guesses": 2, "rejected": 0},
        {"tag": "Pets|Rex", "examples": 2, "guesses": 3, "rejected": 0},
    ]
    cats = [str(library / f"cat{number}.jpg") for number in (0, 1, 2, 3, 9)]
    assert user.run("find", "rex").stdout.splitlines() == user.json("find", "Pets") == cats
    assert user.run("find", "--own", "-0", "Pets|Rex").stdout == f"{cats[0]}\0{cats[1]}\0"
    status = user.json("status")
    assert (status["photos"], status["tagged"], status["guesses"], status["daemon"]["running"]) == (13, 4, 5, False)
    assert {entry["path"] for entry in user.json("similar", "-n", 4, cats[4])} == set(cats[:4])


def test_a_library_without_tags_is_told_how_to_start(user):
    make_photo(user.pictures / "cat.jpg", "cat")

    assert "smarttag add TAG PHOTO" in user.run("tag", user.pictures).stdout


def test_bad_files_are_skipped_listed_and_left_alone(user, library):
    (library / "broken.jpg").write_bytes(b"not a photo")
    sidecar(library / "cat3.jpg").write_text("<x:xmpmeta")
    (library / "film.mp4").write_bytes(b"a film")

    done = user.run("tag", library)

    assert keywords(library / "cat2.jpg") == {"Rex"}
    assert sidecar(library / "cat3.jpg").read_text() == "<x:xmpmeta"
    problems = user.json("status")["problems"]
    assert [problem["path"] for problem in problems] == [str(library / "broken.jpg"), str(library / "cat3.jpg")]
    assert "cat3.jpg.xmp" in problems[1]["cause"]
    assert done.stderr.count("Skipped") == 2


@pytest.mark.parametrize(
    ("config", "arguments", "named"),
    [
        ({}, ["tag", "nowhere"], "nowhere"),
        ({}, ["show", "nothing.jpg"], "nothing.jpg"),
        ({"folders": ["~/Typo"]}, ["tag"], "Typo"),
        ({"min_confidence": 80}, ["tag"], "min_confidence"),
        ({"min_confidance": 0.8}, ["status"], "did you mean min_confidence"),
        ({"describer": "sift"}, ["tag"], "vocabulary-tree"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(user, config, arguments, named):
    user.configure(**config)

    done = user.run(*arguments, check=False)

    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1
    assert named in done.stderr


def test_without_model_and_network_one_line_says_what_to_do(user, library):
    done = user.run("tag", library, check=False, XDG_CACHE_HOME=str(user.home / "empty"), HF_HUB_OFFLINE="1")

    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1
    assert "model_folder" in done.stderr


def test_ctrl_c_keeps_the_work_done(user):
    for seed in range(150):
        make_photo(user.pictures / f"{seed}.jpg", "cat", seed)
    user.configure(workers=1)
    with (
        user.gallery() as gallery,
        subprocess.Popen(user.command("tag"), env=user.env, stderr=subprocess.PIPE, text=True) as process,
    ):
        while process.poll() is None and not gallery.status().queue["guess"]:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert "Stopped" in process.stderr.read()

    assert process.returncode == 130
    assert 0 < user.json("tag")["described"] < 150


def test_odd_names_stay_text(user, library):
    odd = make_photo(library / "caf\udce9 \x1b[31m.jpg", "cat", 7)
    user.run("tag", library)

    assert keywords(odd) == {"Rex"}
    assert r"caf\udce9 \x1b[31m.jpg" in user.run("find", "Rex").stdout
    assert str(odd) in json.loads(user.run("find", "Rex", "--json").stdout)


def test_evaluate_scores_the_library_and_writes_only_its_plot(user):
    for day, subject in enumerate(["cat", "coffee", "rocket"] * 5, start=1):
        make_photo(user.pictures / f"{day}.jpg", subject, day, [subject.title()], taken=datetime(2020, 3, day))
    user.run("tag")
    before = snapshot(user.pictures)

    result = user.json("evaluate", "--plot", user.home / "curves.png")

    assert result["precision"] == 1
    assert sorted(score["tag"] for score in result["tags"]) == ["Cat", "Coffee", "Rocket"]
    assert (user.home / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert snapshot(user.pictures) == before


def test_version_help_and_completion(user, library):
    user.run("add", "Prague", library / "rocket0.jpg")

    assert user.run("--version").stdout.startswith("smarttag 0.")
    assert "smarttag tag --dry-run" in user.run("tag", "--help").stdout
    completion = user.run(_SMARTTAG_COMPLETE="complete_bash", COMP_WORDS="smarttag find Pr", COMP_CWORD="2")
    assert completion.stdout.split() == ["Prague"]


def test_a_terminal_that_lacks_a_letter_gets_an_escape(user):
    make_photo(user.pictures / "a.jpg", "cat", tags=["Plzeň"])
    user.run("tag", user.pictures)
    assert "Plze\\u0148" in user.run("tags", PYTHONIOENCODING="latin-1").stdout


def test_a_near_miss_is_not_repeated_as_its_parent(user, library):
    user.configure(min_confidence=1)
    user.run("tag", library)
    assert [miss["tag"] for miss in user.json("show", library / "cat2.jpg")[0]["near_misses"]] == ["Pets|Rex"]
