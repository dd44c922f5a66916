from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from smarttag.cli.arguments import open_gallery
from smarttag.cli.output import Json, say, say_json, say_table
from smarttag.cli.progress import showing_progress

if TYPE_CHECKING:
    from smarttag_core.learn.evaluation import Evaluation

_PLOT_FORMATS = (".png", ".svg", ".pdf")
_NEEDY_TAGS_NAMED = 10


def _checked_plot(file: Path | None) -> Path | None:
    if file and file.suffix.lower() not in _PLOT_FORMATS:
        raise typer.BadParameter(f"the name must end in {', '.join(_PLOT_FORMATS)}")
    return file


def evaluate(
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", callback=_checked_plot, help="Save precision-recall and calibration curves."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Measure precision and recall on your own library.

    Hides your tags a share at a time, whole bursts together, and guesses them. It writes no sidecar.

    \b
    Example:
      smarttag evaluate --plot curves.png
    """
    with open_gallery() as gallery, showing_progress(on_stop="Stopped.") as on_progress:
        evaluation = gallery.evaluate(on_progress)
    (say_json if as_json else _say_evaluation)(evaluation)
    if plot:
        from smarttag.plot import save_curves

        save_curves(evaluation, plot)


def _say_evaluation(evaluation: "Evaluation") -> None:
    rows = [
        (
            score.examples,
            f"{score.precision:.0%}" if score.right + score.wrong else "-",
            f"{score.recall:.0%}" if score.right + score.missed else "-",
            score.tag,
        )
        for score in evaluation.tags
    ]
    say_table([("examples", "precision", "recall", "tag"), *rows])
    say()
    say(f"Overall: precision {evaluation.precision:.0%}, recall {evaluation.recall:.0%}, F1 {evaluation.f1:.2f}.")
    if evaluation.needs_examples:
        say(f"Most in need of examples: {', '.join(evaluation.needs_examples[:_NEEDY_TAGS_NAMED])}.")
