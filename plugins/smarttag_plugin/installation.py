"""What `smarttag setup` recorded beside this file, and telling photos and folders from their addresses."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote

File = Any
"""A file manager's FileInfo."""

_RECORD = json.loads(Path(__file__).with_name("installation.json").read_bytes())
EXECUTABLE: str = _RECORD["executable"]
_LINKS: str = _RECORD["links"] + "/"
_SUFFIXES = frozenset(_RECORD["suffixes"])


def may_be_photo(address: str) -> bool:
    """A quick sieve. Addresses in Recent tell nothing of the file's name."""
    return _has_photo_suffix(address) or address.startswith("recent:")


def photo_of(file: File) -> str | None:
    """The path of the photo that a file is, or that it stands for in Recent or in a tag's folder of links."""
    path = _local_path(file)
    if path is None or not _has_photo_suffix(path) or file.is_directory():
        return None
    return os.readlink(path) if path.startswith(_LINKS) and os.path.islink(path) else path


def folder_of(file: File) -> str | None:
    """The path of a folder that may hold photos. A folder of links holds none of its own."""
    path = _local_path(file) if file.is_directory() else None
    return None if path is None or f"{path}/".startswith(_LINKS) else path


def _has_photo_suffix(name: str) -> bool:
    return name[name.rfind(".") :].lower() in _SUFFIXES


def _local_path(file: File) -> str | None:
    uri: str = file.get_uri()
    if uri.startswith("recent:"):
        uri = file.get_activation_uri()
    return unquote(uri.removeprefix("file://"), errors="surrogateescape") if uri.startswith("file:///") else None
