"""Made-up libraries: each subject is a direction, and its pictures scatter around it."""

import numpy as np

from smarttag_core.descriptor import Descriptor, unit
from smarttag_core.learn.timeline import DAY
from smarttag_core.picture import Picture

WIDTH = 384
START = 1.5e9


def look(*subjects, seed, scatter=0.55):
    """Between the given subjects."""
    centre = unit(sum(np.random.default_rng(subject).normal(size=WIDTH) for subject in subjects))
    vector = centre + scatter * unit(np.random.default_rng([*subjects, seed, 1]).normal(size=WIDTH))
    return Descriptor(unit(vector)[None].astype(np.float32))


def shots(subject, count=6, tagged=0, tag=None, like=(), **fields):
    """Just copied in. Their ids are the subject's number times 100, counted on."""
    tags = frozenset([tag or f"subject {subject}"])
    return [
        Picture(
            100 * subject + nth, look(subject, *like, seed=nth), START, True, tags=tags if nth < tagged else frozenset()
        )._replace(**fields)
        for nth in range(count)
    ]


def outing(first_id, day, count, tags_of=lambda nth: (), place=None):
    """Pictures that have nothing in common but being taken minutes apart."""
    return [
        Picture(at, look(at, seed=0), START + day * DAY + 240 * nth, place=place, tags=frozenset(tags_of(nth)))
        for nth, at in enumerate(range(first_id, first_id + count))
    ]


def learned(recogniser, pictures):
    model = recogniser([], {})
    model.learn(pictures)
    return model


def confidences(model, pictures):
    found = zip(pictures, model.guess(pictures), strict=True)
    return {(picture.id, guess.tag): guess.confidence for picture, guesses in found for guess in guesses}


def guessed(model, pictures):
    return {pair for pair, confidence in confidences(model, pictures).items() if confidence >= 0.5}
