"""The default describer: DINOv2-small (Oquab et al., 2023), read at three depths."""

from pathlib import Path

import numpy as np
from PIL.Image import Image

from smarttag_core.describe.checkpoint import Checkpoint
from smarttag_core.describe.describer import Describer, Models
from smarttag_core.describe.layout import Layout
from smarttag_core.describe.network import Network
from smarttag_core.describe.weights import Block, Linear, Tensors, Weights
from smarttag_core.descriptor import Descriptor, unit

USUAL_LOOK = Path(__file__).with_name("dinov2_usual_look.npy")
"""The two early read-outs of the average photo. They vary little, so only the difference from this tells."""
_EARLY_WEIGHTS = np.array([0.6, 0.5], np.float32)


def _read_weights(path: Path) -> Weights:
    tensors = Tensors(path)
    embedding = tensors.embedding(mean=(0.485, 0.456, 0.406), deviation=(0.229, 0.224, 0.225))
    blocks = [_read_block(tensors, f"encoder.layer.{depth}") for depth in range(12)]
    gain, shift = tensors.linear("layernorm")
    return Weights(embedding, tensors.class_token(), tensors.positions(), blocks, Linear(np.diag(gain), shift), 1e-6)


def _read_block(tensors: Tensors, name: str) -> Block:
    query, key, value, mix = tensors.attention(name, "norm1")
    expand = tensors.normalised(f"{name}.mlp.fc1", f"{name}.norm2")
    contract = tensors.linear(f"{name}.mlp.fc2").times(tensors[f"{name}.layer_scale2.lambda1"])
    return Block(query, key, value, mix.times(tensors[f"{name}.layer_scale1.lambda1"]), expand, contract)


NETWORK = Network(
    Checkpoint(
        "facebook/dinov2-small",
        revision="ed25f3a31f01632728cabb09d1542f84ab7b0056",
        sha256="ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
    ),
    _read_weights,
    Layout(
        patch=14,
        grids=((12, 16), (13, 15), (14, 14), (15, 13), (16, 12)),
        early_depths=(5,),
        mean_depths=(11,),
        merges=((6, 45), (8, 40), (10, 35)),
    ),
)


class Dinov2(Describer):
    """The last class token names the subject. An early one adds colour and light, and the mean token the setting."""

    side = 196
    prepare = staticmethod(NETWORK.prepare)
    ready = staticmethod(NETWORK.ready)

    def __init__(self, models: Models) -> None:
        self._runner = NETWORK.load(models)
        self._usual_look = np.load(USUAL_LOOK)

    def describe(self, image: Image) -> Descriptor:
        rows = self._runner.run(image)
        return Descriptor(unit(unit(rows[-1:]) + _EARLY_WEIGHTS @ unit(rows[:-1] - self._usual_look)))
