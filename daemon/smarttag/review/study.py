"""The process that does the page's background work. In the server it would hold up every request for the GIL."""

import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from enum import Enum, auto
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from smarttag.review.pool import FreshGallery
from smarttag.service import control
from smarttag_core import Gallery, Locations, SmarttagError
from smarttag_core.gallery.backlog import Backlog
from smarttag_core.gallery.browse import Browse
from smarttag_core.gallery.shift import Progress


class Task(Enum):
    CATCH_UP = auto()
    GUESS = auto()
    RETRAIN = auto()


class Job(NamedTuple):
    task: Task
    paths: frozenset[Path] = frozenset()
    """The photos that were corrected, or the folders to guess in."""


class Ending(NamedTuple):
    held: bool = False
    """A pause broke the job off as Ctrl-C would: what it has done is kept, and the rest stays queued."""
    failure: str | None = None


class _HeldError(Exception):
    pass


class _Study:
    """Answers each job with any number of `Progress` and one `Ending`."""

    def __init__(self, connection: Connection, locations: Locations) -> None:
        self._connection = connection
        self._locations = locations

    def serve(self) -> None:
        with closing(FreshGallery(self._locations)) as gallery:
            while True:
                self._connection.send(self._attempt(self._connection.recv(), gallery))

    def _attempt(self, job: Job, gallery: FreshGallery) -> Ending:
        try:
            self._do(job, gallery.get())
        except _HeldError:
            return Ending(held=True)
        except (SmarttagError, OSError) as error:
            return Ending(failure=str(error))
        return Ending()

    def _do(self, job: Job, gallery: Gallery) -> None:
        if job.task is Task.GUESS:
            gallery.tag(*job.paths, on_progress=self._report)
        elif job.task is Task.RETRAIN:
            gallery.retrain(self._report)
        else:
            self._catch_up(job.paths, gallery)

    def _catch_up(self, corrected: Iterable[Path], gallery: Gallery) -> None:
        roots, watched = Browse(gallery).roots(), control.daemon_status(self._locations).folders
        if places := _outside(watched, [*roots, *_outside(roots, corrected)]):
            Backlog(gallery).work(list(places), on_progress=self._report)

    def _report(self, progress: Progress) -> None:
        self._connection.send(progress)
        if control.is_paused(self._locations.data):
            raise _HeldError


def _outside(folders: list[Path], paths: Iterable[Path]) -> set[Path]:
    return {path for path in paths if not any(map(path.is_relative_to, folders))}


def main() -> None:
    connection = Connection(int(sys.argv[1]))
    with suppress(EOFError, ConnectionError):
        _Study(connection, connection.recv()).serve()
