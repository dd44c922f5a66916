"""Turns whatever went wrong with a file into one line that names it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from smarttag_core.errors import PhotoError


class ContentError(Exception):
    """What is wrong with a file, worded to follow its name."""


class ChangedError(PhotoError):
    """Another program wrote a file between our reading and our writing it."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} was being changed by another program")


@contextmanager
def blaming(path: Path, action: str) -> Iterator[None]:
    try:
        yield
    except ContentError as error:
        raise PhotoError(f"{path.name} {' '.join(str(error).split())}") from error
    except OSError as error:
        raise PhotoError(f"cannot {action} {path.name}: {error.strerror or error}") from error
