"""Noticing that a photo or its sidecar changed. File managers notice only the photo."""

import os
from collections.abc import Callable, Container, Iterable
from typing import Any

from gi.repository import Gio


class Watch:
    """One folder. `IMG.jpg` changes with itself, `IMG.jpg.xmp` and `IMG.xmp`, in any letter case."""

    def __init__(self, folder: str, on_change: Callable[[Iterable[str]], None]) -> None:
        self._addresses_by_stem: dict[str, set[str]] = {}
        self._on_change = on_change
        self._monitor = Gio.File.new_for_path(os.fsencode(folder)).monitor_directory(Gio.FileMonitorFlags.NONE, None)
        self._handler = self._monitor.connect("changed", self._changed)

    def add(self, photo: str, address: str) -> None:
        self._addresses_by_stem.setdefault(_stem(photo), set()).add(address)

    def touch(self, path: str) -> None:
        for stem in (_stem(path), _stem(_stem(path))):
            self._on_change(self._addresses_by_stem.get(stem, ()))

    def keep_only(self, shown: Container[str]) -> bool:
        """Whether any address is left."""
        self._addresses_by_stem = {
            stem: kept
            for stem, addresses in self._addresses_by_stem.items()
            if (kept := {address for address in addresses if address in shown})
        }
        return bool(self._addresses_by_stem)

    def close(self) -> None:
        self._monitor.disconnect(self._handler)
        self._monitor.cancel()

    def _changed(self, _monitor: Any, file: Any, *_: object) -> None:
        self.touch(file.get_path())


def _stem(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0].casefold()
