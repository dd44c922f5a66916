"""The small monotone network that turns signals into a probability.

Half of each layer's units are convex and half concave, and only the first layer has negative weights (Runje and
Shankaranarayana, 2023). So a signal whose first weights all have one sign can push the answer in one direction only.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from smarttag_core.descriptor import Floats

WEIGHTS = Path(__file__).with_name("weights.json")


class Network(NamedTuple):
    names: list[str]
    layers: list[tuple[Floats, Floats]]
    """A matrix and a bias each."""

    @classmethod
    def from_json(cls, text: str) -> Self:
        saved = json.loads(text)
        layers = [(np.array(matrix, np.float32), np.array(bias, np.float32)) for matrix, bias in saved["layers"]]
        return cls(saved["signals"], layers)

    def to_json(self) -> str:
        layers = [[array.astype(float).round(4).tolist() for array in layer] for layer in self.layers]
        return json.dumps({"signals": self.names, "layers": layers}, separators=(",", ":")).replace("],", "],\n") + "\n"

    def weigh(self, signals: Mapping[str, ArrayLike], count: int) -> Floats:
        """A signal that is not given is 0."""
        table = np.zeros((len(self.names), count), np.float32)
        for row, name in zip(table, self.names, strict=True):
            row[:] = signals.get(name, 0)
        return self.probabilities(table.T)

    def probabilities(self, values: Floats) -> Floats:
        for matrix, bias in self.layers[:-1]:
            values = values @ matrix + bias
            values *= values * bends(len(bias)) > 0
        odds: Floats = values @ self.layers[-1][0] + self.layers[-1][1]
        return 0.5 + np.tanh(odds[:, 0] / 2) / 2


def bends(width: int) -> Floats:
    """1 for the units that keep what is positive, -1 for those that keep what is negative."""
    return np.where(np.arange(width) % 2, np.float32(-1), np.float32(1))
