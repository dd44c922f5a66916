"""The small network that turns signals into a probability. `python -m benchmarks.fit` makes its weights."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import logistic

WEIGHTS = Path(__file__).with_name("weights.json")


class Network(NamedTuple):
    names: list[str]
    layers: list[tuple[Floats, Floats]]
    """A stack of matrices and one of biases each. Several members, fitted from different starts, share the verdict."""

    @classmethod
    def from_json(cls, text: str) -> Self:
        saved = json.loads(text)
        layers = [(np.array(matrix, np.float32), np.array(bias, np.float32)) for matrix, bias in saved["layers"]]
        return cls(saved["signals"], layers)

    def to_json(self) -> str:
        layers = [[array.astype(float).round(3).tolist() for array in layer] for layer in self.layers]
        return json.dumps({"signals": self.names, "layers": layers}, separators=(",", ":")).replace("],", "],\n") + "\n"

    def weigh(self, signals: Mapping[str, ArrayLike], penalties: Floats) -> Floats:
        """A probability for each candidate, less its penalty in log-odds. A signal that is not given is 0."""
        table = np.zeros((len(self.names), len(penalties)), np.float32)
        for row, name in zip(table, self.names, strict=True):
            row[:] = signals.get(name, 0)
        return logistic(self.log_odds(table.T) - penalties)

    def log_odds(self, values: Floats) -> Floats:
        for matrix, bias in self.layers[:-1]:
            values = (values @ matrix + bias).clip(0)
        matrix, bias = self.layers[-1]
        odds: Floats = (values @ matrix + bias).mean(axis=0)[:, 0]
        return odds
