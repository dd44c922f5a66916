"""What no sidecar holds: decisions not written yet, undone guesses, and the folders that were tagged."""

import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from smarttag_core import tags
from smarttag_core.catalogue.paths import Within, loaded_path


class Verb(StrEnum):
    ADD = "add"
    REMOVE = "remove"
    REJECT = "reject"
    UNREJECT = "unreject"
    DISMISS = "dismiss"
    UNDO = "undo"


_OVERRULED = {
    Verb.ADD: (Verb.REMOVE, Verb.REJECT, Verb.DISMISS),
    Verb.REMOVE: (Verb.ADD,),
    Verb.REJECT: (Verb.ADD, Verb.UNREJECT),
    Verb.UNREJECT: (Verb.REJECT,),
    Verb.DISMISS: (),
    Verb.UNDO: (),
}


class Decision(NamedTuple):
    verb: Verb
    tag: str
    """Empty, with UNDO, for every guess."""


class Decisions:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, photo: str, decision: Decision) -> None:
        path, key = os.fsencode(photo), tags.key(decision.tag)
        self._db.executemany(
            "DELETE FROM pending WHERE path = ? AND key = ? AND verb = ?",
            [(path, key, verb) for verb in _OVERRULED[decision.verb]],
        )
        self._db.execute("REPLACE INTO pending VALUES (?, ?, ?, ?)", [path, key, *decision])

    def pending(self, photo: str) -> list[Decision]:
        rows = self._db.execute("SELECT verb, spelling FROM pending WHERE path = ?", [os.fsencode(photo)])
        return [Decision(Verb(verb), tag) for verb, tag in rows]

    def count_pending(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM pending").fetchone()[0])

    def settle(self, photo: str) -> None:
        self._db.execute("DELETE FROM pending WHERE path = ?", [os.fsencode(photo)])

    def remember_undone(self, photo: str, keys: Iterable[str]) -> None:
        self._db.executemany("REPLACE INTO undone VALUES (?, ?)", [(os.fsencode(photo), key) for key in keys])

    def undone(self, photo: str) -> set[str]:
        return {key for (key,) in self._db.execute("SELECT key FROM undone WHERE path = ?", [os.fsencode(photo)])}

    def forget_undone(self, within: Within) -> list[Path]:
        """Let guesses come back, and return the photos concerned."""
        paths = [path for (path,) in self._db.execute("SELECT DISTINCT path FROM undone")]
        covered = [(path,) for path in paths if within(*_split(path))]
        self._db.executemany("DELETE FROM undone WHERE path = ?", covered)
        self._db.executemany(f"DELETE FROM pending WHERE path = ? AND verb = '{Verb.UNDO}'", covered)
        return [loaded_path(path) for (path,) in covered]

    def move(self, old: str, new: str) -> None:
        for table in ("pending", "undone"):
            self._db.execute(
                f"UPDATE OR REPLACE {table} SET path = ? WHERE path = ?", [os.fsencode(new), os.fsencode(old)]
            )

    def forget(self, photo: str) -> None:
        for table in ("pending", "undone"):
            self._db.execute(f"DELETE FROM {table} WHERE path = ?", [os.fsencode(photo)])

    def roots(self) -> list[Path]:
        return [loaded_path(path) for (path,) in self._db.execute("SELECT path FROM roots")]

    def add_root(self, folder: Path) -> None:
        self._db.execute("INSERT OR IGNORE INTO roots VALUES (?)", [os.fsencode(folder)])

    def remove_root(self, folder: Path) -> None:
        self._db.execute("DELETE FROM roots WHERE path = ?", [os.fsencode(folder)])

    def dry_runs(self) -> set[Path]:
        """The folders and photos that have had nothing but a dry run."""
        return {loaded_path(path) for (path,) in self._db.execute("SELECT path FROM dry_runs")}

    def add_dry_runs(self, paths: Iterable[Path]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO dry_runs VALUES (?)", [(os.fsencode(path),) for path in paths])

    def remove_dry_runs(self, paths: Iterable[Path]) -> None:
        self._db.executemany("DELETE FROM dry_runs WHERE path = ?", [(os.fsencode(path),) for path in paths])


def _split(path: bytes) -> tuple[bytes, bytes]:
    folder, slash, name = path.rpartition(b"/")
    return folder + slash, name
