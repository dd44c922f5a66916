"""The user's decisions. Each is stored first and then written, so a failed write loses none."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from smarttag_core import tags
from smarttag_core.catalogue.decisions import Decision, Verb
from smarttag_core.catalogue.marks import Kind, Marks
from smarttag_core.catalogue.paths import within
from smarttag_core.catalogue.queue import Selection
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.errors import SmarttagError
from smarttag_core.gallery import guess, renumbering, sync
from smarttag_core.gallery.adopt import adopt_settings
from smarttag_core.gallery.names import check_usable, only_key
from smarttag_core.gallery.scan import scan_files
from smarttag_core.gallery.shift import Shift
from smarttag_core.gallery.status import Problem, problems_of
from smarttag_core.gallery.workspace import Workspace

Decide = Callable[[Workspace, str, Photo, Marks], Iterable[Decision]]
_BATCH = 2000


class Correction(NamedTuple):
    changed: list[Path]
    """The photos that the decision applies to."""
    problems: list[Problem]
    """The photos whose sidecar does not hold it yet. The decision is kept and tried again."""


def correct(space: Workspace, decide: Decide, tag: str, paths: Sequence[Path]) -> Correction:
    adopt_settings(space)
    scan_files(space, paths)
    renumbering.sort_out(space, within(paths))
    read_waiting(Shift(space, within(paths), dry_run=True))
    with space.turn() as catalogue:
        photos = [catalogued(space, path) for path in paths]
        decisions = [(photo, list(decide(space, tag, photo, catalogue.marks.of(photo.id)))) for photo in photos]
        decided = [photo for photo, made in decisions if store(space, photo, made)]
    return carry_out(space, decided)


def add(space: Workspace, tag: str, photo: Photo, marks: Marks) -> Iterable[Decision]:
    if tags.key(tag) not in marks[Kind.TAG]:
        yield Decision(Verb.ADD, space.catalogue.marks.usual_spelling(tags.key(tag)) or tag)


def remove(space: Workspace, tag: str, photo: Photo, marks: Marks) -> Iterable[Decision]:
    if key := only_key(tag, marks[Kind.TAG]):
        yield Decision(Verb.REMOVE, marks[Kind.TAG][key])
        yield Decision(Verb.DISMISS, marks[Kind.TAG][key])


def accept(space: Workspace, tag: str, photo: Photo, marks: Marks) -> Iterable[Decision]:
    """Confirm a guess or a near miss, or take back its rejection and confirm it."""
    if offered := _offered(space, tag, photo, marks):
        yield from add(space, offered, photo, marks)


def reject(space: Workspace, tag: str, photo: Photo, marks: Marks) -> Iterable[Decision]:
    offered = _offered(space, tag, photo, marks) or _known_tag(space, tag)
    if tags.key(offered) in {parent for key in marks[Kind.TAG] for parent in tags.lineage(key)}:
        raise SmarttagError(f"{offered} is your own tag on {photo.path}; `smarttag remove` takes it off")
    if tags.key(offered) not in marks[Kind.REJECTED]:
        yield Decision(Verb.REJECT, offered)


def unreject(space: Workspace, tag: str, photo: Photo, marks: Marks) -> Iterable[Decision]:
    if key := only_key(tag, marks[Kind.REJECTED]):
        yield Decision(Verb.UNREJECT, marks[Kind.REJECTED][key])


def catalogued(space: Workspace, path: Path) -> Photo:
    photo = space.catalogue.photos.at(path)
    if photo is None:
        raise SmarttagError(f"{path}: hidden or excluded, so smarttag leaves it alone")
    return photo


def store(space: Workspace, photo: Photo, decisions: Sequence[Decision]) -> bool:
    for decision in decisions:
        if decision.verb is Verb.ADD:
            check_usable(decision.tag, space.settings.guess_root)
        space.catalogue.decisions.add(photo.location, decision)
    if decisions:
        space.catalogue.queue.advance(photo.id, Step.READ)
    return bool(decisions)


def carry_out(space: Workspace, photos: Sequence[Photo]) -> Correction:
    """Write the stored decisions. Learning from them is left to the daemon or the next pass."""
    paths = [photo.path for photo in photos]
    scope = within(paths)
    read_waiting(Shift(space, scope))
    problems = problems_of(space, scope)
    return Correction(paths, [problem for problem in problems if space.catalogue.decisions.pending(str(problem.path))])


def read_waiting(shift: Shift) -> None:
    queue, selection = shift.space.catalogue.queue, Selection(shift.within)
    while queue.next(Step.READ, selection, 1):
        with shift.space.turn():
            shift.begin("reading", lambda: queue.length(Step.READ, selection))
            sync.read(shift, queue.next(Step.READ, selection, _BATCH))


def _offered(space: Workspace, tag: str, photo: Photo, marks: Marks) -> str | None:
    shown = marks[Kind.WRITTEN] | marks[Kind.GUESS]
    if key := only_key(tag, shown):
        return shown[key]
    judged = marks[Kind.REJECTED] | marks[Kind.DISMISSED]
    key = only_key(tag, {*guess.confidences(space, photo), *judged})
    return key and (judged.get(key) or space.catalogue.marks.usual_spelling(key))


def _known_tag(space: Workspace, tag: str) -> str:
    marks = space.catalogue.marks
    key = only_key(tag, {parent for key in marks.keys(Kind.TAG) for parent in tags.lineage(key)})
    spelling = key and marks.usual_spelling(key)
    if not spelling:
        raise SmarttagError(f"no photo has the tag {tag}; `smarttag tags` lists them")
    return spelling
