"""The guessing step: asking the recogniser, and choosing which of its answers a photo shows."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from smarttag_core import tags
from smarttag_core.catalogue.marks import Kind, Marks, Spellings
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.gallery import train
from smarttag_core.gallery.shift import Shift
from smarttag_core.gallery.workspace import Workspace
from smarttag_core.picture import Guess

KEEP_SHARE = 0.75
"""A written guess stays until its confidence falls below this share of `min_confidence`."""
NEAR_MISS_SHARE = 0.35
MAX_NEAR_MISSES = 5
COPY_CONFIDENCE = 0.99
"""For a tag that the user gave to another file of the same picture."""


def guess_photos(shift: Shift, photos: Sequence[Photo]) -> None:
    space = shift.space
    pictures = {photo.picture for photo in photos if photo.picture}
    if unheard := space.catalogue.pictures.unheard_among(pictures):
        train.learn(space, unheard)
    if outdated := space.catalogue.pictures.outdated_among(pictures):
        _estimate(space, outdated)
    choose(space, photos)
    shift.advance("guessing", len(photos))


def choose(space: Workspace, photos: Iterable[Photo]) -> None:
    """Settle what each photo should show, and queue a write where its sidecar says otherwise."""
    catalogue = space.catalogue
    spell = cache(catalogue.marks.usual_spelling)
    for photo in photos:
        marks = catalogue.marks.of(photo.id)
        chosen = _deserved(space, photo, marks, spell)
        for other in _sharing_a_sidecar(space, photo):
            theirs = _deserved(space, other, catalogue.marks.of(other.id), spell)
            chosen = {key: tag for key, tag in chosen.items() if key in theirs}
        if chosen != marks[Kind.GUESS]:
            catalogue.marks.replace(photo.id, Kind.GUESS, chosen)
        to_write = {} if space.settings.suggest_only else chosen
        has_errand = photo.stale or photo.moved_from or catalogue.decisions.pending(photo.location)
        catalogue.queue.advance(photo.id, Step.WRITE if has_errand or to_write != marks[Kind.WRITTEN] else Step.DONE)


def ruled_out(marks: Marks) -> set[str]:
    """The tags that would say nothing new, or repeat a mistake in other words."""
    keys: set[str] = set()
    for key in marks[Kind.TAG]:
        keys.update(tags.lineage(key), tags.levels(key))
    for key in [*marks[Kind.REJECTED], *marks[Kind.DISMISSED]]:
        keys.update(tags.lineage(key))
    return keys


def _estimate(space: Workspace, outdated: Sequence[int]) -> None:
    catalogue = space.catalogue
    pictures = list(catalogue.pictures.among(outdated))
    for picture, guesses in zip(pictures, train.current_recogniser(space).guess(pictures), strict=True):
        catalogue.estimates.replace(picture.id, _worth_keeping(guesses, space.settings.min_confidence))
    catalogue.pictures.set_outdated(outdated, False)


def _worth_keeping(guesses: Iterable[Guess], threshold: float) -> list[Guess]:
    near = [guess for guess in guesses if guess.confidence >= threshold * NEAR_MISS_SHARE]
    near.sort(key=lambda guess: -guess.confidence)
    return near[: sum(guess.confidence >= threshold * KEEP_SHARE for guess in near) + MAX_NEAR_MISSES]


def confidences(space: Workspace, photo: Photo) -> dict[str, float]:
    catalogue = space.catalogue
    on_copies = catalogue.marks.tags_of_copies(photo.id, photo.picture)
    copied = dict.fromkeys(train.learnable(on_copies, space.settings.ignore_tags), COPY_CONFIDENCE)
    return catalogue.estimates.confidences(photo.picture) | copied


def _deserved(space: Workspace, photo: Photo, marks: Marks, spell: Callable[[str], str | None]) -> Spellings:
    threshold = space.settings.min_confidence
    likely = [
        key
        for key, confidence in confidences(space, photo).items()
        if confidence >= threshold * (KEEP_SHARE if key in marks[Kind.WRITTEN] else 1)
    ]
    if not likely:
        return {}
    barred = ruled_out(marks)
    barred.update(parent for key in space.catalogue.decisions.undone(photo.location) for parent in tags.lineage(key))
    allowed = [key for key in likely if key not in barred and marks[Kind.REJECTED].keys().isdisjoint(tags.lineage(key))]
    implied = {name for key in allowed for name in [*tags.lineage(key), *tags.levels(key)] if name != key}
    return {key: tag for key in allowed if key not in implied and (tag := spell(key))}


def _sharing_a_sidecar(space: Workspace, photo: Photo) -> list[Photo]:
    """One sidecar can hold only the guesses that all of its photos deserve."""
    short_name = os.path.splitext(os.path.basename(photo.location))[0].casefold() + ".xmp"
    is_short = short_name in map(str.casefold, photo.sidecars) if photo.sidecars else space.settings.short_sidecar_name
    return [other for other in space.catalogue.photos.namesakes(photo) if other.picture] if is_short else []
