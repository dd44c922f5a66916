"""The supervisor's side of the engine: starting it for work, and ending it when idle or broken."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import NamedTuple

from smarttag.service.backoff import Backoff
from smarttag.service.messages import Doing, Failed, Finished, Orders
from smarttag_core.locations import Locations
from smarttag_core.settings import Settings

_STOP_SECONDS = 1.0
_DYING_SECONDS = 0.3


class _Engine(NamedTuple):
    process: subprocess.Popen[bytes]
    connection: Connection


class EngineRoom:
    def __init__(self, locations: Locations) -> None:
        self.activity: str | None = None
        """None unless the engine is working."""
        self.failure: str | None = None
        self._locations = locations
        self._engine: _Engine | None = None
        self._orders: Orders | None = None
        self._last_worked = 0.0
        self._backoff = Backoff(first=5.0, longest=1800.0)

    @property
    def connections(self) -> list[Connection]:
        return [self._engine.connection] if self._engine else []

    def direct(self, settings: Settings, orders: Orders, has_work: bool) -> None:
        if not has_work:
            self.failure = None
        if self._engine is None and has_work and self._backoff.is_over():
            self._engine = _start()
            self._send((settings, self._locations))
        if self._engine and orders != self._orders and (has_work or self.activity):
            self._orders, self.activity = orders, self.activity or "working"
            self._send(orders)
        if has_work or self.activity:
            self._last_worked = time.monotonic()
        elif time.monotonic() - self._last_worked >= settings.keep_warm_seconds:
            self.stop()

    def listen(self) -> bool:
        """Take in what the engine has said. True if it has just stopped working."""
        was_working = self.activity is not None
        try:
            while self._engine and self._engine.connection.poll():
                self._hear(self._engine.connection.recv())
        except (EOFError, OSError):
            self._fail("the engine process ended unexpectedly; the log may say why")
        return was_working and self.activity is None

    def try_again(self) -> None:
        self._backoff.reset()

    def stop(self) -> None:
        if self._engine:
            process, connection = self._engine
            connection.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_STOP_SECONDS)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            with suppress(subprocess.TimeoutExpired):  # A process stuck on a dead mount does not die at once.
                process.wait(_DYING_SECONDS)
        self._engine = self._orders = self.activity = None

    def _hear(self, message: Doing | Finished | Failed) -> None:
        match message:
            case Doing(activity):
                self.activity = activity
            case Finished(orders) if orders == self._orders:
                self.activity = self.failure = None
                self._backoff.reset()
            case Failed(cause):
                self._fail(cause)

    def _fail(self, cause: str) -> None:
        self.stop()
        self.failure = cause
        self._backoff.start()

    def _send(self, message: object) -> None:
        with suppress(ConnectionError):  # `listen` finds out that it is dead.
            self.connections[0].send(message)


def _start() -> _Engine:
    """In a process group of its own, so that one signal ends it with all its workers."""
    connection, far_end = Pipe()
    with far_end:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "smarttag.service.engine", str(far_end.fileno())],
            pass_fds=[far_end.fileno()],
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            env=os.environ | ({} if sys.stderr.isatty() else {"HF_HUB_DISABLE_PROGRESS_BARS": "1"}),
        )
    return _Engine(process, connection)
