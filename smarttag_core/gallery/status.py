"""Counts, the queue and the skipped files."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from smarttag_core.catalogue.marks import Kind
from smarttag_core.catalogue.paths import Within, everywhere
from smarttag_core.catalogue.queue import Selection
from smarttag_core.catalogue.rows import Step
from smarttag_core.gallery.workspace import Workspace


class Problem(NamedTuple):
    path: Path
    cause: str
    pending: bool
    """The photo was read, but guesses or decisions could not be written. Otherwise it was skipped."""


class Status(NamedTuple):
    folders: list[Path]
    offline: list[Path]
    photos: int
    tagged: int
    tags: int
    guessed: int
    """The photos with a guess."""
    guesses: int
    queue: dict[str, int]
    """The photos that wait for each step."""
    last_training: datetime | None
    problems: list[Problem]


def status(space: Workspace) -> Status:
    catalogue = space.catalogue
    trained_at = catalogue.state.get("trained_at")
    waiting = catalogue.queue.lengths(Selection())
    return Status(
        folders=[root for root in catalogue.decisions.roots() if root.exists() or catalogue.folders.below(root)],
        offline=_topmost([folder.path for folder in catalogue.folders.offline()]),
        photos=catalogue.photos.count(),
        tagged=catalogue.marks.count_photos(Kind.TAG),
        tags=len(catalogue.marks.keys(Kind.TAG)),
        guessed=catalogue.marks.count_photos(Kind.GUESS),
        guesses=catalogue.marks.count(Kind.GUESS),
        queue={step.name.lower(): waiting.get(step, 0) for step in Step if Step.DONE < step < Step.FORGET},
        last_training=datetime.fromtimestamp(float(trained_at)).astimezone() if trained_at else None,
        problems=problems_of(space, everywhere),
    )


def problems_of(space: Workspace, scope: Within) -> list[Problem]:
    return [
        Problem(photo.path, photo.problem or "", pending=photo.step is Step.WRITE or not photo.blocked)
        for photo in space.catalogue.queue.with_problems(scope)
    ]


def _topmost(folders: list[Path]) -> list[Path]:
    known = set(folders)
    return sorted(folder for folder in folders if known.isdisjoint(folder.parents))
