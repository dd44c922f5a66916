"""Photos as a recogniser sees them, with descriptors cached on disk by describer name and version."""

import hashlib
import sqlite3
import tempfile
from datetime import UTC
from functools import cached_property
from pathlib import Path

from platformdirs import user_cache_path

from smarttag_core.descriptor import Descriptor
from smarttag_core.metadata.model import WriteOptions
from smarttag_core.methods import DESCRIBERS
from smarttag_core.picture import Picture

CACHE = Path(tempfile.gettempdir(), "smarttag-benchmarks")


class Described:
    """`described[file]` is a picture without id or tags. One without a capture time has a time of None."""

    def __init__(self, photos, describer="dinov2", cache=CACHE):
        self.photos, self._method, self._pictures = Path(photos), DESCRIBERS[describer], {}
        cache.mkdir(parents=True, exist_ok=True)
        self._cache = sqlite3.connect(cache / f"{describer}-{self._method.version}.db", 60, isolation_level=None)
        self._cache.executescript(
            "PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS descriptor (digest PRIMARY KEY, data)"
        )

    def __getitem__(self, file):
        if file not in self._pictures:
            capture = self._capture(file)
            time = capture.taken and capture.taken.replace(tzinfo=UTC).timestamp()
            self._pictures[file] = Picture(0, self._descriptor(file), time, False, capture.place, capture.camera)
        return self._pictures[file]

    def store(self, file, descriptor):
        self._cache.execute("REPLACE INTO descriptor VALUES (?, ?)", (self._digest(file), descriptor.to_bytes()))

    def _capture(self, file):
        from smarttag_core.metadata.reading import read

        return read(self.photos / file, [], WriteOptions()).capture

    def _descriptor(self, file):
        row = self._cache.execute("SELECT data FROM descriptor WHERE digest = ?", (self._digest(file),)).fetchone()
        if row:
            return Descriptor.from_bytes(row[0])
        from smarttag_core.describe.decoding import decode

        with (self.photos / file).open("rb") as source:
            image = decode(source, Path(file).suffix.lower(), self._describer.side)
        self.store(file, self._describer.describe(image))
        return self._descriptor(file)

    def _digest(self, file):
        return hashlib.sha1((self.photos / file).read_bytes()).digest()

    @cached_property
    def _describer(self):
        from smarttag_core.describe.describer import Models

        describer, models = self._method.load(), Models(user_cache_path("smarttag"))
        describer.prepare(models)
        return describer(models)
