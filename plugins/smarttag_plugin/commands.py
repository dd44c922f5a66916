"""Running programs without a shell and without holding up the window."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from subprocess import DEVNULL, Popen
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from gi.repository import GLib

from smarttag_plugin.installation import EXECUTABLE

_MAX_ARGUMENT_BYTES = 500_000
"""A quarter of what Linux usually allows a command line."""


class Outcome(NamedTuple):
    output: str
    error: str | None


Then = Callable[[Outcome], object]


def smarttag(arguments: Sequence[str], then: Then) -> None:
    run([EXECUTABLE, *arguments], then)


def smarttag_in_turn(commands: Iterable[Sequence[str]], then: Callable[[list[Outcome]], object]) -> None:
    waiting = iter(commands)
    outcomes: list[Outcome] = []

    def proceed(*latest: Outcome) -> None:
        outcomes.extend(latest)
        if command := next(waiting, None):
            smarttag(command, proceed)
        else:
            then(outcomes)

    proceed()


def run(command: Sequence[str], then: Then) -> None:
    """Output goes to files and not pipes, so that a program can outlive the file manager.

    Gio.Subprocess is unsafe here. GLib's worker thread may be the one to free it, which takes the interpreter's
    lock, and an idle file manager never lets go of that. The thread also reports changed files, so the window
    would stop following its folder.
    """
    output, errors = TemporaryFile(), TemporaryFile()  # noqa: SIM115

    def finish(succeeded: bool, cause: str) -> None:
        printed, complaint = _drain(output), _drain(errors)
        then(Outcome(printed, None if succeeded else complaint.removeprefix("smarttag: ") or cause))

    def ended(_pid: int, status: int) -> None:
        process.returncode = os.waitstatus_to_exitcode(status)  # GLib has reaped it, so Popen must not.
        finish(process.returncode == 0, f"{command[0]} was stopped.")

    try:
        process = Popen(command, stdin=DEVNULL, stdout=output, stderr=errors)
    except OSError as error:
        finish(False, f"Cannot run {command[0]}: {error.strerror}. Run `smarttag setup` again.")
    else:
        GLib.child_watch_add(GLib.PRIORITY_DEFAULT, process.pid, ended)


def batches(paths: Sequence[str]) -> Iterator[list[str]]:
    """The paths in runs that fit on a command line."""
    batch: list[str] = []
    size = 0
    for path in paths:
        batch.append(path)
        size += len(os.fsencode(path))
        if size > _MAX_ARGUMENT_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _drain(file: IO[bytes]) -> str:
    with file:
        file.seek(0)
        return file.read().decode(errors="replace").strip()
