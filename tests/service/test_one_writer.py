"""The daemon, the commands and the catalogue that they share."""

import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.photos import keywords, make_photo
from tests.service.files import copy, distinct_copies, sidecar_stamps


def test_commands_work_while_the_daemon_does(user, library, watch, cat):
    daemon = watch(library).settle()
    backlog = distinct_copies(cat(10), library / "backlog", 120)
    daemon.until(lambda: daemon.status.activity.startswith(("reading", "describing")))
    commands = [
        ("add", "Launch", library / "rocket0.jpg"),
        ("reject", "Rex", library / "cat3.jpg"),
        ("accept", "Coffee", library / "coffee2.jpg"),
        ("retrain",),
        ("tag", library),
        ("undo", library / "coffee3.jpg", "--tag", "Launch"),
        ("remove", "Coffee", library / "coffee0.jpg"),
        ("show", library / "cat2.jpg"),
        ("similar", library / "cat2.jpg"),
        ("find", "Rex"),
        ("tags",),
        ("status",),
    ]
    with ThreadPoolExecutor(3) as pool:
        for done in pool.map(lambda command: user.run(*command), commands):
            assert "locked" not in done.stderr
    daemon.settle()

    assert keywords(library / "rocket0.jpg", "hierarchicalSubject") == {"Launch"}
    assert keywords(library / "coffee2.jpg", "hierarchicalSubject") == {"Coffee"}
    assert keywords(library / "cat3.jpg") == set()
    status = user.json("status")
    assert (status["photos"], sum(status["queue"].values()), status["problems"]) == (12 + len(backlog), 0, [])
    assert daemon.status.warnings == []


def test_finishes_what_an_interrupted_command_left(user, library, watch):
    daemon = watch(library, prelude="from smarttag.service import scanner; scanner._RECHECK_SECONDS = 1").settle()
    trained = user.json("status")["last_training"]
    with user.gallery() as gallery, pytest.raises(KeyboardInterrupt):
        gallery.retrain(on_progress=press_ctrl_c)
    daemon.until(lambda: user.json("status")["last_training"] != trained, every=0.5)


def press_ctrl_c(_):
    raise KeyboardInterrupt


def test_rebuilds_a_damaged_catalogue_and_keeps_guesses_that_another_folder_taught(user, library, watch, cat, tmp_path):
    inbox = copy(cat(10), tmp_path / "inbox").parent
    user.run("tag", library, inbox)
    before = sidecar_stamps(tmp_path)
    catalogue = user.locations.data / "catalogue.sqlite"
    catalogue.write_bytes(b"not a database" * 1000)

    daemon = watch(inbox).settle()
    assert "damaged" in daemon.log
    assert len(list(catalogue.parent.glob("*.damaged"))) == 1
    assert sidecar_stamps(tmp_path) == before
    new = copy(cat(11), inbox)
    daemon.until(lambda: keywords(new) == {"Rex"})


def test_carries_on_when_its_data_is_deleted(user, library, watch):
    daemon = watch(library).settle()
    before = sidecar_stamps(library)
    with daemon.frozen():
        shutil.rmtree(user.locations.data)
    new = make_photo(library / "cat10.jpg", "cat", 10)
    daemon.until(lambda: keywords(new) == {"Rex"})
    daemon.settle()
    assert user.json("status")["photos"] == 13
    assert before.items() <= sidecar_stamps(library).items()
    assert user.run("watch", library, check=False).returncode == 1


def test_refuses_a_newer_catalogue(user):
    user.run("status")
    with closing(sqlite3.connect(user.locations.data / "catalogue.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    refused = user.run("watch", user.pictures, check=False)
    assert refused.returncode == 1 and "newer smarttag" in refused.stderr


def test_its_files_are_private(user, library, watch):
    watch(library).settle()
    user.run("pause")
    files = [user.locations.data, *user.locations.data.iterdir()]
    assert len(files) > 5
    assert [file for file in files if file.exists() and stat.S_IMODE(file.stat().st_mode) & 0o077] == []
