"""The config file as it changes under a running daemon."""

import logging
import time
from pathlib import Path

from smarttag_core.errors import SmarttagError
from smarttag_core.gallery.files import stamp
from smarttag_core.settings import Settings

log = logging.getLogger(__name__)

_STEADY_SECONDS = 0.5
"""An editor that saves in place leaves the file empty for a moment, and that would read as all the defaults."""


class LiveConfig:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._stamp = self._current_stamp()
        self._changed_at: float | None = None
        self.settings = Settings.load(file)
        self.complaint: str | None = None

    @property
    def is_changing(self) -> bool:
        return self._changed_at is not None

    def refresh(self) -> bool:
        """True if `settings` has just become different."""
        if (current := self._current_stamp()) != self._stamp:
            self._stamp, self._changed_at = current, time.monotonic()
        if self._changed_at is None or time.monotonic() - self._changed_at < _STEADY_SECONDS:
            return False
        self._changed_at = None
        return self._load()

    def _load(self) -> bool:
        try:
            settings, self.complaint = Settings.load(self._file), None
        except SmarttagError as error:
            self.complaint = f"{error}. The earlier settings still apply."
            return False
        if settings == self.settings:
            return False
        log.info("Applying the new settings in %s", self._file)
        self.settings = settings
        return True

    def _current_stamp(self) -> str | None:
        try:
            return stamp(self._file.stat())
        except OSError:
            return None
