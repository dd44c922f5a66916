"""Turning the tags and paths that people type into those in the catalogue."""

import os
import unicodedata
from collections.abc import Collection, Iterable
from pathlib import Path

from smarttag_core import tags
from smarttag_core.errors import SmarttagError
from smarttag_core.gallery.files import canonical
from smarttag_core.gallery.walk import is_photo_name
from smarttag_core.metadata.bookkeeping import users_own
from smarttag_core.metadata.keywords import identity, indexed
from smarttag_core.metadata.model import MAX_LEVELS, WriteOptions

MAX_TAG_LENGTH = 1000
AnyPath = str | os.PathLike[str]


def checked_tag(typed: str, guess_root: str) -> str:
    """The tag, tidy and without the guess root that a viewer shows in front of it."""
    tag = tags.tidy(typed)
    first, _, rest = tag.partition(tags.SEPARATOR)
    if rest and tags.key(first) == tags.key(guess_root):
        tag = rest
    if not tag:
        raise SmarttagError("the tag is empty")
    if len(tag) > MAX_TAG_LENGTH:
        raise SmarttagError(f"the tag is longer than the limit of {MAX_TAG_LENGTH} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" for letter in tag):
        raise SmarttagError(f"the tag {tag!r} holds a control character or is not valid UTF-8")
    return tag


def check_usable(tag: str, guess_root: str) -> None:
    """Refuse a tag that could not be written, or would not be read back as the user's own."""
    if tags.levels(identity(tag))[0] in map(tags.key, (guess_root, WriteOptions().guess_root)):
        raise SmarttagError(f"cannot add {tag}: that branch is kept for guesses")
    if not users_own(indexed([tag])):
        raise SmarttagError(f"cannot add {tag}: other programs keep their own notes under that name")
    if tag.count("/") + tag.count(tags.SEPARATOR) >= MAX_LEVELS:
        raise SmarttagError(f"the tag has more than the limit of {MAX_LEVELS} levels")


def matching_keys(tag: str, keys: Collection[str]) -> list[str]:
    """The key that is this tag, or else those that end in it: `Rex` finds `Pets|Rex`."""
    wanted = tags.key(tag)
    return [wanted] if wanted in keys else [key for key in keys if key.endswith(tags.SEPARATOR + wanted)]


def only_key(tag: str, keys: Collection[str]) -> str | None:
    found = matching_keys(tag, keys)
    if len(found) > 1:
        raise SmarttagError(f"{tag} could be {' or '.join(sorted(found))}; give the whole tag")
    return found[0] if found else None


def existing_paths(paths: Iterable[AnyPath]) -> list[Path]:
    """Each folder or photo once, in canonical form."""
    found = list(dict.fromkeys(map(canonical, paths)))
    for path in found:
        if not os.path.exists(path):
            raise SmarttagError(f"{path}: no such file or folder")
        if not os.access(path, os.R_OK) and path.is_dir():
            raise SmarttagError(f"{path}: no permission to read this folder")
        if not path.is_dir() and not is_photo_name(path.name):
            raise SmarttagError(f"{path}: not a folder, or a photo in a format that smarttag reads")
    return found


def existing_photos(paths: Iterable[AnyPath]) -> list[Path]:
    found = existing_paths(paths)
    if folder := next(filter(Path.is_dir, found), None):
        raise SmarttagError(f"{folder}: a folder, where a photo is needed")
    return found
