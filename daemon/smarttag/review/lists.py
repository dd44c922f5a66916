"""Routes that list folders, tags, photos, guesses and groups."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from flask import Blueprint
from pydantic import BaseModel, BeforeValidator

from smarttag.review.errands import find_groups
from smarttag.review.wire import FolderKey, Json, PhotoIds, asked, card_json, folder_json, library, shown
from smarttag_core.gallery.browse import EVERYWHERE, Browse

routes = Blueprint("lists", __name__)

GROUPS_SHOWN = 24
PHOTOS_OF_A_GROUP = 12
"""Naming a group tags only photos that the user has seen. The rest of it is left to guessing."""


class Scope(BaseModel):
    folder: FolderKey = EVERYWHERE
    tag: str = ""


class Wanted(BaseModel):
    ids: Annotated[PhotoIds, BeforeValidator(lambda ids: ids.split(","))]


@contextmanager
def _browsing() -> Iterator[Browse]:
    folder = asked(Scope).folder
    with library().reading() as gallery:
        yield Browse(gallery, folder)


@routes.get("/beginning")
def beginning() -> Json:
    """Whether there is anything to list and, if not, where guessing would look."""
    folder = asked(Scope).folder
    with _browsing() as browse:
        usual = browse.roots() or browse.space.settings.default_folders
        places = usual if folder == EVERYWHERE else [folder]
        return {"has_photos": browse.has_photos(), "places": list(map(shown, places))}


@routes.get("/folders")
def folders() -> list[Json]:
    with _browsing() as browse:
        return [folder_json(path) | {"depth": depth, "photos": photos} for path, depth, photos in browse.folders()]


@routes.get("/tags")
def tags() -> list[Json]:
    with _browsing() as browse:
        return [entry._asdict() for entry in browse.tags()]


@routes.get("/photos")
def photos() -> list[int]:
    with _browsing() as browse:
        return browse.photos(asked(Scope).tag)


@routes.get("/offers")
def offers() -> Json:
    with _browsing() as browse:
        return browse.offers(asked(Scope).tag)._asdict()


@routes.get("/cards")
def cards() -> list[Json]:
    with _browsing() as browse:
        return list(map(card_json, browse.cards(asked(Wanted).ids)))


@routes.get("/groups")
def groups() -> Json:
    found = find_groups(library().locations, asked(Scope).folder, GROUPS_SHOWN)
    with _browsing() as browse:
        samples = [(len(group), browse.cards(group[:PHOTOS_OF_A_GROUP])) for group in found or ()]
    return {
        "possible": found is not None,
        "groups": [{"size": size, "photos": list(map(card_json, cards))} for size, cards in samples],
    }
