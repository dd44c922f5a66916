"""Twists on a generated library, so that the weights rest neither on these photo sets nor on one describer."""

import numpy as np

from smarttag_core.descriptor import Descriptor
from smarttag_core.learn.geometry import unit


def redescribed(library, pool, dice, fam):
    vectors = np.stack([picture.descriptor.vectors[0] for picture in library.pictures])
    twist = dice.one([None] * 6 + [_blurred, _crude, _related, _related])
    if twist is None:
        return library
    vectors = unit(twist(vectors, library, pool, dice)).astype(np.float32)
    pictures = [each._replace(descriptor=Descriptor(row[None])) for each, row in zip(library.pictures, vectors)]
    return library._replace(pictures=pictures)


def _blurred(vectors, library, pool, dice):
    """Each photo also shows something unrelated, as cluttered photos do."""
    return vectors + dice.between(0.3, 0.8) * _some_vectors(pool, dice, len(vectors))


def _related(vectors, library, pool, dice):
    """Subjects come in families that are hard to tell apart, as breeds of dog or flowers do."""
    subjects = sorted(
        {min(truth, key=lambda tag: (not tag.startswith("subject"), tag), default="") for truth in library.truths}
    )
    looks = _some_vectors(pool, dice, max(1, len(subjects) // dice.count(2, 30)))
    family = {subject: dice.one(range(len(looks))) for subject in subjects}
    if not subjects[-1].startswith("subject"):
        return vectors + dice.between(0.2, 0.7) * looks[0]
    rows = [
        family[min(truth, key=lambda tag: (not tag.startswith("subject"), tag), default="")] for truth in library.truths
    ]
    return vectors + (dice.between(0.4, 1.1) * dice.random.uniform(0.5, 1.2, (len(looks), 1)) * looks)[rows]


def _crude(vectors, library, pool, dice):
    """As from a classic describer: few dimensions that matter, much noise, and all cosines high."""
    width = dice.count(12, 100)
    vectors = vectors + dice.between(0, 1.2) * _some_vectors(pool, dice, len(vectors))
    projected = (
        vectors @ dice.random.normal(size=(vectors.shape[1], width)) / np.arange(1, width + 1) ** dice.between(0, 0.7)
    )
    return projected / projected.std() + dice.scale(0.5, 5) * dice.random.uniform(0.3, 1, width)


def _some_vectors(pool, dice, count):
    """Real photos' vectors with their signs scrambled: as clustered as real ones, yet like none of them."""
    files = list(pool.vectors)
    vectors = np.stack([pool.vectors[files[at]] for at in dice.random.integers(len(files), size=count)])
    return vectors * dice.random.choice([-1, 1], vectors.shape[1])


def with_rejections(library, dice):
    """The owner has rejected some of the most tempting wrong guesses."""
    if not dice.chance(0.2):
        return library
    pictures, most = list(library.pictures), dice.count(1, 10)
    vectors = np.stack([picture.descriptor.vectors[0] for picture in pictures])
    for tag in dice.some(sorted(frozenset().union(*(picture.tags for picture in pictures))), 30):
        similarity = vectors @ vectors[[tag in picture.tags for picture in pictures]].T
        ranked = np.argsort(-similarity.max(axis=1) - similarity.mean(axis=1))
        rightful = sum(tag in truth for truth in library.truths)
        wrong = [at for at in ranked[: 2 * rightful] if tag not in library.truths[at]]
        for at in dice.some(wrong[: 4 * most], dice.count(1, most)):
            pictures[at] = pictures[at]._replace(rejected=pictures[at].rejected | {tag})
    return library._replace(pictures=pictures)
