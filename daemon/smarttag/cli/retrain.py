from smarttag.cli.arguments import open_gallery
from smarttag.cli.output import Json, say_json
from smarttag.cli.progress import showing_progress
from smarttag.cli.summary import say_summary


def retrain(as_json: Json = False) -> None:
    """Rebuild every tag's tree and guess again.

    Uses the stored descriptors, covers every folder tagged so far, and tries skipped files again.

    \b
    Example:
      smarttag retrain
    """
    with open_gallery() as gallery, showing_progress() as on_progress:
        summary = gallery.retrain(on_progress)
    (say_json if as_json else say_summary)(summary)
