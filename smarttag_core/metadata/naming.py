"""Which sidecar belongs to which photo."""

import os
import re
import zlib
from collections.abc import Sequence
from pathlib import Path

SUFFIX = ".xmp"
DRAFT = re.compile(r"\.smarttag-[0-9a-f]{8}\.tmp")


def draft_name(target: str) -> str:
    return f".smarttag-{zlib.crc32(os.fsencode(target)):08x}.tmp"


def long_name(photo: str) -> str:
    return photo + SUFFIX


def short_name(photo: str) -> str:
    return _stem(photo) + SUFFIX


def is_long(sidecar: Path, photo: Path) -> bool:
    return sidecar.name.casefold() == long_name(photo.name).casefold()


def usual_paths(photo: Path) -> list[Path]:
    """The long name, then the short one unless it is another file's long name, as `IMG.CR2.jpg`'s can be."""
    is_taken = "." in photo.stem and os.path.isfile(photo.with_suffix(""))
    return [photo.with_name(name(photo.name)) for name in ((long_name,) if is_taken else (long_name, short_name))]


def has_sibling(photo: Path, suffix: str) -> bool:
    """Whether another file has the photo's name with this suffix. Some file systems ignore letter case."""
    sibling = photo.with_name(f"{photo.stem}.{suffix}") if suffix.isalnum() else photo
    return sibling.exists() and not sibling.samefile(photo)


def sidecars_of(photos: Sequence[str], xmp_names: Sequence[str]) -> dict[str, list[str]]:
    """The sidecars of each photo of one folder that has any, long name first."""
    unclaimed: dict[str, list[str]] = {}
    for name in sorted(xmp_names):
        unclaimed.setdefault(name[: -len(SUFFIX)], []).append(name)
    long = {photo: unclaimed.pop(photo) for photo in photos if photo in unclaimed}
    if not unclaimed:
        return long
    stems = [_stem(photo) for photo in photos]
    short = {stem: unclaimed.pop(stem) for stem in stems if stem in unclaimed}
    folded: dict[str, list[str]] = {}
    for base, names in unclaimed.items():
        folded.setdefault(base.casefold(), []).extend(names)
    found = {}
    for photo, stem in zip(photos, stems, strict=True):
        names = long.get(photo, []) + folded.pop(photo.casefold(), []) + short.get(stem, [])
        if names := names + folded.get(stem.casefold(), []):
            found[photo] = names
    return found


def _stem(photo: str) -> str:
    return photo.rpartition(".")[0] or photo
