from typing import TYPE_CHECKING

from smarttag.cli.arguments import open_gallery
from smarttag.cli.output import Json, note, say_json, say_table

if TYPE_CHECKING:
    from smarttag_core.gallery.examine import Suspect


def audit(as_json: Json = False) -> None:
    """List tagged photos that look mistagged, worst first.

    It changes nothing.

    \b
    Example:
      smarttag audit
    """
    with open_gallery() as gallery:
        suspects = gallery.audit()
    if as_json:
        say_json(suspects)
    elif suspects:
        say_table((f"{suspect.score:.2f}", _doubt(suspect)) for suspect in suspects)
    else:
        note("No tagged photo looks out of place.")


def _doubt(suspect: "Suspect") -> str:
    alternative = f", looks like {suspect.looks_like}" if suspect.looks_like else ""
    return f"{suspect.path}  tagged {suspect.tag}{alternative}"
