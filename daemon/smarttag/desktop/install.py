"""Installing, removing and checking the plugin of each file manager on this machine."""

import json
import shutil
from importlib.resources import files
from pathlib import Path

from platformdirs import user_data_path

from smarttag.desktop import column
from smarttag.desktop.links import links_root, remove_if_empty, remove_links
from smarttag.desktop.managers import MANAGERS, FileManager
from smarttag_core.describe.formats import PHOTO_SUFFIXES

Finding = tuple[bool, str, str]
"""Whether all is well, what was found, and the fix."""

_PACKAGE = "smarttag_plugin"
_RECORD = f"{_PACKAGE}/installation.json"
_SETUP_AGAIN = "Run `smarttag setup`."
_COLUMN_BY_HAND = "Run `smarttag setup` in your desktop session, or tick Tags among the list view's columns."
_NO_MANAGER = "No Nautilus, Nemo or Caja found, so no file-manager plugin is needed."


def install(executable: Path) -> list[str]:
    """Returns the lines to print."""
    present = list(filter(FileManager.is_present, MANAGERS))
    if not present:
        return [_NO_MANAGER]
    _write(_emblems())
    _icon_theme().touch()  # An icon cache older than its folder is ignored.
    return [line for manager in present for line in _install(manager, executable.absolute())]


def remove() -> list[str]:
    """Returns the lines to print."""
    lines = [f"Removed the {manager.name} plugin." for manager in MANAGERS if _is_installed(manager)]
    for manager in MANAGERS:
        column.hide(manager.list_view_schema)
        _delete(manager.extensions / manager.adapter, manager.extensions / _PACKAGE)
        _delete(*manager.extensions.glob(f"__pycache__/{Path(manager.adapter).stem}.*"))
        for folder in (manager.extensions / "__pycache__", manager.extensions, manager.extensions.parent):
            remove_if_empty(folder)
    _delete(*_emblems())
    remove_links()
    return lines


def findings() -> list[Finding]:
    present = filter(FileManager.is_present, MANAGERS)
    return list(map(_finding, present)) or [(True, _NO_MANAGER, "")]


def _install(manager: FileManager, executable: Path) -> list[str]:
    _delete(manager.extensions / _PACKAGE)
    _write(_plugin(manager, executable))
    column.show(manager.list_view_schema)
    installed = f"Installed the {manager.name} plugin. It loads after `{manager.program} -q` or the next login."
    ok, found, fix = _finding(manager)
    return [installed] if ok else [installed, f"{found} {fix}"]


def _finding(manager: FileManager) -> Finding:
    if not manager.has_binding():
        needed = f"The plugin needs {manager.name}{manager.releases} with its Python binding."
        return False, needed, manager.how_to_get_binding()
    if not _is_installed(manager):
        return False, f"The {manager.name} plugin is not installed.", _SETUP_AGAIN
    executable = _recorded_executable(manager)
    if executable is None or not _holds(_plugin(manager, executable) | _emblems()):
        return False, f"The {manager.name} plugin is not the one of this release.", _SETUP_AGAIN
    if not shutil.which(executable):
        return False, f"The {manager.name} plugin calls {executable}, which is gone.", _SETUP_AGAIN
    if not column.is_shown(manager.list_view_schema):
        return False, f"The Tags column is off in {manager.name}.", _COLUMN_BY_HAND
    return True, f"The {manager.name} plugin is installed.", ""


def _is_installed(manager: FileManager) -> bool:
    return (manager.extensions / manager.adapter).exists()


def _recorded_executable(manager: FileManager) -> Path | None:
    try:
        return Path(json.loads((manager.extensions / _RECORD).read_bytes())["executable"])
    except (OSError, ValueError, KeyError):
        return None


def _plugin(manager: FileManager, executable: Path) -> dict[Path, bytes]:
    """Each file with its content. The record holds what the system's Python cannot import from smarttag."""
    record = {"executable": str(executable), "links": str(links_root()), "suffixes": sorted(PHOTO_SUFFIXES)}
    return {
        **_shipped(_PACKAGE, manager.extensions / _PACKAGE),
        manager.extensions / _RECORD: json.dumps(record).encode(),
        manager.extensions / manager.adapter: (files("smarttag_desktop") / "plugins" / manager.adapter).read_bytes(),
    }


def _icon_theme() -> Path:
    return user_data_path() / "icons/hicolor"


def _emblems() -> dict[Path, bytes]:
    return _shipped("icons", _icon_theme() / "scalable/emblems")


def _shipped(folder: str, destination: Path) -> dict[Path, bytes]:
    entries = (files("smarttag_desktop") / "plugins" / folder).iterdir()
    return {destination / entry.name: entry.read_bytes() for entry in entries if entry.is_file()}


def _write(contents: dict[Path, bytes]) -> None:
    for file, content in contents.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


def _holds(contents: dict[Path, bytes]) -> bool:
    return all(file.is_file() and file.read_bytes() == content for file, content in contents.items())


def _delete(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
