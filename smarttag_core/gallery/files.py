"""Telling from `stat` alone whether files changed."""

import os
import zlib
from collections.abc import Iterable
from pathlib import Path


def stamp(stat: os.stat_result) -> str:
    """Includes ctime, because tools that edit metadata often put the mtime back."""
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns} "


def joint_stamp(photo: Path, sidecars: Iterable[str]) -> str:
    return "".join(stamp(os.stat(file)) for file in [photo, *map(photo.with_name, sorted(sidecars))])


def identity(stat: os.stat_result) -> str:
    return f"{stat.st_ino}:{stat.st_mtime_ns}"


def identity_at(path: str | Path) -> str | None:
    try:
        return identity(os.stat(path))
    except OSError:
        return None


def sidecars_mark(joint: str) -> int:
    """Of a joint stamp, the part that changes when a sidecar is edited, renamed or replaced."""
    return zlib.crc32(joint.partition(" ")[2].encode())


def canonical(path: str | os.PathLike[str]) -> Path:
    """The one path a folder or photo is catalogued under. A linked photo keeps its name, as its sidecar does."""
    path = Path(path).expanduser()
    if os.path.isdir(path):
        return Path(os.path.realpath(path))
    return Path(os.path.realpath(path.parent), path.name)


def mount_point(folder: Path) -> Path:
    return next(place for place in [folder, *folder.parents] if os.path.ismount(place))
