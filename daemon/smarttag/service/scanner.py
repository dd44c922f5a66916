"""Looking at the files and folders that events named, and sizing up the queue for the supervisor."""

import os
import threading
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from smarttag.service import power
from smarttag.service.arrivals import FEW_FILES, Arrivals
from smarttag.service.errand import Errand
from smarttag_core.gallery.scan import looks_unplugged
from smarttag_core.locations import Locations
from smarttag_core.settings import Settings

LARGE_BACKLOG = 200
"""More photos than this to read or describe wait for mains power."""
_GATHERING_SECONDS = 0.2
_RECHECK_SECONDS = 60.0
"""A command that was interrupted leaves work in the queue without telling anyone."""


class Workload(NamedTuple):
    roots: tuple[Path, ...] = ()
    has_work: bool = False
    urgent_only: bool = False
    waits_for_mains: bool = False
    edition: int = 0
    """Changes whenever work may have been added."""


class Scanner(Errand):
    def __init__(
        self,
        settings: Settings,
        locations: Locations,
        arrivals: Arrivals,
        on_news: Callable[[], None],
        on_doubt: Callable[[Path], None],
    ) -> None:
        super().__init__(settings, locations, on_news)
        self.workload = Workload()
        self._arrivals = arrivals
        self._on_doubt = on_doubt
        self._lock = threading.Lock()
        self._roots: dict[Path, bool] = {}
        self._are_roots_scanned = False
        self._files: dict[Path, bool] = {}
        self._trees: set[Path] = set()
        self._edition = 0
        self._asked = self._answered = 0
        self._next_recheck = 0.0

    @property
    def is_busy(self) -> bool:
        return self._answered != self._asked or bool(self._files or self._trees)

    def set_roots(self, online: dict[Path, bool], are_scanned: bool) -> None:
        """Until they are scanned only urgent work is done, so that no guess comes before the tags are known."""
        with self._lock:
            self._roots, self._are_roots_scanned = online, are_scanned
        self.size_up(has_news=True)

    def look_at_file(self, file: Path, has_arrived: bool) -> None:
        """Only what another program has just brought or saved can be urgent."""
        with self._lock:
            self._files[file] = has_arrived or self._files.get(file, False)
        self.poke()

    def look_at_tree(self, folder: Path) -> None:
        with self._lock:
            self._trees.add(folder)
        self.poke()

    def size_up(self, has_news: bool = False) -> None:
        with self._lock:
            self._asked += 1
            self._edition += has_news
        self.poke()

    def do_round(self) -> float:
        if self._files or self._trees:
            time.sleep(_GATHERING_SECONDS)
            self._scan(*self._take_settled())
        elif time.monotonic() >= self._next_recheck:
            self._next_recheck = time.monotonic() + _RECHECK_SECONDS
            self.size_up(has_news=True)
        asked = self._asked
        self.workload, self._answered = self._current_workload(), asked
        self._on_news()
        return _GATHERING_SECONDS if self._files else _RECHECK_SECONDS

    def _take_settled(self) -> tuple[dict[Path, bool], set[Path]]:
        with self._lock:
            self._asked += 1
            settled = {file: self._files.pop(file) for file in list(self._files) if not self._arrivals.is_open(file)}
            trees, self._trees = self._trees, set()
            return settled, trees

    def _scan(self, files: dict[Path, bool], trees: set[Path]) -> None:
        folders = {file.parent for file in files} | trees
        roots = [root for root in self._roots if any(folder.is_relative_to(root) for folder in folders)]
        online = list(filter(self._is_online, roots))
        if wanted := {folder for folder in folders if any(map(folder.is_relative_to, online))}:
            try:
                self._scan_online({file: files[file] for file in files if file.parent in wanted}, trees & wanted)
            except Exception:
                for root in roots:
                    self._on_doubt(root)
                raise

    def _scan_online(self, files: dict[Path, bool], trees: set[Path]) -> None:
        found = self.backlog.scan_changes(self._file_urgency(files), self._tree_urgency(trees))
        for tree in found.roots:
            self._on_doubt(tree)
        has_retried = bool(trees) and self.backlog.retry(trees)  # A folder's permissions may be what changed.
        self.size_up(has_news=found.changes > 0 or has_retried)

    def _is_online(self, root: Path) -> bool:
        """Events from a root that has become empty must not make us forget its photos."""
        is_online = not looks_unplugged(root)
        if is_online != self._roots.get(root):
            self._on_doubt(root)
        return is_online

    def _file_urgency(self, files: dict[Path, bool]) -> dict[Path, bool]:
        few = {file for file, has_arrived in files.items() if has_arrived and self._arrivals.is_small(file.parent)}
        return {file: file in few and len(few) <= FEW_FILES for file in files}

    def _tree_urgency(self, trees: set[Path]) -> dict[Path, bool]:
        topmost = [tree for tree in trees if trees.isdisjoint(tree.parents)]
        # New places come first, so that a move is known before the photo's old place is tidied up.
        return {
            tree: len(topmost) <= 2 and self._arrivals.is_small(tree) and _holds_few(tree)
            for tree in sorted(topmost, key=os.path.exists, reverse=True)
        }

    def _current_workload(self) -> Workload:
        with self._lock:
            roots, are_scanned, edition = list(self._roots), self._are_roots_scanned, self._edition
        waits_for_mains = (
            not self.settings.backlog_on_battery
            and self.backlog.has_more_to_open(roots, than=LARGE_BACKLOG)
            and power.is_on_battery()
        )
        urgent_only = waits_for_mains or not are_scanned
        has_work = self.backlog.has_work(roots, urgent_only)
        return Workload(tuple(roots), has_work, urgent_only, waits_for_mains, edition)


def _holds_few(tree: Path) -> bool:
    return not list(islice(tree.rglob("*"), FEW_FILES, FEW_FILES + 1))
