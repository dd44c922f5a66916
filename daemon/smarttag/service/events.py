"""Turning watchdog's events into hints of where to look. What really changed is for a scan to say."""

import logging
import os
from collections.abc import Callable
from pathlib import Path

from watchdog import events

from smarttag.service import writers
from smarttag.service.arrivals import Arrivals, is_imported
from smarttag.service.scanner import Scanner
from smarttag_core.gallery.walk import Exclusions, is_photo_name, is_sidecar_name

log = logging.getLogger(__name__)

WANTED_EVENTS: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileAttribEvent, events.FileClosedEvent),
    *(events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirAttribEvent, events.DirMovedEvent, events.DirDeletedEvent),
    events.EventsLostEvent,
]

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
        is_watched = path == self._root or (name and not self._exclusions.cover_below(self._root, path.parent))
        return path if is_watched else None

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
            if is_imported(source.name) and (self._arrivals.is_open(source) or not is_sidecar_name(source.name)):
                self._arrivals.file_left(source)
            self._look_at(source)

    def _file_event(self, event: events.FileSystemEvent, file: Path) -> None:
        if isinstance(event, events.FileCreatedEvent):
            # A link is whole at once and is never closed. That is how we create sidecars.
            if writers.has_just_begun(file):
                self._came(file, is_open=True)
            elif not is_sidecar_name(file.name):
                self._came(file, is_open=is_imported(file.name) and writers.holds_open(file))
            self._follow_link(file)
        elif isinstance(event, events.FileModifiedEvent):
            self._came(file, is_open=not writers.was_backdated(file))
        elif isinstance(event, events.FileClosedEvent):
            self._came(file, is_open=False)
        self._look_at(file)

    def _came(self, file: Path, is_open: bool) -> None:
        if is_imported(file.name):
            self._arrivals.file_came(file, is_open)
            self._look_at(file, has_arrived=True)

    def _look_at(self, file: Path, has_arrived: bool = False) -> None:
        if is_photo_name(file.name) or is_sidecar_name(file.name):
            self._scanner.look_at_file(file, has_arrived)

    def _follow_link(self, file: Path) -> None:
        if os.path.isdir(file) and not self._exclusions.cover(str(file), file.name):
            self._on_doubt()
