"""Keeping the roots watched, and scanning them whole whenever events are not enough."""

import logging
import os
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from smarttag.service.arrivals import QUIET_SECONDS, Arrivals
from smarttag.service.backoff import Backoff
from smarttag.service.errand import Errand
from smarttag.service.events import Listener
from smarttag.service.mounts import MountTable
from smarttag.service.root import Root
from smarttag.service.scanner import Scanner
from smarttag.service.watches import Watches
from smarttag_core.gallery.walk import lies_openly_in
from smarttag_core.locations import Locations
from smarttag_core.settings import Settings

log = logging.getLogger(__name__)

_CHECK_SECONDS = 3.0


class Surveyor(Errand):
    def __init__(
        self,
        settings: Settings,
        locations: Locations,
        folders: list[Path],
        arrivals: Arrivals,
        on_news: Callable[[], None],
    ) -> None:
        """Without `folders` it follows the settings."""
        super().__init__(settings, locations, on_news)
        self.scanner = Scanner(settings, locations, arrivals, on_news, self.doubt)
        self.roots: dict[Path, Root] = {}
        self._folders = folders
        self._arrivals = arrivals
        self._mounts = MountTable()
        self._watches = Watches(on_limit=self.doubt)
        self._retries = Backoff(first=60.0, longest=6 * 3600.0)
        self._surveyed_with: Settings | None = None
        self._is_scanning = False

    @property
    def is_busy(self) -> bool:
        is_behind = self._surveyed_with is not self.settings
        return is_behind or any(root.in_doubt for root in self.roots.values()) or self._is_scanning

    def doubt(self, path: Path | None = None) -> None:
        """Have the root of `path`, or every root, watched anew and scanned. For any thread."""
        for root in self.roots.values():
            root.in_doubt |= path is None or path.is_relative_to(root.path)
        self.poke()

    def do_round(self) -> float:
        self._check()
        self._is_scanning = any(map(_is_due, self.roots.values()))
        if self._is_scanning:
            self._survey()
        if self._retries.is_over():
            self._retry()
        return min([_CHECK_SECONDS, *(root.next_scan - time.monotonic() for root in self.roots.values())])

    def _check(self) -> None:
        """Look for what gives no event. This is all that an idle daemon does."""
        settings = self.backlog.space.settings
        self._watches.check_alive()
        self._choose_roots()
        if not self.backlog.remembers_me() or settings is not self._surveyed_with:
            self._surveyed_with = None
            for root in self.roots.values():
                root.in_doubt, root.is_scanned = True, False
            self._publish()
            self.backlog.recall_other_folders(self.roots)
            self._surveyed_with = settings
        mounts_changed = self._mounts.refresh()
        for root in self.roots.values():
            root.in_doubt |= (
                root.has_lost_footing()
                or (mounts_changed and root.mounts != self._mounts.of_tree(root.path))
                or self._watches.may_now_succeed(root.path)
            )

    def _choose_roots(self) -> None:
        configured = self._folders or self.backlog.space.settings.required_folders
        wanted = _topmost(self._with_links(Path(os.path.realpath(folder)) for folder in configured))
        if wanted != list(self.roots):
            for path in self.roots.keys() - wanted:
                log.info("No longer watching %s", path)
                self._watches.drop(path)
                self._arrivals.hold_tree(path, 0)
            self.roots = {path: self.roots.get(path) or Root(path) for path in wanted}
            self._publish()

    def _with_links(self, folders: Iterable[Path]) -> list[Path]:
        found = list(folders)
        for path in found:
            links = self.roots[path].links if path in self.roots else []
            found += [target for target in links if target not in found and not path.is_relative_to(target)]
        return found

    def _survey(self) -> None:
        self._on_news()
        while due := list(filter(_is_due, self.roots.values())):
            for root in due:
                self._watch(root)
            self._publish()
            for root in sorted(due, key=lambda root: root.is_polled):
                self._scan(root)
            self._choose_roots()
        self._publish()
        self._is_scanning = False
        self._on_news()

    def _watch(self, root: Root) -> None:
        """Comes before the scan, so that no change falls between the two."""
        self._arrivals.hold_tree(root.path)
        if root.in_doubt or not root.is_polled:
            root.in_doubt, root.next_scan = False, 0.0
            exclusions = self.backlog.space.exclusions
            root.note_footing(exclusions)
            root.mounts = self._mounts.of_tree(root.path)
            listener = Listener(root.path, exclusions, self._arrivals, self.scanner, partial(self.doubt, root.path))
            failure = self._watches.renew(root.path, listener)
            root.unwatched_because = failure if root.inode else None
        if not root.is_polled:  # A copy that is under way will have made itself heard by then.
            self._arrivals.hold_tree(root.path, QUIET_SECONDS)

    def _scan(self, root: Root) -> None:
        started = time.monotonic()
        found = self.backlog.scan_root(root.path)
        if not root.is_scanned or root.is_online == bool(found.offline):
            log.info("%s is missing or empty" if found.offline else "Watching %s", root.path)
        root.is_online, root.is_scanned = not found.offline, True
        if root.is_online:
            root.links = found.roots
        root.plan_next_scan(started, found.changes > 0, self.settings.poll_seconds)
        if root.is_polled and not found.changes:
            self._arrivals.hold_tree(root.path, 0)

    def _publish(self) -> None:
        roots = self.roots.values()
        self.scanner.set_roots({root.path: root.is_online for root in roots}, all(root.is_scanned for root in roots))

    def _retry(self) -> None:
        """A full disk or a read-only mount may have been put right. If not, wait longer next time."""
        if self.backlog.retry(self.roots):
            self.scanner.size_up(has_news=True)
        else:
            self._retries.reset()
        self._retries.start()


def _is_due(root: Root) -> bool:
    return root.in_doubt or time.monotonic() >= root.next_scan


def _topmost(folders: list[Path]) -> list[Path]:
    known = set(folders)
    return sorted(
        folder for folder in known if not any(lies_openly_in(folder, top) for top in known.intersection(folder.parents))
    )
