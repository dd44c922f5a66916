"""The gallery as a daemon uses it: noticing changes and working them off are separate."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from smarttag_core.catalogue.paths import within
from smarttag_core.catalogue.queue import Selection
from smarttag_core.catalogue.rows import Step
from smarttag_core.errors import SmarttagError
from smarttag_core.gallery import dry_runs, passes, scan, work
from smarttag_core.gallery.files import canonical
from smarttag_core.gallery.gallery import Gallery, OnProgress
from smarttag_core.gallery.names import existing_paths
from smarttag_core.gallery.operation import operation
from smarttag_core.gallery.shift import Shift, never
from smarttag_core.gallery.status import Problem, problems_of
from smarttag_core.methods import DESCRIBERS


class Backlog:
    """Paths are canonical (see `files.canonical`). Only `work` and `has_model` load numpy."""

    def __init__(self, gallery: Gallery) -> None:
        self.space = gallery.space
        self._signature = secrets.token_hex(8)

    @operation
    def watchable(self, folders: Iterable[Path]) -> list[Path]:
        """Check the folders that a user named. One that was scanned before may be missing: it is unplugged."""
        named = list(map(canonical, folders))
        known = self.space.catalogue.decisions.roots()
        for path in existing_paths(folder for folder in named if folder not in known):
            if not path.is_dir():
                raise SmarttagError(f"{path}: a photo, where a folder is needed")
        return named

    @operation
    def remembers_me(self) -> bool:
        """False the first time, and after the catalogue was deleted or set aside: every root needs a scan then."""
        if self.space.catalogue.state.get("watcher") == self._signature:
            return True
        with self.space.turn() as catalogue:
            catalogue.state.set("watcher", self._signature)
        return False

    @operation
    def scan_root(self, root: Path) -> scan.Scan:
        """Scan a watched folder whole. A missing or empty one is offline, and nothing in it is forgotten.

        The roots of the result are where its links to folders lead. They have not been scanned.
        """
        if root not in self.space.catalogue.decisions.roots():
            with self.space.turn() as catalogue:
                catalogue.decisions.add_root(root)
        dry_runs.end(self.space, [root])
        if scan.looks_unplugged(root):
            return scan.scan_folders(self.space, [root])._replace(roots=[])
        return scan.scan_tree(self.space, root)

    @operation
    def recall_other_folders(self, watched: Iterable[Path]) -> None:
        if passes.recall_other_folders(self.space, list(watched), never):
            self.space.close()  # Ends the workers.

    @operation
    def scan_changes(self, files: Mapping[Path, bool], trees: Mapping[Path, bool]) -> scan.Scan:
        """Look at files and folders in online roots that came, changed or went. Each maps to whether it is urgent.

        It takes one turn for them all, because a busy writer is slow to give way. The roots of the result are the
        trees that hold links to folders.
        """
        with self.space.turn():
            changes = sum(
                scan.scan_files(self.space, [file for file in files if files[file] == urgent], urgent)
                for urgent in (True, False)
            )
            scans = {tree: scan.scan_tree(self.space, tree, urgent) for tree, urgent in trees.items()}
        with_links = [tree for tree, found in scans.items() if found.roots]
        return scan.Scan(with_links, [], changes + sum(found.changes for found in scans.values()))

    @operation
    def retry(self, roots: Iterable[Path]) -> bool:
        """Queue again the photos that could not be read or written. False if there are none."""
        scope = within(roots)
        stuck = any(photo.step in (Step.READ, Step.WRITE) for photo in self.space.catalogue.queue.with_problems(scope))
        if stuck:
            passes.retry(self.space, scope)
        return stuck

    @operation
    def has_more_to_open(self, roots: list[Path], than: int) -> bool:
        """Whether more photos than this wait to be read or described, the steps that cost most."""
        queue, ours = self.space.catalogue.queue, Selection(within(roots))
        return sum(len(queue.next(step, ours, than + 1)) for step in (Step.READ, Step.DESCRIBE)) > than

    @operation
    def has_work(self, roots: list[Path], urgent_only: bool = False) -> bool:
        return self._may_guess(urgent_only) and work.has_work(Shift(self.space, within(roots)), urgent_only)

    def has_model(self) -> bool:
        return bool(DESCRIBERS[self.space.settings.describer].load().ready(self.space.models))

    @operation
    def work(
        self,
        roots: list[Path],
        urgent_only: bool = False,
        is_arriving: Callable[[Path], bool] = never,
        should_stop: Callable[[], bool] = never,
        on_progress: OnProgress = never,
    ) -> Counter[str]:
        """Work until nothing is left, and count what was done. Undone guesses do not come back."""
        may_write = dry_runs.writable(self.space)
        shift = Shift(self.space, within(roots), False, on_progress, should_stop, is_arriving, may_write)
        if self._may_guess(urgent_only):
            work.work(shift, urgent_only)
        return shift.done

    @operation
    def problems(self, roots: list[Path]) -> list[Problem]:
        return problems_of(self.space, within(roots))

    @operation
    def has_learned(self) -> bool:
        return self.space.catalogue.state.get("trained_at") is not None

    def _may_guess(self, urgent_only: bool) -> bool:
        """Before a rebuilt catalogue has found its examples, an urgent photo would lose the guesses that it has."""
        return not urgent_only or self.has_learned()
