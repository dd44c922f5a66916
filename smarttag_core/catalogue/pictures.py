"""Pictures: their descriptors, and what the recogniser last learned about each."""

import json
from collections.abc import Collection, Iterator
from enum import IntEnum
from functools import lru_cache
from sqlite3 import Connection

from smarttag_core.capture import Place
from smarttag_core.picture import Picture

_AMONG = "IN (SELECT value FROM json_each(?))"


class News(IntEnum):
    """What the recogniser has yet to hear about a picture."""

    NONE = 0
    ROUTINE = 1
    LESSON = 2
    """A tag or a rejection came or went."""


class Pictures:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def add(self, digest: bytes, describer: str, descriptor: bytes) -> int:
        (picture,) = self._db.execute("INSERT INTO pictures (digest) VALUES (?) RETURNING id", [digest]).fetchone()
        self._db.execute("INSERT INTO descriptors VALUES (?, ?, ?)", [picture, describer, descriptor])
        return int(picture)

    def with_digest(self, digest: bytes) -> int | None:
        row = self._db.execute("SELECT id FROM pictures WHERE digest = ?", [digest]).fetchone()
        return int(row[0]) if row else None

    def digests_of_size(self, size: int, limit: int) -> frozenset[bytes]:
        query = "SELECT digest FROM photos p JOIN pictures ON pictures.id = p.picture WHERE p.size = ? LIMIT ?"
        return frozenset(digest for (digest,) in self._db.execute(query, [size, limit]))

    def report(self, picture: int, news: News) -> None:
        self._db.execute("UPDATE pictures SET news = max(news, ?) WHERE id = ?", [news, picture])

    def report_all(self) -> None:
        self._db.execute("UPDATE pictures SET news = max(news, ?)", [News.ROUTINE])

    def with_news(self, least: News, limit: int) -> list[int]:
        return self._ids("news > 0 AND news >= ? ORDER BY news DESC LIMIT ?", least, limit)

    def count_with_news(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM pictures WHERE news > 0").fetchone()[0])

    def unheard_among(self, pictures: Collection[int]) -> list[int]:
        return self._ids(f"id {_AMONG} AND (+news > 0 OR time IS NULL)", json.dumps(list(pictures)))

    def outdated_among(self, pictures: Collection[int]) -> list[int]:
        return self._ids(f"id {_AMONG} AND outdated", json.dumps(list(pictures)))

    def set_outdated(self, pictures: Collection[int], outdated: bool) -> None:
        self._db.execute(
            f"UPDATE pictures SET outdated = ?1 WHERE outdated != ?1 AND id {_AMONG}",
            [outdated, json.dumps(list(pictures))],
        )

    def outdate_all(self) -> None:
        self._db.execute("UPDATE pictures SET outdated = 1")

    def learned(self) -> Iterator[Picture]:
        return self._select("time IS NOT NULL")

    def tagged(self) -> Iterator[Picture]:
        return self._select("tags != '[]'")

    def among(self, pictures: Collection[int]) -> Iterator[Picture]:
        """These pictures, learned or not. The time of one that is not learned is None."""
        return self._select(f"id {_AMONG}", json.dumps(list(pictures)))

    def record_learned(self, picture: Picture) -> None:
        latitude, longitude = picture.place or (None, None)
        tags, rejected = json.dumps(sorted(picture.tags)), json.dumps(sorted(picture.rejected))
        self._db.execute(
            "UPDATE pictures SET news = 0, time = ?, time_is_mtime = ?, latitude = ?, longitude = ?, camera = ?,"
            " tags = ?, rejected = ? WHERE id = ?",
            [
                picture.time,
                picture.time_is_mtime,
                latitude,
                longitude,
                picture.camera,
                tags,
                rejected,
                picture.id,
            ],
        )

    def record_unlearned(self, picture: int) -> None:
        self._db.execute(
            "UPDATE pictures SET news = 0, outdated = 1, time = NULL, tags = NULL, rejected = NULL WHERE id = ?",
            [picture],
        )
        self.delete_if_unused(picture)

    def delete_if_unused(self, picture: int) -> None:
        self._db.execute(
            "DELETE FROM pictures WHERE id = ?1 AND time IS NULL"
            " AND NOT EXISTS (SELECT 1 FROM photos WHERE picture = ?1)",
            [picture],
        )

    def unlearn_all(self) -> None:
        self._db.execute(
            "UPDATE pictures SET news = iif(tags != '[]' OR news = ?1, ?1, ?2), outdated = 1,"
            " time = NULL, tags = NULL, rejected = NULL",
            [News.LESSON, News.ROUTINE],
        )

    def delete_all(self) -> None:
        self._db.execute("DELETE FROM pictures")

    def _ids(self, condition: str, *values: object) -> list[int]:
        return [picture for (picture,) in self._db.execute(f"SELECT id FROM pictures WHERE {condition}", values)]

    def _select(self, condition: str, *values: object) -> Iterator[Picture]:
        from smarttag_core.descriptor import Descriptor  # numpy would double the start-up of every query

        rows = self._db.execute(
            "SELECT id, data, time, time_is_mtime, latitude, longitude, camera, tags, rejected"
            f" FROM pictures CROSS JOIN descriptors ON picture = id WHERE {condition} ORDER BY id",
            values,
        )
        for picture, data, time, time_is_mtime, latitude, longitude, camera, tags, rejected in rows:
            place = None if latitude is None else Place(latitude, longitude)
            descriptor = Descriptor.from_bytes(data)
            yield Picture(picture, descriptor, time, bool(time_is_mtime), place, camera, _keys(tags), _keys(rejected))


@lru_cache(maxsize=4096)
def _keys(stored: str | None) -> frozenset[str]:
    return frozenset(json.loads(stored or "[]"))
