from typing import TYPE_CHECKING

from smarttag.cli.arguments import open_gallery
from smarttag.cli.output import Json, counted, plain, say, say_json
from smarttag.cli.summary import HOW_TO_START, problem_line
from smarttag.service.control import daemon_status

if TYPE_CHECKING:
    from smarttag_core.gallery.status import Status


def status(as_json: Json = False) -> None:
    """Show the daemon, folders, counts, queue and skipped files.

    \b
    Example:
      smarttag status --json
    """
    with open_gallery() as gallery:
        library, daemon = gallery.status(), daemon_status()
    if as_json:
        say_json({"daemon": daemon, **plain(library)})
        return
    say(f"Daemon:   {daemon.summary}")
    for warning in daemon.warnings:
        say(f"          {warning}")
    _say_library(library)


def _say_library(library: "Status") -> None:
    waiting = [f"{count:,} to {step}" for step, count in library.queue.items() if count]
    trained = library.last_training
    say(f"Folders:  {', '.join(map(str, library.folders)) or 'none yet; run `smarttag tag FOLDER`'}")
    if library.offline:
        say(f"Offline:  {', '.join(map(str, library.offline))}")
    say(f"Photos:   {library.photos:,}, of which {library.tagged:,} carry your {counted(library.tags, 'tag')}")
    say(f"Guesses:  {library.guesses:,} on {counted(library.guessed, 'photo')}")
    say(f"Queue:    {', '.join(waiting) or 'empty'}")
    say(f"Trained:  {trained.strftime('%Y-%m-%d %H:%M') if trained else 'never'}")
    for problem in library.problems:
        say(problem_line(problem))
    if library.photos and not library.tags and not waiting:
        say(HOW_TO_START)
