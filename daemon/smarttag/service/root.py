"""One watched folder: when it needs a whole scan, and what is wrong with it."""

import math
import os
import time
from dataclasses import dataclass, field
from pathlib import Path

from smarttag.service.mounts import Mount

RESCAN_SECONDS = 6 * 3600.0
"""Catches what gives no event, such as a change to the target of a linked photo."""
_CONFIRM_SECONDS = 3.0
_REST_PER_SCAN = 50
"""A polled folder rests this many times as long as its scan took."""


@dataclass
class Root:
    path: Path
    inode: tuple[int, ...] | None = None
    """Its device, number and permissions when it was last watched."""
    mounts: list[Mount] = field(default_factory=list)
    links: list[Path] = field(default_factory=list)
    """Where the links to folders in it lead."""
    is_online: bool = True
    is_scanned: bool = False
    in_doubt: bool = True
    """Its watches may have missed something, or be gone."""
    unwatched_because: str | None = None
    next_scan: float = -math.inf

    @property
    def is_polled(self) -> bool:
        return self.unwatched_because is not None or any(mount.is_silent for mount in self.mounts)

    @property
    def warning(self) -> str | None:
        if not self.is_online and self.inode is None:
            return f"{self.path} is missing. Its photos are remembered until it is back."
        if self.unwatched_because:
            return f"{self.path} is scanned now and then, since it cannot be watched: {self.unwatched_because}."
        return None

    def current_inode(self) -> tuple[int, ...] | None:
        try:
            stat = os.stat(self.path)
        except OSError:
            return None
        return stat.st_dev, stat.st_ino, stat.st_mode

    def plan_next_scan(self, started: float, found_changes: bool, poll_seconds: float) -> None:
        now = time.monotonic()
        if not self.is_polled:
            self.next_scan = now + RESCAN_SECONDS
        elif found_changes:  # Only a scan that finds nothing new shows that a copy is over.
            self.next_scan = now + _CONFIRM_SECONDS
        else:
            self.next_scan = now + max(poll_seconds, (now - started) * _REST_PER_SCAN)
