"""Single values, and the saved parts of the model."""

from collections.abc import Mapping
from sqlite3 import Connection


class State:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def get(self, name: str) -> str | None:
        row = self._db.execute("SELECT value FROM state WHERE name = ?", [name]).fetchone()
        return str(row[0]) if row else None

    def set(self, name: str, value: str) -> None:
        self._db.execute("REPLACE INTO state VALUES (?, ?)", [name, value])

    def model_parts(self) -> dict[str, bytes]:
        return dict(self._db.execute("SELECT name, data FROM model_parts"))

    def save_model_parts(self, parts: Mapping[str, bytes | None]) -> None:
        for name, data in parts.items():
            if data is None:
                self._db.execute("DELETE FROM model_parts WHERE name = ?", [name])
            else:
                self._db.execute("REPLACE INTO model_parts VALUES (?, ?)", [name, data])

    def clear_model(self) -> None:
        self._db.execute("DELETE FROM model_parts")
        self._db.execute("DELETE FROM state WHERE name = 'trained_at'")
