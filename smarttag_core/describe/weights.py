"""A vision transformer's weights in one form, whatever its publisher calls them."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from safetensors import safe_open

from smarttag_core.descriptor import Floats


class Linear(NamedTuple):
    weight: Floats
    """Outputs by inputs."""
    bias: Floats

    def after(self, gain: Floats, shift: Floats) -> Self:
        """The same as applying `x * gain + shift` first."""
        return type(self)(self.weight * gain, self.bias + self.weight @ shift)

    def times(self, gain: Floats) -> Self:
        return type(self)(self.weight * gain[:, None], self.bias * gain)


class Block(NamedTuple):
    """The gains and shifts of its normalisations are folded into the layers that follow them."""

    query: Linear
    key: Linear
    value: Linear
    mix: Linear
    expand: Linear
    contract: Linear


class Weights(NamedTuple):
    embedding: Linear
    """Takes a patch's bytes, row by row."""
    class_token: Floats
    positions: Floats
    """Rows by columns by width."""
    blocks: list[Block]
    head: Linear
    epsilon: float


class Tensors:
    """Reads the names that Hugging Face's vision transformers share."""

    def __init__(self, path: Path, prefix: str = "") -> None:
        self._path = path
        self._prefix = prefix

    def __getitem__(self, name: str) -> Floats:
        with safe_open(self._path, "numpy") as file:  # Kept open, the whole file would come to lie in memory.
            tensor: Floats = file.get_tensor(self._prefix + name)
        return tensor

    def linear(self, name: str) -> Linear:
        return Linear(self[f"{name}.weight"], self[f"{name}.bias"])

    def normalised(self, name: str, norm: str) -> Linear:
        return self.linear(name).after(*self.linear(norm))

    def attention(self, block: str, norm: str) -> tuple[Linear, Linear, Linear, Linear]:
        query, key, value = (
            self.normalised(f"{block}.attention.attention.{part}", f"{block}.{norm}")
            for part in ("query", "key", "value")
        )
        return query, key, value, self.linear(f"{block}.attention.output.dense")

    def embedding(self, mean: tuple[float, ...], deviation: tuple[float, ...]) -> Linear:
        """With the publisher's scaling of red, green and blue folded in."""
        kernel, bias = self.linear("embeddings.patch_embeddings.projection")
        means, deviations = (np.tile(np.array(rgb, np.float32), kernel[0, 0].size) for rgb in (mean, deviation))
        layer = Linear(kernel.transpose(0, 2, 3, 1).reshape(len(kernel), -1), bias)
        return layer.after(np.reciprocal(255 * deviations), -means / deviations)

    def class_token(self) -> Floats:
        token: Floats = self["embeddings.cls_token"][0, 0] + self["embeddings.position_embeddings"][0, 0]
        return token

    def positions(self) -> Floats:
        table = self["embeddings.position_embeddings"][0, 1:]
        side = round(len(table) ** 0.5)
        return table.reshape(side, side, -1)
