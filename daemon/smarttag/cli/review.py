import sys
from pathlib import Path
from typing import Annotated

import typer

from smarttag.cli.arguments import open_gallery
from smarttag.cli.output import note


def review(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[FOLDER]", readable=False, help="Default: the whole library.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
) -> None:
    """Check guesses and edit tags in a web browser.

    The page is served to this computer alone. Its address holds a secret, so keep it to yourself.

    \b
    Examples:
      smarttag review
      smarttag review --no-browser ~/Pictures/2024
    """
    from smarttag.review.server import Server

    with open_gallery() as gallery:
        server = Server(gallery.space.locations, folder)
    with server:
        print(server.address, flush=True)
        on_terminal = sys.stderr.isatty()
        if on_terminal:
            note("Press Ctrl-C to stop.")
        if not no_browser:
            server.open_browser()
        server.wait(forever=on_terminal or no_browser)
