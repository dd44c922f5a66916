"""Reads and replaces files so that a kill, a full disk or another writer never costs the old content."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from smarttag_core.metadata.faults import ChangedError, ContentError
from smarttag_core.metadata.naming import draft_name

MAX_SIDECAR_BYTES = 32 * 2**20
_NO_HARD_LINKS = {errno.EPERM, errno.EOPNOTSUPP, errno.ENOSYS, errno.EMLINK}


@contextmanager
def opened(path: Path) -> Iterator[tuple[int, os.stat_result]]:
    """Does not wait, as a plain open would, if the path is a named pipe."""
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise ContentError("is not a regular file")
        yield descriptor, status
    finally:
        os.close(descriptor)


def load(path: Path) -> tuple[bytes, os.stat_result]:
    with opened(path) as (descriptor, status):
        if status.st_size > MAX_SIDECAR_BYTES:
            raise too_large()
        with open(descriptor, "rb", buffering=0, closefd=False) as file:
            return file.read(), status


def too_large() -> ContentError:
    return ContentError(f"is larger than the limit of {MAX_SIDECAR_BYTES >> 20} MB")


def create(path: Path, data: bytes, like: os.stat_result) -> None:
    """Never replaces a file. The new one is no more public than `like`, whose metadata it repeats."""
    with temporary(path, like.st_mode & 0o666 | 0o600) as (draft, file):
        file.write(data)
        _keep_owner(file, like)
        _flush(file)
        _link(draft, path)


def replace(path: Path, data: bytes, seen: os.stat_result, old_data: bytes) -> None:
    with replacing(path, seen, old_data) as (_, file):
        file.write(data)


@contextmanager
def replacing(path: Path, seen: os.stat_result, old_data: bytes | None = None) -> Iterator[tuple[Path, BinaryIO]]:
    """A draft that takes the file's place, behind any symlink, unless the file changed since `seen`."""
    target = Path(os.path.realpath(path)) if path.is_symlink() else path
    if not os.access(target, os.W_OK):
        _check_unchanged(path, seen, old_data)
        raise ContentError("is read-only")
    with temporary(target, 0o600) as (draft, file):
        yield draft, file
        _keep_owner(file, seen)
        _keep_attributes(file, target, seen)
        _flush(file)
        _check_unchanged(path, seen, old_data)
        os.replace(draft, target)


def delete(path: Path, seen: os.stat_result, old_data: bytes) -> None:
    _check_unchanged(path, seen, old_data)
    path.unlink()


def sync_folder(folder: Path) -> None:
    """Makes new names last through a power cut, before the file that they stand in for is deleted."""
    descriptor = os.open(folder, os.O_RDONLY)
    with suppress(OSError):  # Some network file systems cannot.
        os.fsync(descriptor)
    os.close(descriptor)


@contextmanager
def temporary(path: Path, mode: int) -> Iterator[tuple[Path, BinaryIO]]:
    """The name follows from the target's, so the next attempt clears what a kill left."""
    draft = path.with_name(draft_name(path.name))
    if os.path.lexists(draft):
        draft.unlink()
    descriptor = os.open(draft, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)
    try:
        with open(descriptor, "r+b") as file:
            yield draft, file
    finally:
        draft.unlink(missing_ok=True)


def _flush(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
    if not os.fstat(file.fileno()).st_nlink:
        raise ContentError("is being written by another smarttag")


def _link(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError as error:
        if os.path.lexists(path):
            raise ChangedError(path) from error
        if error.errno not in _NO_HARD_LINKS:
            raise
        os.rename(draft, path)


def _check_unchanged(path: Path, seen: os.stat_result, old_data: bytes | None) -> None:
    """Content is compared too, because some file systems keep times to the second or worse."""
    try:
        data, now = (None, path.stat()) if old_data is None else load(path)
    except FileNotFoundError as error:
        raise ChangedError(path) from error
    if (data, now.st_size, now.st_mtime_ns) != (old_data, seen.st_size, seen.st_mtime_ns):
        raise ChangedError(path)


def _keep_owner(file: BinaryIO, like: os.stat_result) -> None:
    """Only root may give a file away, but any member may keep its group."""
    for owner in (like.st_uid, -1):
        with suppress(OSError):
            return os.fchown(file.fileno(), owner, like.st_gid)
    return None


def _keep_attributes(file: BinaryIO, original: Path, seen: os.stat_result) -> None:
    """Mode, access lists and extended attributes, on file systems that have them."""
    with suppress(OSError):
        for name in os.listxattr(original):
            with suppress(OSError):
                os.setxattr(file.fileno(), name, os.getxattr(original, name))
    with suppress(OSError):
        os.fchmod(file.fileno(), stat.S_IMODE(seen.st_mode))
