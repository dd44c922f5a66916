"""How the picture compares with those on which the user rejected the tag."""

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.geometry import unit


def signals(pairs: Candidates) -> Signals:
    survey, here = pairs.survey, pairs.here
    nearest, kind, soon = np.zeros((3, len(pairs)))
    for at, tag in enumerate(pairs.distinct.tolist()):
        if ids := survey.memory.rejections.get(tag):
            mine, rows = np.flatnonzero(pairs.which == at), pairs.store.rows(sorted(ids))
            rejected, pictures = pairs.store.vectors(rows), pairs.pictures[mine]
            best = pairs.store.vectors(pairs.best[mine])
            own, wide = here.vectors[pictures], unit(here.wide[pictures])
            near = survey.likeness((own @ rejected.T).max(axis=1))
            nearest[mine] = 1 / (1 + np.exp(-10 * (near - survey.likeness(np.vecdot(own, best)))))
            centre = survey.centred(pairs.profile["centre"][at])
            wide = survey.centred(here.wide[pictures])
            kind[mine] = 1 / (1 + np.exp(-8 * (wide @ survey.centred(rejected.mean(axis=0)) - wide @ centre)))
            soon[mine] = near
    return {"-nearer": nearest, "-kind": kind, "-likeness": soon}
