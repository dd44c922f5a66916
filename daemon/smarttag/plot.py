"""The plot that `evaluate` saves."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smarttag_core.learn.evaluation import Evaluation

_SHARES = {"xlim": (0, 1.02), "ylim": (0, 1.02)}


def save_curves(evaluation: Evaluation, file: Path) -> None:
    figure = Figure(figsize=(10, 4.6), layout="constrained")
    _draw_precision_and_recall(figure.add_subplot(1, 2, 1), evaluation)
    _draw_calibration(figure.add_subplot(1, 2, 2), evaluation)
    figure.savefig(file, dpi=120)


def _draw_precision_and_recall(axes: Axes, evaluation: Evaluation) -> None:
    points = [(recall, precision) for _, precision, recall in evaluation.curve if recall]
    axes.plot([recall for recall, _ in points], [precision for _, precision in points])
    axes.plot(evaluation.recall, evaluation.precision, "o", label="your min_confidence")
    axes.set(title="Precision and recall", xlabel="recall", ylabel="precision", **_SHARES)
    axes.legend(loc="lower left")


def _draw_calibration(axes: Axes, evaluation: Evaluation) -> None:
    bins = evaluation.calibration
    axes.plot([confidence for confidence, _, _ in bins], [right for _, right, _ in bins], "o-", label="your library")
    axes.plot([0, 1], [0, 1], ":", color="grey", label="ideal")
    axes.set(title="Calibration", xlabel="confidence", ylabel="share of guesses right", **_SHARES)
    axes.legend(loc="upper left")
