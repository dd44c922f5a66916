"""Whether a tag belongs to one trip, as a place's name does, or turns up wherever its subject does."""

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.evidence.surroundings import ALIKE
from smarttag_core.learn.timeline import TRIP_GAP, breaks


def signals(pairs: Candidates) -> Signals:
    here, at = pairs.here, pairs.pictures
    if np.isnan(here.seconds).all():
        return {}
    carries, times = pairs.carries[:, ALIKE], pairs.survey.memory.clock.times(here.around[:, ALIKE])[at]
    away = 1 / (1 + (TRIP_GAP / (pairs.seconds_apart + 1)) ** 2)
    # Owners forget a keyword for a whole trip, so only the trips on which they used it can speak against it.
    in_use = carries | (np.abs(times[:, :, None] - pairs.habit("times")[:, None, :16]) < TRIP_GAP).any(axis=2)
    weights = np.exp(5 * (here.likeness[:, ALIKE] - here.likeness[:, ALIKE][:, :1]))[at] * in_use
    vote_in_use = (weights * carries).sum(axis=1) / (weights.sum(axis=1) + 0.3)
    voting = np.log1p(breaks(np.where(carries, times, np.nan), TRIP_GAP))
    trips = pairs.habit("trips")
    found = {
        "trips": np.log1p(trips),
        "share": (trips + 0.5) / (np.maximum(pairs.survey.trips, trips) + 1),
        "voting": voting,
        "vote_in_use": vote_in_use,
        "travels": pairs.habit("travels"),
        "far_pairs": pairs.habit("far_pairs"),
        "hold": pairs.habit("hold_trip"),
        "away": away,
        "away_held": away * pairs.habit("hold_trip").clip(0),
        "away_vote": away * vote_in_use * (trips > 0),
        "away_voting": away * voting,
    }
    return {name: np.where(np.isnan(away), 0, values) for name, values in found.items()}
