"""A photo as the catalogue knows it."""

import os
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import IntEnum
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from smarttag_core.capture import Capture, Place


class Step(IntEnum):
    """What a photo waits for. It travels through these in order, and starts again when a file changes."""

    DONE = 0
    READ = 1
    DESCRIBE = 2
    GUESS = 3
    WRITE = 4
    FORGET = 5
    """The file is gone, and a sidecar of ours may be left."""


class Photo(NamedTuple):
    id: int
    folder: int
    location: str
    sidecars: tuple[str, ...]
    stamp: str
    """Changes whenever the photo or one of its sidecars does."""
    sidecars_mark: int | None
    """Of the sidecars as they were last read."""
    step: Step
    stale: bool
    blocked: bool
    problem: str | None
    gone: bool
    moved_from: int | None
    size: int
    mtime: float
    identity: str | None
    """Survives a rename, and changes with the content."""
    described_identity: str | None
    picture: int | None
    capture: Capture

    @property
    def path(self) -> Path:
        return Path(self.location)

    @property
    def family(self) -> tuple[int, bytes]:
        """What it shares with its namesakes."""
        return self.folder, stored_stem(os.path.basename(self.location))


_SELECT = """
    SELECT p.id, p.folder, f.path, p.name, p.sidecars, p.stamp, p.step, p.stale, p.blocked, p.problem, p.gone_at,
        p.moved_from, p.size, p.mtime, p.identity, p.described_identity, p.picture,
        p.taken, p.latitude, p.longitude, p.camera, p.sidecars_mark
    FROM photos p CROSS JOIN folders f ON f.id = p.folder
"""


def select_photos(db: Connection, condition: str, values: Sequence[object] = ()) -> list[Photo]:
    """The photos `p`, in folders `f`, that meet the condition."""
    return [_photo(row) for row in db.execute(f"{_SELECT} WHERE {condition}", values).fetchall()]


def stored_names(names: Iterable[str]) -> bytes:
    return os.fsencode("/".join(names))


def stored_stem(name: str) -> bytes:
    return os.fsencode(os.path.splitext(name)[0].casefold())


def _photo(row: tuple[Any, ...]) -> Photo:
    photo, folder, path, name, sidecars, stamp, step, stale, blocked, problem, gone_at = row[:11]
    moved_from, size, mtime, identity, described_identity, picture, taken, latitude, longitude, camera = row[11:-1]
    place = None if latitude is None else Place(latitude, longitude)
    return Photo(
        id=photo,
        folder=folder,
        location=os.fsdecode(path + name),
        sidecars=tuple(os.fsdecode(sidecars).split("/")) if sidecars else (),
        stamp=stamp,
        sidecars_mark=row[-1],
        step=Step(step),
        stale=bool(stale),
        blocked=bool(blocked),
        problem=problem and os.fsdecode(problem),
        gone=gone_at is not None,
        moved_from=moved_from,
        size=size,
        mtime=mtime,
        identity=identity,
        described_identity=described_identity,
        picture=picture,
        capture=Capture(taken and datetime.fromisoformat(taken), place, camera),
    )
