"""What the tagged pictures taken nearby say, and how far this tag usually holds over the map."""

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.evidence.surroundings import PLACED

_SCALES = {"street": 200, "town": 5000}


def metres_apart(pairs: Candidates):
    """From the nearest example on the map that is known here, or NaN."""
    around = np.where(pairs.carries, pairs.here.metres[pairs.pictures], np.nan)
    sampled = pairs.survey.memory.atlas.metres(pairs.here.rows[pairs.pictures, None], pairs.habit("examples")[:, :4])
    return np.fmin(np.fmin.reduce(around, axis=1), np.fmin.reduce(sampled, axis=1))


def signals(pairs: Candidates) -> Signals:
    if np.isnan(pairs.here.metres).all():
        return {}
    metres, apart = np.nan_to_num(pairs.here.metres[:, PLACED], nan=np.inf), metres_apart(pairs)
    placed = ~np.isnan(apart)
    found = {"placed": placed, "+example": _closeness(apart), "extent": _closeness(pairs.habit("extent"))}
    for name, scale in _SCALES.items():
        weights = 1 / (1 + (metres / scale) ** 2)
        mass = weights.sum(axis=1, keepdims=True)
        found[f"+{name}"] = pairs.vote(weights / (mass + 0.3), PLACED)
        found[f"{name}_mass"] = (mass / (mass + 1))[pairs.pictures, 0]
    found["hold"] = pairs.habit("hold_nearby")
    return {name: np.where(placed, values, 0) for name, values in found.items()}


def _closeness(metres):
    """1 within metres, falling with the logarithm to 0 at about 1,000 km."""
    return (1 - np.log1p(metres / 20) / 11).clip(0)
