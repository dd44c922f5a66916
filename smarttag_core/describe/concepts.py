"""A sparse vector of a classifier's strongest concepts (Duygulu and Popescu, 2014, sections 1 and 5)."""

from pathlib import Path

import numpy as np
from PIL.Image import Image

from smarttag_core.describe.checkpoint import Checkpoint
from smarttag_core.describe.describer import Describer, Models
from smarttag_core.describe.layout import Layout
from smarttag_core.describe.network import Network
from smarttag_core.describe.weights import Block, Tensors, Weights
from smarttag_core.descriptor import Descriptor, unit

_KEPT = 50


def _read_weights(path: Path) -> Weights:
    tensors = Tensors(path, "vit.")
    embedding = tensors.embedding(mean=(0.5, 0.5, 0.5), deviation=(0.5, 0.5, 0.5))
    blocks = [_read_block(tensors, f"encoder.layer.{depth}") for depth in range(12)]
    head = Tensors(path).normalised("classifier", "vit.layernorm")
    return Weights(embedding, tensors.class_token(), tensors.positions(), blocks, head, 1e-12)


def _read_block(tensors: Tensors, name: str) -> Block:
    expand = tensors.normalised(f"{name}.intermediate.dense", f"{name}.layernorm_after")
    return Block(*tensors.attention(name, "layernorm_before"), expand, tensors.linear(f"{name}.output.dense"))


NETWORK = Network(
    Checkpoint(
        "google/vit-base-patch16-224",
        revision="3f49326eb077187dfe1c2a2bb15fbd74e6ab91e3",
        sha256="1cea07110a4a47edc51420b2dda6f3b8b58e7256e8f44b4ea6aa9696162ccb5d",
    ),
    _read_weights,
    Layout(patch=16, grids=((14, 14),)),
)


class Concepts(Describer):
    """One number for each of ImageNet's 1,000 concepts: its lead over the strongest concept that is left out."""

    side = 224
    prepare = staticmethod(NETWORK.prepare)
    ready = staticmethod(NETWORK.ready)

    def __init__(self, models: Models) -> None:
        self._runner = NETWORK.load(models)

    def describe(self, image: Image) -> Descriptor:
        scores = self._runner.run(image)
        leads = (scores - np.sort(scores)[0, -_KEPT - 1]).clip(0)
        return Descriptor(unit(leads))
