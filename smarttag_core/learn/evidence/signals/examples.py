"""How the picture compares with the tagged pictures most like it."""

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.evidence.surroundings import ALIKE
from smarttag_core.learn.geometry import ridge_weights, unit
from smarttag_core.learn.timeline import NOBODY


def signals(pairs: Candidates) -> Signals:
    here, survey = pairs.here, pairs.survey
    likeness, present = here.likeness[:, ALIKE], here.around[:, ALIKE] != NOBODY
    best = survey.likeness(np.vecdot(here.vectors[pairs.pictures], pairs.store.vectors(pairs.best)))
    ranked = np.sort(pairs.example_likeness[:, ALIKE], axis=1).clip(0)
    rival = np.where(pairs.carries[:, ALIKE], 0, likeness[pairs.pictures]).max(axis=1)
    vectors = pairs.store.vectors(here.around[:, ALIKE])
    among = survey.likeness(vectors @ vectors.mT)
    close = survey.likeness(np.matvec(vectors, unit(here.close)))
    wide = survey.likeness(np.matvec(vectors, unit(here.walked)))
    both = present[:, None] & present[:, :, None]
    targets = np.stack([likeness, close, wide], axis=2)
    soft = ridge_weights(np.exp(1.5 * (among - 1)) * both, np.exp(1.5 * (targets - 1)) * present[..., None], 0.1)
    sharp = np.exp(12 * (likeness - likeness[:, :1])) * present
    broad = np.exp(4 * (likeness - likeness[:, :1])) * present
    ridge, ridge_close, ridge_wide = (pairs.vote(soft[..., at], ALIKE) for at in range(3))
    close_best = np.where(pairs.carries[:, ALIKE], close[pairs.pictures], 0).max(axis=1)
    close_rival = np.where(pairs.carries[:, ALIKE], 0, close[pairs.pictures]).max(axis=1)
    return {
        "+best": best,
        "+second": ranked[:, -2],
        "+third": ranked[:, -3],
        "+margin": best - rival,
        "+margin_ratio": np.log((1.02 - rival) / (1.02 - best)).clip(-1, 1),
        "+ridge": ridge,
        "+ridge_lead": pairs.lead(ridge),
        "ridge_mass": soft[..., 0].sum(axis=1)[pairs.pictures],
        "+sharp_vote": pairs.vote(sharp / sharp.sum(axis=1, keepdims=True).clip(1), ALIKE),
        "+broad_vote": pairs.vote(broad / broad.sum(axis=1, keepdims=True).clip(1), ALIKE),
        "+n.ridge_close": ridge_close,
        "+n.ridge_close_lead": pairs.lead(ridge_close),
        "+n.ridge_wide": ridge_wide,
        "+n.ridge_wide_lead": pairs.lead(ridge_wide),
        "+n.close_best": close_best,
        "+n.close_margin": (close_best - close_rival).clip(-0.3, 0.3),
        "count": np.log(pairs.habit("count")).clip(0, 6),
        "single": pairs.habit("count") == 1,
        "+share": np.log(pairs.habit("count") / len(survey.memory.index.members(tagged=True))).clip(-7),
        "agreement": pairs.habit("agreement"),
    }
