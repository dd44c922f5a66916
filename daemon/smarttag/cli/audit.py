from smarttag.cli.arguments import open_gallery
from smarttag.cli.output import Json, note, say_json, say_table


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
        say_table((f"{suspect.score:.2f}", f"{suspect.tag}: {suspect.path}") for suspect in suspects)
    else:
        note("No tagged photo looks out of place.")
