"""The least time that describing a JPEG can take on one core of this machine."""

import tempfile
import timeit
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from smarttag_core.describe.dinov2 import NETWORK
from smarttag_core.describe.graph import FLOAT_BITS, Graph
from smarttag_core.describe.runtime import open_session
from smarttag_core.describe.weights import Linear

WIDTH, DEPTH = 384, 12


def least_seconds(work, repeat=3):
    return min(timeit.repeat(work, number=1, repeat=repeat))


def entropy_seconds(photos):
    """Grey at an eighth of the size: libjpeg reads every code, and keeps one number of each block."""

    def read(data):
        image = Image.open(BytesIO(data))
        image.draft("L", (1, 1))
        image.load()

    return np.mean([least_seconds(lambda data=data: read(data)) for data in (path.read_bytes() for path in photos)])


def network_seconds():
    """The network's multiplications, at the rate of one large matrix product of each type."""
    tokens = max(rows * columns for rows, columns in NETWORK.layout.grids) + 1
    integer, floating = 0, tokens * WIDTH * 3 * NETWORK.layout.patch**2
    for depth in range(1, DEPTH):
        after_merging = tokens - dict(NETWORK.layout.merges).get(depth, 0)
        integer += WIDTH**2 * (4 * tokens + 8 * after_merging)
        floating += 2 * WIDTH * tokens**2
        tokens = after_merging
    integer += 2 * WIDTH**2 * tokens  # The last block makes only keys and values for the patches.
    return integer / _products_a_second(8) + floating / _products_a_second(FLOAT_BITS)


def _products_a_second(bits, side=768):
    graph, matrix = Graph(bits), np.random.default_rng(0).standard_normal((side, side), np.float32)
    with tempfile.NamedTemporaryFile(suffix=".onnx") as file:
        graph.save(graph.linear(graph.input("x", np.float32), Linear(matrix, matrix[0])), Path(file.name))
        session = open_session(Path(file.name))
    return side**3 / least_seconds(lambda: session.run(None, {"x": matrix}), repeat=30)
