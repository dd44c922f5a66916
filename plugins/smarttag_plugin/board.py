"""The reports on the photos in view: fetched in batches, and fetched again when a sidecar changes."""

import os
from collections.abc import Callable, Iterable
from functools import partial

from gi.repository import GLib

from smarttag_plugin.installation import File, photo_of
from smarttag_plugin.report import NOTHING, Report, look_up
from smarttag_plugin.waiting import Waiting
from smarttag_plugin.watch import Watch

_GATHER_MILLISECONDS = 100
_SWEEP_SECONDS = 60


class Board:
    """It holds addresses and no files, so the file manager frees a folder that the user has left."""

    def __init__(self, file_at: Callable[[str], File | None]) -> None:
        self._file_at = file_at
        self._reports: dict[str, Report] = {}
        self._watches: dict[str, Watch] = {}
        self._waiting = Waiting()
        self._redrawing: set[str] = set()
        self._fetching = False
        GLib.timeout_add_seconds(_SWEEP_SECONDS, self._sweep)

    def report(self, address: str) -> Report:
        return self._reports.get(address, NOTHING)

    def notice(self, address: str) -> None:
        """The file manager draws a photo: it is new to the view, changed or reloaded, or we asked for it."""
        if address in self._redrawing:
            self._redrawing.remove(address)
        else:
            self._want([address])

    def refresh(self, photos: Iterable[str]) -> None:
        for photo in photos:
            if watch := self._watches.get(os.path.dirname(photo)):
                watch.touch(photo)

    def refresh_all(self) -> None:
        self._want(self._reports)

    def _want(self, addresses: Iterable[str]) -> None:
        for address in addresses:
            self._waiting.add(address)
        if not self._fetching and self._waiting:
            self._fetching = True
            GLib.timeout_add(_GATHER_MILLISECONDS, self._fetch, priority=GLib.PRIORITY_LOW)

    def _fetch(self) -> bool:
        if self._waiting.is_still_filling():
            return True
        files = ((address, self._file_at(address)) for address in self._waiting.take())
        photos = {address: photo for address, file in files if file and (photo := photo_of(file))}
        for address, photo in photos.items():
            self._reports.setdefault(address, NOTHING)
            self._watch(os.path.dirname(photo)).add(photo, address)
        look_up(list(photos.values()), partial(self._receive, list(photos)))
        return False

    def _watch(self, folder: str) -> Watch:
        if folder not in self._watches:
            self._watches[folder] = Watch(folder, self._want)
        return self._watches[folder]

    def _receive(self, addresses: list[str], reports: list[Report]) -> None:
        for address, report in zip(addresses, reports, strict=True):
            if address in self._reports:
                self._show(address, report)
        self._fetching = False
        self._want([])

    def _show(self, address: str, report: Report) -> None:
        before, self._reports[address] = self._reports[address], report
        if (before.tags, before.guesses) != (report.tags, report.guesses) and (file := self._file_at(address)):
            self._redrawing.add(address)
            file.invalidate_extension_info()

    def _sweep(self) -> bool:
        """Forget the photos that no window shows any more."""
        self._reports = {address: report for address, report in self._reports.items() if self._file_at(address)}
        self._redrawing.intersection_update(self._reports)
        for folder, watch in list(self._watches.items()):
            if not watch.keep_only(self._reports):
                self._watches.pop(folder).close()
        return True
