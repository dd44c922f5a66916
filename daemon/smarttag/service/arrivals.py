"""Which folders are still receiving files. Nothing is written there, as the import may bring its own sidecars."""

import math
import re
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from smarttag_core.describe.formats import PHOTO_SUFFIXES

QUIET_SECONDS = 1.2
"""A copy is over after this long without an event."""
LONGEST_QUIET_SECONDS = 10.0
STALL_SECONDS = 30.0
"""A file that is open for writing is given up on after this long without a write."""
FEW_FILES = 32
"""An arrival up to this size goes ahead of the backlog. A larger one is a backlog itself."""

_FILES_TO_JUDGE_PACE = 5
_GAPS_OF_PATIENCE = 3
_VIDEO_SUFFIXES = {".3gp", ".avi", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mts", ".webm"}
_IMPORTED = re.compile("|".join(rf"\{end}\b" for end in {*PHOTO_SUFFIXES, *_VIDEO_SUFFIXES, ".xmp"}), re.IGNORECASE)


def is_imported(name: str) -> bool:
    """What an import is made of, also under a temporary name such as `.IMG.jpg.k3Xq1z` or `IMG.jpg.part`.

    Other files do not hold a folder back: digiKam keeps its database open in the pictures folder all day.
    """
    return _IMPORTED.search(name) is not None


@dataclass
class _Burst:
    """One folder's unbroken run of events."""

    last_event: float
    outer: "_Burst | None"
    """The burst that was going on in a folder above when this one began. A recursive copy may come back to it."""
    is_new_folder: bool
    names: set[str] = field(default_factory=set)
    size: int = 0
    longest_gap: float = 0.0
    open_files: dict[str, float] = field(default_factory=dict)

    def outwards(self) -> Iterator["_Burst"]:
        yield self
        if self.outer:
            yield from self.outer.outwards()

    def whole_import(self) -> "_Burst":
        return self.outer.whole_import() if self.outer and self.is_new_folder else self

    def end(self) -> float:
        """A slow import has shown how long it pauses between files, and is given that much more time."""
        pace = self.longest_gap * _GAPS_OF_PATIENCE if self.size >= _FILES_TO_JUDGE_PACE else 0.0
        quiet = min(max(QUIET_SECONDS, pace), LONGEST_QUIET_SECONDS)
        return max([self.last_event + quiet, *(written + STALL_SECONDS for written in self.open_files.values())])


class Arrivals:
    """Safe to use from several threads."""

    def __init__(self, on_start: Callable[[], None], clock: Callable[[], float] = time.monotonic) -> None:
        self._on_start = on_start
        self._clock = clock
        self._lock = threading.Lock()
        self._bursts: dict[Path, _Burst] = {}
        self._held_trees: dict[Path, float] = {}

    def file_came(self, file: Path, is_open: bool) -> None:
        with self._lock:
            burst = self._stir(file.parent)
            if file.name not in burst.names:
                burst.names.add(file.name)
                burst.whole_import().size += 1
            if is_open:
                burst.open_files[file.name] = burst.last_event
            else:
                burst.open_files.pop(file.name, None)

    def file_left(self, file: Path) -> None:
        """Its sidecar may be about to follow it, so the folder is left alone for a moment."""
        with self._lock:
            self._stir(file.parent).open_files.pop(file.name, None)

    def folder_came(self, folder: Path) -> None:
        with self._lock:
            self._stir(folder, is_new_folder=True)

    def hold_tree(self, root: Path, seconds: float = math.inf) -> None:
        """Count everything below `root` as arriving, because events cannot tell. Replaces an earlier hold."""
        with self._lock:
            self._held_trees[root] = self._clock() + seconds
        self._on_start()

    def forget_open_files(self) -> None:
        """For when the events that closed them may have been lost. One that is still written shows up again."""
        with self._lock:
            for burst in self._bursts.values():
                burst.open_files.clear()

    def is_open(self, file: Path) -> bool:
        with self._lock:
            burst = self._bursts.get(file.parent)
            return burst is not None and self._clock() < burst.open_files.get(file.name, -math.inf) + STALL_SECONDS

    def is_small(self, folder: Path) -> bool:
        with self._lock:
            return folder not in self._bursts or self._bursts[folder].whole_import().size <= FEW_FILES

    def current(self) -> "Arriving":
        """Also ends the bursts that are over, so call it often while there are any."""
        with self._lock:
            now = self._clock()
            live = {id(outer) for burst in self._bursts.values() if now < burst.end() for outer in burst.outwards()}
            self._bursts = {folder: burst for folder, burst in self._bursts.items() if id(burst) in live}
            self._held_trees = {root: end for root, end in self._held_trees.items() if now < end}
            return Arriving(frozenset(self._bursts), frozenset(self._held_trees))

    def _stir(self, folder: Path, is_new_folder: bool = False) -> _Burst:
        now = self._clock()
        if folder not in self._bursts:
            outer = next((self._bursts[above] for above in folder.parents if above in self._bursts), None)
            self._bursts[folder] = _Burst(now, outer, is_new_folder)
            self._on_start()
        burst = self._bursts[folder]
        if not burst.open_files and now < burst.end():
            burst.longest_gap = max(burst.longest_gap, now - burst.last_event)
        burst.last_event = now
        return burst


@dataclass(frozen=True)
class Arriving:
    folders: frozenset[Path] = frozenset()
    trees: frozenset[Path] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.folders or self.trees)

    def covers(self, folder: Path) -> bool:
        return folder in self.folders or any(map(folder.is_relative_to, self.trees))
