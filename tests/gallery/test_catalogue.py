"""The catalogue's files: private, versioned, and shared between processes."""

import sqlite3
import subprocess
from contextlib import closing

from smarttag_core.catalogue import database
from tests.photos import keywords, make_photo


def test_a_newer_catalogue_is_refused_and_left_alone(user, gallery):
    file = user.locations.data / "catalogue.sqlite"
    gallery.close()
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.read_bytes()

    done = user.run("tag", check=False)

    assert (done.returncode, file.read_bytes()) == (1, before)
    assert "newer smarttag" in done.stderr


def test_a_migration_keeps_the_data_and_a_backup(user, gallery, monkeypatch):
    gallery.close()
    scripts = database._SCHEMAS[database.CATALOGUE_FILE]
    monkeypatch.setitem(database._SCHEMAS, database.CATALOGUE_FILE, (*scripts, "ALTER TABLE photos ADD note TEXT"))

    assert gallery.status().photos == 12

    with closing(sqlite3.connect(user.locations.data / f"catalogue.v{len(scripts)}.backup")) as backup:
        assert backup.execute("SELECT count(*) FROM photos").fetchone() == (12,)


def test_damage_in_the_middle_is_set_aside_and_rebuilt(user, gallery):
    gallery.close()
    with (user.locations.data / "catalogue.sqlite").open("r+b") as file:
        file.seek(20_000)
        file.write(b"\xff" * 100_000)

    done = user.run("retrain")

    assert "damaged" in done.stderr
    assert "4 guesses on 4 photos. Sidecars: 0 written" in done.stdout


def test_a_rebuild_recalls_the_examples_in_other_folders(user, gallery):
    elsewhere = make_photo(user.home / "Downloads/cat.jpg", "cat", 5)
    gallery.tag(elsewhere.parent)
    (user.locations.data / "catalogue.sqlite").unlink()

    assert gallery.tag(elsewhere.parent).written == 0
    assert keywords(elsewhere) == {"Rex"}


def test_a_forgotten_folder_teaches_no_more_and_keeps_its_files(user, gallery, library):
    elsewhere = make_photo(user.home / "Downloads/cat.jpg", "cat", 5)
    gallery.tag(elsewhere.parent)
    before = {file: file.read_bytes() for file in library.iterdir()}

    assert user.json("forget", library) == {"photos": 12}
    gallery.retrain()

    assert (gallery.status().folders, gallery.tags(), keywords(elsewhere)) == ([elsewhere.parent], [], set())
    assert {file: file.read_bytes() for file in library.iterdir()} == before
    assert "not in the catalogue" in user.run("forget", library, check=False).stderr


def test_the_files_are_private(user, gallery):
    modes = {file.name: file.stat().st_mode & 0o077 for file in [user.locations.data, *user.locations.data.iterdir()]}

    assert "catalogue.sqlite" in modes
    assert not any(modes.values()), modes


def test_commands_run_side_by_side(user, library):
    commands = [["tag"], ["tag"], ["retrain"], ["add", "Launch", library / "rocket0.jpg"], ["status"]]

    processes = [subprocess.Popen(user.command(*command), env=user.env) for command in commands]

    assert [process.wait() for process in processes] == [0] * len(commands)
    assert keywords(library / "cat2.jpg") == {"Rex"}
    assert keywords(library / "rocket0.jpg") == {"Launch"}


def test_databases_of_the_first_version_open_whole(user, gallery, library):
    gallery.undo(tag="Coffee")
    gallery.close()
    back_to_first = {
        "catalogue.sqlite": "DROP INDEX photos_by_identity; ALTER TABLE photos DROP sidecars_mark",
        "decisions.sqlite": "DROP TABLE dry_runs",
    }
    for name, script in back_to_first.items():
        with closing(sqlite3.connect(user.locations.data / name)) as connection:
            connection.executescript(f"{script}; PRAGMA user_version = 1")

    status = gallery.status()
    assert (status.folders, status.photos, status.guesses) == ([library], 12, 2)
    assert gallery.space.catalogue.decisions.undone(str(library / "coffee2.jpg")) == {"coffee"}
    assert gallery.tag(library).described == 0
