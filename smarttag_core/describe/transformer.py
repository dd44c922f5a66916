"""The graph of a vision transformer (Dosovitskiy et al., 2021), rearranged for speed and for 8-bit arithmetic."""

from pathlib import Path

import numpy as np
from onnx import TensorProto
from PIL import Image

from smarttag_core.describe.graph import Graph
from smarttag_core.describe.layout import Layout
from smarttag_core.describe.merging import Tokens, attention_bias, class_attention, merge
from smarttag_core.describe.weights import Block, Linear, Weights
from smarttag_core.descriptor import Floats

_HEAD_WIDTH = 64


def save(weights: Weights, layout: Layout, bits: int, path: Path) -> None:
    """The graph takes `patches` and their `places`. It gives a row for each early read-out, then the result."""
    _Transformer(weights, layout, bits).save(path)


class _Transformer:
    def __init__(self, weights: Weights, layout: Layout, bits: int) -> None:
        self._layout = layout
        self._weights = weights
        self._graph = Graph(bits)
        self._basis = _cosine_basis(len(weights.class_token))

    def save(self, path: Path) -> None:
        *blocks, last = self._weights.blocks
        tokens, read_outs, merges = Tokens(self._embed()), [], dict(self._layout.merges)
        for depth, block in enumerate(blocks, 1):
            tokens = self._feed_forward(block, self._attend(block, tokens, merges.get(depth, 0)))
            if depth in self._layout.early_depths:
                read_outs.append(self._graph.first(tokens.values))
            if depth in self._layout.mean_depths:
                read_outs.append(self._graph.add("ReduceMean", tokens.values, np.array([1])))
        read_outs.append(self._feed_forward(last, self._attend(last, tokens, class_token_only=True)).values)
        rows = self._graph.add("Concat", *read_outs, axis=1)
        self._graph.save(self._read(self._normalise(rows), self._weights.head, exact=True), path)

    def _embed(self) -> str:
        graph, weights = self._graph, self._weights
        table = np.concatenate([_resample(weights.positions, *grid) for grid in self._layout.grids]) @ self._basis
        pixels = graph.add("Cast", graph.input("patches", np.uint8), to=TensorProto.FLOAT)
        positions = graph.add("Gather", table, graph.input("places", np.int64))
        patches = self._write(positions, pixels, weights.embedding, exact=True)
        return graph.add("Concat", (weights.class_token @ self._basis)[None, None], patches, axis=1)

    def _attend(self, block: Block, tokens: Tokens, merged: int = 0, class_token_only: bool = False) -> Tokens:
        graph, heads = self._graph, len(self._basis) // _HEAD_WIDTH
        x, normal = tokens.values, self._normalise(tokens.values)
        keys, values = self._read(normal, block.key), self._read(normal, block.value)
        if class_token_only:
            x, normal = graph.first(x), graph.first(normal)
        queries = self._read(normal, block.query)
        bias = [attention_bias(graph, tokens.sizes, queries)] if tokens.sizes else []
        attended = graph.add("Attention", queries, keys, values, *bias, q_num_heads=heads, kv_num_heads=heads)
        tokens = tokens._replace(values=self._write(x, attended, block.mix))
        if not merged:
            return tokens
        return merge(graph, tokens, class_attention(graph, queries, keys, _HEAD_WIDTH, heads), merged)

    def _feed_forward(self, block: Block, tokens: Tokens) -> Tokens:
        hidden = self._graph.add("Gelu", self._read(self._normalise(tokens.values), block.expand))
        return tokens._replace(values=self._write(tokens.values, hidden, block.contract))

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
