"""libtiff and LibRaw write what they find wrong straight to the standard error stream."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STDERR = 2
_lock = threading.Lock()


@contextmanager
def complaints() -> Iterator[list[str]]:
    """Keep those lines from the terminal. The list holds them once the block has ended."""
    lines: list[str] = []
    with _lock, open(os.memfd_create("complaints"), errors="replace") as caught:
        terminal = os.dup(_STDERR)
        try:
            os.dup2(caught.fileno(), _STDERR)
            yield lines
        finally:
            os.dup2(terminal, _STDERR)
            os.close(terminal)
            caught.seek(0)
            lines += caught.read().splitlines()
