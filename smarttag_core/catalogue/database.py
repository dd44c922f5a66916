"""Opening, migrating and setting aside the SQLite files."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from smarttag_core.catalogue import schema
from smarttag_core.errors import SmarttagError
from smarttag_core.locks import exclusively

CATALOGUE_FILE = "catalogue.sqlite"
DECISIONS_FILE = "decisions.sqlite"
_SCHEMAS = {CATALOGUE_FILE: schema.CATALOGUE, DECISIONS_FILE: schema.DECISIONS}
_OPENING_LOCK = "opening.lock"
_PATIENCE_SECONDS = 600


def connect(folder: Path) -> sqlite3.Connection:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with exclusively(folder / _OPENING_LOCK):
        for name, scripts in _SCHEMAS.items():
            _migrate(folder / name, scripts)
        connection = _open(folder / CATALOGUE_FILE)
        connection.execute("ATTACH ? AS decisions", [bytes(folder / DECISIONS_FILE)])
    connection.executescript(
        """
        PRAGMA foreign_keys = ON;
        PRAGMA main.synchronous = NORMAL;
        PRAGMA main.journal_size_limit = 4000000;
        PRAGMA main.cache_size = -16000;
        """
    )
    return connection


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def set_aside_damaged(folder: Path) -> list[Path]:
    """Rename each file that fails SQLite's check, and return the new names."""
    with exclusively(folder / _OPENING_LOCK):
        return [_set_aside(folder / name) for name in _SCHEMAS if not _is_whole(folder / name)]


def _open(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(file, timeout=_PATIENCE_SECONDS, check_same_thread=False)


def _migrate(file: Path, scripts: Sequence[str]) -> None:
    if not file.exists():
        _remove_logs(file)
        file.touch(mode=0o600)
    with closing(_open(file)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(scripts):
            raise SmarttagError(f"{file} was made by a newer smarttag (format {version}); upgrade smarttag")
        if 0 < version < len(scripts):
            _back_up(connection, file.with_suffix(f".v{version}.backup"))
        for number, script in enumerate(scripts[version:], start=version + 1):
            connection.execute("PRAGMA journal_mode = WAL")
            connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")


def _back_up(connection: sqlite3.Connection, copy: Path) -> None:
    copy.touch(mode=0o600)
    with closing(_open(copy)) as target:
        connection.backup(target)


def _is_whole(file: Path) -> bool:
    try:
        with closing(_open(file)) as connection:
            return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def _set_aside(file: Path) -> Path:
    aside = file.rename(file.with_suffix(time.strftime(".%Y%m%d-%H%M%S.damaged")))
    _remove_logs(file)
    return aside


def _remove_logs(file: Path) -> None:
    """A log that another process still holds open must not be replayed into a new file."""
    for ending in ("-wal", "-shm"):
        file.with_name(file.name + ending).unlink(missing_ok=True)
