"""What the tagged pictures taken nearby say, and how far this tag usually holds over the map."""

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.evidence.surroundings import PLACED
from smarttag_core.learn.geometry import Doubles, Numbers

_SCALES = {"street": 200, "town": 5000}


def signals(pairs: Candidates) -> Signals:
    if np.isnan(pairs.here.metres).all():
        return {}
    metres, apart = np.nan_to_num(pairs.here.metres[:, PLACED], nan=np.inf), pairs.metres_apart
    placed = ~np.isnan(apart)
    found = {"placed": placed, "example": _closeness(apart), "extent": _closeness(pairs.habit("extent"))}
    for name, scale in _SCALES.items():
        weights = 1 / (1 + (metres / scale) ** 2)
        mass = weights.sum(axis=1, keepdims=True)
        found[name] = pairs.vote(weights / (mass + 0.3), PLACED)
        found[f"{name}_mass"] = (mass / (mass + 1))[pairs.pictures, 0]
    found["hold"] = pairs.habit("hold_nearby")
    return {name: np.where(placed, values, 0) for name, values in found.items()}


def _closeness(metres: Numbers) -> Doubles:
    """1 within metres, falling with the logarithm to 0 at about 1,000 km."""
    closeness: Doubles = (1 - np.log1p(metres / 20) / 11).clip(0)
    return closeness
