"""The default describer: the class token of DINOv2-small (Oquab et al., 2023)."""

import os
from pathlib import Path

import numpy as np
from PIL import Image

from smarttag_core.describe.checkpoint import Checkpoint
from smarttag_core.describe.describer import Describer, Models
from smarttag_core.descriptor import Descriptor

CHECKPOINT = Checkpoint(
    "facebook/dinov2-small",
    "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
)


def _path(models: Models) -> Path:
    return models.cache / "dinov2-small-0.onnx"


class Dinov2(Describer):
    side = 224

    def __init__(self, models: Models) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read on import; the official builds report usage.
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(_path(models), options)

    @staticmethod
    def ready(models: Models) -> bool:
        return _path(models).exists()

    @staticmethod
    def prepare(models: Models) -> None:
        if not Dinov2.ready(models):
            graph = _build(CHECKPOINT.fetch(models))
            models.cache.mkdir(parents=True, exist_ok=True)
            partial = _path(models).with_suffix(f".{os.getpid()}")
            partial.write_bytes(graph)
            partial.replace(_path(models))

    def describe(self, image: Image.Image) -> Descriptor:
        pixels = np.asarray(image.resize((224, 224), Image.Resampling.BICUBIC))
        patches = pixels.reshape(16, 14, 16, 42).swapaxes(1, 2).reshape(1, 256, -1)
        vectors = self._session.run(None, {"pixels": patches})[0][0, :1]
        return Descriptor(vectors / np.linalg.norm(vectors))


def _build(path: Path) -> bytes:
    from safetensors.numpy import load_file

    from smarttag_core.describe.graph import Graph

    w, g = load_file(path), Graph(8)
    mean, std = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32) * 255
    kernel = w["embeddings.patch_embeddings.projection.weight"].transpose(0, 2, 3, 1) / std
    bias = w["embeddings.patch_embeddings.projection.bias"] - (kernel * mean).sum((1, 2, 3))
    table = w["embeddings.position_embeddings"][0]
    planes = [Image.fromarray(plane.reshape(37, 37)).resize((16, 16), 3) for plane in table[1:].T.copy()]
    x = g.add("MatMul", g.add("Cast", "pixels", to=1), kernel.reshape(384, -1).T)
    x = g.add("Add", x, np.array(planes).reshape(384, -1).T + bias)
    x = g.add("Concat", w["embeddings.cls_token"] + table[0], x, axis=1)

    def norm(x: str, name: str) -> str:
        return g.add("LayerNormalization", x, w[f"{name}.weight"], w[f"{name}.bias"], epsilon=1e-6)

    def linear(x: str, name: str, gain: str = "") -> str:
        scale = w[f"{gain}.lambda1"] if gain else np.ones(1, np.float32)
        return g.linear(x, w[f"{name}.weight"] * scale[:, None], w[f"{name}.bias"] * scale)

    for at in (f"encoder.layer.{n}." for n in range(12)):
        y = norm(x, at + "norm1")
        parts = [linear(y, f"{at}attention.attention.{part}") for part in ("query", "key", "value")]
        y = g.add("MultiHeadAttention", *parts, num_heads=6)
        x = g.add("Add", x, linear(y, at + "attention.output.dense", at + "layer_scale1"))
        y = g.add("Gelu", linear(norm(x, at + "norm2"), at + "mlp.fc1"))
        x = g.add("Add", x, linear(y, at + "mlp.fc2", at + "layer_scale2"))
    return g.serialise(norm(x, "layernorm"))
