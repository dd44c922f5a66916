"""One stretch of work: what it may touch, and what it has done."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from smarttag_core.catalogue.paths import Within, everywhere
from smarttag_core.gallery.workspace import Workspace

T = TypeVar("T")
Stage = Literal["reading", "describing", "learning", "guessing", "writing"]


class Progress(NamedTuple):
    stage: Stage
    done: int
    total: int


def never(*_: object) -> bool:
    return False


@dataclass
class Shift:
    space: Workspace
    within: Within = everywhere
    dry_run: bool = False
    on_progress: Callable[[Progress], object] = never
    should_stop: Callable[[], bool] = never
    is_arriving: Callable[[Path], bool] = never
    """Whether files are still being copied into a folder, so that nothing may be written there yet."""
    may_write: Within = everywhere
    """Where guesses are written. The user's own decisions always are."""
    done: Counter[str] = field(default_factory=Counter)
    writes_beside_namesakes: Counter[int] = field(default_factory=Counter)
    _totals: dict[Stage, int] = field(default_factory=dict)

    def begin(self, stage: Stage, count_waiting: Callable[[], int]) -> None:
        if self.done[stage] >= self._totals.get(stage, 0):  # Counting a long queue for each batch adds up.
            self._totals[stage] = self.done[stage] + count_waiting()
        self.advance(stage, 0)

    def advance(self, stage: Stage, count: int = 1) -> None:
        self.done[stage] += count
        done = self.done[stage]
        self.on_progress(Progress(stage, done, max(done, self._totals.get(stage, 0))))

    def while_my_turn(self, items: Iterable[T]) -> Iterator[T]:
        """The items, up to the point where another process wants to write or the caller wants to stop."""
        for item in items:
            yield item
            if self.space.checkpoint() or self.should_stop():
                return
