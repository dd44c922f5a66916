"""The step that each photo waits for. Being in the catalogue, the queue survives a kill."""

import json
import os
from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

from smarttag_core.catalogue.marks import Kind
from smarttag_core.catalogue.paths import Within, everywhere
from smarttag_core.catalogue.rows import Photo, Step, select_photos

_WAITING = "p.step > 0 AND NOT p.blocked AND NOT f.offline AND within(f.path, p.name)"
_PHOTOS = "photos p CROSS JOIN folders f ON f.id = p.folder"


class Selection(NamedTuple):
    within: Within = everywhere
    urgent_only: bool = False
    tagged_only: bool = False

    @property
    def condition(self) -> str:
        return _WAITING + " AND p.urgent = 1" * self.urgent_only + " AND p.tagged = 1" * self.tagged_only


class Queue:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self._within: Within = everywhere
        db.create_function("within", 2, lambda folder, name: self._within(folder, name))

    def next(self, step: Step, selection: Selection, limit: int) -> list[Photo]:
        self._within = selection.within
        return select_photos(
            self._db,
            f"p.step = ? AND {selection.condition} ORDER BY p.urgent DESC, p.tagged DESC, p.id LIMIT ?",
            [step, limit],
        )

    def length(self, step: Step, selection: Selection) -> int:
        self._within = selection.within
        query = f"SELECT count(*) FROM {_PHOTOS} WHERE p.step = ? AND {selection.condition}"
        return int(self._db.execute(query, [step]).fetchone()[0])

    def lengths(self, selection: Selection) -> dict[Step, int]:
        self._within = selection.within
        rows = self._db.execute(f"SELECT p.step, count(*) FROM {_PHOTOS} WHERE {selection.condition} GROUP BY 1")
        return {Step(step): count for step, count in rows.fetchall()}

    def all_within(self, within: Within) -> list[Photo]:
        self._within = within
        return select_photos(self._db, "p.gone_at IS NULL AND within(f.path, p.name) ORDER BY f.path, p.name")

    def changed(self, within: Within) -> list[Photo]:
        """The photos that were read before and wait to be read again, held or not."""
        self._within = within
        return select_photos(self._db, "p.step = ? AND p.identity NOT NULL AND within(f.path, p.name)", [Step.READ])

    def census(self, within: Within) -> tuple[int, int, int]:
        """The number of photos, of photos with a guess, and of guesses."""
        self._within = within
        photos, guessed, guesses = self._db.execute(
            "SELECT count(*), total(guesses > 0), total(guesses) FROM ("
            " SELECT (SELECT count(*) FROM marks WHERE photo = p.id AND kind = ?) AS guesses"
            f" FROM {_PHOTOS} WHERE p.gone_at IS NULL AND within(f.path, p.name) LIMIT -1)",
            [Kind.GUESS],
        ).fetchone()
        return photos, int(guessed), int(guesses)

    def with_problems(self, within: Within) -> list[Photo]:
        self._within = within
        found = select_photos(self._db, "p.problem IS NOT NULL AND within(f.path, p.name)")
        return sorted(found, key=lambda photo: photo.location)

    def advance(self, photo: int, step: Step, problem: str | None = None) -> None:
        self._db.execute(
            "UPDATE photos SET step = ?1, urgent = urgent AND ?1 > 0, blocked = 0, problem = ?2 WHERE id = ?3",
            [step, problem and os.fsencode(problem), photo],
        )

    def block(self, photo: int, step: Step, problem: str) -> None:
        """Take a photo out of the queue until a file changes or `retry` is called."""
        self._db.execute(
            "UPDATE photos SET step = ?, urgent = 0, blocked = 1, problem = ? WHERE id = ?",
            [step, os.fsencode(problem), photo],
        )

    def retry(self, steps: Collection[Step], within: Within) -> None:
        for photo in self.with_problems(within):
            if photo.step in steps:
                self.advance(photo.id, Step.READ)

    def guess_again(self, pictures: Collection[int]) -> None:
        self._db.execute(
            "UPDATE photos SET step = ?, blocked = 0, problem = NULL"
            " WHERE picture IN (SELECT value FROM json_each(?)) AND step IN (?, ?) AND gone_at IS NULL",
            [Step.GUESS, json.dumps(list(pictures)), Step.DONE, Step.WRITE],
        )

    def restart_all(self, step: Step) -> None:
        """Send every photo that is past this step back to it."""
        self._db.execute(
            "UPDATE photos SET step = ?1, blocked = 0, problem = NULL"
            " WHERE (step = 0 OR step >= ?1) AND gone_at IS NULL",
            [step],
        )
