"""Running programs without a shell and without holding up the window."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from gi.repository import Gio, GLib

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
    """Output goes to files and not pipes, so that a program can outlive the file manager."""
    output, errors = TemporaryFile(), TemporaryFile()  # noqa: SIM115
    launcher = Gio.SubprocessLauncher.new(Gio.SubprocessFlags.NONE)
    launcher.take_stdout_fd(os.dup(output.fileno()))
    launcher.take_stderr_fd(os.dup(errors.fileno()))

    def finish(succeeded: bool, cause: str) -> None:
        printed, complaint = _drain(output), _drain(errors)
        then(Outcome(printed, None if succeeded else complaint.removeprefix("smarttag: ") or cause))

    try:
        process = launcher.spawnv(list(map(os.fsencode, command)))
    except GLib.Error as error:
        finish(False, f"{error.message}. Run `smarttag setup` again.")
    else:
        process.wait_async(None, lambda *_: finish(process.get_successful(), f"{command[0]} was stopped."))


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
