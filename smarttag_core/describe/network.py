"""A pretrained network and its graph in the cache."""

import fcntl
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from smarttag_core.describe.checkpoint import Checkpoint
from smarttag_core.describe.describer import Models
from smarttag_core.describe.layout import Layout
from smarttag_core.describe.runtime import Runner
from smarttag_core.describe.weights import Weights
from smarttag_core.errors import SmarttagError

_GRAPH_VERSION = 3
"""Raised whenever the builder's output changes."""


class Network(NamedTuple):
    checkpoint: Checkpoint
    read: Callable[[Path], Weights]
    layout: Layout

    def path(self, models: Models) -> Path:
        return models.cache / f"{self.checkpoint.name}-{_GRAPH_VERSION}-{_arithmetic()}.onnx"

    def ready(self, models: Models) -> bool:
        return os.path.isfile(self.path(models))

    def prepare(self, models: Models) -> None:
        if self.ready(models):
            return
        try:
            models.cache.mkdir(parents=True, exist_ok=True)
            with (models.cache / "lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not self.ready(models):
                    self._build(models)
        except OSError as error:
            raise SmarttagError(
                f"cannot prepare the model in {error.filename or models.cache}: {error.strerror}"
            ) from error

    def load(self, models: Models) -> Runner:
        try:
            return Runner(self.path(models), self.layout)
        except (ImportError, MemoryError):
            raise
        except Exception as error:  # ONNX Runtime's errors have no base of their own.
            self.path(models).unlink(missing_ok=True)
            raise SmarttagError("the cached model was damaged, and the next run builds it again") from error

    def _build(self, models: Models) -> None:
        from smarttag_core.describe import precision, transformer

        checkpoint, unfinished = self.checkpoint.fetch(models), models.cache / "building"

        def trial(bits: int) -> Runner:
            """Without merging, whose choices turn on small differences and would blur the comparison."""
            transformer.save(self.read(checkpoint), self.layout._replace(merges=()), bits, unfinished)
            return Runner(unfinished, self.layout)

        try:
            bits = precision.faithful_bits(trial)
            transformer.save(self.read(checkpoint), self.layout, bits, unfinished)
            with unfinished.open("rb") as file:
                os.fsync(file.fileno())
            unfinished.replace(self.path(models))
        finally:
            unfinished.unlink(missing_ok=True)


def _arithmetic() -> str:
    """A graph is only checked for this kind of processor, and home folders move between machines."""
    with open("/proc/cpuinfo") as lines:
        flags = next((line for line in lines if line.startswith("flags")), "").split()
    return "-".join([os.uname().machine, *(flag for flag in ("avx512f", "avx512_vnni", "avx_vnni") if flag in flags)])
