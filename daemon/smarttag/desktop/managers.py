"""The file managers that have a plugin, and what each needs from the system."""

import platform
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

_INSTALLERS = {"debian": "apt install", "fedora": "dnf install", "arch": "pacman -S"}


class FileManager(NamedTuple):
    program: str
    list_view_schema: str
    native_extensions: str
    """The folder that holds the Python binding, named after the version of the extension interface."""
    binding_packages: dict[str, str]
    """By family of distributions."""
    releases: str = ""

    @property
    def name(self) -> str:
        return self.program.capitalize()

    @property
    def extensions(self) -> Path:
        return user_data_path() / f"{self.program}-python/extensions"

    @property
    def adapter(self) -> str:
        return f"smarttag_{self.program}.py"

    def is_present(self) -> bool:
        return shutil.which(self.program) is not None

    def has_binding(self) -> bool:
        prefix = Path(shutil.which(self.program) or "/usr/bin/absent").resolve().parents[1]
        binding = f"{self.program}/{self.native_extensions}/lib{self.program}-python.so"
        return any(any(prefix.glob(f"{libraries}/{binding}")) for libraries in ("lib*", "lib/*-linux-*"))

    def how_to_get_binding(self) -> str:
        for family in _distribution_families():
            if family in _INSTALLERS:
                return f"Run `sudo {_INSTALLERS[family]} {self.binding_packages[family]}`."
        return f"Install your distribution's package of {self.program}-python."


MANAGERS = (
    FileManager(
        "nautilus",
        "org.gnome.nautilus.list-view",
        "extensions-4",
        {"debian": "python3-nautilus", "fedora": "nautilus-python", "arch": "nautilus-python"},
        releases=" 43 or later",
    ),
    FileManager(
        "nemo",
        "org.nemo.list-view",
        "extensions-3.0",
        {"debian": "nemo-python", "fedora": "nemo-python", "arch": "nemo-python"},
    ),
    FileManager(
        "caja",
        "org.mate.caja.list-view",
        "extensions-2.0",
        {"debian": "python3-caja", "fedora": "python3-caja", "arch": "python-caja"},
    ),
)


def _distribution_families() -> list[str]:
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        return [release["ID"], *release.get("ID_LIKE", "").split()]
    return []
