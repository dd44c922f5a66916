"""What is mounted at and below a folder."""

import select
from pathlib import Path
from typing import NamedTuple

import psutil

_REMOTE = {"9p", "afs", "ceph", "cifs", "fuse", "lustre", "nfs", "nfs4", "smb3", "vboxsf", "virtiofs"}


class Mount(NamedTuple):
    point: Path
    kind: str

    @property
    def is_silent(self) -> bool:
        """Whether others can change its files without an event here. `fuse.sshfs` can; a local `fuseblk` cannot."""
        return self.kind.partition(".")[0] in _REMOTE


class MountTable:
    """Read again only when the kernel says that it has changed."""

    def __init__(self) -> None:
        self._file = open("/proc/self/mounts", "rb")  # noqa: SIM115
        self._changes = select.poll()
        self._changes.register(self._file, select.POLLPRI)
        self._mounts = _all_mounts()

    def refresh(self) -> bool:
        has_changed = bool(self._changes.poll(0))
        if has_changed:
            self._mounts = _all_mounts()
        return has_changed

    def of_tree(self, root: Path) -> list[Mount]:
        """The mount that holds `root`, and those below it."""
        above = [mount for mount in reversed(self._mounts) if root.is_relative_to(mount.point)]
        holder = sorted(above, key=lambda mount: -len(mount.point.parts))[:1]
        return holder + [mount for mount in self._mounts if root in mount.point.parents]


def _all_mounts() -> list[Mount]:
    return [Mount(Path(found.mountpoint), found.fstype) for found in psutil.disk_partitions(all=True)]
