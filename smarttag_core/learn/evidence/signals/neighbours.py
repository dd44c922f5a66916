"""How the picture and its nearest example lie among all pictures, tagged or not."""

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.evidence.surroundings import NEAR
from smarttag_core.learn.geometry import Doubles, Ints
from smarttag_core.learn.timeline import NOBODY


def signals(pairs: Candidates) -> Signals:
    here, at = pairs.here, pairs.pictures
    own, (theirs, their_near) = here.likeness[at, NEAR], pairs.survey.neighbours(pairs.best)
    return {
        "edge": _edge(own, pairs.best_likeness),
        "their_edge": _edge(theirs, pairs.best_likeness),
        **{f"own_{rank}": own[:, rank - 1] for rank in (1, 3, 6, 12, 32)},
        **{f"theirs_{rank}": theirs[:, rank - 1] for rank in (1, 3)},
        **{f"shared_{count}": _shared(here.around[at, :count], their_near[:, :count]) for count in (4, 12)},
        "tagged": (pairs.store.tag_counts[here.around[:, :16]] > 0).mean(axis=1)[at],
        "fellow_rank": pairs.habit("fellow_rank"),
        "fellow_likeness": pairs.habit("fellow_likeness"),
        "density": pairs.habit("density"),
    }


def _shared(these: Ints, those: Ints) -> Doubles:
    share: Doubles = ((these[:, :, None] == those[:, None]).any(axis=2) & (these != NOBODY)).mean(axis=1)
    return share


def _edge(likeness: Floats, to_the_other: Floats) -> Floats:
    """A group of look-alikes ends at the widest step down. Positive if that lies beyond the other picture."""
    steps = (likeness[:, :-1] - likeness[:, 1:]).clip(0)
    beyond = likeness[:, :-1] <= to_the_other[:, None] + 2e-3
    edge: Floats = np.sqrt((steps * beyond).max(axis=1)) - np.sqrt((steps * ~beyond).max(axis=1))
    return edge
