"""Changes a photo's files in an order that a kill at any point leaves safe."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from smarttag_core.errors import PhotoError
from smarttag_core.metadata import files, naming, xdg_tags
from smarttag_core.metadata.faults import ChangedError, blaming
from smarttag_core.metadata.model import WriteOptions
from smarttag_core.metadata.photo_files import PhotoFiles

_ATTEMPTS = 3


def change(
    photo: Path, sidecars: Sequence[Path], options: WriteOptions, edit: Callable[[PhotoFiles], None]
) -> list[Path]:
    """Starts again from the files if another program saves one meanwhile."""

    def edited(known: Sequence[Path]) -> PhotoFiles:
        photo_files = PhotoFiles(photo, _with_arrivals(photo, known), options)
        edit(photo_files)
        return photo_files

    def attempt() -> list[Path]:
        photo_files = edited(sidecars)
        if photo_files.undoing and photo_files.sidecars and photo_files.photo.written_by_smarttag:
            # The photo may lose its record, and a guess left in a sidecar would then look dismissed by the user.
            photo_files = edited(_save_sidecars(photo_files))
        return _save(photo_files)

    for _ in range(_ATTEMPTS - 1):
        with suppress(ChangedError):
            return attempt()
    return attempt()


def _with_arrivals(photo: Path, sidecars: Sequence[Path]) -> Sequence[Path]:
    """A sidecar may have come since the caller looked, and ours must not be created beside it."""
    if any(map(os.path.lexists, sidecars)):
        return sidecars
    return [path if os.path.lexists(path) else path.with_suffix(".XMP") for path in naming.usual_paths(photo)]


def _save(photo_files: PhotoFiles) -> list[Path]:
    """The photo goes first, since digiKam ignores a sidecar that is older. Its failure stops nothing else."""
    failure = _embed(photo_files)
    saved = _save_sidecars(photo_files)
    xdg_tags.save(photo_files.photo.path, photo_files.attribute_changes())
    if failure:
        raise failure
    return saved


def _embed(photo_files: PhotoFiles) -> PhotoError | None:
    draft = photo_files.photo_draft()
    if draft is None:
        return None
    from smarttag_core.metadata import embedding  # Brings Pillow, which nothing else here needs.

    try:
        embedding.save(photo_files.photo, draft)
    except ChangedError:
        raise
    except PhotoError as error:
        return error
    finally:
        photo_files.load_photo(photo_files.photo.path)
    return None


def _save_sidecars(photo_files: PhotoFiles) -> list[Path]:
    if photo_files.needs_sidecar and not (photo_files.undoing and photo_files.photo.free_of_guesses):
        photo_files.add_sidecar()
    gone = list(photo_files.surplus)
    for sidecar, draft in list(photo_files.sidecar_drafts()):
        if draft:
            sidecar.save(draft, photo_files.photo)
        else:
            gone.append(sidecar)
    if photo_files.surplus:
        with blaming(photo_files.photo.path, "write beside"):
            files.sync_folder(photo_files.photo.path.parent)
    for sidecar in gone:
        sidecar.delete()
    return [sidecar.path for sidecar in photo_files.sidecars if sidecar not in gone]
