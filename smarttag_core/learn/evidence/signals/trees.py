"""How the picture fits the tag's tree: its nearest leaf and its centre, against how the examples fit."""

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.geometry import unit


def signals(pairs: Candidates) -> Signals:
    here, survey = pairs.here, pairs.survey
    centres, several = pairs.profile["centre"], pairs.habit("count") > 1
    own, wide, walked = (
        (survey.centred(view) @ survey.centred(centres).T)[pairs.pictures, pairs.which]
        for view in (here.vectors, here.wide, here.walked)
    )
    plain = survey.likeness((here.vectors @ unit(centres).T)[pairs.pictures, pairs.which])
    crowd = pairs.habit("crowd")
    rank = (crowd > plain[:, None] + 1e-3).sum(axis=1)
    count = pairs.habit("count")
    leaf, size = _leaves(pairs)
    return {
        "+leaf": leaf,
        "+leaf_lead": pairs.lead(leaf),
        "leaf_size": np.log(size),
        "+centre": own,
        "+plain": plain,
        "+centre_lead": pairs.lead(own),
        "+n.wide_centre": wide,
        "+n.walked_centre": walked,
        "+n.walked_lead": pairs.lead(walked),
        "+fit": (own - pairs.habit("own_fit")) * several,
        "+worst_fit": (own - pairs.habit("worst_fit")) * several,
        "+n.wide_fit": (wide - pairs.habit("wide_fit")) * several,
        "+standing": (own / pairs.habit("spread").clip(0.02)).clip(-2, 12),
        "cohesion": pairs.habit("cohesion"),
        "own_fit": pairs.habit("own_fit"),
        "n.examples_wide_fit": pairs.habit("wide_fit"),
        "-n.centre_rank": np.log1p(rank),
        "-n.centre_rank_share": np.log((1 + rank) / count).clip(-3),
        "n.examples_rank": pairs.habit("rank"),
        "-n.rank_excess": (np.log1p((rank - count).clip(0)) - pairs.habit("rank")) * several,
        "n.crowd_48": crowd[:, 47],
        "n.crowd_8": crowd[:, 7],
        "n.crowd_24": crowd[:, 23],
        "n.crowd_96": crowd[:, -1],
    }


def _leaves(pairs: Candidates):
    """The fit to the leaf that holds the most similar example, and that leaf's size."""
    forest, numbers = pairs.survey.memory.forest, {}
    trees = [forest.tree(tag) for tag in pairs.distinct.tolist()]
    which = [
        numbers.setdefault(trees[at].leaf_of(example), len(numbers))
        for at, example in zip(pairs.which.tolist(), pairs.store.ids[pairs.best].tolist(), strict=True)
    ]
    centres = pairs.survey.centred(trees[0].centres(list(numbers)))
    sizes = np.array([len(leaf) for leaf in numbers])
    return np.vecdot(centres[which], pairs.survey.centred(pairs.here.vectors)[pairs.pictures]), sizes[which]
