"""A picture blended with its look-alikes, tagged or not, which evens out the accidents of one shot."""

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence.survey import Survey
from smarttag_core.learn.geometry import Ints
from smarttag_core.learn.timeline import NOBODY

WIDE = 12


def smoothed(survey: Survey, rows: Ints, count: int) -> Floats:
    near = np.concatenate([rows[..., None], survey.neighbours(rows)[1][..., : count - 1]], axis=-1)
    weights = (near != NOBODY) / (1 + np.arange(count, dtype=np.float32) / 3)
    weights /= weights.sum(axis=-1, keepdims=True).clip(1)
    blend: Floats = np.vecmat(weights, survey.store.vectors(near))
    return blend


def diffused(survey: Survey, rows: Ints, count: int = 24) -> Floats:
    """A blend of the pictures on which a walk from each row over mutual look-alikes spends its time."""
    near = np.hstack([rows[:, None], survey.neighbours(rows)[1][:, : count - 1]])
    vectors, present = survey.store.vectors(near), near != NOBODY
    likeness = survey.likeness(vectors @ vectors.mT) * (present[:, None] & present[:, :, None])
    ranks = np.argsort(np.argsort(-likeness, axis=2), axis=2).astype(np.float32)
    links = np.exp(-np.maximum(ranks, ranks.mT) / 4) * likeness**2 * (1 - np.eye(count, dtype=np.float32))
    degrees = np.sqrt(links.sum(axis=2) + 1e-3)
    links /= degrees[:, None] * degrees[:, :, None]
    identity = np.eye(count, dtype=np.float32)
    visits = np.linalg.solve(identity - 0.9 * links, identity[0])
    visits /= visits.sum(axis=1, keepdims=True)
    blend: Floats = np.vecmat(visits, vectors)
    return blend
