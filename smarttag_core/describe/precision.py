"""Finds the cheapest arithmetic that gives the right result on this processor."""

from collections.abc import Callable
from importlib.resources import files

import numpy as np
from PIL import Image

from smarttag_core.describe.graph import FLOAT_BITS
from smarttag_core.describe.runtime import Runner
from smarttag_core.descriptor import Floats, unit

_INTEGER_BITS = (8, 7)
"""x86 without VNNI adds pairs of products in 16 bits. Weights of 8 bits can overflow that, those of 7 cannot."""
_LEAST_COSINE = 0.97
_SAMPLES = ("astronaut.png", "chelsea.png", "coffee.png", "motorcycle_left.png")


def faithful_bits(runner_with: Callable[[int], Runner]) -> int:
    """The width of integer weights that comes closest to floating point, or that of floats if none comes close."""
    expected = _results(runner_with(FLOAT_BITS))
    cosine, bits = max(((_results(runner_with(bits)) * expected).sum(axis=1).mean(), bits) for bits in _INTEGER_BITS)
    return bits if cosine >= _LEAST_COSINE else FLOAT_BITS


def _results(runner: Runner) -> Floats:
    return unit(np.array([runner.run(_sample(name))[-1] for name in _SAMPLES]))


def _sample(name: str) -> Image.Image:
    with (files("skimage") / "data" / name).open("rb") as file:
        return Image.open(file).convert("RGB")
