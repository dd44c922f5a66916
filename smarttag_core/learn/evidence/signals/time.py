"""What the tagged pictures taken before and after say, and how far this tag usually holds over time."""

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.evidence.surroundings import ALIKE, TIMED, width
from smarttag_core.learn.geometry import Doubles, Numbers, ridge_weights
from smarttag_core.learn.timeline import DAY, HOUR, NOBODY

_SCALES = {"minutes": 180, "hour": HOUR, "day": DAY / 3, "week": 4 * DAY}


def signals(pairs: Candidates) -> Signals:
    here, at = pairs.here, pairs.pictures
    if np.isnan(here.seconds).all():
        return {}
    gaps, carries = np.nan_to_num(np.abs(here.seconds[:, TIMED]), nan=np.inf), pairs.carries[:, TIMED]
    apart = pairs.seconds_apart
    dated = ~np.isnan(apart)
    cameras = pairs.store.cameras
    same = np.where(cameras[here.around[:, TIMED]] == cameras[here.rows, None], 1, 0.3)
    found = {"dated": dated, "example": _closeness(apart), "tagged": _closeness(gaps.min(axis=1))[at]}
    found["other"] = _closeness(np.where(carries, np.inf, gaps[at]).min(axis=1))
    for name, scale in _SCALES.items():
        weights = same / (1 + (gaps / scale) ** 2)
        mass = weights.sum(axis=1, keepdims=True)
        found[name] = pairs.vote(weights / (mass + 0.3), TIMED)
        found[f"{name}_mass"] = (mass / (mass + 1))[at, 0]
    middle = width(TIMED) // 2
    sides = _closeness(gaps[:, middle - 1 : middle + 1])[at] * carries[:, middle - 1 : middle + 1]
    found["between"], found["beside"] = sides.min(axis=1), sides.max(axis=1)
    found["reach"] = -np.log((apart + HOUR) / (pairs.habit("span") + 6 * HOUR)).clip(-3, 3)
    found["joint"] = pairs.vote(_joint_weights(pairs), slice(ALIKE.start, TIMED.stop))
    found["days"], found["span"] = np.log1p(pairs.habit("days")), _closeness(pairs.habit("span"))
    found |= {name: pairs.habit(name) for name in ("hold_minutes", "hold_hours", "hold_days")}
    return {name: np.where(dated, values, 0) for name, values in found.items()}


def _closeness(seconds: Numbers) -> Doubles:
    """1 within seconds, falling with the logarithm to 0 at about a year, and 0 if unknown."""
    closeness: Doubles = np.nan_to_num(1 - np.log1p(seconds / 30) / 14, neginf=0).clip(0)
    return closeness


def _joint_weights(pairs: Candidates) -> Floats:
    """Kernel ridge over looks and time together."""
    here, columns = pairs.here, slice(ALIKE.start, TIMED.stop)
    rows = np.hstack([here.rows[:, None], here.around[:, columns]])
    seconds = np.hstack([np.zeros((len(rows), 1)), here.seconds[:, columns]]).astype(np.float32)
    present = (rows != NOBODY) & ~np.tril(rows[:, :, None] == rows[:, None], -1).any(axis=2)
    vectors = pairs.store.vectors(rows)
    looks = np.exp(2 * (pairs.survey.likeness(vectors @ vectors.mT) - 1))
    gaps = np.nan_to_num(np.abs(seconds[:, :, None] - seconds[:, None]), nan=1e9)
    gaps[:, np.arange(rows.shape[1]), np.arange(rows.shape[1])] = 0
    moment, trip = 1 / (1 + gaps / HOUR), 1 / (1 + gaps / (7 * DAY))
    kernel = (looks * (0.5 + 0.25 * moment + 0.25 * trip) + 0.15 * moment + 0.2 * trip) * (
        present[:, None] & present[:, :, None]
    )
    return ridge_weights(kernel[:, 1:, 1:], kernel[:, 1:, :1], 0.2)[..., 0]
