"""Outliers by pruning the small leaves of a tag's cluster tree."""

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import Bools, squared_distances
from smarttag_core.learn.tree import Tree

SAMPLE = 256
RADIUS = 0.35
"""The share of the pairs of a tag's examples that lie within a leaf's radius of each other."""
SMALL = 0.6
"""A leaf is pruned if it holds one example, or less than this share of the average example's leaf."""


def outliers(vectors: Floats) -> Bools:
    sample = vectors[:: 1 + len(vectors) // SAMPLE]
    pairs = squared_distances(sample, sample)[np.triu_indices(len(sample), 1)]
    tree = Tree(vectors.__getitem__, radius=float(np.quantile(pairs, RADIUS)) ** 0.5)
    tree.merge(range(len(vectors)))
    sizes = np.array([len(tree.leaf_of(row)) for row in range(len(vectors))])
    return np.asarray(sizes < max(2, SMALL * sizes.mean()))
