"""Writes guesses and the user's decisions."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from smarttag_core.metadata import traces
from smarttag_core.metadata.faults import ContentError, blaming
from smarttag_core.metadata.model import Edit, WriteOptions
from smarttag_core.metadata.namespaces import NOT_XML
from smarttag_core.metadata.saving import change
from smarttag_core.tags import tidy


def write(photo: Path, sidecars: Sequence[Path], edit: Edit, options: WriteOptions) -> list[Path]:
    """Applies the edit to what the files say now. Returns the photo's sidecars afterwards."""
    with blaming(photo, "tag"):
        _check(edit, tidy(options.guess_root))

    return change(photo, sidecars, options, lambda files: files.apply(edit))


def _check(edit: Edit, root: str) -> None:
    for tag in map(tidy, chain(edit.guesses or (), edit.add, edit.reject, [root])):
        if character := NOT_XML.search(tag):
            raise ContentError(f"cannot be tagged {tag!r}: XMP cannot hold U+{ord(character[0]):04X}")
    for tag in map(tidy, edit.add):
        if any(traces.below(tag, reserved) for reserved in (root, WriteOptions().guess_root) if reserved):
            raise ContentError(f"cannot be tagged {tag!r}: that branch is kept for guesses")
