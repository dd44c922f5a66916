from collections.abc import Iterator
from typing import TYPE_CHECKING

from smarttag.cli.arguments import Photos, open_gallery
from smarttag.cli.output import Json, counted, say, say_json

if TYPE_CHECKING:
    from smarttag_core.gallery.show import ExplainedGuess, PhotoReport

_TIME_UNITS = ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second"))


def show(photos: Photos, as_json: Json = False) -> None:
    """Show photos' tags, guesses with reasons, time and place.

    \b
    Examples:
      smarttag show IMG_0412.jpg
      smarttag show --json *.jpg
    """
    with open_gallery() as gallery:
        reports = gallery.show(*photos)
    if as_json:
        say_json(reports)
        return
    for report in reports:
        say(report.path)
        for label, text in _lines(report):
            say(f"  {label:<11}{text}")


def _lines(report: "PhotoReport") -> Iterator[tuple[str, str]]:
    if report.taken:
        source = "the file's time" if report.taken_is_mtime else report.camera
        yield "Taken", report.taken.isoformat(" ", "seconds") + (f" ({source})" if source else "")
    if report.place:
        yield "Place", f"{report.place.latitude:.5f}, {report.place.longitude:.5f}"
    yield "Tags", ", ".join(report.tags) or "none"
    for guess in report.guesses:
        yield "Guess", _headline(guess) + ("" if guess.written else ", not in the sidecar")
        yield from (("", f"  {reason}") for reason in _reasons(guess))
    for guess in report.near_misses:
        yield "Near miss", _headline(guess)
    if report.rejected:
        yield "Rejected", ", ".join(report.rejected)
    if report.problem:
        yield "Problem", report.problem


def _headline(guess: "ExplainedGuess") -> str:
    return guess.tag if guess.confidence is None else f"{guess.tag} ({guess.confidence:.0%})"


def _reasons(guess: "ExplainedGuess") -> Iterator[str]:
    for example in guess.examples:
        yield f"looks like {example}"
    if guess.seconds_apart is not None:
        yield f"taken {_duration(guess.seconds_apart)} from a photo with this tag"
    if guess.metres_apart is not None:
        metres = guess.metres_apart
        yield f"taken {f'{metres:.0f} m' if metres < 1000 else f'{metres / 1000:.1f} km'} from a photo with this tag"


def _duration(seconds: float) -> str:
    length, unit = next((entry for entry in _TIME_UNITS if seconds >= entry[0]), _TIME_UNITS[-1])
    return counted(round(seconds / length), unit)
