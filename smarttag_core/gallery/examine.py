"""Questions about the stored descriptors: look-alikes, suspect examples and how well guessing works."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from smarttag_core.catalogue.catalogue import Catalogue
from smarttag_core.catalogue.marks import Kind
from smarttag_core.errors import SmarttagError
from smarttag_core.gallery.files import identity
from smarttag_core.gallery.jobs.describing import describe
from smarttag_core.gallery.shift import Progress
from smarttag_core.gallery.workspace import Workspace
from smarttag_core.methods import DESCRIBERS, RECOGNISERS
from smarttag_core.picture import Picture

if TYPE_CHECKING:
    from smarttag_core.learn.evaluation import Evaluation


class LookAlike(NamedTuple):
    path: Path
    similarity: float


class Suspect(NamedTuple):
    path: Path
    tag: str
    score: float
    looks_like: str | None


def similar(space: Workspace, path: Path, count: int) -> list[LookAlike]:
    from smarttag_core.learn.similar import similar as nearest

    catalogue = _as_configured(space)
    query = _picture_of(space, path)
    ranked = [(query.id, 1.0), *nearest(query, catalogue.pictures.learned(), count)]
    found = [
        LookAlike(photo.path, round(score, 3))
        for picture, score in ranked
        for photo in catalogue.photos.of_picture(picture)
        if photo.path != path
    ]
    return found[:count]


def audit(space: Workspace) -> list[Suspect]:
    from smarttag_core.learn.audit.suspects import suspects

    if DESCRIBERS[space.settings.describer].local:
        names = ", ".join(name for name, method in DESCRIBERS.items() if not method.local)
        raise SmarttagError(f"audit needs a describer of whole photos; set describer to one of {names}")
    catalogue = _as_configured(space)
    spell = cache(lambda key: key and catalogue.marks.usual_spelling(key))
    return [
        Suspect(photo.path, spelling, round(suspect.score, 3), spell(suspect.looks_like))
        for suspect in suspects(list(catalogue.pictures.tagged()))
        for photo in catalogue.photos.of_picture(suspect.picture)
        if (spelling := catalogue.marks.of(photo.id)[Kind.TAG].get(suspect.tag))
    ]


def evaluate(space: Workspace, on_progress: Callable[[Progress], object]) -> "Evaluation":
    from smarttag_core.learn.evaluation import evaluate as hide_and_guess

    catalogue = _as_configured(space)
    settings, marks = space.settings, catalogue.marks
    if not any(catalogue.pictures.learned()):
        raise SmarttagError("the catalogue is empty; run `smarttag tag --dry-run FOLDER` first")
    # A whole library's keypoints would fill the memory, and their recognisers learn only from examples.
    pictures = list(
        catalogue.pictures.tagged() if DESCRIBERS[settings.describer].local else catalogue.pictures.learned()
    )
    result = hide_and_guess(
        pictures,
        RECOGNISERS[settings.recogniser].load(),
        settings.min_confidence,
        lambda done, total: on_progress(Progress("guessing", done, total)),
    )
    return result._replace(
        tags=[score._replace(tag=marks.usual_spelling(score.tag) or score.tag) for score in result.tags],
        needs_examples=[marks.usual_spelling(key) or key for key in result.needs_examples],
    )


def _as_configured(space: Workspace) -> Catalogue:
    """The catalogue, unless it still holds another describer's descriptors."""
    if space.catalogue.state.get("describer") not in (None, space.settings.describer_identity):
        raise SmarttagError(f"the library is not yet described with {space.settings.describer}; run `smarttag tag`")
    return space.catalogue


def _picture_of(space: Workspace, path: Path) -> Picture:
    """A photo from outside the library is described on the spot."""
    from smarttag_core.descriptor import Descriptor

    photo = space.catalogue.photos.at(path)
    if photo and photo.picture and photo.described_identity == identity(path):
        return next(space.catalogue.pictures.among([photo.picture]))
    DESCRIBERS[space.settings.describer].load().prepare(space.models)
    job = partial(describe, str(path), frozenset(), space.settings.describer, space.models)
    ((_, outcome),) = space.workers.run([(path, job)])
    if isinstance(outcome, Exception):
        raise SmarttagError(f"{path}: {outcome}")
    return Picture(0, Descriptor.from_bytes(outcome.descriptor or b""), time=0)
