"""The page's background work: learning from corrections where no daemon does, guessing in folders, retraining."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from smarttag.review.pool import FreshGallery
from smarttag.service import control
from smarttag_core import Gallery, Locations, SmarttagError
from smarttag_core.gallery.backlog import Backlog
from smarttag_core.gallery.browse import Browse
from smarttag_core.gallery.shift import Progress

log = logging.getLogger(__name__)
Job = Callable[[Gallery], object]

_POLL_SECONDS = 0.5
_IDLE_POLLS = 240
"""After these the model and the workers are freed."""


class _HeldError(Exception):
    """Breaks off a job as Ctrl-C would. What it has done is kept, and the rest stays in the catalogue's queue."""


class Learner:
    def __init__(self, locations: Locations) -> None:
        self.progress: Progress | None = None
        self.failure: str | None = None
        self._locations = locations
        self._jobs: deque[Job] = deque()
        """The first one stays here while it runs."""
        self._corrected: set[Path] = set()
        self._writable: set[Path] = set()
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="learner", daemon=True)
        self._thread.start()

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs) and not control.is_paused(self._locations.data)

    def learn_from(self, corrected: Iterable[Path]) -> None:
        control.wake_daemon(self._locations)
        with self._lock:
            self._corrected.update(corrected)
            self._add(self._catch_up)

    def guess_in(self, folders: Iterable[Path]) -> None:
        with self._lock:
            self._add(partial(self._tag, tuple(folders)))

    def retrain(self) -> None:
        with self._lock:
            self._add(self._retrain)

    def stop(self, patience: float) -> None:
        self._stopping.set()
        self._thread.join(patience)

    def _add(self, job: Job) -> None:
        if job not in list(self._jobs)[1:]:
            self._jobs.append(job)

    def _run(self) -> None:
        gallery, idle_polls = FreshGallery(self._locations), 0
        while not self._stopping.wait(_POLL_SECONDS):
            idle_polls += 1
            if self.is_busy:
                self._do_next(gallery)
                idle_polls = 0
            elif idle_polls == _IDLE_POLLS:
                gallery.close()
        gallery.close()

    def _do_next(self, gallery: FreshGallery) -> None:
        self.failure = None
        try:
            self._jobs[0](gallery.get())
        except _HeldError:
            return
        except (SmarttagError, OSError) as error:
            self.failure = str(error)
        except Exception as error:  # The page must hear of it, and later jobs must still run.
            log.exception("Background work failed")
            self.failure = f"{type(error).__name__}: {error}"
        finally:
            self.progress = None
        with self._lock:
            self._jobs.popleft()
        control.wake_daemon(self._locations)

    def _tag(self, folders: tuple[Path, ...], gallery: Gallery) -> None:
        gallery.tag(*folders, on_progress=self._report)

    def _retrain(self, gallery: Gallery) -> None:
        self._writable.update(Browse(gallery).roots())
        self._jobs[0] = self._catch_up  # After a pause it carries on, instead of dropping the trees again.
        gallery.retrain(self._report)

    def _catch_up(self, gallery: Gallery) -> None:
        """A folder that holds unwritten guesses, as after a dry run, gets new guesses but still no sidecars."""
        places = self._unwatched(Browse(gallery).roots())
        unwritten = {place for place in places - self._writable if Browse(gallery, place).has_unwritten_guesses()}
        self._writable |= places - unwritten
        for dry_run, chosen in ((False, places - unwritten), (True, unwritten)):
            if chosen:
                Backlog(gallery).work(list(chosen), on_progress=self._report, dry_run=dry_run)

    def _unwatched(self, roots: list[Path]) -> set[Path]:
        """The library's folders, and the corrected photos outside them, that no daemon looks after."""
        watched = control.daemon_status(self._locations).folders
        with self._lock:
            self._corrected = {photo for photo in self._corrected if not _is_below(photo, roots)}
            return {place for place in [*roots, *self._corrected] if not _is_below(place, watched)}

    def _report(self, progress: Progress) -> None:
        self.progress = progress
        if self._stopping.is_set() or control.is_paused(self._locations.data):
            raise _HeldError


def _is_below(path: Path, folders: Iterable[Path]) -> bool:
    return any(map(path.is_relative_to, folders))
