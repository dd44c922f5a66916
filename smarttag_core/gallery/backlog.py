"""The gallery as a daemon uses it: noticing changes and working them off are separate."""

from collections.abc import Callable, Iterable
from pathlib import Path

from smarttag_core.catalogue.paths import within
from smarttag_core.catalogue.queue import Selection
from smarttag_core.gallery import passes, scan, work
from smarttag_core.gallery.gallery import Gallery, OnProgress
from smarttag_core.gallery.operation import operation
from smarttag_core.gallery.shift import Shift, never


class Backlog:
    """Paths are canonical (see `files.canonical`). Only `work` loads numpy, a model or a worker."""

    def __init__(self, gallery: Gallery) -> None:
        self.space = gallery.space

    @operation
    def scan_roots(self, roots: list[Path]) -> scan.Scan:
        """Scan watched folders whole. A missing or empty one is offline, and nothing in it is forgotten."""
        return passes.look_at(self.space, roots)

    @operation
    def scan_subfolder(self, folder: Path, urgent: bool = False) -> scan.Scan:
        """Scan a folder inside an online root. If it is missing, its photos were moved or deleted."""
        return scan.scan_tree(self.space, folder, urgent)

    @operation
    def scan_files(self, files: list[Path], urgent: bool = False) -> int:
        """Look at photos or sidecars that came, changed or went. Returns how many photos that queued."""
        return scan.scan_files(self.space, files, urgent)

    @operation
    def retry(self, roots: Iterable[Path]) -> None:
        """Queue again the photos that could not be read or written."""
        passes.retry(self.space, within(roots))

    @operation
    def length(self, roots: Iterable[Path]) -> int:
        return sum(self.space.catalogue.queue.lengths(Selection(within(roots))).values())

    @operation
    def has_work(
        self, roots: list[Path], urgent_only: bool = False, is_arriving: Callable[[Path], bool] = never
    ) -> bool:
        return work.has_work(Shift(self.space, within(roots), is_arriving=is_arriving), urgent_only)

    @operation
    def work(
        self,
        roots: list[Path],
        urgent_only: bool = False,
        is_arriving: Callable[[Path], bool] = never,
        should_stop: Callable[[], bool] = never,
        on_progress: OnProgress = never,
    ) -> None:
        """Work until nothing is left. Unlike `Gallery.tag`, it does not bring undone guesses back."""
        work.work(Shift(self.space, within(roots), False, on_progress, should_stop, is_arriving), urgent_only)
