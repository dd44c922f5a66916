"""Tags that go together, and whether a tagged picture looks finished without this one."""

import numpy as np

from smarttag_core.learn.evidence.candidates import Candidates, Signals
from smarttag_core.learn.timeline import NOBODY


def signals(pairs: Candidates) -> Signals:
    store, rows = pairs.store, pairs.here.rows[pairs.pictures]
    own = store.tag_counts[rows]
    positions, tags = store.carried(rows)
    examples, base = pairs.profile["examples"], len(store.names)
    holders, company = store.carried(examples)
    codes, counts = np.unique_counts(holders // examples.shape[1] * base + company)
    asked = pairs.which[positions] * base + tags
    found = np.searchsorted(codes, asked).clip(0, len(codes) - 1)
    sampled = (examples != NOBODY).sum(axis=1)[pairs.which]
    together = np.where(codes[found] == asked, counts[found], 0) / sampled[positions]
    totals = np.array([pairs.survey.memory.counts[tag] for tag in tags.tolist()])
    implied = np.zeros(len(pairs))
    np.maximum.at(implied, positions, (together * pairs.habit("count")[positions] / np.maximum(totals, 1)).clip(0, 1))
    holders, carried = store.carried(pairs.best)
    shared = np.bincount(positions, np.isin(positions * base + tags, holders * base + carried), len(pairs))
    tagged = own > 0
    return {
        "tagged": tagged,
        "own_tags": np.log1p(own),
        "fewer": tagged * np.log(pairs.habit("tags_each") / own.clip(1)).clip(-2, 2),
        "tags_each": np.log(pairs.habit("tags_each")),
        "together": np.bincount(positions, together, len(pairs)) / own.clip(1),
        "met": np.bincount(positions, together > 0, len(pairs)) / own.clip(1),
        "implied": implied,
        "contained": shared / own.clip(1),
    }
