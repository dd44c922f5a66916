"""What the supervisor sleeps on. Signals and other threads ring it."""

import os
import signal
from collections.abc import Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, wait


class Bell:
    def __init__(self, signals: Iterable[signal.Signals]) -> None:
        self._ear, self._clapper = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self._signals: set[int] = set()
        signal.set_wakeup_fd(self._clapper, warn_on_full_buffer=False)
        for number in signals:
            signal.signal(number, lambda number, _: self._signals.add(number))

    def ring(self) -> None:
        with suppress(BlockingIOError):
            os.write(self._clapper, b"\0")

    def sleep(self, seconds: float, connections: list[Connection]) -> set[int]:
        """Until it rings, a connection can be read or the time is up. Returns the signals that came."""
        if self._ear in wait([self._ear, *connections], seconds):
            os.read(self._ear, 1 << 16)
        return {self._signals.pop() for _ in range(len(self._signals))}
