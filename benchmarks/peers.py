"""The two usual ways to spread tags. Each takes pictures and gives the set of tags it guesses for each.

Their thresholds are those that give each its best mean F1 on dinov2 descriptors. They only guess on untagged
photos, so where every photo is tagged already they are shown only the tags that few photos carry.
"""

from collections import Counter

import numpy as np


def nearest(pictures):
    """Copy the tags of the most similar tagged photo."""
    vectors, tags = _shown(pictures)
    tagged = np.flatnonzero([bool(each) for each in tags])
    similarity = vectors @ vectors[tagged].T
    return [tags[tagged[row.argmax()]] if row.max() >= 0.45 else set() for row in similarity]


def logistic(pictures):
    """As Immich-ML-Tag: a balanced logistic regression a tag, against random other photos at half weight."""
    from sklearn.linear_model import LogisticRegression

    vectors, tags = _shown(pictures)
    random, guesses = np.random.default_rng(0), [set() for _ in pictures]
    for tag in sorted(set().union(*tags)):
        carries = np.array([tag in each for each in tags])
        others = random.permutation(np.flatnonzero(~carries))[: 4 * carries.sum()]
        rows = np.concatenate([np.flatnonzero(carries), others])
        model = LogisticRegression(class_weight="balanced")
        model.fit(vectors[rows], carries[rows], sample_weight=np.where(carries[rows], 1, 0.5))
        for row in np.flatnonzero(model.predict_proba(vectors)[:, 1] >= 0.54):
            guesses[row].add(tag)
    return [set() if shown else found for shown, found in zip(tags, guesses, strict=True)]


def _shown(pictures):
    tags = [picture.tags for picture in pictures]
    if all(tags):
        counts = Counter(tag for each in tags for tag in each)
        tags = [{tag for tag in each if counts[tag] < len(tags) / 10} for each in tags]
    return np.stack([picture.descriptor.vectors[0] for picture in pictures]), tags


PEERS = {"logistic": logistic, "nearest": nearest}
