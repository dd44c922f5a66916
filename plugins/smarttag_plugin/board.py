"""The reports on the photos in view: fetched in batches, and fetched again when a sidecar changes."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from gi.repository import Gio, GLib

from smarttag_plugin.installation import File
from smarttag_plugin.report import NOTHING, Report, look_up
from smarttag_plugin.waiting import Waiting

_GATHER_MILLISECONDS = 100
_SWEEP_SECONDS = 60


class Board:
    """It holds addresses and no files, so the file manager frees a folder that the user has left."""

    def __init__(self, file_at: Callable[[str], File | None]) -> None:
        self._file_at = file_at
        self._addresses: dict[str, set[str]] = defaultdict(set)
        self._reports: dict[str, Report] = {}
        self._watches: dict[str, _Watch] = {}
        self._waiting = Waiting()
        self._redrawing: set[str] = set()
        self._fetching = False
        GLib.timeout_add_seconds(_SWEEP_SECONDS, self._sweep)

    def report(self, photo: str) -> Report:
        return self._reports.get(photo, NOTHING)

    def notice(self, photo: str, address: str) -> None:
        """The file manager draws a photo: it is new to the view, changed or reloaded, or we asked for it."""
        if address in self._redrawing:
            self._redrawing.remove(address)
            return
        self._addresses[photo].add(address)
        folder = os.path.dirname(photo)
        if folder not in self._watches:
            self._watches[folder] = _Watch(folder, self.refresh)
        self._watches[folder].add(photo)
        self.refresh([photo])

    def refresh(self, photos: Iterable[str]) -> None:
        for photo in photos:
            self._waiting.add(photo)
        if self._waiting and not self._fetching:
            self._fetching = True
            GLib.timeout_add(_GATHER_MILLISECONDS, self._fetch, priority=GLib.PRIORITY_DEFAULT_IDLE)

    def refresh_all(self) -> None:
        self.refresh(self._addresses)

    def _fetch(self) -> None:
        batch = self._waiting.take()
        look_up(batch, partial(self._receive, batch))

    def _receive(self, photos: list[str], reports: list[Report]) -> None:
        self._fetching = False
        for photo, report in zip(photos, reports, strict=True):
            if photo in self._addresses:
                before, self._reports[photo] = self.report(photo), report
                if (before.tags, list(before.guesses)) != (report.tags, list(report.guesses)):
                    self._redraw(photo)
        self.refresh([])

    def _redraw(self, photo: str) -> None:
        for address in list(self._addresses[photo]):
            if file := self._file_at(address):
                self._redrawing.add(address)
                file.invalidate_extension_info()

    def _sweep(self) -> bool:
        """Forget the photos that no window shows any more."""
        for photo, addresses in list(self._addresses.items()):
            if not any(map(self._file_at, addresses)):
                self._forget(photo)
        return True

    def _forget(self, photo: str) -> None:
        self._redrawing -= self._addresses.pop(photo)
        self._reports.pop(photo, None)
        folder = os.path.dirname(photo)
        if not self._watches[folder].remove(photo):
            self._watches.pop(folder).close()


class _Watch:
    """One folder. `IMG.jpg` can change with itself, `IMG.jpg.xmp` and `IMG.xmp`, in any letter case."""

    def __init__(self, folder: str, on_change: Callable[[Iterable[str]], None]) -> None:
        self._photos: dict[str, set[str]] = defaultdict(set)
        self._on_change = on_change
        self._monitor = Gio.File.new_for_path(os.fsencode(folder)).monitor_directory(Gio.FileMonitorFlags.NONE, None)
        self._handler = self._monitor.connect("changed", self._changed)

    def add(self, photo: str) -> None:
        self._photos[_stem(photo)].add(photo)

    def remove(self, photo: str) -> bool:
        """Whether any photo is left."""
        self._photos[_stem(photo)].discard(photo)
        if not self._photos[_stem(photo)]:
            del self._photos[_stem(photo)]
        return bool(self._photos)

    def close(self) -> None:
        self._monitor.disconnect(self._handler)
        self._monitor.cancel()

    def _changed(self, _monitor: Any, file: Any, *_: object) -> None:
        stem = _stem(file.get_path())
        self._on_change([*self._photos.get(stem, ()), *self._photos.get(_stem(stem), ())])


def _stem(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0].casefold()
