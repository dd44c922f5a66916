"""Routes that change something: verdicts on tags, and starting or holding background work."""

from pathlib import Path

from flask import Blueprint
from pydantic import BaseModel
from werkzeug.exceptions import NotFound

from smarttag.review.wire import FolderKey, Json, PhotoIds, asked, library, problem_json
from smarttag.service import control
from smarttag_core.gallery.browse import Browse
from smarttag_core.gallery.verdicts import Verdict, Verdicts

routes = Blueprint("actions", __name__)


class Ruling(BaseModel):
    verdict: Verdict
    tag: str
    photos: PhotoIds


class Place(BaseModel):
    folder: FolderKey | None = None


@routes.post("/verdicts")
def verdicts() -> Json:
    ruling = asked(Ruling)
    with library().writing() as gallery:
        outcome = Verdicts(gallery).give(ruling.verdict, ruling.tag, ruling.photos)
        if outcome.before:
            library().learner.learn_from(card.path for card in Browse(gallery).cards(outcome.before))
    return {
        "before": list(outcome.before.items()),
        "missing": outcome.missing,
        "problems": list(map(problem_json, outcome.problems)),
    }


@routes.post("/guess")
def guess() -> Json:
    """In one folder, or else in the whole library. An empty library starts with the configured folders."""
    folder = asked(Place).folder
    with library().reading() as gallery:
        browse = Browse(gallery)
        if folder and not _is_on_the_page(folder, browse):
            raise NotFound("the folder is not in the catalogue")
        library().learner.guess_in([folder] if folder else filter(Path.is_dir, browse.roots()))
    return {}


@routes.post("/retrain")
def retrain() -> Json:
    library().learner.retrain()
    return {}


@routes.post("/pause")
def pause() -> Json:
    control.pause(library().locations)
    return {}


@routes.post("/resume")
def resume() -> Json:
    control.resume(library().locations)
    return {}


def _is_on_the_page(folder: Path, browse: Browse) -> bool:
    """The page cannot bring other folders into the catalogue, and so cannot show their photos."""
    return folder == library().folder or folder in (entry.path for entry in browse.folders())
