"""Runs a transformer's graph on photos. The only code that imports ONNX Runtime."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from smarttag_core.describe.layout import Layout
from smarttag_core.descriptor import Floats

_FATAL_ONLY = 4


def open_session(graph: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read on import. The official builds report usage otherwise.
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = _FATAL_ONLY
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"], enable_fallback=False)


class Runner:
    def __init__(self, graph: Path, layout: Layout) -> None:
        self._session = open_session(graph)
        self._layout = layout

    def run(self, image: Image.Image) -> Floats:
        """A row for each of the layout's early read-outs, in order of depth, then the network's result."""
        rows, columns = grid = self._layout.grid_for(*image.size)
        patch = self._layout.patch
        pixels = np.asarray(image.resize((columns * patch, rows * patch), Image.Resampling.BICUBIC))
        patches = pixels.reshape(rows, patch, columns, -1).swapaxes(1, 2).reshape(1, rows * columns, -1)
        places = np.array(self._layout.places(grid))
        vectors: Floats = self._session.run(None, {"patches": patches, "places": places})[0][0]
        return vectors
