"""The folders that hold photos."""

import os
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from smarttag_core.catalogue.paths import loaded_path, prefix_range, stored_folder


class Folder(NamedTuple):
    id: int
    path: Path
    mount: Path
    """The mount point that the folder was last seen under."""
    offline: bool


class Folders:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def at(self, path: Path) -> Folder | None:
        return next(iter(self._select("path = ?", stored_folder(path))), None)

    def below(self, root: Path) -> list[Folder]:
        return self._select("path >= ? AND path < ?", *prefix_range(root))

    def offline(self) -> list[Folder]:
        return self._select("offline")

    def put_online(self, path: Path, mount: Path) -> int:
        (folder,) = self._db.execute(
            "INSERT INTO folders (path, mount) VALUES (?, ?)"
            " ON CONFLICT DO UPDATE SET mount = excluded.mount, offline = 0 RETURNING id",
            [stored_folder(path), os.fsencode(mount)],
        ).fetchone()
        return int(folder)

    def put_offline(self, folder: int) -> None:
        self._db.execute("UPDATE folders SET offline = 1 WHERE id = ?", [folder])

    def delete_unused(self) -> None:
        self._db.execute("DELETE FROM folders WHERE NOT EXISTS (SELECT 1 FROM photos WHERE folder = folders.id)")

    def _select(self, condition: str, *values: object) -> list[Folder]:
        rows = self._db.execute(f"SELECT id, path, mount, offline FROM folders WHERE {condition}", values)
        return [
            Folder(folder, loaded_path(path), loaded_path(mount), bool(offline))
            for folder, path, mount, offline in rows
        ]
