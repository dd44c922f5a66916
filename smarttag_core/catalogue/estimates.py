"""The recogniser's latest answer for each picture: guesses and near misses alike."""

import json
from collections.abc import Collection, Iterable
from sqlite3 import Connection

from smarttag_core.picture import Guess


class Estimates:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def of(self, picture: int | None) -> list[Guess]:
        """Surest first."""
        rows = self._db.execute(
            "SELECT key, confidence, examples, seconds_apart, metres_apart FROM estimates"
            " WHERE picture = ? ORDER BY confidence DESC",
            [picture],
        )
        return [
            Guess(key, confidence, tuple(json.loads(examples)), seconds, metres)
            for key, confidence, examples, seconds, metres in rows
        ]

    def confidences(self, picture: int | None) -> dict[str, float]:
        return dict(self._db.execute("SELECT key, confidence FROM estimates WHERE picture = ?", [picture]))

    def replace(self, picture: int, guesses: Iterable[Guess]) -> None:
        self._db.execute("DELETE FROM estimates WHERE picture = ?", [picture])
        self._db.executemany(
            "INSERT INTO estimates VALUES (?, ?, ?, ?, ?, ?)",
            [
                (picture, tag, confidence, str(list(map(int, examples))), seconds, metres)
                for tag, confidence, examples, seconds, metres in guesses
            ],
        )

    def resting_on(self, key: str, examples: Collection[int]) -> list[int]:
        """The pictures whose estimate of a tag cites one of these examples, or none at all."""
        rows = self._db.execute("SELECT picture, examples FROM estimates WHERE key = ?", [key])
        lost = set(examples)
        return [picture for picture, cited in rows if cited == "[]" or not lost.isdisjoint(json.loads(cited))]
