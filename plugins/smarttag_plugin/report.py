"""What smarttag says about a photo, and how that reads in a column and in Properties."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from smarttag_plugin.commands import Outcome, batches, smarttag_in_turn

Row = tuple[str, str]

_COLUMN_LETTERS = 36
"""Nautilus makes a column as wide as its longest text, at the cost of the file names."""


class Report(NamedTuple):
    tags: list[str]
    guesses: dict[str, float | None]
    """Confidences by tag, surest first."""
    rejected: list[str]
    problem: str | None

    def column_text(self) -> str:
        """`Beach, Rex?, +2`: last levels, a question mark on each guess, and a count of those that do not fit."""
        own, guessed = list(map(_short_name, self.tags)), [f"{_short_name(tag)}?" for tag in self.guesses]
        letters = accumulate(len(name) + len(", ") for name in guessed + own)
        room = max(1, sum(total <= _COLUMN_LETTERS for total in letters))
        # Guesses get room first, as they are the news.
        shown = own[: max(0, room - len(guessed))] + guessed[:room]
        left_out = len(own) + len(guessed) - len(shown)
        return ", ".join([*shown, f"+{left_out}"] if left_out else shown)


NOTHING = Report([], {}, [], None)


def look_up(photos: Sequence[str], then: Callable[[list[Report]], object]) -> None:
    groups = list(batches(photos))

    def finish(outcomes: list[Outcome]) -> None:
        then([report for pair in zip(groups, outcomes, strict=True) for report in _parse(*pair)])

    smarttag_in_turn([["lookup", "--", *group] for group in groups], finish)


def _parse(photos: Sequence[str], outcome: Outcome) -> list[Report]:
    """If smarttag failed, its complaint is the problem of each photo."""
    if outcome.error:
        return [NOTHING._replace(problem=outcome.error)] * len(photos)
    return [Report(*map(entry.get, Report._fields)) if entry else NOTHING for entry in json.loads(outcome.output)]


def property_rows(reports: Sequence[Report]) -> list[Row]:
    """The names and values that describe one photo or a selection."""
    rows = [("Your tags", _tally((report.tags for report in reports), len(reports)) or "None")]
    rows += [(f"Guess: {spelled(tag)}", _sureness(sure, len(reports))) for tag, sure in confidences(reports).items()]
    if rejected := _tally((report.rejected for report in reports), len(reports)):
        rows.append(("Rejected", rejected))
    if problem := next((report.problem for report in reports if report.problem), None):
        rows.append(("Problem", displayable(problem)))
    return rows


def confidences(reports: Iterable[Report]) -> dict[str, list[float | None]]:
    by_tag: dict[str, list[float | None]] = {}
    for report in reports:
        for tag, confidence in report.guesses.items():
            by_tag.setdefault(tag, []).append(confidence)
    return by_tag


def spelled(tag: str) -> str:
    return tag.replace("|", " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} ")


def photo_count(count: int) -> str:
    return f"{count:,} photo{'s' * (count != 1)}"


def displayable(text: str) -> str:
    """GTK takes only UTF-8, and a message may quote a file name that is not."""
    return text.encode(errors="replace").decode()


def _short_name(tag: str) -> str:
    name = tag.rpartition("|")[2]
    return name if len(name) <= _COLUMN_LETTERS else f"{name[: _COLUMN_LETTERS - 1]}…"


def _tally(tags_by_photo: Iterable[list[str]], photos: int) -> str:
    counts = Counter(tag for tags in tags_by_photo for tag in tags)
    return ", ".join(spelled(tag) + (f" ({count:,})" if photos > 1 else "") for tag, count in counts.most_common())


def _sureness(confidences: list[float | None], photos: int) -> str:
    known = [confidence for confidence in confidences if confidence is not None]
    span = dict.fromkeys(f"{extreme(known):.0%}" for extreme in (min, max) if known)
    sureness = f"{' to '.join(span)} sure" if known else "Not weighed yet"
    return sureness if photos == 1 else f"{sureness}, on {photo_count(len(confidences))}"
