"""The catalogue: one connection, and an object for each table."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from smarttag_core.catalogue import database
from smarttag_core.catalogue.decisions import Decisions
from smarttag_core.catalogue.estimates import Estimates
from smarttag_core.catalogue.folders import Folders
from smarttag_core.catalogue.marks import MarkTable
from smarttag_core.catalogue.photos import Photos
from smarttag_core.catalogue.pictures import Pictures
from smarttag_core.catalogue.queue import Queue
from smarttag_core.catalogue.state import State
from smarttag_core.errors import SmarttagError

T = TypeVar("T")
log = logging.getLogger(__name__)


class Catalogue:
    def __init__(self, folder: Path) -> None:
        self.db = database.connect(folder)
        self._files = [folder / database.CATALOGUE_FILE, folder / database.DECISIONS_FILE]
        self._inodes = self._current_inodes()
        self.state = State(self.db)
        self.folders = Folders(self.db)
        self.photos = Photos(self.db)
        self.queue = Queue(self.db)
        self.marks = MarkTable(self.db)
        self.pictures = Pictures(self.db)
        self.estimates = Estimates(self.db)
        self.decisions = Decisions(self.db)

    def commit(self) -> None:
        self.db.commit()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.db:
            yield

    def was_replaced(self) -> bool:
        """Whether the files were deleted or set aside since they were opened."""
        return self._current_inodes() != self._inodes

    def close(self) -> None:
        self.db.close()

    def _current_inodes(self) -> list[int | None]:
        return [file.stat().st_ino if file.exists() else None for file in self._files]


def surviving_damage(folder: Path, operation: Callable[[], T], close: Callable[[], None]) -> T:
    """Run `operation`; if the catalogue turns out damaged, set it aside and run it again on an empty one."""
    try:
        try:
            return operation()
        except sqlite3.DatabaseError as error:
            if not database.is_damage(error):
                raise
        close()
        for aside in database.set_aside_damaged(folder):
            log.warning("The catalogue was damaged and is now %s. Sidecars will rebuild it.", aside)
        return operation()
    except sqlite3.OperationalError as error:
        raise SmarttagError(f"cannot use the catalogue in {folder}: {error}") from error
