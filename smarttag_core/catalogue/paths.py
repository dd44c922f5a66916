"""Paths as the catalogue stores them, and sets of them as queries take them."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

Within = Callable[[bytes, bytes], bool]
"""Whether a query covers a photo, given its folder's stored path and its name."""


def stored_folder(folder: str | Path) -> bytes:
    return os.path.join(os.fsencode(folder), b"")


def loaded_path(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))


def prefix_range(folder: str | Path) -> tuple[bytes, bytes]:
    """The bounds of the stored paths in or below a folder: `0` is the byte after the slash."""
    start = stored_folder(folder)
    return start, start[:-1] + b"0"


def everywhere(folder: bytes, name: bytes) -> bool:
    return True


def within(paths: Iterable[Path]) -> Within:
    """These photos, and all photos in or below these folders."""
    prefixes = {stored_folder(path) for path in paths}

    @cache
    def covers(folder: bytes) -> bool:
        parent = stored_folder(os.fsdecode(os.path.dirname(folder[:-1])))
        return folder in prefixes or (folder != b"/" and covers(parent))

    return lambda folder, name: covers(folder) or folder + name + b"/" in prefixes
