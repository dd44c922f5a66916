"""From candidate tags to guesses with a confidence and reasons."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.evidence.network import Network
from smarttag_core.learn.evidence.rejections import penalties
from smarttag_core.learn.evidence.signals import company, examples, neighbours, place, time, trees, trips
from smarttag_core.learn.evidence.surroundings import ALIKE
from smarttag_core.learn.geometry import Doubles, Ints, Numbers
from smarttag_core.picture import Guess

PARTS: dict[str, Callable[[Candidates], Mapping[str, Numbers | float]]] = {
    "examples": examples.signals,
    "trees": trees.signals,
    "neighbours": neighbours.signals,
    "library": lambda pairs: pairs.survey.traits,
    "time": time.signals,
    "trips": trips.signals,
    "place": place.signals,
    "company": company.signals,
}
_WORTH_A_MENTION = 0.03
_COUNTS_AS_EVIDENCE = 0.01
_EXAMPLES_NAMED = 3


def gather(pairs: Candidates) -> Signals:
    return {f"{part}.{name}": values for part, signals in PARTS.items() for name, values in signals(pairs).items()}


def verdicts(pairs: Candidates, network: Network) -> Iterator[tuple[int, Guess]]:
    """Each guess after the position of its picture, the most confident first."""
    signals, pushed_back = gather(pairs), penalties(pairs)
    confidences = network.weigh(signals, pushed_back)
    kept = np.flatnonzero(confidences >= _WORTH_A_MENTION)
    kept = kept[np.argsort(-confidences[kept], kind="stable")]

    def reason(distances: Doubles, *parts: str) -> list[float | None]:
        """The distances, where the confidence would be lower without these parts."""
        if np.isnan(distances).all():
            return [None] * len(kept)
        rest = {name: values for name, values in signals.items() if not name.startswith(parts)}
        counted = (confidences - network.weigh(rest, pushed_back) >= _COUNTS_AS_EVIDENCE) & ~np.isnan(distances)
        return [far if counts else None for far, counts in zip(distances[kept].tolist(), counted[kept], strict=True)]

    guesses = map(
        Guess,
        map(pairs.store.names.__getitem__, pairs.tags[kept].tolist()),
        confidences[kept].tolist(),
        _examples(pairs, kept),
        reason(pairs.seconds_apart, "time", "trips"),
        reason(pairs.metres_apart, "place"),
    )
    return zip(pairs.pictures[kept].tolist(), guesses, strict=True)


def _examples(pairs: Candidates, kept: Ints) -> list[tuple[int, ...]]:
    carries = pairs.carries[kept, ALIKE]
    columns = np.argsort(~carries, axis=1, kind="stable")[:, :_EXAMPLES_NAMED]
    ids = pairs.store.ids[pairs.here.around[pairs.pictures[kept, None], ALIKE.start + columns]]
    ids[:, 0] = np.where(carries.any(axis=1), ids[:, 0], pairs.store.ids[pairs.best[kept]])
    return [tuple(row[:count]) for row, count in zip(ids.tolist(), carries.sum(axis=1).clip(1).tolist(), strict=True)]
