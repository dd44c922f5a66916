"""Whole passes over folders: `tag` and `retrain`."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from smarttag_core.catalogue.marks import Kind
from smarttag_core.catalogue.paths import Within, everywhere, within
from smarttag_core.catalogue.queue import Selection
from smarttag_core.catalogue.rows import Step
from smarttag_core.gallery import adopt, dry_runs, renumbering, undo
from smarttag_core.gallery.correct import read_waiting
from smarttag_core.gallery.scan import Scan, scan_folders, scan_paths
from smarttag_core.gallery.shift import Progress, Shift
from smarttag_core.gallery.status import Problem, problems_of
from smarttag_core.gallery.walk import lies_openly_in
from smarttag_core.gallery.work import work
from smarttag_core.gallery.workspace import Workspace


class Summary(NamedTuple):
    """What a pass did, and what its folders hold afterwards."""

    photos: int
    described: int
    """The photos that were opened for describing in this pass."""
    tags: int
    """The tags known in the whole library."""
    guessed: int
    """The photos with a guess."""
    guesses: int
    written: int
    """The photos whose sidecar changed in this pass."""
    unwritten: list[Path]
    """The photos whose sidecar a dry run would have changed."""
    offline: list[Path]
    problems: list[Problem]


def tag(space: Workspace, paths: Sequence[Path], dry_run: bool, on_progress: Callable[[Progress], object]) -> Summary:
    recall_other_folders(space, paths, on_progress)
    is_first_try = dry_run and dry_runs.begin(space, paths)  # Before they become roots, in case of a kill between.
    found = look_at(space, paths)
    scope = within(found.roots)
    if not dry_run:
        dry_runs.end(space, found.roots)
        undo.ask_again(space, scope)
    elif is_first_try:
        dry_runs.begin(space, found.roots)
    retry(space, scope)
    if not dry_run:
        renumbering.sort_out(space, scope)
    return _finish(Shift(space, scope, dry_run, on_progress, may_write=dry_runs.writable(space, found.roots)), found)


def retrain(space: Workspace, on_progress: Callable[[Progress], object]) -> Summary:
    found = scan_folders(space, space.catalogue.decisions.roots())
    undo.ask_again(space, everywhere)
    with space.turn() as catalogue:
        catalogue.queue.retry(list(Step), everywhere)
        adopt.learn_again(catalogue)
    writable = dry_runs.writable(space)
    renumbering.sort_out(space, writable)
    return _finish(Shift(space, on_progress=on_progress, may_write=writable), found)


def look_at(space: Workspace, paths: Sequence[Path]) -> Scan:
    """Scan folders and single photos, and remember the folders."""
    if new_roots := {path for path in paths if not os.path.isfile(path)} - set(space.catalogue.decisions.roots()):
        with space.turn() as catalogue:
            for root in new_roots:
                catalogue.decisions.add_root(root)
    return scan_paths(space, paths)


def retry(space: Workspace, scope: Within) -> None:
    """Try again what a full disk or a missing permission stopped. A picture that is bad stays bad."""
    if space.catalogue.queue.with_problems(scope):
        with space.turn() as catalogue:
            catalogue.queue.retry([Step.READ, Step.WRITE], scope)


def recall_other_folders(space: Workspace, named: Sequence[Path], on_progress: Callable[[Progress], object]) -> bool:
    """A rebuilt catalogue must find every folder's examples again, or the guesses they taught would be withdrawn."""
    others = [root for root in space.catalogue.decisions.roots() if not any(lies_openly_in(root, top) for top in named)]
    if lost := [root for root in others if not space.catalogue.folders.below(root)]:
        adopt.adopt_settings(space)
        read_waiting(Shift(space, within(scan_folders(space, lost).roots), True, on_progress))
    return bool(lost)


def _finish(shift: Shift, found: Scan) -> Summary:
    work(shift)
    catalogue = shift.space.catalogue
    photos, guessed, guesses = catalogue.queue.census(shift.within)
    unwritten = catalogue.queue.next(Step.WRITE, Selection(shift.within), -1) if shift.dry_run else []
    return Summary(
        photos=photos,
        described=shift.done["decoded"],
        tags=len(catalogue.marks.keys(Kind.TAG)),
        guessed=guessed,
        guesses=guesses,
        written=shift.done["written"],
        unwritten=sorted(photo.path for photo in unwritten),
        offline=[root for root in found.offline if catalogue.folders.below(root)],
        problems=problems_of(shift.space, shift.within),
    )
