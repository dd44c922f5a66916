"""The photo files, and what was last read from each."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from sqlite3 import Connection

from smarttag_core.capture import Capture
from smarttag_core.catalogue.paths import loaded_path, stored_folder
from smarttag_core.catalogue.rows import Photo, Step, select_photos, stored_names, stored_stem


class Photos:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def get(self, photo: int) -> Photo | None:
        return self._one("p.id = ?", photo)

    def at(self, path: Path) -> Photo | None:
        return self._one(
            "p.folder = (SELECT id FROM folders WHERE path = ?) AND p.name = ? AND p.gone_at IS NULL",
            stored_folder(path.parent),
            os.fsencode(path.name),
        )

    def of_picture(self, picture: int) -> list[Photo]:
        return select_photos(self._db, "p.picture = ? AND p.gone_at IS NULL ORDER BY p.id", [picture])

    def namesakes(self, photo: Photo) -> list[Photo]:
        """The other photos in its folder whose names differ only in extension or case."""
        return select_photos(
            self._db,
            "p.folder = ? AND p.stem = ? AND p.id != ? AND p.gone_at IS NULL",
            [*photo.family, photo.id],
        )

    def moved_namesakes(self, gone: Photo, except_beside: Photo) -> list[Photo]:
        """Its gone namesakes whose sidecars have yet to follow them, unless to a namesake of this other photo."""
        return select_photos(
            self._db,
            "p.folder = ? AND p.stem = ? AND p.id != ? AND EXISTS ("
            " SELECT 1 FROM photos heir WHERE heir.moved_from = p.id AND (heir.folder, heir.stem) != (?, ?))",
            [*gone.family, gone.id, *except_beside.family],
        )

    def described_as(self, size: int, identity: str | None) -> Photo | None:
        return self._one("p.size = ? AND p.described_identity = ? AND p.picture IS NOT NULL", size, identity)

    def of_file(self, identity: str) -> list[Photo]:
        """The names under which one file was read. Many only if it has hard links."""
        return select_photos(self._db, "p.identity = ? ORDER BY p.gone_at DESC LIMIT 8", [identity])

    def unread_stamps(self) -> dict[Path, str]:
        query = "SELECT f.path, p.name, p.stamp FROM photos p JOIN folders f ON f.id = p.folder WHERE p.step = ?"
        return {loaded_path(folder + name): stamp for folder, name, stamp in self._db.execute(query, [Step.READ])}

    def possible_origins(self, photo: Photo, picture: int) -> list[Photo]:
        """Other files of the same content, gone ones first, that no photo has taken over yet."""
        return select_photos(
            self._db,
            "p.picture = ? AND p.size = ? AND p.id != ?"
            " AND NOT EXISTS (SELECT 1 FROM photos heir WHERE heir.moved_from = p.id)"
            " ORDER BY p.identity = ? DESC, p.gone_at DESC LIMIT 8",
            [picture, photo.size, photo.id, photo.identity],
        )

    def stamps(self, folder: int) -> dict[str, str]:
        rows = self._db.execute("SELECT name, stamp FROM photos WHERE folder = ? AND gone_at IS NULL", [folder])
        return {os.fsdecode(name): stamp for name, stamp in rows}

    def latest_id(self) -> int:
        return int(self._db.execute("SELECT ifnull(max(id), 0) FROM photos").fetchone()[0])

    def count(self) -> int:
        query = "SELECT (SELECT count(*) FROM photos) - (SELECT count(*) FROM photos WHERE gone_at IS NOT NULL)"
        return int(self._db.execute(query).fetchone()[0])

    def notice(self, folder: int, name: str, sidecars: Sequence[str], stamp: str, urgent: bool) -> bool:
        """Queue a new or changed photo for reading. False if the catalogue knew it like this already."""
        return bool(
            self._db.execute(
                "INSERT INTO photos (folder, name, stem, sidecars, stamp, step, urgent)"
                " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET"
                " sidecars = excluded.sidecars, stamp = excluded.stamp, step = excluded.step,"
                " urgent = excluded.urgent, blocked = 0, problem = NULL, gone_at = NULL"
                " WHERE stamp != excluded.stamp OR gone_at IS NOT NULL",
                [
                    folder,
                    os.fsencode(name),
                    stored_stem(name),
                    stored_names(sidecars),
                    stamp,
                    Step.READ,
                    urgent,
                ],
            ).rowcount
        )

    def record_files(
        self, photo: int, sidecars: Sequence[str], mark: int | None, stamp: str, size: int, mtime: float, identity: str
    ) -> None:
        self._db.execute(
            "UPDATE photos SET sidecars = ?, sidecars_mark = ?, stamp = ?, size = ?, mtime = ?, identity = ?"
            " WHERE id = ?",
            [stored_names(sidecars), mark, stamp, size, mtime, identity, photo],
        )

    def rename(self, photo: int, name: str, sidecars: Sequence[str]) -> None:
        self._db.execute(
            "UPDATE OR REPLACE photos SET name = ?, stem = ?, sidecars = ? WHERE id = ?",
            [os.fsencode(name), stored_stem(name), stored_names(sidecars), photo],
        )

    def record_reading(self, photo: int, capture: Capture, tagged: bool, stale: bool) -> None:
        latitude, longitude = capture.place or (None, None)
        self._db.execute(
            "UPDATE photos SET taken = ?, latitude = ?, longitude = ?, camera = ?, tagged = ?, stale = ? WHERE id = ?",
            [
                capture.taken and capture.taken.isoformat(),
                latitude,
                longitude,
                capture.camera,
                tagged,
                stale,
                photo,
            ],
        )

    def link(self, photo: int, picture: int | None) -> None:
        self._db.execute("UPDATE photos SET picture = ?, described_identity = identity WHERE id = ?", [picture, photo])

    def inherit_picture(self, photo: int, origin: Photo) -> None:
        query = "UPDATE photos SET picture = ?, described_identity = ? WHERE id = ?"
        self._db.execute(query, [origin.picture, origin.described_identity, photo])

    def set_origin(self, photo: int, origin: int | None) -> None:
        self._db.execute("UPDATE photos SET moved_from = ? WHERE id = ?", [origin, photo])

    def mark_gone(self, photo: int) -> None:
        self._db.execute(
            "UPDATE photos SET gone_at = ?, step = ?, urgent = 0, tagged = 0, blocked = 0, problem = NULL WHERE id = ?",
            [time.time(), Step.FORGET, photo],
        )

    def delete_if_gone(self, photo: int) -> None:
        self._db.execute("DELETE FROM photos WHERE id = ? AND gone_at IS NOT NULL", [photo])

    def gone_before_latest(self, keep: int) -> list[Photo]:
        return select_photos(
            self._db, "p.gone_at IS NOT NULL AND p.step = 0 ORDER BY p.gone_at DESC LIMIT -1 OFFSET ?", [keep]
        )

    def heirs(self) -> list[Photo]:
        """The moved photos whose sidecars have yet to follow."""
        return select_photos(self._db, "p.moved_from IS NOT NULL AND p.gone_at IS NULL")

    def has_heir(self, photo: int) -> bool:
        return self._one("p.moved_from = ?", photo) is not None

    def _one(self, condition: str, *values: object) -> Photo | None:
        return next(iter(select_photos(self._db, f"{condition} LIMIT 1", values)), None)
