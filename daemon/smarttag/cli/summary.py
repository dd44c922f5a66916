"""The closing lines of a pass, and lists of files that gave trouble."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from smarttag.cli.output import counted, note, say

if TYPE_CHECKING:
    from smarttag_core.gallery.passes import Summary
    from smarttag_core.gallery.status import Problem

HOW_TO_START = (
    "No photo has a tag yet. Tag a few in your viewer, or with `smarttag add TAG PHOTO...`, and run `smarttag tag`."
)
_PROBLEMS_LISTED = 10


def say_summary(summary: "Summary", dry_run: bool = False) -> None:
    for folder in summary.offline:
        note(f"{folder} is missing or empty. Its photos are remembered until it is back, or you `smarttag forget` it.")
    note_problems(summary.problems)
    written = f"{len(summary.unwritten):,} would be written" if dry_run else f"{summary.written:,} written"
    say(
        f"{counted(summary.photos, 'photo')}, {summary.described:,} newly described. "
        f"{counted(summary.tags, 'tag')} known. "
        f"{counted(summary.guesses, 'guess')} on {counted(summary.guessed, 'photo')}. Sidecars: {written}."
    )
    if summary.photos and not summary.tags:
        say(HOW_TO_START)


def note_problems(problems: Sequence["Problem"]) -> None:
    for problem in problems[:_PROBLEMS_LISTED]:
        note(problem_line(problem))
    if len(problems) > _PROBLEMS_LISTED:
        note(f"... and {len(problems) - _PROBLEMS_LISTED:,} more. `smarttag status` lists them all.")


def problem_line(problem: "Problem") -> str:
    return f"{'Not written yet' if problem.pending else 'Skipped'}: {problem.path}: {problem.cause}"
