"""The learning step: telling the recogniser what changed, and storing its trees."""

import fnmatch
import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC

from smarttag_core import tags
from smarttag_core.catalogue.catalogue import Catalogue
from smarttag_core.catalogue.marks import Kind
from smarttag_core.catalogue.rows import Photo
from smarttag_core.gallery.workspace import Workspace
from smarttag_core.learn.recogniser import Recogniser
from smarttag_core.methods import RECOGNISERS
from smarttag_core.picture import Picture


def current_recogniser(space: Workspace) -> Recogniser:
    """The recogniser as the catalogue has it, loaded again only if another process has taught it since."""
    catalogue = space.catalogue
    revision = catalogue.state.get("revision")
    if space.recogniser is None or revision != space.recogniser_revision:
        space.recogniser = None  # Never hold two in memory.
        kind: type[Recogniser] = RECOGNISERS[space.settings.recogniser].load()
        space.recogniser = kind(catalogue.pictures.learned(), catalogue.state.model_parts())
        space.recogniser_revision = revision
    return space.recogniser


def learn(space: Workspace, pictures: Sequence[int]) -> None:
    catalogue = space.catalogue
    changed: list[Picture] = []
    removed: list[int] = []
    lost_examples: dict[str, list[int]] = defaultdict(list)
    known = list(catalogue.pictures.among(pictures))
    current = [_as_it_is_now(space, old) for old in known]
    for old, new in zip(known, current, strict=True):
        if new is None and old.time is not None:
            removed.append(old.id)
        elif new is not None and new[2:] != old[2:]:
            changed.append(new)
        for key in old.tags - (new.tags if new else frozenset()):
            lost_examples[key].append(old.id)
    if changed or removed:
        _teach(space, changed, removed, lost_examples)
    for old, new in zip(known, current, strict=True):
        if new:
            catalogue.pictures.record_learned(new)
        else:
            catalogue.pictures.record_unlearned(old.id)


def start_over(catalogue: Catalogue) -> None:
    """Drop every tree. The descriptors stay."""
    catalogue.state.clear_model()
    catalogue.state.set("revision", secrets.token_hex(8))
    catalogue.pictures.unlearn_all()


def learnable(keys: Iterable[str], ignore_patterns: Sequence[str]) -> set[str]:
    """The tags without the ignored ones. A pattern that matches a parent ignores its children too."""
    patterns = [tags.key(pattern) for pattern in ignore_patterns]

    def is_ignored(key: str) -> bool:
        names = [*tags.lineage(key), tags.last_level(key)]
        return any(name == pattern or fnmatch.fnmatchcase(name, pattern) for pattern in patterns for name in names)

    return {key for key in keys if not patterns or not is_ignored(key)}


def _teach(space: Workspace, changed: list[Picture], removed: list[int], lost: dict[str, list[int]]) -> None:
    catalogue, recogniser = space.catalogue, current_recogniser(space)
    revisit = set(map(int, recogniser.learn(changed, removed))) | {picture.id for picture in changed}
    for key, examples in lost.items():
        revisit.update(catalogue.estimates.resting_on(key, examples))
    catalogue.pictures.set_outdated(revisit, True)
    catalogue.queue.guess_again(revisit)
    catalogue.state.save_model_parts(recogniser.unsaved())
    space.recogniser_revision = secrets.token_hex(8)
    catalogue.state.set("revision", space.recogniser_revision)
    if lost or any(picture.tags for picture in changed):
        catalogue.state.set("trained_at", str(time.time()))


def _as_it_is_now(space: Workspace, picture: Picture) -> Picture | None:
    """The picture with what all its photos say of it, or None if none is left."""
    photos = space.catalogue.photos.of_picture(picture.id)
    if not photos:
        return None
    marks = [space.catalogue.marks.of(photo.id) for photo in photos]
    own = learnable((key for found in marks for key in found[Kind.TAG]), space.settings.ignore_tags)
    with_parents = frozenset(parent for key in own for parent in tags.lineage(key))
    rejected = frozenset(key for found in marks for key in found[Kind.REJECTED]) - with_parents
    witness = min(photos, key=lambda photo: (photo.capture.taken is None, photo.mtime))
    place = next((photo.capture.place for photo in photos if photo.capture.place), None)
    return Picture(
        id=picture.id,
        descriptor=picture.descriptor,
        time=_wall_clock(witness),
        time_is_mtime=witness.capture.taken is None,
        place=place,
        camera=witness.capture.camera,
        tags=with_parents,
        rejected=rejected,
    )


def _wall_clock(photo: Photo) -> float:
    """Ignores the offset: two cameras at one event show the same hour, but often only one records its zone."""
    taken = photo.capture.taken
    return taken.replace(tzinfo=UTC).timestamp() if taken else photo.mtime
