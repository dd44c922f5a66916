"""The list of commands, and the one place where errors become a line and an exit status."""

import io
import logging
import os
import sys
from typing import Annotated

import typer

from smarttag.cli import (
    audit,
    correct,
    doctor,
    evaluate,
    find,
    forget,
    links,
    lookup,
    pause,
    retrain,
    review,
    setup,
    show,
    similar,
    status,
    tag,
    tags,
    undo,
    watch,
)
from smarttag.cli.output import PrintableFormatter, note
from smarttag_core.errors import SmarttagError

COMMANDS = (
    tag.tag,
    watch.watch,
    setup.setup,
    doctor.doctor,
    status.status,
    retrain.retrain,
    show.show,
    tags.tags,
    find.find,
    links.links,
    correct.add,
    correct.remove,
    correct.accept,
    correct.reject,
    undo.undo,
    forget.forget,
    review.review,
    similar.similar,
    audit.audit,
    evaluate.evaluate,
    pause.pause,
    pause.resume,
)

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in COMMANDS:
    app.command()(command)
app.command(hidden=True)(lookup.lookup)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"smarttag {version('smarttag')}")
        raise typer.Exit


@app.callback()
def smarttag(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Learn the tags on a few photos, and write guesses for the rest to XMP sidecars.

    \b
    Examples:
      smarttag add Rex dog1.jpg dog2.jpg   teach a tag
      smarttag tag ~/Pictures              guess it on the other photos
      smarttag review                      check the guesses in a browser
      smarttag setup ~/Pictures            keep guessing in the background
    """


def main() -> None:
    # The recogniser's matrices are small. More threads only spin, and halve its speed on a busy machine.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    handler = logging.StreamHandler()
    handler.setFormatter(PrintableFormatter())
    logging.basicConfig(handlers=[handler])
    try:
        app(prog_name="smarttag")
    except SmarttagError as error:
        note(f"smarttag: {error}")
        sys.exit(1)
    except OSError as error:
        note(f"smarttag: {error.filename}: {error.strerror}" if error.filename else f"smarttag: {error}")
        sys.exit(1)
