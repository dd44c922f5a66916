"""What becomes of sidecars when their photo is moved or deleted."""

import os
from collections.abc import Sequence
from pathlib import Path

from smarttag_core.metadata import files, naming
from smarttag_core.metadata.faults import blaming
from smarttag_core.metadata.model import WriteOptions
from smarttag_core.metadata.photo_files import PhotoFiles
from smarttag_core.metadata.saving import change
from smarttag_core.metadata.sidecar import Sidecar


def follow(
    old_photo: Path,
    old_sidecars: Sequence[Path],
    photo: Path,
    sidecars: Sequence[Path],
    options: WriteOptions,
    shared: Sequence[Path] = (),
) -> list[Path]:
    """Brings along smarttag's own sidecar, and the rejections in any other. Returns the sidecars afterwards.

    The `shared` ones stay for another photo, and are copied.
    """
    old = [_load_alone(path, options) for path in (*old_sidecars, *shared) if os.path.lexists(path)]
    # After a change of letter case or extension, an old name can be a new one too.
    staying = {os.path.realpath(path) for path in sidecars}
    ours = next((sidecar for sidecar in old if sidecar.made_by_smarttag), None)
    if ours and staying <= {os.path.realpath(ours.path)}:
        target = _counterpart(ours.path, old_photo, photo)
        if _move(ours, target, keep=ours.path in shared):
            old.remove(ours)
            sidecars = [target]
    left = [sidecar for sidecar in old if os.path.realpath(sidecar.path) not in staying]

    def edit(photo_files: PhotoFiles) -> None:
        for sidecar in left:
            _carry_over(sidecar, photo_files)
        photo_files.surplus += [sidecar for sidecar in left if sidecar.deletable and sidecar.path not in shared]

    return change(photo, sidecars, options, edit)


def set_aside(photo: Path, sidecars: Sequence[Path], spare: Path) -> list[Path]:
    """Renames those that smarttag made, as if the photo were `spare` in its folder. Returns that one's sidecars."""
    for path in sidecars:
        target = _counterpart(path, photo, spare)
        if Sidecar.load(path).made_by_smarttag and not os.path.lexists(target):
            with blaming(path, "rename"):
                path.rename(target)
    return list(filter(os.path.lexists, naming.usual_paths(spare)))


def discard(orphan: Path) -> None:
    """Deletes a deleted photo's sidecar if it is smarttag's alone and holds no decision of the user's."""
    if os.path.lexists(orphan):
        sidecar = _load_alone(orphan, WriteOptions())
        if sidecar.deletable and not sidecar.holds_decisions(sidecar.keywords):
            sidecar.delete()


def _load_alone(path: Path, options: WriteOptions) -> Sidecar:
    sidecar = Sidecar.load(path)
    sidecar.resolve(options.guess_root)
    sidecar.keywords = sidecar.finding.keywords.settled()
    return sidecar


def _counterpart(sidecar: Path, old_photo: Path, photo: Path) -> Path:
    return naming.usual_paths(photo)[0 if naming.is_long(sidecar, old_photo) else -1]


def _move(sidecar: Sidecar, target: Path, keep: bool) -> bool:
    """Copies before it deletes, which also works across file systems. False if the new name is taken."""
    if os.path.lexists(target):
        with blaming(target, "read"):
            return target.samefile(sidecar.path)
    assert sidecar.status
    with blaming(target, "write"):
        if sidecar.path.is_symlink():
            target.symlink_to(os.path.realpath(sidecar.path))
        else:
            files.create(target, sidecar.data, sidecar.status)
        files.sync_folder(target.parent)
    if not keep:
        sidecar.delete()
    return True


def _carry_over(sidecar: Sidecar, photo_files: PhotoFiles) -> None:
    if sidecar.made_by_smarttag:
        photo_files.take_over(sidecar)
    elif sidecar.keywords.rejected or sidecar.keywords.dismissed:
        decisions = sidecar.keywords._replace(tags={}, guesses={})
        photo_files.keywords = photo_files.keywords.merged(decisions).settled()
