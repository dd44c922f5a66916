"""What the page's requests share: galleries, decoders, the learner and the time of the last visit."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from smarttag.review.errands import run_in
from smarttag.review.learner import Learner
from smarttag.review.lifetime import Lifetime
from smarttag.review.pool import FreshGallery, Pool
from smarttag.review.previews import Size, render
from smarttag_core import Gallery, Locations
from smarttag_core.gallery.workers import Workers

READERS = 4
DECODERS = min(4, len(os.sched_getaffinity(0)))
_DECODING_SECONDS = 30


class Library:
    def __init__(self, locations: Locations, folder: Path | None) -> None:
        self.locations = locations
        self.folder = folder
        """The folder that the page opens on."""
        self.learner = Learner(locations)
        self.lifetime = Lifetime()
        self.reading = partial(_lend, Pool(FreshGallery(locations) for _ in range(READERS)))
        self.writing = partial(_lend, Pool([FreshGallery(locations)]))
        """One gallery, so that corrections keep their order and find its workers running."""
        self.watching = partial(_lend, Pool([FreshGallery(locations)]))
        """One gallery that never writes, so that its revision shows every change."""
        self._decoders = Pool(Workers(1, _DECODING_SECONDS) for _ in range(DECODERS))

    def preview(self, photo: Path, size: Size) -> bytes:
        with self._decoders.borrow() as decoder:
            return run_in(decoder, partial(render, str(photo), size))


@contextmanager
def _lend(pool: Pool[FreshGallery]) -> Iterator[Gallery]:
    with pool.borrow() as gallery:
        yield gallery.get()
