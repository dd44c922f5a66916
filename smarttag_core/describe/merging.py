"""Token merging (Bolya et al., 2023): patches that show the same thing go through the later blocks as one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smarttag_core.describe.graph import Graph

_END = 1 << 30


class Tokens(NamedTuple):
    values: str
    """One by tokens by width. The class token comes first."""
    sizes: str | None = None
    """One by tokens by one: how many patches each stands for. None before the first merge."""


def merge(graph: Graph, tokens: Tokens, attention: str, count: int) -> Tokens:
    """Fold `count` odd tokens into their most similar even ones.

    Unlike the paper, this spares tokens that the class token gives `attention`, which keeps small subjects sharp.
    """
    add = graph.add
    sizes = tokens.sizes or add("Expand", np.ones(1, np.float32), add("Shape", attention))
    directions = add("LpNormalization", tokens.values)
    similarities = add("MatMul", _odd(graph, directions), _transposed(graph, _even(graph, directions)))
    likeness = add("Sub", add("ReduceMax", similarities, _integers(2)), np.ones(1, np.float32))
    harmlessness = add("Mul", likeness, _odd(graph, add("Sqrt", add("Mul", attention, sizes))))
    order = graph.descending(add("Reshape", harmlessness, _integers(-1)))
    going, staying = (add("Slice", order, _integers(a), _integers(b)) for a, b in ((0, count), (count, _END)))
    hosts = _transposed(graph, add("Hardmax", add("Gather", similarities, going, axis=1)))

    def summed(rows: str) -> str:
        guests, others = (add("Gather", _odd(graph, rows), chosen, axis=1) for chosen in (going, staying))
        joined = add("Add", _even(graph, rows), add("MatMul", hosts, guests))
        return add("Concat", graph.first(rows), others, joined, axis=1)

    new_sizes = summed(sizes)
    return Tokens(add("Div", summed(add("Mul", tokens.values, sizes)), new_sizes), new_sizes)


def attention_bias(graph: Graph, sizes: str, queries: str) -> str:
    """Makes a merged token draw as much attention as its patches would."""
    shape = graph.add("Concat", graph.add("Shape", queries, start=1, end=2), _integers(1), axis=0)
    return graph.add("Expand", graph.add("Log", graph.add("Reshape", sizes, _integers(1, -1))), shape)


def class_attention(graph: Graph, queries: str, keys: str, head_width: int, heads: int) -> str:
    """What the class token gives each token, summed over the heads."""
    query = graph.add("Mul", graph.first(queries), np.full(1, head_width**-0.5, np.float32))
    sum_by_head = np.repeat(np.eye(heads, dtype=np.float32), head_width, axis=0)
    scores = graph.add("MatMul", graph.add("Mul", keys, query), sum_by_head)
    return graph.add("ReduceSum", graph.add("Softmax", scores, axis=1), _integers(2))


def _odd(graph: Graph, rows: str) -> str:
    return graph.add("Slice", rows, _integers(1), _integers(_END), _integers(1), _integers(2))


def _even(graph: Graph, rows: str) -> str:
    return graph.add("Slice", rows, _integers(2), _integers(_END), _integers(1), _integers(2))


def _transposed(graph: Graph, rows: str) -> str:
    return graph.add("Transpose", rows, perm=[0, 2, 1])


def _integers(*values: int) -> NDArray[np.int64]:
    return np.array(values, np.int64)
