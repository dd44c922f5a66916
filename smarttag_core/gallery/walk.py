"""Listing folders: which files are photos, and which sidecars are theirs."""

import fnmatch
import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from smarttag_core.describe.formats import PHOTO_SUFFIXES
from smarttag_core.gallery.files import stamp
from smarttag_core.metadata.naming import DRAFT, sidecars_of

_HOUSEKEEPING = frozenset(
    {"@eadir", "@recycle", "@__thumb", "@recently-snapshot", "#recycle", "#snapshot", "$recycle.bin"}
    | {"recycler", "lost+found", "system volume information", "__macosx"}
)
_SUFFIXES = tuple(PHOTO_SUFFIXES)


class Exclusions:
    """Hidden files, trash and thumbnail folders, and the user's patterns, in any letter case."""

    def __init__(self, patterns: Iterable[str]) -> None:
        expressions = [_path_expression(pattern) for pattern in patterns if pattern.strip("/ ")]
        self._pattern = re.compile("|".join(expressions), re.IGNORECASE) if expressions else None

    def cover(self, path: str, name: str) -> bool:
        return _is_hidden(name) or (self._pattern is not None and self._pattern.match(path) is not None)

    def cover_below(self, root: Path, path: Path) -> bool:
        """Whether a walk from `root` would leave out `path` or a folder on the way to it."""
        steps = [path, *path.parents][: len(path.parts) - len(root.parts)]
        return any(self.cover(str(step), step.name) for step in steps)


def lies_openly_in(path: Path, top: Path) -> bool:
    """Whether `path` is `top` or below it, with nothing hidden on the way. If not, it needs a walk of its own."""
    return path.is_relative_to(top) and not any(map(_is_hidden, path.parts[len(top.parts) :]))


def _is_hidden(name: str) -> bool:
    return name[0] == "." or name.lower() in _HOUSEKEEPING


def _path_expression(pattern: str) -> str:
    pattern = os.path.expanduser(pattern.strip()).removeprefix("./").rstrip("/")
    if os.path.isabs(pattern):
        return fnmatch.translate(os.path.realpath(pattern))
    if "/" in pattern:
        return fnmatch.translate(f"*/{pattern.removeprefix('**/')}")
    return f".*/(?=[^/]*\\Z){fnmatch.translate(pattern)}"


class Listing(NamedTuple):
    stamps: dict[str, str]
    """By photo name."""
    sidecars: dict[str, list[str]]
    subfolders: list[Path]
    links: list[Path]
    """Where its links to folders really lead."""
    drafts: list[str]
    """Our temporary files."""
    is_empty: bool


def is_photo_name(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def is_sidecar_name(name: str) -> bool:
    return name.lower().endswith(".xmp")


def stem_of(name: str) -> str:
    """What the names of a photo, its RAW twin and their sidecars all start with."""
    return name.partition(".")[0].casefold()


def list_folder(folder: Path, exclusions: Exclusions, stems: Collection[str] | None = None) -> Listing:
    """List one folder, or just its files with these stems. Raises OSError if it cannot be listed."""
    with os.scandir(folder) as found:
        entries = list(found)
    wanted = entries if stems is None else [entry for entry in entries if stem_of(entry.name) in stems]
    photos: dict[str, str] = {}
    xmps: dict[str, str] = {}
    subfolders: list[Path] = []
    links: list[Path] = []
    for entry in wanted:
        name = entry.name
        # A file that vanishes meanwhile, and a link that leads nowhere or in a circle, are simply not there.
        with suppress(FileNotFoundError, NotADirectoryError):
            if not _is_reachable(entry):
                continue
            if entry.is_dir():
                if not exclusions.cover(entry.path, name):
                    (links if entry.is_symlink() else subfolders).append(Path(os.path.realpath(entry)))
            elif is_sidecar_name(name):
                xmps[name] = stamp(entry.stat())
            elif is_photo_name(name) and entry.is_file() and not exclusions.cover(entry.path, name):
                photos[name] = stamp(entry.stat())
    sidecars = sidecars_of(list(photos), list(xmps))
    for name, names in sidecars.items():
        photos[name] += "".join([xmps[sidecar] for sidecar in sorted(names)])
    drafts = [entry.path for entry in wanted if entry.name[0] == "." and DRAFT.fullmatch(entry.name)]
    return Listing(photos, sidecars, subfolders, links, drafts, is_empty=not entries)


def _is_reachable(entry: os.DirEntry[str]) -> bool:
    return not entry.is_symlink() or os.path.exists(entry)
