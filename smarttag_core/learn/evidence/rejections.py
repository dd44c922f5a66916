"""How far the pictures on which the user rejected a tag push its guesses back.

This is a rule and not a signal of the network, so that a rejection can never raise a confidence.
"""

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence.candidates import Candidates
from smarttag_core.learn.geometry import logistic, steady_sample

_MOST_COMPARED = 2000
_FOR_A_TWIN = 6


def penalties(pairs: Candidates) -> Floats:
    """In log-odds: 1 for a picture nearer to a rejection than to any example, and far more if it is its twin."""
    found = np.zeros(len(pairs), np.float32)
    for at, tag in enumerate(pairs.distinct.tolist()):
        if rejecting := pairs.survey.memory.rejections.get(tag):
            mine, ids = np.flatnonzero(pairs.which == at), np.fromiter(rejecting, np.int64)
            rejected = pairs.store.vectors(pairs.store.rows_of(ids[steady_sample(ids, _MOST_COMPARED)]))
            likeness = pairs.survey.likeness((pairs.here.vectors[pairs.pictures[mine]] @ rejected.T).max(axis=1))
            found[mine] = logistic(10 * (likeness - pairs.best_likeness[mine])) * (1 + _FOR_A_TWIN * likeness**4)
    return found
