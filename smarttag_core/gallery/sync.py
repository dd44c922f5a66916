"""The reading and writing steps: keeping the catalogue and the sidecars in agreement."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from smarttag_core import tags
from smarttag_core.catalogue.catalogue import Catalogue
from smarttag_core.catalogue.decisions import Verb
from smarttag_core.catalogue.marks import Kind, Marks, by_key
from smarttag_core.catalogue.pictures import News
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.errors import PhotoError
from smarttag_core.gallery import moves, renumbering
from smarttag_core.gallery.jobs.syncing import Request, Synced, sync
from smarttag_core.gallery.scan import scan_files
from smarttag_core.gallery.shift import Shift, Stage
from smarttag_core.metadata.model import Edit, Reading

_MOST_WRITES = 20


def read(shift: Shift, photos: Sequence[Photo]) -> None:
    """Read photos, first writing any decision of the user's that waits for them."""
    held = renumbering.hold(shift.space, photos)
    _sync(shift, [photo for photo in photos if photo.id not in held], "reading")


def write(shift: Shift, photos: Sequence[Photo]) -> None:
    _sync(shift, photos, "writing")


def marks_from(catalogue: Catalogue, photo: str, reading: Reading, old: Marks) -> Marks:
    """What a photo carries now, counting decisions and guesses that have not reached its sidecar."""
    own, rejected, dismissed = by_key(reading.tags), by_key(reading.rejected), by_key(reading.dismissed)
    for verb, tag in catalogue.decisions.pending(photo):
        if verb in (Verb.ADD, Verb.REJECT, Verb.DISMISS):
            {Verb.ADD: own, Verb.REJECT: rejected, Verb.DISMISS: dismissed}[verb][tags.key(tag)] = tag
        elif verb in (Verb.REMOVE, Verb.UNREJECT):
            (own if verb is Verb.REMOVE else rejected).pop(tags.key(tag), None)
    written = by_key(reading.guesses)
    found = {key: tag for key, tag in written.items() if key not in old[Kind.WRITTEN]}
    settled = {*own, *dismissed, *catalogue.decisions.undone(photo)}
    guesses = {key: tag for key, tag in (found | old[Kind.GUESS]).items() if key not in settled}
    return {
        Kind.TAG: own,
        Kind.GUESS: {key: tag for key, tag in guesses.items() if rejected.keys().isdisjoint(tags.lineage(key))},
        Kind.WRITTEN: written,
        Kind.REJECTED: {key: tag for key, tag in rejected.items() if key not in own},
        Kind.DISMISSED: dismissed,
    }


def _sync(shift: Shift, photos: Sequence[Photo], stage: Stage) -> None:
    catalogue = shift.space.catalogue
    requests = (
        (photo, _request(shift, photo)) for photo in shift.while_my_turn(_one_of_each_family(catalogue, photos))
    )
    jobs = (((photo, request), partial(sync, request)) for photo, request in requests)
    touched = []
    for (photo, request), synced in shift.space.workers.run(jobs):
        shift.advance(stage)
        if isinstance(synced, PhotoError):
            catalogue.queue.block(photo.id, Step.READ, str(synced))
            continue
        _record(catalogue, photo, request, synced)
        if photo.identity is None and moves.recognise_file(shift.space, photo, synced.identity):
            catalogue.queue.advance(photo.id, Step.READ)
        if request.writes and synced.stamp != photo.stamp:
            shift.done["written"] += 1
            touched += _affected_namesakes(shift, photo)
    scan_files(shift.space, touched)


def _affected_namesakes(shift: Shift, photo: Photo) -> list[Path]:
    """They are read again after a write, and may write in turn. That must end even if they never agree."""
    namesakes = [namesake.path for namesake in shift.space.catalogue.photos.namesakes(photo)]
    if namesakes:
        shift.writes_beside_namesakes[photo.id] += 1
        if shift.writes_beside_namesakes[photo.id] > _MOST_WRITES:
            cause = f"keeps changing the sidecar that it shares with {namesakes[0].name}; rename one of them"
            shift.space.catalogue.queue.block(photo.id, Step.WRITE, cause)
            return []
    return namesakes


def _one_of_each_family(catalogue: Catalogue, photos: Iterable[Photo]) -> Iterator[Photo]:
    """Namesakes, present or former, may share a sidecar, so two workers must not have them at once."""
    seen: set[tuple[int, bytes]] = set()
    for photo in photos:
        origin = catalogue.photos.get(photo.moved_from) if photo.moved_from else None
        families = {photo.family, (origin or photo).family}
        if seen.isdisjoint(families):
            seen |= families
            yield photo


def _request(shift: Shift, photo: Photo) -> Request:
    catalogue = shift.space.catalogue
    request = Request(photo.location, photo.sidecars, shift.space.settings.write_options)
    if shift.dry_run:
        return request
    pending = catalogue.decisions.pending(photo.location)
    named = {verb: tuple(decision.tag for decision in pending if decision.verb is verb) for verb in Verb}
    edit = Edit(
        None, named[Verb.ADD], named[Verb.REMOVE], named[Verb.REJECT], named[Verb.UNREJECT], named[Verb.DISMISS]
    )
    if photo.step is Step.WRITE:
        shown = catalogue.marks.of(photo.id)[Kind.GUESS]
        edit = edit._replace(guesses=() if shift.space.settings.suggest_only else tuple(shown.values()))
    return request._replace(
        origin=moves.origin_of(catalogue, photo),
        undo=None if "" in named[Verb.UNDO] else named[Verb.UNDO],
        edit=None if edit == Edit() else edit,
    )


def _record(catalogue: Catalogue, photo: Photo, request: Request, synced: Synced) -> None:
    if request.writes and not synced.refusal:
        catalogue.decisions.settle(photo.location)
        moves.complete(catalogue, photo)
    catalogue.photos.record_files(
        photo.id, synced.sidecars, synced.sidecars_mark, synced.stamp, synced.size, synced.mtime, synced.identity
    )
    # Only `embed` changes a photo, and it leaves the pixels alone.
    is_described = photo.picture is not None and synced.identity_before == photo.described_identity
    if is_described and synced.identity != synced.identity_before:
        catalogue.photos.link(photo.id, photo.picture)
    has_news = _record_reading(catalogue, photo, synced)
    if photo.step is Step.WRITE and is_described and not has_news:
        if synced.refusal:
            catalogue.queue.block(photo.id, Step.WRITE, synced.refusal)
        else:
            catalogue.queue.advance(photo.id, Step.DONE)
    else:
        catalogue.queue.advance(photo.id, Step.GUESS if is_described else Step.DESCRIBE, synced.refusal)


def _record_reading(catalogue: Catalogue, photo: Photo, synced: Synced) -> bool:
    """Store what was read. True if the recogniser has something to learn from it."""
    reading, old = synced.reading, catalogue.marks.of(photo.id)
    new = marks_from(catalogue, photo.location, reading, old)
    for kind, spellings in new.items():
        if spellings != old[kind]:
            catalogue.marks.replace(photo.id, kind, spellings)
    catalogue.photos.record_reading(photo.id, reading.capture, bool(new[Kind.TAG]), reading.stale)
    is_lesson = any(new[kind].keys() != old[kind].keys() for kind in (Kind.TAG, Kind.REJECTED))
    has_news = is_lesson or reading.capture != photo.capture
    if photo.picture and (has_news or photo.step is Step.READ):
        catalogue.pictures.report(photo.picture, News.LESSON if is_lesson else News.ROUTINE)
    return has_news
