"""Heavy work that a request waits for. Each runs in a process of its own, so the server stays small and quick."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from smarttag_core import Gallery, Locations
from smarttag_core.errors import PhotoError
from smarttag_core.gallery.grouping import look_alikes
from smarttag_core.gallery.status import Problem
from smarttag_core.gallery.workers import Workers

Result = TypeVar("Result")

_TIME_LIMIT_SECONDS = 1800
"""A first guess may have to download the model."""


def guess_now(locations: Locations, photo: Path) -> list[Problem]:
    return _apart(partial(_guess, locations, photo))


def find_groups(locations: Locations, folder: Path, limit: int) -> list[list[int]] | None:
    return _apart(partial(_group, locations, folder, limit))


def run_in(worker: Workers, call: Callable[[], Result]) -> Result:
    ((_, result),) = worker.run([(None, call)])
    if isinstance(result, PhotoError):
        raise result
    return result


def _apart(call: Callable[[], Result]) -> Result:
    with closing(Workers(1, _TIME_LIMIT_SECONDS)) as worker:
        return run_in(worker, call)


def _guess(locations: Locations, photo: Path) -> list[Problem]:
    with Gallery(locations=locations) as gallery:
        return gallery.tag(photo).problems


def _group(locations: Locations, folder: Path, limit: int) -> list[list[int]] | None:
    with Gallery(locations=locations) as gallery:
        return look_alikes(gallery.space, folder, limit)
