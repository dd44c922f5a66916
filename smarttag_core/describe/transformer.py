"""The graph of a vision transformer (Dosovitskiy et al., 2021), rearranged for speed and for 8-bit arithmetic."""

import numpy as np
from onnx import TensorProto
from PIL import Image

from smarttag_core.describe.graph import Graph
from smarttag_core.describe.layout import Layout
from smarttag_core.describe.weights import Block, Linear, Weights
from smarttag_core.descriptor import Floats

_HEAD_WIDTH = 64


def build(weights: Weights, layout: Layout, bits: int) -> bytes:
    """The graph takes `patches` and their `places`. It gives a row for each early depth, then one for the last."""
    return _Transformer(weights, layout, bits).build()


class _Transformer:
    def __init__(self, weights: Weights, layout: Layout, bits: int) -> None:
        self._layout = layout
        self._weights = weights
        self._graph = Graph(bits)
        self._basis = _cosine_basis(len(weights.class_token))

    def build(self) -> bytes:
        *blocks, last = self._weights.blocks
        tokens, early = self._embed(), []
        for depth, block in enumerate(blocks, 1):
            tokens = self._block(block, tokens)
            if depth in self._layout.early_depths:
                early.append(self._first(tokens))
        class_tokens = self._graph.add("Concat", *early, self._block(last, tokens, class_token_only=True), axis=1)
        return self._graph.serialise(self._read(self._normalise(class_tokens), self._weights.head, exact=True))

    def _embed(self) -> str:
        graph, weights = self._graph, self._weights
        table = np.concatenate([_resample(weights.positions, *grid) for grid in self._layout.grids]) @ self._basis
        pixels = graph.add("Cast", graph.input("patches", np.uint8), to=TensorProto.FLOAT)
        positions = graph.add("Gather", table, graph.input("places", np.int64))
        patches = self._write(positions, pixels, weights.embedding, exact=True)
        return graph.add("Concat", (weights.class_token @ self._basis)[None, None], patches, axis=1)

    def _block(self, block: Block, tokens: str, class_token_only: bool = False) -> str:
        normal = self._normalise(tokens)
        keys, values = self._read(normal, block.key), self._read(normal, block.value)
        if class_token_only:
            tokens, normal = self._first(tokens), self._first(normal)
        heads = len(self._basis) // _HEAD_WIDTH
        queries = self._read(normal, block.query)
        attended = self._graph.add("Attention", queries, keys, values, q_num_heads=heads, kv_num_heads=heads)
        tokens = self._write(tokens, attended, block.mix)
        hidden = self._graph.add("Gelu", self._read(self._normalise(tokens), block.expand))
        return self._write(tokens, hidden, block.contract)

    def _first(self, tokens: str) -> str:
        return self._graph.add("Gather", tokens, np.array([0]), axis=1)

    def _normalise(self, tokens: str) -> str:
        ones = np.ones(len(self._basis), np.float32)
        return self._graph.add("RMSNormalization", tokens, ones, epsilon=self._weights.epsilon)

    def _read(self, tokens: str, layer: Linear, exact: bool = False) -> str:
        linear = self._graph.exact_linear if exact else self._graph.linear
        return linear(tokens, Linear(layer.weight @ self._basis, layer.bias))

    def _write(self, tokens: str, x: str, layer: Linear, exact: bool = False) -> str:
        linear = self._graph.exact_linear if exact else self._graph.linear
        return self._graph.add("Add", tokens, linear(x, Linear(self._basis.T @ layer.weight, layer.bias @ self._basis)))


def _cosine_basis(width: int) -> Floats:
    """Tokens are held in this basis, which leaves the network's result as it is (Ashkboos et al., 2024).

    It spreads the few huge channels over all of them, so that 8 bits lose less. It also lacks the constant
    vector, so tokens are always centred, and layer normalisation becomes the cheaper division by their length.
    """
    steps = np.arange(width)
    basis = np.cos(np.pi / width * np.outer(steps + 0.5, steps)) * np.sqrt(2 / width)
    basis[:, 0] = 0
    return np.asarray(basis, np.float32)


def _resample(positions: Floats, rows: int, columns: int) -> Floats:
    planes = [Image.fromarray(plane.copy()) for plane in positions.transpose(2, 0, 1)]
    resized = np.array([plane.resize((columns, rows), Image.Resampling.BICUBIC) for plane in planes])
    return resized.reshape(len(planes), -1).T
