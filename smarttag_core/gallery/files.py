"""Telling whether files changed or moved, without reading them whole."""

import os
import zlib
from collections.abc import Iterable
from pathlib import Path

_SAMPLE_BYTES = 1024


def stamp(stat: os.stat_result) -> str:
    """Includes ctime, because tools that edit metadata often put the mtime back."""
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns} "


def joint_stamp(photo: Path, sidecars: Iterable[str]) -> str:
    return "".join(stamp(os.stat(file)) for file in [photo, *map(photo.with_name, sorted(sidecars))])


def identity(path: Path) -> str:
    """Survives a rename. The inode and mtime are not enough: a batch edit hands each freed inode to the next file."""
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    try:
        stat = os.fstat(descriptor)
        sample = os.pread(descriptor, _SAMPLE_BYTES, stat.st_size // 2)
    finally:
        os.close(descriptor)
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ino}:{zlib.crc32(sample):x}"


def identity_at(path: Path) -> str | None:
    try:
        return identity(path)
    except OSError:
        return None


def size_and_time(stamp_or_identity: str) -> str:
    return ":".join(stamp_or_identity.split(":", 2)[:2])


def sidecars_mark(photo: Path, sidecars: Iterable[str]) -> int | None:
    """Changes when other files take the sidecars' names. None if one is missing."""
    try:
        return zlib.crc32(repr([os.lstat(photo.with_name(name)).st_ino for name in sorted(sidecars)]).encode())
    except OSError:
        return None


def canonical(path: str | os.PathLike[str]) -> Path:
    """The one path a folder or photo is catalogued under. A linked photo keeps its name, as its sidecar does."""
    path = Path(path).expanduser()
    if os.path.isdir(path):
        return Path(os.path.realpath(path))
    return Path(os.path.realpath(path.parent), path.name)


def mount_point(folder: Path) -> Path:
    return next(place for place in [folder, *folder.parents] if os.path.ismount(place))
