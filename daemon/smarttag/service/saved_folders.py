"""Saving the folders in the config file, and leaving the rest of it as the user wrote it."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import tomlkit

from smarttag_core.errors import SmarttagError
from smarttag_core.settings import setting_name


def save_folders(config_file: Path, folders: Iterable[Path]) -> None:
    file = Path(os.path.realpath(config_file))  # People link their config files to a repository.
    document = tomlkit.parse(file.read_bytes().decode("utf-8-sig") if file.exists() else "")
    names = list(map(_storable, folders))
    for key in [typed for typed in document if setting_name(typed) == "folders"] or ["folders"]:
        document[key] = names
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.tmp")
    with open(draft, "wb") as stream:
        if file.exists():
            shutil.copymode(file, draft)
        stream.write(document.as_string().encode())
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)


def _storable(folder: Path) -> str:
    try:
        return bytes(folder).decode()
    except UnicodeDecodeError:
        raise SmarttagError(f"{folder}: the config file holds only UTF-8 names; name a link to it instead") from None
