"""Turning watchdog's events into hints of where to look. What really changed is for a scan to say."""

import logging
import os
import re
from collections.abc import Callable
from pathlib import Path

from watchdog import events

from smarttag.service.arrivals import Arrivals
from smarttag.service.scanner import Scanner
from smarttag_core.describe.formats import PHOTO_SUFFIXES
from smarttag_core.gallery.walk import Exclusions, is_photo_name, is_sidecar_name

log = logging.getLogger(__name__)

WANTED_EVENTS: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileAttribEvent, events.FileClosedEvent),
    *(events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirAttribEvent, events.DirMovedEvent, events.DirDeletedEvent),
    events.EventsLostEvent,
]

_VIDEO_SUFFIXES = {".3gp", ".avi", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mts", ".webm"}
_IMPORTED = re.compile("|".join(rf"\{end}\b" for end in {*PHOTO_SUFFIXES, *_VIDEO_SUFFIXES, ".xmp"}), re.IGNORECASE)
"""What an import is made of, also under a temporary name such as `.IMG.jpg.k3Xq1z` or `IMG.jpg.part`.

Other files do not hold a folder back: digiKam keeps its database open in the pictures folder all day.
"""
_OUR_DRAFTS = ".smarttag-"


class Listener(events.FileSystemEventHandler):
    """Listens to one root, on the observer's thread."""

    def __init__(
        self, root: Path, exclusions: Exclusions, arrivals: Arrivals, scanner: Scanner, on_doubt: Callable[[], None]
    ) -> None:
        """`on_doubt` asks for the root to be watched anew and scanned whole."""
        self._root = root
        self._exclusions = exclusions
        self._arrivals = arrivals
        self._scanner = scanner
        self._on_doubt = on_doubt

    def dispatch(self, event: events.FileSystemEvent) -> None:
        source, destination = self._watched(event.src_path), self._watched(event.dest_path)
        if isinstance(event, events.EventsLostEvent):
            log.info("Some file events were lost, so %s is scanned again", self._root)
            self._arrivals.forget_open_files()
            self._on_doubt()
        elif event.is_synthetic:
            pass  # These list the contents of a moved folder, which is scanned whole.
        elif event.is_directory:
            self._folder_event(event, source, destination)
        elif isinstance(event, events.FileMovedEvent | events.FileDeletedEvent):
            self._file_moved(source, destination)
        elif source:
            self._file_event(event, source)

    def _watched(self, name: str | bytes) -> Path | None:
        path = Path(os.fsdecode(name))
        return path if name and not self._exclusions.cover_below(self._root, path.parent) else None

    def _folder_event(self, event: events.FileSystemEvent, source: Path | None, destination: Path | None) -> None:
        if source == self._root:
            self._on_doubt()
            return
        new = source if isinstance(event, events.DirCreatedEvent) else destination
        for folder in filter(None, (destination, source)):
            if not self._exclusions.cover(str(folder), folder.name):
                if folder == new:
                    self._arrivals.folder_came(folder)
                self._scanner.look_at_tree(folder)

    def _file_moved(self, source: Path | None, destination: Path | None) -> None:
        if destination:
            if not (source and source.name.startswith(_OUR_DRAFTS)):
                self._came(destination, is_open=False)
            self._look_at(destination)
            self._follow_link(destination)
        if source:
            # We delete sidecars ourselves, so one that goes says nothing of an import.
            if _IMPORTED.search(source.name) and (self._arrivals.is_open(source) or not is_sidecar_name(source.name)):
                self._arrivals.file_left(source)
            self._look_at(source)

    def _file_event(self, event: events.FileSystemEvent, file: Path) -> None:
        if isinstance(event, events.FileCreatedEvent):
            # A link is whole at once and is never closed. That is how we create sidecars.
            is_open = _is_empty(file)
            if is_open or not is_sidecar_name(file.name):
                self._came(file, is_open)
            self._follow_link(file)
        elif not isinstance(event, events.FileAttribEvent):
            self._came(file, is_open=isinstance(event, events.FileModifiedEvent))
        self._look_at(file)

    def _came(self, file: Path, is_open: bool) -> None:
        if _IMPORTED.search(file.name):
            self._arrivals.file_came(file, is_open)

    def _look_at(self, file: Path) -> None:
        if is_photo_name(file.name) or is_sidecar_name(file.name):
            self._scanner.look_at_file(file)

    def _follow_link(self, file: Path) -> None:
        if os.path.isdir(file) and not self._exclusions.cover(str(file), file.name):
            self._on_doubt()


def _is_empty(file: Path) -> bool:
    try:
        return file.lstat().st_size == 0
    except OSError:
        return False
