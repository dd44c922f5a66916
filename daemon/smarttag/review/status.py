"""Routes that say what is going on."""

from flask import Blueprint

from smarttag.cli.output import plain, printable
from smarttag.review.wire import Json, folder_key, library, problem_json, shown
from smarttag.service.control import daemon_status
from smarttag_core.gallery.browse import Browse

routes = Blueprint("status", __name__)
PROBLEMS_LISTED = 100


@routes.get("/pulse")
def pulse() -> Json:
    """Cheap enough to ask every second. The page reloads its lists when the revision changes."""
    library().lifetime.page_called()
    learner, daemon = library().learner, daemon_status(library().locations)
    # Asked before the revision, so that a page which hears "idle" also hears of all that was done.
    is_busy, progress = learner.is_busy, learner.progress
    with library().watching() as gallery:
        catalogue, revision = Browse(gallery).identity(), Browse(gallery).revision()
    return {
        "catalogue": catalogue,
        "revision": revision,
        "busy": is_busy,
        "progress": plain(progress),
        "failure": learner.failure and printable(learner.failure),
        "paused": daemon.paused,
        "daemon": printable(daemon.activity) if daemon.running else None,
        "warnings": list(map(printable, daemon.warnings)),
    }


@routes.get("/opening")
def opening() -> Json:
    folder = library().folder
    with library().reading() as gallery:
        return {"folder": folder and folder_key(folder), "has_tags": bool(gallery.tags())}


@routes.get("/status")
def status() -> Json:
    with library().reading() as gallery:
        found = gallery.status()
    counts: Json = plain(found._replace(folders=[], offline=[], problems=[]))
    return counts | {
        "folders": list(map(shown, found.folders)),
        "offline": list(map(shown, found.offline)),
        "problems": list(map(problem_json, found.problems[:PROBLEMS_LISTED])),
        "problem_count": len(found.problems),
    }


@routes.post("/farewell")
def farewell() -> Json:
    library().lifetime.page_closed()
    return {}
