"""What every operation works with: the settings, the catalogue, the workers and the writer's turn."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from smarttag_core.catalogue.catalogue import Catalogue
from smarttag_core.describe.describer import Models
from smarttag_core.gallery.walk import Exclusions
from smarttag_core.locations import Locations
from smarttag_core.locks import Turns
from smarttag_core.settings import Settings

if TYPE_CHECKING:
    from smarttag_core.gallery.workers import Workers
    from smarttag_core.learn.recogniser import Recogniser

_CHECKPOINT_SECONDS = 0.1


class Workspace:
    def __init__(self, settings: Settings, locations: Locations) -> None:
        self.settings = settings
        self.locations = locations
        self.models = Models(locations.cache, settings.model_folder)
        self.exclusions = Exclusions(settings.exclude)
        self.recogniser: Recogniser | None = None
        self.recogniser_revision: str | None = None
        self._turns = Turns(locations.data)
        self._in_turn = False
        self._last_checkpoint = 0.0

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.locations.data)

    @cached_property
    def workers(self) -> "Workers":
        from smarttag_core.gallery.workers import Workers

        return Workers(self.settings.workers or len(os.sched_getaffinity(0)))

    def reopen_if_replaced(self) -> None:
        if not self._in_turn and self.catalogue.was_replaced():
            self.close()

    @contextmanager
    def turn(self) -> Iterator[Catalogue]:
        """Be the one writer. What was done since the last checkpoint is rolled back on an error."""
        if self._in_turn:
            yield self.catalogue
            return
        self.reopen_if_replaced()
        catalogue = self.catalogue
        try:
            with self._turns.take(), catalogue.transaction():
                self._in_turn, self._last_checkpoint = True, time.monotonic()
                yield catalogue
        except BaseException:
            self.recogniser = None
            raise
        finally:
            self._in_turn = False

    def checkpoint(self) -> bool:
        """Commit now and then. True if the turn should end, because another process waits for one."""
        if time.monotonic() - self._last_checkpoint < _CHECKPOINT_SECONDS:
            return False
        self.catalogue.commit()
        self._last_checkpoint = time.monotonic()
        return self._turns.someone_waits()

    def close(self) -> None:
        self.recogniser = None
        for name in ("workers", "catalogue"):
            if name in vars(self):
                vars(self).pop(name).close()
