"""What the supervisor and the engine tell each other."""

from pathlib import Path
from typing import NamedTuple

from smarttag.service.arrivals import Arriving


class Orders(NamedTuple):
    roots: tuple[Path, ...]
    urgent_only: bool
    arriving: Arriving
    edition: int


class Doing(NamedTuple):
    activity: str


class Finished(NamedTuple):
    orders: Orders


class Failed(NamedTuple):
    cause: str
