"""Progress on stderr: a bar with the time remaining on a terminal, else a line now and then."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from smarttag.cli.output import note

if TYPE_CHECKING:
    from smarttag_core.gallery.shift import Progress

_SECONDS_BETWEEN_LINES = 10
_WORK_IS_KEPT = "Stopped. The work so far is kept, and the next run carries on from there."


@contextmanager
def showing_progress(on_stop: str = _WORK_IS_KEPT) -> Iterator[Callable[["Progress"], None]]:
    try:
        if sys.stderr.isatty():
            yield from _bars()
        else:
            yield _Lines()
    except KeyboardInterrupt:
        note(on_stop)
        raise


def _bars() -> Iterator[Callable[["Progress"], None]]:
    from rich import progress
    from rich.console import Console

    columns = ("{task.description:<10}", progress.BarColumn(), progress.MofNCompleteColumn())
    bars = progress.Progress(*columns, progress.TimeRemainingColumn(), console=Console(stderr=True), transient=True)
    tasks: dict[str, progress.TaskID] = {}

    def update(news: "Progress") -> None:
        if news.stage not in tasks:
            tasks[news.stage] = bars.add_task(news.stage.capitalize())
        bars.update(tasks[news.stage], completed=news.done, total=news.total)
        # The model downloads before the first photo is described, and draws a bar of its own.
        (bars.start if news.done else bars.stop)()

    try:
        yield update
    finally:
        bars.stop()


class _Lines:
    def __init__(self) -> None:
        self._starts: dict[str, float] = {}
        self._last_line = time.monotonic()

    def __call__(self, news: "Progress") -> None:
        now = time.monotonic()
        elapsed = now - self._starts.setdefault(news.stage, now)
        if news.done and now - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = now
            left = timedelta(seconds=round(elapsed / news.done * (news.total - news.done)))
            note(f"{news.stage.capitalize()} {news.done:,} of {news.total:,}, {left} left")
