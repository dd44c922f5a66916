"""A pool of processes for code that may crash or hang: decoders and the metadata reader.

The standard pools fit badly. One crash fails every job in them, a hung job cannot be ended alone, and they
run the caller's main script again in each worker.
"""

import os
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Pipe, wait
from typing import Any, NamedTuple, TypeVar

from smarttag_core.errors import PhotoError, SmarttagError

Item = TypeVar("Item")
Result = TypeVar("Result")

TIME_LIMIT_SECONDS = 120.0
_JOBS_IN_HAND = 2
"""A second job waits in the pipe, so that a worker is never idle while its result is being stored."""
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")


class _Job(NamedTuple):
    item: Any
    call: Callable[[], Any]
    crashed_before: bool = False


class _Worker:
    def __init__(self) -> None:
        self.connection, far_end = Pipe()
        self.jobs: deque[_Job] = deque()
        self.deadline = 0.0
        with far_end:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "smarttag_core.gallery.worker", str(far_end.fileno())],
                pass_fds=[far_end.fileno()],
                env=os.environ | _ONE_THREAD,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # Native decoders print warnings that name no file.
            )

    def give(self, job: _Job, time_limit: float) -> None:
        if not self.jobs:
            self.deadline = time.monotonic() + time_limit
        self.jobs.append(job)
        with suppress(ConnectionError):  # A dead worker is noticed when its result is awaited.
            self.connection.send(job.call)

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self.connection.close()


class Workers:
    def __init__(self, count: int, time_limit: float = TIME_LIMIT_SECONDS) -> None:
        self._count = count
        self._time_limit = time_limit
        self._workers: list[_Worker] = []

    def run(self, jobs: Iterable[tuple[Item, Callable[[], Result]]]) -> Iterator[tuple[Item, Result | PhotoError]]:
        """Each item with the result of its call, as they finish. Jobs are drawn only as workers need them."""
        fresh = (_Job(item, call) for item, call in jobs)
        again: deque[_Job] = deque()
        try:
            while self._hand_out(again, fresh):
                yield from self._collect(again)
        finally:
            for worker in self._busy():
                self._retire(worker)

    def close(self) -> None:
        for worker in list(self._workers):
            self._retire(worker)

    def _busy(self) -> list[_Worker]:
        return [worker for worker in self._workers if worker.jobs]

    def _hand_out(self, again: deque[_Job], fresh: Iterator[_Job]) -> bool:
        while sum(len(worker.jobs) for worker in self._workers) < self._count * _JOBS_IN_HAND:
            job = again.popleft() if again else next(fresh, None)
            if job is None:
                break
            if len(self._busy()) == len(self._workers) < self._count:
                self._workers.append(_Worker())
            min(self._workers, key=lambda worker: len(worker.jobs)).give(job, self._time_limit)
        return bool(self._busy())

    def _collect(self, again: deque[_Job]) -> Iterator[tuple[Any, Any]]:
        busy = self._busy()
        patience = min(worker.deadline for worker in busy) - time.monotonic()
        wait([worker.connection for worker in busy], max(patience, 0))
        for worker in busy:
            if worker.connection.poll():
                yield from self._receive(worker, again)
            elif time.monotonic() > worker.deadline:
                job = self._abandon(worker, again)
                yield job.item, PhotoError(f"took more than {self._time_limit:.0f} seconds to read")

    def _receive(self, worker: _Worker, again: deque[_Job]) -> Iterator[tuple[Any, Any]]:
        try:
            result = worker.connection.recv()
        except (EOFError, OSError):
            job = self._abandon(worker, again)
            if job.crashed_before:
                yield job.item, PhotoError("crashed the reader twice")
            else:  # Something else may have killed the worker, such as a shortage of memory.
                again.append(job._replace(crashed_before=True))
            return
        if isinstance(result, SmarttagError) and not isinstance(result, PhotoError):
            raise result
        worker.deadline = time.monotonic() + self._time_limit
        yield worker.jobs.popleft().item, result

    def _abandon(self, worker: _Worker, again: deque[_Job]) -> _Job:
        """End a worker, pass on the jobs that it had not started, and return the one that it had."""
        self._retire(worker)
        culprit = worker.jobs.popleft()
        again.extend(worker.jobs)
        return culprit

    def _retire(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        worker.end()
