"""Routes about one photo, which is named by its id in the catalogue and never by a path."""

from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from smarttag.cli.output import plain, printable
from smarttag.review.errands import guess_now
from smarttag.review.previews import SIZES
from smarttag.review.wire import MAX_ID, Json, card_json, folder_json, library, problem_json
from smarttag_core import Gallery
from smarttag_core.gallery.browse import Browse, Card
from smarttag_core.gallery.show import ExplainedGuess

routes = Blueprint("photos", __name__)
_PHOTO = f"/photos/<int(max={MAX_ID}):photo>"


@routes.get(_PHOTO)
def details(photo: int) -> Json:
    card = _card(photo)
    with library().reading() as gallery:
        (report,) = gallery.show(card.path)
        return card_json(card) | {
            "folder": folder_json(card.path.parent),
            "tags": report.tags,
            "guesses": [_guess_json(gallery, guess) for guess in report.guesses],
            "near_misses": [_guess_json(gallery, guess) for guess in report.near_misses],
            "rejected": report.rejected,
            "taken": plain(report.taken),
            "taken_is_mtime": report.taken_is_mtime,
            "place": plain(report.place),
            "camera": report.camera and printable(report.camera),
            "problem": report.problem and printable(report.problem),
        }


@routes.get(f"{_PHOTO}/<any({', '.join(SIZES)}):size>")
def preview(photo: int, size: str) -> Response:
    """The page puts the file's version in the address, so the browser may keep the answer."""
    jpeg = library().preview(_card(photo).path, SIZES[size])
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400, immutable"})


@routes.post(f"{_PHOTO}/guess")
def guess(photo: int) -> Json:
    return {"problems": list(map(problem_json, guess_now(library().locations, _card(photo).path)))}


def _card(photo: int) -> Card:
    with library().reading() as gallery:
        for card in Browse(gallery).cards([photo]):
            return card
    raise NotFound("the photo is not in the catalogue")


def _guess_json(gallery: Gallery, guess: ExplainedGuess) -> Json:
    return guess._asdict() | {"examples": list(map(card_json, Browse(gallery).cards_at(guess.examples)))}
