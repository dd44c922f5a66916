"""Whether a program is still writing a file, where the events leave that open."""

import fcntl
import os
import signal
import time
from contextlib import suppress
from pathlib import Path

from smarttag.service.arrivals import STALL_SECONDS


def has_just_begun(file: Path) -> bool:
    with suppress(OSError):
        return file.lstat().st_size == 0
    return False


def was_backdated(file: Path) -> bool:
    """Setting the mtime alone is reported as a write, though no close will follow."""
    with suppress(OSError):
        return file.lstat().st_mtime < time.time() - STALL_SECONDS
    return False


def holds_open(file: Path) -> bool:
    """In a new folder, writing may begin before the watch does. The kernel refuses a read lease while it lasts."""
    try:
        descriptor = os.open(file, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
    except OSError:
        return False
    try:
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)  # The usual signal for a broken lease would end us.
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, fcntl.F_UNLCK)  # A child that is being started shares the descriptor.
    except OSError as error:
        return isinstance(error, BlockingIOError)
    finally:
        os.close(descriptor)
    return False
