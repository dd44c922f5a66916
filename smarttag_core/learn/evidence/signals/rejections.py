"""How the picture compares with those on which the user rejected the tag."""

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.geometry import logistic, steady_sample

_MOST_COMPARED = 2000


def signals(pairs: Candidates) -> Signals:
    survey, here = pairs.survey, pairs.here
    likeness, nearer, same_kind = np.zeros((3, len(pairs)))
    for at, tag in enumerate(pairs.distinct.tolist()):
        if rejecting := survey.memory.rejections.get(tag):
            mine, ids = np.flatnonzero(pairs.which == at), np.fromiter(rejecting, np.int64)
            rejected = pairs.store.vectors(pairs.store.rows_of(ids[steady_sample(ids, _MOST_COMPARED)]))
            likeness[mine] = survey.likeness((here.vectors[pairs.pictures[mine]] @ rejected.T).max(axis=1))
            nearer[mine] = logistic(10 * (likeness[mine] - pairs.best_likeness[mine]))
            away = survey.centred(rejected.mean(axis=0)) - survey.centred(pairs.profile["centre"][at])
            same_kind[mine] = logistic(8 * survey.centred(here.wide[pairs.pictures[mine]]) @ away)
    return {"likeness": likeness, "nearer": nearer, "same_kind": same_kind}
