"""Everything known about some photos, with the reasons for each guess. Changes nothing and never waits."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from smarttag_core import tags
from smarttag_core.capture import Capture, Place
from smarttag_core.catalogue.marks import Kind, Marks
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.errors import PhotoError
from smarttag_core.gallery import guess
from smarttag_core.gallery.jobs.syncing import Request, Synced, sync
from smarttag_core.gallery.sync import marks_from
from smarttag_core.gallery.walk import Exclusions, list_folder, stem_of
from smarttag_core.gallery.workspace import Workspace
from smarttag_core.picture import Guess


class ExplainedGuess(NamedTuple):
    tag: str
    confidence: float | None
    """None for a guess found in a sidecar that this catalogue has not weighed yet."""
    written: bool
    examples: list[Path]
    """The most similar photos that carry the tag."""
    seconds_apart: float | None
    metres_apart: float | None


class PhotoReport(NamedTuple):
    path: Path
    tags: list[str]
    guesses: list[ExplainedGuess]
    near_misses: list[ExplainedGuess]
    rejected: list[str]
    taken: datetime | None
    taken_is_mtime: bool
    place: Place | None
    camera: str | None
    problem: str | None


def show(space: Workspace, paths: Sequence[Path]) -> list[PhotoReport]:
    """A photo that is new, or changed since the catalogue saw it, is read on the spot."""
    known = {path: space.catalogue.photos.at(path) for path in paths}
    requests = list(_outdated(space, known))
    jobs = ((Path(request.photo), partial(sync, request)) for request in requests)
    fresh = dict(space.workers.run(jobs)) if requests else {}
    reporter = Reporter(space)
    return [reporter.report(path, known[path], fresh.get(path)) for path in paths]


def _outdated(space: Workspace, known: dict[Path, Photo | None]) -> Iterator[Request]:
    folders: dict[Path, list[Path]] = defaultdict(list)
    for path in known:
        folders[path.parent].append(path)
    for folder, paths in folders.items():
        try:
            listing = list_folder(folder, Exclusions(()), {stem_of(path.name) for path in paths})
        except OSError:
            continue
        for path in paths:
            photo, stamp = known[path], listing.stamps.get(path.name)
            if photo is None or photo.step is Step.READ or stamp not in (None, photo.stamp):
                sidecars = tuple(listing.sidecars.get(path.name, ()))
                yield Request(str(path), sidecars, space.settings.write_options)


class Reporter:
    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._spell: Callable[[str], str | None] = cache(space.catalogue.marks.usual_spelling)
        self._photos_of = cache(space.catalogue.photos.of_picture)

    def report(self, path: Path, photo: Photo | None, fresh: Synced | PhotoError | None = None) -> PhotoReport:
        marks = self._space.catalogue.marks.of(photo.id if photo else 0)
        capture, mtime, problem = (photo.capture, photo.mtime, photo.problem) if photo else (Capture(), None, None)
        if isinstance(fresh, PhotoError):
            problem = str(fresh)
        elif fresh:
            marks = marks_from(self._space.catalogue, str(path), fresh.reading, marks)
            capture, mtime = fresh.reading.capture, fresh.mtime
        guesses, near_misses = self._guesses(photo, marks)
        return PhotoReport(
            path=path,
            tags=_alphabetical(marks[Kind.TAG].values()),
            guesses=guesses,
            near_misses=near_misses,
            rejected=_alphabetical(marks[Kind.REJECTED].values()),
            taken=capture.taken or (None if mtime is None else datetime.fromtimestamp(mtime).astimezone()),
            taken_is_mtime=capture.taken is None,
            place=capture.place,
            camera=capture.camera,
            problem=problem,
        )

    def _guesses(self, photo: Photo | None, marks: Marks) -> tuple[list[ExplainedGuess], list[ExplainedGuess]]:
        estimates = self._estimates(photo) if photo and photo.picture else {}
        shown = marks[Kind.GUESS]
        barred = guess.ruled_out(marks) | {parent for key in shown for parent in tags.lineage(key)}
        barred |= {  # A parent says something new only if it is the likelier.
            parent
            for key, child in estimates.items()
            for parent in tags.lineage(key)
            if parent != key and parent in estimates and estimates[parent].confidence <= child.confidence + 0.01
        }
        near = {key: tag for key in estimates if key not in barred and (tag := self._spell(key))}

        def explained(spellings: dict[str, str]) -> list[ExplainedGuess]:
            found = [
                self._explain(tag, estimates.get(key), key in marks[Kind.WRITTEN], photo)
                for key, tag in spellings.items()
            ]
            return sorted(found, key=lambda entry: -(entry.confidence or 0))

        return explained(shown), explained(near)

    def _estimates(self, photo: Photo) -> dict[str, Guess]:
        own_picture = (photo.picture or 0,)
        stored = {estimate.tag: estimate for estimate in self._space.catalogue.estimates.of(photo.picture)}
        return {
            key: stored.get(key) or Guess(key, confidence, own_picture)
            for key, confidence in guess.confidences(self._space, photo).items()
        }

    def _explain(self, tag: str, estimate: Guess | None, written: bool, photo: Photo | None) -> ExplainedGuess:
        if estimate is None:
            return ExplainedGuess(tag, None, written, [], None, None)
        copies = ([other for other in self._photos_of(example) if other != photo] for example in estimate.examples)
        examples = [photos[0].path for photos in copies if photos]
        confidence = round(estimate.confidence, 3)
        return ExplainedGuess(tag, confidence, written, examples, estimate.seconds_apart, estimate.metres_apart)


def _alphabetical(spellings: Iterable[str]) -> list[str]:
    return sorted(spellings, key=str.casefold)
