"""The order of work. Each turn does one batch of the most pressing step, so urgent photos never wait long."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from smarttag_core.catalogue.paths import Within, loaded_path
from smarttag_core.catalogue.pictures import News
from smarttag_core.catalogue.queue import Selection
from smarttag_core.catalogue.rows import Photo, Step
from smarttag_core.errors import SmarttagError
from smarttag_core.gallery import adopt, moves, sync, train
from smarttag_core.gallery.describe import describe_photos
from smarttag_core.gallery.guess import guess_photos
from smarttag_core.gallery.shift import Shift, Stage

Batch = Callable[[], None]


class _Station(NamedTuple):
    stage: Stage
    handle: Callable[[Shift, Sequence[Photo]], None]
    batch_size: int


_STATIONS = {
    Step.READ: _Station("reading", sync.read, 2000),
    Step.DESCRIBE: _Station("describing", describe_photos, 1000),
    Step.GUESS: _Station("guessing", guess_photos, 500),
    Step.WRITE: _Station("writing", sync.write, 2000),
    Step.FORGET: _Station("writing", moves.tidy_up, 500),
}
_LEARNING_BATCH = 2000


def work(shift: Shift, urgent_only: bool = False) -> None:
    """Work until nothing is left that this shift may do."""
    adopt.adopt_settings(shift.space)
    while not shift.should_stop() and has_work(shift, urgent_only):
        with shift.space.turn():
            if adopt.unadopted(shift.space):
                raise SmarttagError("another smarttag is using the catalogue with other settings")
            if batch := _next_batch(shift, urgent_only):
                batch()


def has_work(shift: Shift, urgent_only: bool = False) -> bool:
    return bool(adopt.unadopted(shift.space)) or _next_batch(shift, urgent_only, peek=True) is not None


def _next_batch(shift: Shift, urgent_only: bool, peek: bool = False) -> Batch | None:
    for turn in _order(shift, urgent_only):
        batch = _learning(shift, turn, peek) if isinstance(turn, News) else _photos(shift, *turn, peek)
        if batch:
            return batch
    return None


def _order(shift: Shift, urgent_only: bool) -> Iterator[tuple[Step, Selection] | News]:
    ours, urgent = Selection(shift.within), Selection(shift.within, urgent_only=True)
    examples = Selection(tagged_only=True)  # They teach every folder, wherever they are.
    yield Step.READ, urgent
    yield Step.DESCRIBE, urgent
    if not urgent_only and shift.space.catalogue.state.get("trained_at") is None:
        yield Step.READ, ours
        yield Step.DESCRIBE, examples
    if shift.space.catalogue.queue.next(Step.GUESS, urgent, 1):
        yield News.LESSON
    yield Step.GUESS, urgent
    yield Step.WRITE, urgent
    if not urgent_only:
        yield Step.READ, ours
        yield Step.READ, examples
        yield Step.DESCRIBE, examples
        yield Step.DESCRIBE, ours
        yield News.ROUTINE
        yield Step.GUESS, ours
        yield Step.WRITE, ours
        yield Step.FORGET, ours


def _photos(shift: Shift, step: Step, selection: Selection, peek: bool) -> Batch | None:
    if step in (Step.WRITE, Step.FORGET):
        if shift.dry_run:
            return None
        selection = selection._replace(within=_settled(shift))
    station, queue = _STATIONS[step], shift.space.catalogue.queue
    photos = queue.next(step, selection, 1 if peek else station.batch_size)

    def batch() -> None:
        counted = Selection(shift.within, selection.urgent_only)  # A new photo must not wait for a backlog's count.
        shift.begin(station.stage, lambda: queue.length(step, counted))
        station.handle(shift, photos)

    return batch if photos else None


def _learning(shift: Shift, least: News, peek: bool) -> Batch | None:
    pictures = shift.space.catalogue.pictures
    waiting = pictures.with_news(least, 1 if peek else _LEARNING_BATCH)

    def batch() -> None:
        shift.begin("learning", pictures.count_with_news)
        train.learn(shift.space, waiting)
        shift.advance("learning", len(waiting))

    return batch if waiting else None


def _settled(shift: Shift) -> Within:
    is_arriving = cache(lambda folder: shift.is_arriving(loaded_path(folder)))
    return lambda folder, name: shift.within(folder, name) and shift.may_write(folder, name) and not is_arriving(folder)
