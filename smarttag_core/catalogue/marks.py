"""What each photo carries: the user's tags, guesses and verdicts on guesses."""

import os
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from sqlite3 import Connection

from smarttag_core import tags


class Kind(IntEnum):
    TAG = 0
    GUESS = 1
    """What the photo should show, whether or not it is written yet."""
    WRITTEN = 2
    REJECTED = 3
    DISMISSED = 4


Spellings = dict[str, str]
"""Tags by their keys."""
Marks = dict[Kind, Spellings]

_SELF_OR_CHILD = "(key >= ?1 AND key < ?1 || '}' AND (key = ?1 OR key > ?1 || '|'))"


def by_key(spellings: Iterable[str]) -> Spellings:
    return {tags.key(spelling): spelling for spelling in spellings}


class MarkTable:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def of(self, photo: int) -> Marks:
        marks: Marks = {kind: {} for kind in _KINDS}
        for kind, key, spelling in self._db.execute("SELECT kind, key, spelling FROM marks WHERE photo = ?", [photo]):
            marks[kind][key] = spelling
        return marks

    def replace(self, photo: int, kind: Kind, spellings: Spellings) -> None:
        self._db.execute("DELETE FROM marks WHERE photo = ? AND kind = ?", [photo, kind])
        self._db.executemany(
            "INSERT INTO marks VALUES (?, ?, ?, ?)", [(photo, kind, *entry) for entry in spellings.items()]
        )

    def clear(self, photo: int) -> None:
        self._db.execute("DELETE FROM marks WHERE photo = ?", [photo])

    def tags_of_copies(self, photo: int, picture: int | None) -> list[str]:
        """The keys of the tags on the picture's other photos."""
        query = "SELECT key FROM photos CROSS JOIN marks ON photo = id WHERE picture = ? AND id != ? AND kind = ?"
        return [key for (key,) in self._db.execute(query, [picture, photo, Kind.TAG])]

    def usual_spelling(self, key: str) -> str | None:
        """How the user mostly writes a tag, on its own or as a parent."""
        depth = len(tags.levels(key))
        votes: Counter[str] = Counter()
        query = f"SELECT spelling, count(*) FROM marks WHERE kind = ?2 AND {_SELF_OR_CHILD} GROUP BY key, spelling"
        for spelling, count in self._db.execute(query, [key, Kind.TAG]):
            votes[tags.lineage(spelling)[depth - 1]] += count
        return max(sorted(votes), key=votes.__getitem__, default=None)

    def tally(self, kind: Kind) -> list[tuple[str, str, int]]:
        """Each key and spelling, with the number of photos."""
        query = "SELECT key, spelling, count(*) FROM marks WHERE kind = ? GROUP BY key, spelling"
        return self._db.execute(query, [kind]).fetchall()

    def keys(self, kind: Kind) -> list[str]:
        """Hops through the index from key to key, where DISTINCT would read every photo's marks."""
        query = """
            WITH RECURSIVE hop (key) AS (
                SELECT min(key) FROM marks WHERE kind = ?1
                UNION ALL
                SELECT (SELECT min(key) FROM marks WHERE kind = ?1 AND key > hop.key) FROM hop WHERE key NOT NULL
            )
            SELECT key FROM hop WHERE key NOT NULL
        """
        return [key for (key,) in self._db.execute(query, [kind])]

    def count(self, kind: Kind) -> int:
        return int(self._db.execute("SELECT count(*) FROM marks WHERE kind = ?", [kind]).fetchone()[0])

    def count_photos(self, kind: Kind) -> int:
        query = "SELECT count(*) FROM photos WHERE EXISTS (SELECT 1 FROM marks WHERE photo = id AND kind = ?)"
        return int(self._db.execute(query, [kind]).fetchone()[0])

    def locations(self, key: str, kind: Kind) -> list[str]:
        """The photos that carry a tag or one below it."""
        rows = self._db.execute(
            "SELECT f.path, p.name FROM photos p JOIN folders f ON f.id = p.folder"
            f" WHERE p.id IN (SELECT photo FROM marks WHERE kind = ?2 AND {_SELF_OR_CHILD})",
            [key, kind],
        )
        return [os.fsdecode(folder + name) for folder, name in rows]


_KINDS = tuple(Kind)
