"""How the picture fits the tag's tree: its nearest leaf and its centre, against how the examples fit."""

import numpy as np

from smarttag_core.descriptor import Floats, unit
from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.geometry import Ints
from smarttag_core.learn.tree import Leaf


def signals(pairs: Candidates) -> Signals:
    here, survey = pairs.here, pairs.survey
    centres, several = pairs.profile["centre"], pairs.habit("count") > 1
    directions, *views = map(survey.centred, (centres, here.vectors, here.wide, here.walked))
    own, wide, walked = ((view @ directions.T)[pairs.pictures, pairs.which] for view in views)
    leaf, size = _leaves(pairs, views[0])
    return {
        "leaf": leaf,
        "leaf_lead": pairs.lead(leaf),
        "leaf_size": np.log(size),
        "centre": survey.likeness((here.vectors @ unit(centres).T)[pairs.pictures, pairs.which]),
        "centre_lead": pairs.lead(own),
        "over_worst_fit": (own - pairs.habit("worst_fit")) * several,
        "standing": (own / pairs.habit("spread").clip(0.02)).clip(-2, 12),
        "cohesion": pairs.habit("cohesion"),
        "usual_fit": pairs.habit("own_fit"),
        "centre_with_neighbours": wide,
        "centre_over_neighbours": walked,
        "fit_with_neighbours": (wide - pairs.habit("wide_fit")) * several,
        "usual_fit_with_neighbours": pairs.habit("wide_fit"),
        "usual_rank_among_neighbours": pairs.habit("rank"),
        "centres_near_neighbours": pairs.habit("near_crowd"),
        "centres_far_neighbours": pairs.habit("far_crowd"),
    }


def _leaves(pairs: Candidates, centred: Floats) -> tuple[Floats, Ints]:
    """The fit to the leaf that holds the most similar example, and that leaf's size."""
    numbers: dict[Leaf, int] = {}
    trees = [pairs.survey.memory.forest.tree(tag) for tag in pairs.distinct.tolist()]
    which = [
        numbers.setdefault(trees[at].leaf_of(example), len(numbers))
        for at, example in zip(pairs.which.tolist(), pairs.store.ids[pairs.best].tolist(), strict=True)
    ]
    centres = pairs.survey.centred(trees[0].centres(list(numbers)))
    sizes = np.array([len(leaf) for leaf in numbers])
    return np.vecdot(centres[which], centred[pairs.pictures]), sizes[which]
