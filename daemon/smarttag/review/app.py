"""The web application: its files, its routes, and what surrounds every request."""

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import Conflict, HTTPException

from smarttag.cli.output import printable
from smarttag.review import actions, lists, photos, status
from smarttag.review.library import Library
from smarttag_core import SmarttagError
from smarttag_core.gallery.browse import Browse

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # With no-referrer, the page's own beacon would come from the origin null.
    "X-Content-Type-Options": "nosniff",
}


def create_app(library: Library) -> Flask:
    app = Flask(__name__)
    app.extensions["library"] = library
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    for module in (actions, lists, photos, status):
        app.register_blueprint(module.routes, url_prefix="/api")
    app.before_request(lambda: _refuse_old_ids(library))
    app.after_request(_with_headers)
    app.register_error_handler(HTTPException, lambda error: _failure(error.description, error.code))
    app.register_error_handler(ValidationError, _bad_request)
    app.register_error_handler(SmarttagError, lambda error: _failure(error, 422))
    app.register_error_handler(OSError, lambda error: _failure(error, 500))
    return app


def _refuse_old_ids(library: Library) -> None:
    """A page says which catalogue its photo ids come from. In a rebuilt one they would mean other photos."""
    if expected := request.headers.get("X-Catalogue"):
        with library.watching() as gallery:
            if expected != Browse(gallery).identity():
                raise Conflict("the catalogue was rebuilt; reload the page")


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _bad_request(error: ValidationError) -> ResponseReturnValue:
    complaint = error.errors()[0]
    return _failure(f"{'.'.join(map(str, complaint['loc'])) or 'request'}: {complaint['msg']}", 400)


def _failure(cause: object, code: int) -> ResponseReturnValue:
    return {"error": printable(cause)}, code
