from smarttag.cli.arguments import open_gallery
from smarttag.cli.output import Json, note, say_json, say_table
from smarttag.cli.summary import HOW_TO_START


def tags(as_json: Json = False) -> None:
    """List every tag with its examples, guesses and rejections.

    \b
    Example:
      smarttag tags
    """
    with open_gallery() as gallery:
        found = gallery.tags()
    if as_json:
        say_json(found)
    elif found:
        rows = [(entry.examples, entry.guesses, entry.rejected, entry.tag) for entry in found]
        say_table([("examples", "guesses", "rejected", "tag"), *rows])
    else:
        note(HOW_TO_START)
