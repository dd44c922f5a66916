"""The queue of the page's background work: learning where no daemon does, guessing in folders, retraining."""

import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable
from multiprocessing.connection import Pipe
from pathlib import Path

from smarttag.review.study import Ending, Job, Task
from smarttag.service import control
from smarttag_core import Locations
from smarttag_core.gallery.shift import Progress

_POLL_SECONDS = 0.25
_IDLE_POLLS = 480
"""After these the process ends, which frees the model."""
_PROGRAM = "from smarttag.review.study import main; main()"


class _StudyProcess:
    """It ends at its next report once the connection is closed, so it never outlives the server for long."""

    def __init__(self, locations: Locations) -> None:
        self.connection, far_end = Pipe()
        with far_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, str(far_end.fileno())],
                pass_fds=[far_end.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is the server's to handle.
            )
        self.connection.send(locations)

    def end(self) -> None:
        self.connection.close()
        self._process.wait()


class Learner:
    def __init__(self, locations: Locations) -> None:
        self.progress: Progress | None = None
        self.failure: str | None = None
        self._locations = locations
        self._jobs: deque[Job] = deque()
        """The first one stays here while it runs."""
        self._study: _StudyProcess | None = None
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="learner", daemon=True)
        self._thread.start()

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs) and not control.is_paused(self._locations.data)

    def learn_from(self, corrected: Iterable[Path]) -> None:
        control.wake_daemon(self._locations)
        self._add(Task.CATCH_UP, corrected)

    def guess_in(self, folders: Iterable[Path]) -> None:
        self._add(Task.GUESS, folders)

    def retrain(self) -> None:
        self._add(Task.RETRAIN, ())

    def stop(self, patience: float) -> None:
        self._stopping.set()
        self._thread.join(patience)

    def _add(self, task: Task, paths: Iterable[Path]) -> None:
        job = Job(task, frozenset(paths))
        with self._lock:
            if len(self._jobs) > 1 and self._jobs[-1].task is task:
                job = Job(task, job.paths | self._jobs.pop().paths)
            self._jobs.append(job)

    def _run(self) -> None:
        idle_polls = 0
        while not self._stopping.wait(_POLL_SECONDS):
            idle_polls = 0 if self._jobs else idle_polls + 1
            if self.is_busy:
                self._do_next()
            elif idle_polls == _IDLE_POLLS:
                self._end_study()
        self._end_study()

    def _do_next(self) -> None:
        self.failure = None
        ending = self._attempt(self._jobs[0])
        self.progress, self.failure = None, ending.failure
        with self._lock:
            if not ending.held:
                self._jobs.popleft()
            elif self._jobs[0].task is Task.RETRAIN:  # It must carry on later, and not drop the trees again.
                self._jobs[0] = Job(Task.CATCH_UP)
        control.wake_daemon(self._locations)

    def _attempt(self, job: Job) -> Ending:
        if self._study and self._study.connection.poll():  # It was killed while it had nothing to do.
            self._end_study()
        try:
            self._study = self._study or _StudyProcess(self._locations)
            self._study.connection.send(job)
            while not self._stopping.is_set():
                report = self._study.connection.recv()
                if isinstance(report, Ending):
                    return report
                self.progress = report
        except (EOFError, OSError):
            self._end_study()
            return Ending(failure="the background work crashed or was killed; your corrections are saved")
        return Ending(held=True)

    def _end_study(self) -> None:
        if self._study:
            self._study.end()
            self._study = None
