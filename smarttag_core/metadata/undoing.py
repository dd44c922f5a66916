"""Removes guesses, and with the last one every trace of smarttag that holds no decision of the user's."""

from collections.abc import Collection, Sequence
from pathlib import Path

from smarttag_core.metadata.keywords import indexed
from smarttag_core.metadata.model import WriteOptions
from smarttag_core.metadata.photo_files import PhotoFiles
from smarttag_core.metadata.saving import change
from smarttag_core.tags import lineage


def undo(photo: Path, sidecars: Sequence[Path], tags: Collection[str] | None, options: WriteOptions) -> list[Path]:
    """Removes the guesses of those tags and of their children, or all. Returns the sidecars afterwards."""

    def edit(files: PhotoFiles) -> None:
        named = indexed(tags or ()).keys()
        doomed = [name for name in files.keywords.guesses if tags is None or not named.isdisjoint(lineage(name))]
        files.undoing = True
        files.keywords = files.keywords.undone(doomed)

    return change(photo, sidecars, options, edit)
