"""What the menu items do. Each ends in a change on screen, a notification or a dialog with the cause."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from gi.repository import Gio

from smarttag_plugin.board import Board
from smarttag_plugin.commands import Outcome, batches, run, smarttag, smarttag_in_turn
from smarttag_plugin.installation import EXECUTABLE
from smarttag_plugin.report import photo_count

_DIALOG = (os.path.join(sys.base_prefix, "bin/python3"), "-I", str(Path(__file__).with_name("dialog.py")))
_MAX_ERROR_LENGTH = 2000


class Actions:
    def __init__(self, board: Board, open_folder: Sequence[str]) -> None:
        self._board = board
        self._open_folder = open_folder

    def add(self, photos: Sequence[str]) -> None:
        title = f"Add a Tag to {photo_count(len(photos)).title()}"
        _ask_for_tag(title, "Add", lambda tag: self.decide("add", {tag: photos}))

    def decide(self, verb: str, photos_by_tag: Mapping[str, Sequence[str]]) -> None:
        """Add, remove, accept or reject each tag on its photos."""
        commands = ([verb, "--", tag, *batch] for tag, photos in photos_by_tag.items() for batch in batches(photos))
        touched = [photo for photos in photos_by_tag.values() for photo in photos]
        _run_in_turn(commands, f"Could not {verb} the tag", lambda _: self._board.refresh(touched))

    def guess(self, paths: Sequence[str]) -> None:
        def finish(summaries: list[str]) -> None:
            self._board.refresh_all()
            _notify("Finished guessing tags" if summaries else None, "\n".join(summaries))

        _notify("Guessing tags…")
        _run_in_turn((["tag", "--", *batch] for batch in batches(paths)), "Could not guess tags", finish)

    def review(self, folder: str) -> None:
        smarttag(["review", "--", folder], _or_complain("Could not open the review page"))

    def show_tagged(self, tag: str) -> None:
        def open_folder(output: str) -> None:
            run([*self._open_folder, json.loads(output)], _or_complain("Could not open the folder"))

        smarttag(["links", "--json", "--", tag], _or_complain("Could not gather the photos", open_folder))

    def ask_and_show_tagged(self) -> None:
        _ask_for_tag("Show All Photos with a Tag", "Show", self.show_tagged)


def _run_in_turn(commands: Iterable[list[str]], heading: str, then: Callable[[list[str]], object]) -> None:
    """Run smarttag once for each command, even if the last window closes meanwhile, and pass on the outputs."""
    application = Gio.Application.get_default()

    def finish(outcomes: list[Outcome]) -> None:
        application.release()
        if errors := dict.fromkeys(outcome.error for outcome in outcomes if outcome.error):
            _complain(heading, "\n".join(errors))
        then([outcome.output for outcome in outcomes if not outcome.error])

    application.hold()
    smarttag_in_turn(commands, finish)


def _ask_for_tag(title: str, button: str, then: Callable[[str], None]) -> None:
    def answered(output: str) -> None:
        if output:
            then(json.loads(output))

    run([*_DIALOG, "ask", title, button, EXECUTABLE], _or_complain("Could not ask for a tag", answered))


def _or_complain(heading: str, then: Callable[[str], object] = len) -> Callable[[Outcome], object]:
    return lambda outcome: _complain(heading, outcome.error) if outcome.error else then(outcome.output)


def _complain(heading: str, cause: str) -> None:
    cause = cause[-_MAX_ERROR_LENGTH:]
    run([*_DIALOG, "tell", heading, cause], lambda shown: _notify(heading, cause) if shown.error else None)


def _notify(title: str | None, body: str = "") -> None:
    """Each notification replaces the last. Without a title, the last is just withdrawn."""
    application = Gio.Application.get_default()
    if title is None:
        application.withdraw_notification("smarttag")
        return
    notification = Gio.Notification.new(title)
    notification.set_body(body)
    application.send_notification("smarttag", notification)
