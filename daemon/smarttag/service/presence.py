"""The daemon's side of `control`: holding the one lock, and publishing what it does."""

import fcntl
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from smarttag.service.control import LOCK_FILE, REPORT_FILE, daemon_pid
from smarttag_core.errors import SmarttagError


class Report(NamedTuple):
    activity: str
    folders: list[str]
    warnings: list[str]


class Presence:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._lock = self._claim()
        self._report: Report | None = None

    def keep(self) -> None:
        """Take the lock again if its file was deleted along with the catalogue."""
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(self._lock), os.stat(self._data / LOCK_FILE)):
                return
        os.close(self._lock)
        self._lock, self._report = self._claim(), None

    def publish(self, report: Report) -> None:
        if report == self._report:
            return
        draft = self._data / f"{REPORT_FILE}.tmp"
        with suppress(OSError):  # On a full disk the report is stale until there is room again.
            draft.touch(mode=0o600)
            draft.write_text(json.dumps({"pid": os.getpid(), **report._asdict()}))
            draft.replace(self._data / REPORT_FILE)
            self._report = report

    def _claim(self) -> int:
        self._data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = os.open(self._data / LOCK_FILE, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            os.close(lock)
            raise SmarttagError(f"a daemon is already running (pid {daemon_pid(self._data)})") from None
        return lock
