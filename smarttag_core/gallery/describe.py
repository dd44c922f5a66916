"""The describing step: giving each photo its picture, and decoding only content that is new."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from smarttag_core.catalogue.catalogue import Catalogue
from smarttag_core.catalogue.marks import Kind
from smarttag_core.catalogue.pictures import News
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.describe.formats import RAW_SUFFIXES
from smarttag_core.errors import PhotoError
from smarttag_core.gallery import moves
from smarttag_core.gallery.jobs.describing import Described, describe
from smarttag_core.gallery.shift import Shift
from smarttag_core.gallery.workspace import Workspace
from smarttag_core.methods import DESCRIBERS

_DIGESTS_SENT = 200
"""Uncompressed files share their size by the thousand. Past this many, a copy is merely described again."""


def describe_photos(shift: Shift, photos: Sequence[Photo]) -> None:
    space = shift.space
    # A RAW file waits for its JPEG, which is quicker to describe.
    for wave in ([photo for photo in photos if not _is_raw(photo)], list(filter(_is_raw, photos))):
        for photo, outcome in space.workers.run(_jobs(shift, wave)):
            _record(space, photo, outcome)
            shift.advance("describing")


def _jobs(shift: Shift, photos: Iterable[Photo]) -> Iterator[tuple[Photo, Callable[[], Described | OSError]]]:
    space, is_prepared = shift.space, False
    for photo in shift.while_my_turn(photos):
        if picture := _known_picture(space.catalogue, photo):
            _link(space, photo, picture)
            shift.advance("describing")
            continue
        if not is_prepared:
            DESCRIBERS[space.settings.describer].load().prepare(space.models)
            is_prepared = True
        known = space.catalogue.pictures.digests_of_size(photo.size, _DIGESTS_SENT)
        shift.done["decoded"] += 1
        yield photo, partial(describe, photo.location, known, space.settings.describer, space.models)


def _known_picture(catalogue: Catalogue, photo: Photo) -> int | None:
    """The picture of the same file under an earlier name, or of a RAW file's JPEG."""
    if same_file := catalogue.photos.described_as(photo.size, photo.identity):
        return same_file.picture
    return next((twin.picture for twin in _twins(catalogue, photo) if twin.picture), None) if _is_raw(photo) else None


def _record(space: Workspace, photo: Photo, outcome: Described | OSError | PhotoError) -> None:
    catalogue = space.catalogue
    if isinstance(outcome, OSError):
        catalogue.queue.block(photo.id, Step.READ, outcome.strerror or str(outcome))
    elif isinstance(outcome, PhotoError):
        _set_picture(catalogue, photo, None)
        catalogue.queue.block(photo.id, Step.DESCRIBE, str(outcome))
    else:
        picture = catalogue.pictures.with_digest(outcome.digest)
        if picture is None:
            assert outcome.descriptor is not None
            picture = catalogue.pictures.add(outcome.digest, space.settings.describer_identity, outcome.descriptor)
        _link(space, photo, picture)


def _link(space: Workspace, photo: Photo, picture: int) -> None:
    catalogue = space.catalogue
    was_moved = photo.picture != picture and moves.recognise(space, photo, picture)
    _set_picture(catalogue, photo, picture)
    catalogue.queue.advance(photo.id, Step.READ if was_moved else Step.GUESS, photo.problem)
    if not _is_raw(photo):
        for raw in _twins(catalogue, photo):
            if raw.picture != picture and raw.step is not Step.READ and raw.described_identity:
                _set_picture(catalogue, raw, picture)
                catalogue.queue.advance(raw.id, Step.GUESS)


def _set_picture(catalogue: Catalogue, photo: Photo, picture: int | None) -> None:
    catalogue.photos.link(photo.id, picture)
    marks = catalogue.marks.of(photo.id)
    for concerned in filter(None, {photo.picture, picture}):
        catalogue.pictures.report(concerned, News.LESSON if marks[Kind.TAG] or marks[Kind.REJECTED] else News.ROUTINE)


def _is_raw(photo: Photo) -> bool:
    return os.path.splitext(photo.location)[1].lower() in RAW_SUFFIXES


def _twins(catalogue: Catalogue, photo: Photo) -> list[Photo]:
    """The other half of a RAW+JPEG pair. Cameras reuse names, so the times must not disagree."""
    return [
        other
        for other in catalogue.photos.namesakes(photo)
        if _is_raw(other) != _is_raw(photo) and len({_second(photo), _second(other)} - {None}) <= 1
    ]


def _second(photo: Photo) -> str | None:
    taken = photo.capture.taken
    return taken.strftime("%Y%m%d%H%M%S") if taken else None
