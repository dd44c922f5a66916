"""The inotify watches on the roots, and the kernel's limit on them."""

import errno
import logging
from collections.abc import Callable
from pathlib import Path

from watchdog.observers.api import ObservedWatch
from watchdog.observers.inotify import InotifyObserver
from watchdog.observers.inotify_move_event_grouper import InotifyMoveEventGrouper

from smarttag.service.events import WANTED_EVENTS, Listener

_LIMITS = Path("/proc/sys/fs/inotify")
_LIMIT_NAMES = {errno.ENOSPC: "max_user_watches", errno.EMFILE: "max_user_instances"}

# Every event waits while watchdog looks for the second half of a move, by default for half a second.
InotifyMoveEventGrouper.delay = 0.05


def inotify_limit(name: str = "max_user_watches") -> int:
    return int((_LIMITS / name).read_text())


class Watches:
    def __init__(self, on_limit: Callable[[], None]) -> None:
        self._observer = InotifyObserver(generate_full_events=True)
        self._watches: dict[Path, ObservedWatch] = {}
        self._limits_hit: dict[Path, tuple[str, int]] = {}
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
            if name := _LIMIT_NAMES.get(error.errno or 0):
                self._limits_hit[root] = name, inotify_limit(name)
                return f"{error.strerror}; raise the sysctl fs.inotify.{name}"
            return error.strerror
        return None

    def check_alive(self) -> None:
        if not self._observer.is_alive():
            raise RuntimeError("the thread that hears file events has died")

    def may_now_succeed(self, root: Path) -> bool:
        """Whether the limit that `root` hit was raised. Trying blindly would take every watch from other programs."""
        name, value = self._limits_hit.get(root, ("", 0))
        return bool(name) and inotify_limit(name) > value

    def drop(self, root: Path) -> None:
        self._limits_hit.pop(root, None)
        if watch := self._watches.pop(root, None):
            self._observer.unschedule(watch)


class _LimitAlarm(logging.Handler):
    """Watchdog only logs it when the limit keeps it from watching a folder that was made later."""

    def __init__(self, on_limit: Callable[[], None]) -> None:
        super().__init__(logging.WARNING)
        self._on_limit = on_limit

    def emit(self, record: logging.LogRecord) -> None:
        if any(isinstance(detail, OSError) and detail.errno in _LIMIT_NAMES for detail in record.args or ()):
            self._on_limit()
