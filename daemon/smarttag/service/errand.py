"""The threads that touch folders and the catalogue, so that a slow disk never holds up the supervisor."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from smarttag_core.errors import SmarttagError
from smarttag_core.gallery.backlog import Backlog
from smarttag_core.gallery.gallery import Gallery
from smarttag_core.locations import Locations
from smarttag_core.settings import Settings

_SECONDS_AFTER_TROUBLE = 10.0


class Errand(ABC, threading.Thread):
    """Does a round whenever it is poked, with a catalogue connection of its own."""

    def __init__(self, settings: Settings, locations: Locations, on_news: Callable[[], None]) -> None:
        super().__init__(name=type(self).__name__, daemon=True)
        self.settings = settings
        """May be replaced from any thread. It takes effect with the next round."""
        self.trouble: str | None = None
        self.backlog = Backlog(Gallery(settings, locations))
        self._locations = locations
        self._on_news = on_news
        self._poked = threading.Event()

    def poke(self) -> None:
        self._poked.set()

    @abstractmethod
    def do_round(self) -> float:
        """Returns the seconds until the next round, unless a poke comes sooner."""

    def run(self) -> None:
        while True:
            self._poked.clear()
            self._poked.wait(self._try_round())

    def _try_round(self) -> float:
        if self.backlog.space.settings is not self.settings:
            self.backlog.space.close()
            self.backlog = Backlog(Gallery(self.settings, self._locations))
        try:
            seconds = self.do_round()
        except (SmarttagError, OSError) as error:  # Such as a full disk, which may pass.
            self._set_trouble(str(error))
            return _SECONDS_AFTER_TROUBLE
        self._set_trouble(None)
        return seconds

    def _set_trouble(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._on_news()
