"""Mirrors tags to the extended attribute that Dolphin shows, keeping those that others put there."""

import errno
import os
from pathlib import Path

from smarttag_core.metadata.bookkeeping import users_own
from smarttag_core.metadata.faults import blaming
from smarttag_core.metadata.keywords import Keywords
from smarttag_core.metadata.traces import rooted
from smarttag_core.tags import SEPARATOR

_SHOWN, _OURS = "user.xdg.tags", "user.smarttag.mirrored"
_SPELLING = str.maketrans({SEPARATOR: "/", ",": "\N{FULLWIDTH COMMA}"})


def changes(photo: Path, keywords: Keywords, root: str, only_remove: bool = False) -> list[tuple[str, list[str]]]:
    """In an order in which a kill between any two leaves nothing of ours taken for the user's."""
    tags = [*users_own(keywords.tags).values(), *(rooted(guess, root) for guess in keywords.guesses.values())]
    wanted = [tag.translate(_SPELLING) for tag in tags]
    shown, ours = _read(photo, _SHOWN), _read(photo, _OURS)
    if shown is None or ours is None:
        return []
    withdrawn = set(ours) - set(wanted)
    added = [] if only_remove else sorted(set(wanted) - set(shown))
    claimed = list(dict.fromkeys(ours + added))
    steps = [
        (_OURS, ours, claimed),
        (_SHOWN, shown, [tag for tag in shown if tag not in withdrawn] + added),
        (_OURS, claimed, [tag for tag in claimed if tag not in withdrawn]),
    ]
    return [(name, new) for name, old, new in steps if new != old]


def save(photo: Path, steps: list[tuple[str, list[str]]]) -> None:
    with blaming(photo, f"set {_SHOWN} on"):
        for name, tags in steps:
            if tags:
                os.setxattr(photo, name, os.fsencode(",".join(tags)))
            else:
                os.removexattr(photo, name)


def _read(photo: Path, name: str) -> list[str] | None:
    """None on a file system without extended attributes."""
    try:
        return list(filter(None, os.fsdecode(os.getxattr(photo, name)).split(",")))
    except OSError as error:
        return [] if error.errno == errno.ENODATA else None
