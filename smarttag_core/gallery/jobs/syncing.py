"""Making one photo's sidecars say what they should, and reading what they say afterwards."""

import os
from pathlib import Path
from typing import NamedTuple

from smarttag_core.errors import PhotoError
from smarttag_core.gallery.files import identity, joint_stamp, sidecars_mark
from smarttag_core.metadata.model import Edit, Reading, WriteOptions


class Origin(NamedTuple):
    """Where a photo was before a move, and the sidecars that it left there."""

    photo: str
    orphans: tuple[str, ...]
    shared: tuple[str, ...]
    """Those that another photo still uses."""


class Request(NamedTuple):
    photo: str
    sidecars: tuple[str, ...]
    options: WriteOptions
    origin: Origin | None = None
    undo: tuple[str, ...] | None = ()
    """The guesses to take out. None takes all."""
    edit: Edit | None = None

    @property
    def writes(self) -> bool:
        return self.origin is not None or self.undo != () or self.edit is not None


class Synced(NamedTuple):
    sidecars: tuple[str, ...]
    sidecars_mark: int | None
    stamp: str
    size: int
    mtime: float
    identity: str
    identity_before: str
    reading: Reading
    refusal: str | None
    """Why the write failed, if it did."""


def sync(request: Request) -> Synced:
    from smarttag_core.metadata.reading import read

    photo = Path(request.photo)
    before, refusal = identity(photo), None
    sidecars = _present(photo, request.sidecars)
    if request.writes:
        try:
            sidecars = _write(request, photo, sidecars)
        except PhotoError as error:
            refusal = str(error)
    names = tuple(sidecar.name for sidecar in sidecars)
    # Stamping comes before reading, so a change in between is read again instead of being missed.
    stamp, stat = joint_stamp(photo, names), os.stat(photo)
    mark, after = sidecars_mark(photo, names), identity(photo) if request.writes else before
    reading = read(photo, sidecars, request.options)
    return Synced(names, mark, stamp, stat.st_size, stat.st_mtime, after, before, reading, refusal)


def discard_orphans(photo: str, sidecars: tuple[str, ...]) -> None:
    from smarttag_core.metadata.moving import discard

    if not os.path.lexists(photo):
        for orphan in _present(Path(photo), sidecars):
            discard(orphan)


def set_aside(photo: str, sidecars: tuple[str, ...], spare: str) -> tuple[str, ...]:
    """The sidecars that the photo has under its spare name afterwards."""
    from smarttag_core.metadata import moving

    return tuple(path.name for path in moving.set_aside(Path(photo), _present(Path(photo), sidecars), Path(spare)))


def _write(request: Request, photo: Path, sidecars: list[Path]) -> list[Path]:
    from smarttag_core.metadata import moving, undoing, writing

    if request.origin:
        old_photo = Path(request.origin.photo)
        orphans, shared = (_present(old_photo, names) for names in (request.origin.orphans, request.origin.shared))
        sidecars = moving.follow(old_photo, orphans, photo, sidecars, request.options, shared)
    if request.undo != ():
        sidecars = undoing.undo(photo, sidecars, request.undo, request.options)
    if request.edit is not None:
        sidecars = writing.write(photo, sidecars, request.edit, request.options)
    return sidecars


def _present(photo: Path, names: tuple[str, ...]) -> list[Path]:
    return [sidecar for sidecar in map(photo.with_name, names) if os.path.exists(sidecar)]
