"""How the picture compares with the tagged pictures most like it."""

import numpy as np

from smarttag_core.descriptor import unit
from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.evidence.surroundings import ALIKE
from smarttag_core.learn.geometry import ridge_weights
from smarttag_core.learn.timeline import NOBODY


def signals(pairs: Candidates) -> Signals:
    here, survey, at, carries = pairs.here, pairs.survey, pairs.pictures, pairs.carries[:, ALIKE]
    likeness, present = here.likeness[:, ALIKE], here.around[:, ALIKE] != NOBODY
    vectors = pairs.store.vectors(here.around[:, ALIKE])
    close, walked = (survey.likeness(np.matvec(vectors, unit(blend))) for blend in (here.close, here.walked))
    kernel = np.exp(1.5 * (survey.likeness(vectors @ vectors.mT) - 1)) * (present[:, None] & present[:, :, None])
    targets = np.exp(1.5 * (np.stack([likeness, close, walked], axis=2) - 1)) * present[..., None]
    weights = ridge_weights(kernel, targets, 0.1)
    ridge, close_ridge, walked_ridge = (pairs.vote(weights[..., view], ALIKE) for view in range(3))
    rival = (likeness[at] * ~carries).max(axis=1)
    close_best, close_rival = ((close[at] * side).max(axis=1) for side in (carries, ~carries))
    return {
        "best": pairs.best_likeness,
        "third": np.sort(pairs.example_likeness[:, ALIKE], axis=1)[:, -3].clip(0),
        "margin": np.log((1.02 - rival) / (1.02 - pairs.best_likeness)).clip(-1, 1),
        "ridge": ridge,
        "ridge_lead": pairs.lead(ridge),
        "ridge_mass": weights[..., 0].sum(axis=1)[at],
        "ridge_with_neighbours": close_ridge,
        "ridge_lead_with_neighbours": pairs.lead(close_ridge),
        "ridge_over_neighbours": walked_ridge,
        "best_with_neighbours": close_best,
        "margin_with_neighbours": (close_best - close_rival).clip(-0.3, 0.3),
        "count": np.log(pairs.habit("count")).clip(0, 6),
        "single": pairs.habit("count") == 1,
        "share": np.log(pairs.habit("count") / pairs.store.tagged).clip(-7),
        "agreement": pairs.habit("agreement"),
    }
