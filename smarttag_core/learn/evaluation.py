"""How well a recogniser does on a library: hide a share of the tags, guess them, and compare."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from smarttag_core import tags
from smarttag_core.errors import SmarttagError
from smarttag_core.learn.bursts import bursts
from smarttag_core.learn.recogniser import Recogniser
from smarttag_core.picture import Picture

FOLDS = 5
_BATCH = 500
_GOOD_ENOUGH = 0.8


class TagScore(NamedTuple):
    """A tag whose examples are all one burst cannot be tried: it is neither right nor missed anywhere."""

    tag: str
    examples: int
    right: int
    wrong: int
    missed: int
    precision: float
    recall: float
    f1: float


class Evaluation(NamedTuple):
    precision: float
    recall: float
    f1: float
    tags: list[TagScore]
    """The most used first."""
    needs_examples: list[str]
    """The neediest first."""
    curve: list[tuple[float, float, float]]
    """Each `min_confidence` at which something is guessed, with its precision and recall."""
    calibration: list[tuple[float, float, int]]
    """For each tenth of the scale: the mean confidence, the share of guesses that are right, and their number."""


class _Trial(NamedTuple):
    tag: str
    confidence: float
    deserved: bool


def evaluate(
    pictures: Sequence[Picture],
    recogniser: type[Recogniser],
    min_confidence: float,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> Evaluation:
    """Only tagged pictures are scored, and a guess that the user did not give counts as wrong."""
    tagged = [picture for picture in pictures if picture.tags]
    # A parent that is only ever implied would count the same guess twice.
    given = {tag for picture in tagged for tag in tags.most_specific(picture.tags)}
    trials: list[_Trial] = []
    by_picture = (each for fold in _folds(tagged) for each in _try(pictures, fold, recogniser))
    for done, of_picture in enumerate(by_picture, 1):
        trials += [trial for trial in of_picture if trial.tag in given]
        on_progress(done, len(tagged))
    if not any(trial.deserved for trial in trials):
        raise SmarttagError("there is nothing to hide yet; give one tag to two photos that are not of one burst")
    examples = Counter(tag for picture in tagged for tag in picture.tags & given)
    scores = _tag_scores(trials, examples, min_confidence)
    return Evaluation(
        *_rates(*(sum(getattr(score, count) for score in scores) for count in ("right", "wrong", "missed"))),
        tags=scores,
        needs_examples=[score.tag for score in sorted(scores, key=_need) if score.f1 < _GOOD_ENOUGH],
        curve=_curve(trials),
        calibration=_calibration(trials),
    )


def _folds(tagged: Sequence[Picture]) -> list[list[Picture]]:
    """Deal the bursts out by their rarest tag, so that each tag keeps examples in every round."""
    counts = Counter(tag for picture in tagged for tag in picture.tags)
    members: dict[int, list[Picture]] = {}
    for picture, burst in zip(tagged, bursts(tagged).tolist() if tagged else (), strict=True):
        members.setdefault(burst, []).append(picture)
    dealt = sorted(members.values(), key=lambda burst: min((counts[tag], tag) for each in burst for tag in each.tags))
    return [[picture for burst in dealt[at::FOLDS] for picture in burst] for at in range(min(FOLDS, len(dealt)))]


def _try(pictures: Sequence[Picture], fold: Sequence[Picture], recogniser: type[Recogniser]) -> Iterator[list[_Trial]]:
    """The trials of each picture of the fold."""
    hidden = {picture.id: picture._replace(tags=frozenset(), rejected=frozenset()) for picture in fold}
    shown = [hidden.get(picture.id, picture) for picture in pictures]
    taught = {tag for picture in shown for tag in picture.tags}
    model = recogniser([], {})
    model.learn(shown)
    for start in range(0, len(fold), _BATCH):
        batch = fold[start : start + _BATCH]
        for picture, guesses in zip(batch, model.guess([hidden[each.id] for each in batch]), strict=True):
            confidences = dict.fromkeys(picture.tags & taught, 0.0) | {each.tag: each.confidence for each in guesses}
            yield [_Trial(tag, confidence, tag in picture.tags) for tag, confidence in confidences.items()]


def _tag_scores(trials: Sequence[_Trial], examples: Counter[str], min_confidence: float) -> list[TagScore]:
    tally = Counter((trial.tag, trial.confidence >= min_confidence, trial.deserved) for trial in trials)
    outcomes = {tag: (tally[tag, True, True], tally[tag, True, False], tally[tag, False, True]) for tag in examples}
    by_use = sorted(examples, key=lambda tag: (-examples[tag], tag))
    return [TagScore(tag, examples[tag], *outcomes[tag], *_rates(*outcomes[tag])) for tag in by_use]


def _rates(right: int, wrong: int, missed: int) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    return right / max(right + wrong, 1), right / max(right + missed, 1), 2 * right / max(2 * right + wrong + missed, 1)


def _need(score: TagScore) -> float:
    """Lowest for the tags with many errors for each example that they have, where one more helps most."""
    return -(1 - score.f1) * (score.wrong + score.missed + 1) / math.sqrt(score.examples + 1)


def _curve(trials: Sequence[_Trial]) -> list[tuple[float, float, float]]:
    confidences, deserved = np.array([trial[1:] for trial in trials]).T
    return [
        (step / 20, float(deserved[made].mean()), float(deserved[made].sum() / deserved.sum()))
        for step in range(2, 20)
        if (made := confidences >= step / 20).any()
    ]


def _calibration(trials: Sequence[_Trial]) -> list[tuple[float, float, int]]:
    confidences, deserved = np.array([trial[1:] for trial in trials]).T
    tenths = np.minimum(confidences * 10, 9).astype(int)
    return [
        (float(confidences[within].mean()), float(deserved[within].mean()), int(within.sum()))
        for tenth in range(1, 10)
        if (within := tenths == tenth).any()
    ]
