"""File locks between smarttag's processes. The kernel drops them when a process dies."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path


@contextmanager
def exclusively(file: Path, wait: bool = True) -> Iterator[int]:
    """Hold the lock on `file`, and give its descriptor. Without `wait`, raises BlockingIOError if taken."""
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield descriptor
    finally:
        os.close(descriptor)


class Turns:
    """One writer at a time. The next in line holds a gate, so the writer can see it and cannot overtake it."""

    def __init__(self, folder: Path) -> None:
        self._lock = folder / "writer.lock"
        self._gate = folder / "gate.lock"

    @contextmanager
    def take(self) -> Iterator[None]:
        with ExitStack() as held:
            with exclusively(self._gate):
                held.enter_context(exclusively(self._lock))
            yield

    def someone_waits(self) -> bool:
        try:
            with exclusively(self._gate, wait=False):
                return False
        except (BlockingIOError, FileNotFoundError):
            return True
