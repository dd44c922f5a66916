"""Folders of links to the photos with a tag, which stand in for the search that file managers lack."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from smarttag_core.locations import Locations

_MAX_STEM_BYTES = 230
"""Leaves room for a number and a suffix in a name of 255 bytes."""


def links_root() -> Path:
    return Locations.of_user().data / "links"


def link_photos(tag: str, photos: Iterable[Path]) -> Path:
    """Make the tag's folder hold one link to each photo. Whatever else was put there stays."""
    folder = links_root() / _folder_name(tag)
    folder.mkdir(parents=True, exist_ok=True)
    missing = dict.fromkeys(photos)
    for link in _links_in(folder):
        if (photo := link.readlink()) in missing:
            del missing[photo]
        else:
            link.unlink()
    _add_links(folder, missing)
    return folder


def remove_links() -> None:
    for folder in links_root().glob("*/"):
        for link in _links_in(folder):
            link.unlink()
        remove_if_empty(folder)
    remove_if_empty(links_root())


def remove_if_empty(folder: Path) -> None:
    if folder.is_dir() and not folder.is_symlink() and not any(folder.iterdir()):
        folder.rmdir()


def _links_in(folder: Path) -> list[Path]:
    return [entry for entry in folder.iterdir() if entry.is_symlink()]


def _add_links(folder: Path, photos: Iterable[Path]) -> None:
    taken = set(os.listdir(folder))
    numbers: dict[str, count[int]] = {}
    for photo in photos:
        name = photo.name
        while name in taken:
            name = f"{_shortened(photo.stem)} ({next(numbers.setdefault(photo.name, count(2)))}){photo.suffix}"
        taken.add(name)
        (folder / name).symlink_to(photo)


def _folder_name(tag: str) -> str:
    """Look-alikes stand in for the characters that would make it a path or hide it."""
    name = tag.replace("/", "\N{DIVISION SLASH}")
    return _shortened("\N{ONE DOT LEADER}" + name[1:] if name.startswith(".") else name)


def _shortened(name: str) -> str:
    return os.fsencode(name)[:_MAX_STEM_BYTES].decode(errors="ignore")
