"""Taking guesses out of sidecars, and remembering not to write them again unasked."""

from collections.abc import Callable
from pathlib import Path

from smarttag_core.catalogue.decisions import Decision, Verb
from smarttag_core.catalogue.marks import Kind
from smarttag_core.catalogue.paths import Within, within
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.gallery import renumbering
from smarttag_core.gallery.adopt import check_guess_root
from smarttag_core.gallery.correct import Correction, read_waiting, store
from smarttag_core.gallery.forget import drop
from smarttag_core.gallery.names import matching_keys
from smarttag_core.gallery.shift import Progress, Shift
from smarttag_core.gallery.status import Problem, problems_of
from smarttag_core.gallery.workspace import Workspace
from smarttag_core.tags import lineage

_OFFLINE = "is on a drive that is not connected; connect it and undo again"


def undo(space: Workspace, scope: Within, tag: str | None, on_progress: Callable[[Progress], object]) -> Correction:
    """Needs neither the model nor anything that the catalogue knew before: sidecars say what was guessed."""
    check_guess_root(space)
    renumbering.sort_out(space, scope)
    read_waiting(Shift(space, scope, dry_run=True, on_progress=on_progress))
    _bring_sidecars_along(Shift(space, scope, on_progress=on_progress))
    with space.turn() as catalogue:
        photos = catalogue.queue.all_within(scope)
        had_guesses = [photo.path for photo in photos if _take_back(space, photo, tag)]
    read_waiting(Shift(space, scope, on_progress=on_progress))
    unfinished = [problem for problem in problems_of(space, scope) if _may_hold_guesses(space, problem.path)]
    offline = {folder.path for folder in space.catalogue.folders.offline()}
    unfinished += [Problem(path, _OFFLINE, pending=True) for path in had_guesses if path.parent in offline]
    return Correction([path for path in had_guesses if path.parent not in offline], unfinished)


def leave_no_trace(space: Workspace, scope: Within, known_up_to: int) -> None:
    """Drop the photos outside the library that only an undo has put in the catalogue."""
    with space.turn() as catalogue:
        in_library = within(catalogue.decisions.roots())
        outside = catalogue.queue.all_within(lambda *place: scope(*place) and not in_library(*place))
        drop(space, [photo for photo in outside if photo.id > known_up_to and photo.picture is None])


def ask_again(space: Workspace, scope: Within) -> None:
    with space.turn() as catalogue:
        for path in catalogue.decisions.forget_undone(scope):
            if (photo := catalogue.photos.at(path)) and photo.step is Step.DONE:
                catalogue.queue.advance(photo.id, Step.GUESS)


def _bring_sidecars_along(shift: Shift) -> None:
    """Those of photos that were moved, whose guesses would otherwise stay behind."""
    with shift.space.turn() as catalogue:
        for photo in catalogue.photos.heirs():
            catalogue.queue.advance(photo.id, Step.READ)
    read_waiting(shift)


def _take_back(space: Workspace, photo: Photo, tag: str | None) -> bool:
    catalogue = space.catalogue
    marks = catalogue.marks.of(photo.id)
    guesses = marks[Kind.GUESS] | marks[Kind.WRITTEN]
    if tag is not None:
        guesses = {key: guesses[key] for key in guesses if any(matching_keys(tag, [up]) for up in lineage(key))}
        store(space, photo, [Decision(Verb.UNDO, spelling) for spelling in guesses.values()])
    elif guesses or photo.sidecars:  # A sidecar without guesses may still hold our record of withdrawn ones.
        store(space, photo, [Decision(Verb.UNDO, "")])
    catalogue.decisions.remember_undone(photo.location, guesses)
    return bool(guesses)


def _may_hold_guesses(space: Workspace, path: Path) -> bool:
    photo = space.catalogue.photos.at(path)
    if photo is None or not space.catalogue.decisions.pending(photo.location):
        return False
    return photo.step is Step.READ or bool(space.catalogue.marks.of(photo.id)[Kind.WRITTEN])
