"""Groups of pictures that look alike, each of which could be given a tag at one stroke."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from smarttag_core.learn.geometry import steady_sample
from smarttag_core.learn.likeness import SAMPLE, Yardstick
from smarttag_core.picture import Picture

MOST_PICTURES = 4000
"""Of more, a sample is grouped. The subjects most worth a tag are those that it cannot miss."""
SMALLEST = 3
_MEAN_LIKENESS = 0.45


def groups(pictures: Sequence[Picture], limit: int) -> list[list[int]]:
    """The ids in the largest groups, the most typical first, by average linkage of whole-photo vectors."""
    if len(pictures) < SMALLEST:
        return []
    ids = np.array([picture.id for picture in pictures])
    drawn = steady_sample(ids, MOST_PICTURES)
    vectors = np.stack([pictures[at].descriptor.vectors[0] for at in drawn])
    likeness = Yardstick(vectors[:SAMPLE]).likeness(vectors @ vectors.T)
    tree = linkage((1 - squareform(likeness, checks=False)).clip(0), "average")
    labels = fcluster(tree, 1 - _MEAN_LIKENESS, "distance")
    sizes = np.bincount(labels)
    largest = [np.flatnonzero(labels == label) for label in np.argsort(-sizes, kind="stable")[:limit]]
    return [
        ids[drawn[members[np.argsort(-vectors[members] @ vectors[members].mean(axis=0))]]].tolist()
        for members in largest
        if len(members) >= SMALLEST
    ]
