"""The interface that every describer has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

    from smarttag_core.descriptor import Descriptor


class Models(NamedTuple):
    """Where pretrained networks are kept."""

    cache: Path
    """For downloads and the graphs built from them."""
    folder: Path | None = None
    """Holds the publisher's files, for a machine that should not download them."""


class Describer(ABC):
    side: int
    """The shorter side, in pixels, below which decoding must not reduce a photo."""

    def __init__(self, models: Models) -> None:  # noqa: B027
        """Load what `prepare` left."""

    @staticmethod  # noqa: B027
    def prepare(models: Models) -> None:
        """Download and build whatever is missing. Called once, before any worker starts."""

    @staticmethod
    def ready(models: Models) -> bool:
        """Whether `prepare` has nothing left to do."""
        return True

    @abstractmethod
    def describe(self, image: Image) -> Descriptor:
        """Describe an upright RGB image, on one thread."""
