"""One watched folder: when it needs a whole scan, and what is wrong with it."""

import math
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from smarttag.service.arrivals import is_imported
from smarttag.service.mounts import Mount
from smarttag_core.gallery.walk import Exclusions

RESCAN_SECONDS = 6 * 3600.0
"""Catches what gives no event, such as a change to the target of a linked photo."""
_CONFIRM_SECONDS = 3.0
_REST_PER_SCAN = 50
"""A polled folder rests this many times as long as its scan took."""

_Inode = tuple[int, int, int] | None
"""Device, number and permissions, or None for what is missing."""


@dataclass
class Root:
    path: Path
    inode: _Inode = None
    """As it was when the folder was last watched."""
    mounts: list[Mount] = field(default_factory=list)
    links: list[Path] = field(default_factory=list)
    """Where the links to folders in it lead."""
    is_online: bool = True
    is_scanned: bool = False
    in_doubt: bool = True
    """Its watches may have missed something, or be gone."""
    unwatched_because: str | None = None
    next_scan: float = -math.inf
    _link_ends: dict[Path, _Inode] = field(default_factory=dict)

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

    def note_footing(self, exclusions: Exclusions) -> None:
        self.inode = _inode(self.path)
        self._link_ends = {link: _inode(link) for link in _links_below(self.path, exclusions)}

    def has_lost_footing(self) -> bool:
        """Whether it, or a link in it, now leads elsewhere: a drive came or went, or the link was removed."""
        return self.inode != _inode(self.path) or any(_inode(link) != end for link, end in self._link_ends.items())

    def plan_next_scan(self, started: float, found_changes: bool, poll_seconds: float) -> None:
        now = time.monotonic()
        if not self.is_polled:
            self.next_scan = now + RESCAN_SECONDS
        elif found_changes:  # Only a scan that finds nothing new shows that a copy is over.
            self.next_scan = now + _CONFIRM_SECONDS
        else:
            self.next_scan = now + max(poll_seconds, (now - started) * _REST_PER_SCAN)


def _inode(path: Path) -> _Inode:
    try:
        stat = os.stat(path)
    except OSError:
        return None
    return stat.st_dev, stat.st_ino, stat.st_mode


def _links_below(top: Path, exclusions: Exclusions) -> Iterator[Path]:
    """The links that lead to a folder, or may do so once a drive is plugged in."""
    folders = [str(top)]
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_file(follow_symlinks=False) or exclusions.cover(entry.path, entry.name):
                    continue
                if not entry.is_symlink():
                    folders.append(entry.path)
                elif not is_imported(entry.name) and not os.path.isfile(entry):
                    yield Path(entry)
