"""The inotify watches on the roots, and the kernel's limit on them."""

import errno
import logging
from collections.abc import Callable
from pathlib import Path

from watchdog.observers.api import ObservedWatch
from watchdog.observers.inotify import InotifyObserver
from watchdog.observers.inotify_move_event_grouper import InotifyMoveEventGrouper

from smarttag.service.events import WANTED_EVENTS, Listener

LIMIT_FILE = Path("/proc/sys/fs/inotify/max_user_watches")
_SYSCTLS = {errno.ENOSPC: "fs.inotify.max_user_watches", errno.EMFILE: "fs.inotify.max_user_instances"}

# Every event waits while watchdog looks for the second half of a move, by default for half a second.
InotifyMoveEventGrouper.delay = 0.05


def watch_limit() -> int:
    return int(LIMIT_FILE.read_text())


class Watches:
    def __init__(self, on_limit: Callable[[], None]) -> None:
        self._observer = InotifyObserver(generate_full_events=True)
        self._watches: dict[Path, ObservedWatch] = {}
        logger = logging.getLogger("watchdog")
        logger.addHandler(_LimitAlarm(on_limit))
        logger.propagate = False
        self._observer.start()

    def renew(self, root: Path, listener: Listener) -> str | None:
        """Watch `root` from scratch. If that fails, returns why."""
        self.drop(root)
        try:
            self._watches[root] = self._observer.schedule(listener, root, recursive=True, event_filter=WANTED_EVENTS)
        except OSError as error:
            sysctl = _SYSCTLS.get(error.errno or 0)
            return f"{error.strerror}; raise the sysctl {sysctl}" if sysctl else error.strerror
        return None

    def drop(self, root: Path) -> None:
        if watch := self._watches.pop(root, None):
            self._observer.unschedule(watch)


class _LimitAlarm(logging.Handler):
    """Watchdog only logs it when the limit keeps it from watching a folder that was made later."""

    def __init__(self, on_limit: Callable[[], None]) -> None:
        super().__init__(logging.WARNING)
        self._on_limit = on_limit

    def emit(self, record: logging.LogRecord) -> None:
        if any(isinstance(detail, OSError) and detail.errno in _SYSCTLS for detail in record.args or ()):
            self._on_limit()
