"""How folders and photos are named between the server and the page."""

import os
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import quote, unquote_to_bytes

from flask import current_app, request
from pydantic import BaseModel, BeforeValidator, Field

from smarttag.cli.output import printable
from smarttag.review.library import Library
from smarttag_core.gallery.browse import Card
from smarttag_core.gallery.status import Problem

MAX_PHOTOS = 500
MAX_ID = 2**63 - 1
Json = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)


def folder_key(folder: Path) -> str:
    """Plain ASCII for any path, since a file name need not be UTF-8."""
    return quote(os.fsencode(folder))


FolderKey = Annotated[Path, BeforeValidator(lambda key: os.fsdecode(unquote_to_bytes(str(key))))]
PhotoIds = Annotated[list[Annotated[int, Field(ge=0, le=MAX_ID)]], Field(max_length=MAX_PHOTOS)]


def library() -> Library:
    found: Library = current_app.extensions["library"]
    return found


def asked(model: type[Model]) -> Model:
    """The request's query or, for a POST, its JSON body."""
    return model.model_validate(request.get_json() if request.method == "POST" else request.args.to_dict())


def shown(path: Path) -> str:
    home = Path.home()
    return printable("~" / path.relative_to(home) if path.is_relative_to(home) else path)


def folder_json(folder: Path) -> Json:
    return {"key": folder_key(folder), "name": printable(folder.name or folder), "path": shown(folder)}


def card_json(card: Card) -> Json:
    return {
        "id": card.id,
        "name": printable(card.path.name),
        "version": card.version,
        "tags": card.tags,
        "guesses": card.guesses,
    }


def problem_json(problem: Problem) -> Json:
    return {"path": shown(problem.path), "cause": printable(problem.cause), "pending": problem.pending}
