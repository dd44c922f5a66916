"""Lists for looking through the library. A list holds ids alone, so that one of 100,000 photos stays cheap."""

from pathlib import Path
from sqlite3 import Connection
from typing import Any

from smarttag_core.catalogue.marks import Kind
from smarttag_core.catalogue.paths import loaded_path, prefix_range

_FOLDERS = "SELECT id FROM folders WHERE path >= :start AND path < :end AND NOT offline"
# The plus keeps SQLite from starting at the folders where a tag is the narrower way in.
_IN_SCOPE = f"+p.folder IN ({_FOLDERS}) AND p.gone_at IS NULL"
_SELF_OR_CHILD = "m.key >= :key AND m.key < :key || '}' AND (m.key = :key OR m.key > :key || '|')"


class Browsing:
    """Queries on the photos in or below one folder, leaving out those on unplugged drives."""

    def __init__(self, db: Connection, folder: Path) -> None:
        self._db = db
        self._bounds = dict(zip(("start", "end"), prefix_range(folder), strict=True))

    def changes_seen(self) -> int:
        """Differs from its last value if another connection has written since."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def folder_sizes(self) -> dict[Path, int]:
        rows = self._rows(
            "SELECT path, (SELECT count(*) FROM photos WHERE folder = f.id AND gone_at IS NULL)"
            f" FROM folders f WHERE id IN ({_FOLDERS})"
        )
        return {loaded_path(path): size for path, size in rows if size}

    def tally(self, kind: Kind) -> dict[str, int]:
        """The number of photos with each key."""
        source = "marks m CROSS JOIN photos p ON p.id = m.photo"
        return dict(self._rows(f"SELECT key, count(*) FROM {source} WHERE kind = {kind} AND {_IN_SCOPE} GROUP BY key"))

    def photos(self, key: str | None = None) -> list[int]:
        """In the order of their paths: all, or those with this tag or one below it, as their own or a guess."""
        carriers = f"SELECT photo FROM marks m WHERE kind IN ({Kind.TAG}, {Kind.GUESS}) AND {_SELF_OR_CHILD}"
        rows = self._rows(
            "SELECT p.id FROM folders f CROSS JOIN photos p ON p.folder = f.id"
            " WHERE f.path >= :start AND f.path < :end AND NOT f.offline AND p.gone_at IS NULL"
            f" {f'AND +p.id IN ({carriers})' if key else ''} ORDER BY f.path, p.name",
            key=key,
        )
        return [photo for (photo,) in rows]

    def guesses(self, key: str) -> list[tuple[int, float | None]]:
        """Least sure first. A guess that has no estimate comes from a copy of the photo or from its sidecar."""
        return self._rows(
            "SELECT p.id, round(e.confidence, 2) FROM marks m CROSS JOIN photos p ON p.id = m.photo"
            " LEFT JOIN estimates e ON e.picture = p.picture AND e.key = m.key"
            f" WHERE m.kind = {Kind.GUESS} AND m.key = :key AND {_IN_SCOPE} ORDER BY e.confidence NULLS LAST, p.id",
            key=key,
        )

    def near_misses(self, key: str, limit: int) -> list[tuple[int, float | None]]:
        """Likeliest first, without the photos where a tag, guess or verdict covers this tag already."""
        return self._rows(
            "SELECT p.id, round(e.confidence, 2) FROM estimates e CROSS JOIN photos p ON p.picture = e.picture"
            f" WHERE e.key = :key AND {_IN_SCOPE} AND NOT EXISTS ("
            f"  SELECT 1 FROM marks m WHERE m.photo = p.id AND m.kind != {Kind.WRITTEN} AND ("
            "    instr('|' || m.key || '|', '|' || :key || '|')"
            f"   OR m.kind = {Kind.REJECTED} AND instr(:key, m.key || '|') = 1))"
            " ORDER BY e.confidence DESC, p.id LIMIT :limit",
            key=key,
            limit=limit,
        )

    def untagged_sample(self, size: int) -> dict[int, int]:
        """A photo for each of some pictures without tag or guess. The choice is scattered, and the same each time."""
        return dict(
            self._rows(
                f"SELECT p.picture, min(p.id) FROM photos p WHERE +p.picture NOT NULL AND {_IN_SCOPE} AND NOT p.tagged"
                f" AND NOT EXISTS (SELECT 1 FROM marks WHERE photo = p.id AND kind = {Kind.GUESS})"
                " GROUP BY +p.picture ORDER BY p.picture * 2654435761 % 4294967296 LIMIT :size",
                size=size,
            )
        )

    def has_photos(self) -> bool:
        return bool(self._rows(f"SELECT 1 FROM photos WHERE folder IN ({_FOLDERS}) AND gone_at IS NULL LIMIT 1"))

    def _rows(self, query: str, **values: object) -> list[Any]:
        return self._db.execute(query, self._bounds | values).fetchall()
