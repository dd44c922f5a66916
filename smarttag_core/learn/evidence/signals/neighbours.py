"""How the picture and its nearest example lie among all pictures, tagged or not."""

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.evidence.surroundings import NEAR
from smarttag_core.learn.timeline import NOBODY


def signals(pairs: Candidates) -> Signals:
    here, at = pairs.here, pairs.pictures
    own, (theirs, their_near) = here.likeness[at, NEAR], pairs.survey.neighbours(pairs.best)
    best = pairs.survey.likeness(np.vecdot(here.vectors[at], pairs.store.vectors(pairs.best)))[:, None]
    rank, back = (own > best + 2e-3).sum(axis=1), (theirs > best + 2e-3).sum(axis=1)
    tagged = pairs.store.tag_counts[here.around[:, NEAR]] > 0
    visits = here.visits[:, 1:]
    steps = slice(0, visits.shape[1])
    walk = pairs.vote(visits, steps)
    near = here.around[at, :12]
    shared = (near[:, :, None] == their_near[:, None, :12]).any(axis=2) & (near != NOBODY)
    return {
        "-rank": np.log1p(rank),
        "-back_rank": np.log1p(back),
        "-mutual_rank": np.log1p(np.maximum(rank, back)),
        "+drop": _drop(own, rank),
        "+back_drop": _drop(theirs, back),
        **{f"own_{k}": own[:, k - 1] for k in (1, 3, 6, 12, 32)},
        **{f"theirs_{k}": theirs[:, k - 1] for k in (1, 3, 6, 12, 32)},
        "+walk": np.sqrt(walk.clip(0)),
        "+walk_share": walk / ((visits * tagged[:, steps]).sum(axis=1)[at] + 0.02),
        "+shared_4": (near[:, :4, None] == their_near[:, None, :4]).sum(axis=(1, 2)).clip(0, 4)
        * (near[:, 3] != NOBODY)
        / 4,
        "+shared_12": shared.mean(axis=1),
        "+carriers": np.log1p(pairs.carries[:, NEAR].sum(axis=1)),
        "tagged_near": tagged[:, :16].mean(axis=1)[at],
        "fellow_rank": pairs.habit("fellow_rank"),
        "fellow_likeness": pairs.habit("fellow_likeness"),
        "density": pairs.habit("density"),
    }


def _drop(likeness, rank):
    """The widest step down among the neighbours beyond a rank: the edge of a group that reaches this far."""
    steps = likeness[:, :-1] - likeness[:, 1:]
    beyond = np.arange(steps.shape[1]) >= rank[:, None]
    return np.sqrt((steps * beyond).max(axis=1).clip(0)) - np.sqrt((steps * ~beyond).max(axis=1).clip(0))
