"""Lending things that serve one thread at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from queue import LifoQueue
from typing import Generic, TypeVar

from smarttag_core import Gallery, Locations, Settings

Member = TypeVar("Member")


class Pool(Generic[Member]):
    """The member that came back last goes out first, so the others start no process unless they are needed."""

    def __init__(self, members: Iterable[Member]) -> None:
        self._idle: LifoQueue[Member] = LifoQueue()
        for member in members:
            self._idle.put(member)

    @contextmanager
    def borrow(self) -> Iterator[Member]:
        member = self._idle.get()
        try:
            yield member
        finally:
            self._idle.put(member)


class FreshGallery:
    """A gallery that follows the config file. One with old settings would turn the catalogue back to them."""

    def __init__(self, locations: Locations) -> None:
        self._gallery = Gallery(locations=locations)

    def get(self) -> Gallery:
        locations = self._gallery.space.locations
        settings = Settings.load(locations.config_file)
        if settings != self._gallery.settings:
            self._gallery.close()
            self._gallery = Gallery(settings, locations)
        return self._gallery

    def close(self) -> None:
        self._gallery.close()
