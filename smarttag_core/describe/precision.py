"""Finds the cheapest arithmetic that gives the right result on this processor."""

from importlib.resources import files

import numpy as np
from PIL import Image

from smarttag_core.describe import transformer
from smarttag_core.describe.graph import FLOAT_BITS
from smarttag_core.describe.layout import Layout
from smarttag_core.describe.runtime import Runner
from smarttag_core.describe.weights import Weights
from smarttag_core.descriptor import Floats

_INTEGER_BITS = (8, 7)
"""x86 without VNNI adds pairs of products in 16 bits. Weights of 8 bits can overflow that, those of 7 cannot."""
_LEAST_COSINE = 0.98
_SAMPLES = ("astronaut.png", "chelsea.png", "coffee.png", "motorcycle_left.png")


def fastest_faithful_graph(weights: Weights, layout: Layout) -> bytes:
    photos = [_sample(name) for name in _SAMPLES]

    def results(graph: bytes) -> Floats:
        vectors = np.array([rows[-1] for rows in map(Runner(graph, layout).run, photos)])
        unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return unit

    expected = results(transformer.build(weights, layout, FLOAT_BITS))
    for bits in _INTEGER_BITS:
        graph = transformer.build(weights, layout, bits)
        if (results(graph) * expected).sum(axis=1).mean() >= _LEAST_COSINE:
            return graph
    return transformer.build(weights, layout, FLOAT_BITS)


def _sample(name: str) -> Image.Image:
    with (files("skimage") / "data" / name).open("rb") as file:
        return Image.open(file).convert("RGB")
