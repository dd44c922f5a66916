"""Asking after the daemon, and telling it things, through a few files beside its catalogue."""

import fcntl
import json
import os
import signal
import struct
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from smarttag_core.locations import Locations

LOCK_FILE = "daemon.lock"
REPORT_FILE = "daemon.json"
PAUSE_FILE = "paused"
WAKE_SIGNAL = signal.SIGUSR1

_FLOCK = struct.Struct("hhqqi0q")
"""Linux's `struct flock`: type, whence, start, length, pid."""


class DaemonStatus(NamedTuple):
    running: bool
    pid: int | None
    paused: bool
    activity: str
    """Such as "not running", "idle", "paused" or "describing 120 of 2,000"."""
    summary: str
    """The activity, with the pid."""
    folders: list[Path]
    warnings: list[str]


def daemon_status(locations: Locations | None = None) -> DaemonStatus:
    data = _data_folder(locations)
    pid, paused = daemon_pid(data), is_paused(data)
    if pid is None:
        summary = "not running; paused until `smarttag resume`" if paused else "not running"
        return DaemonStatus(False, None, paused, "not running", summary, [], [])
    activity, folders, warnings = _last_report(data, pid)
    return DaemonStatus(True, pid, paused, activity, f"{activity} (pid {pid})", folders, warnings)


def wake_daemon(locations: Locations | None = None) -> None:
    """Have the daemon, if there is one, look at its queue."""
    if pid := daemon_pid(_data_folder(locations)):
        with suppress(ProcessLookupError):
            os.kill(pid, WAKE_SIGNAL)


def pause(locations: Locations | None = None) -> None:
    """Hold the daemon's work until `resume`, even across restarts."""
    data = _data_folder(locations)
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    (data / PAUSE_FILE).touch(mode=0o600)
    wake_daemon(locations)


def resume(locations: Locations | None = None) -> None:
    (_data_folder(locations) / PAUSE_FILE).unlink(missing_ok=True)
    wake_daemon(locations)


def is_paused(data: Path) -> bool:
    return (data / PAUSE_FILE).exists()


def daemon_pid(data: Path) -> int | None:
    """The kernel names the lock's holder, so the answer is never stale. It is 0 for another pid namespace.

    Not for the daemon's own use: a process loses its POSIX lock when it closes any descriptor of the file.
    """
    try:
        with open(data / LOCK_FILE, "rb") as lock:
            answer = fcntl.fcntl(lock, fcntl.F_GETLK, _FLOCK.pack(fcntl.F_WRLCK, os.SEEK_SET, 0, 0, 0))
    except FileNotFoundError:
        return None
    kind, *_, pid = _FLOCK.unpack(answer)
    return None if kind == fcntl.F_UNLCK else max(int(pid), 0)


def _last_report(data: Path, pid: int) -> tuple[str, list[Path], list[str]]:
    with suppress(FileNotFoundError, ValueError):
        report = json.loads((data / REPORT_FILE).read_bytes())
        if pid in (0, report["pid"]):
            return report["activity"], list(map(Path, report["folders"])), report["warnings"]
    return "starting", [], []


def _data_folder(locations: Locations | None) -> Path:
    return (locations or Locations.of_user()).data
