"""The times of the thesis's four ways to cluster (its section 6.1), all with one k-means, and of our tree."""

from functools import partial

import cv2
import numpy as np

from benchmarks.papers.data import print_table, timed
from smarttag_core.learn.geometry import squared_distances
from smarttag_core.learn.papers.words import cluster_radius, clusters

SIZES = (10_000, 30_000, 100_000)
BRANCHES = 10
DEPTH = 3
SAMPLE = 40 + 2 * BRANCHES
"""The size that Kaufman and Rousseeuw give CLARA."""


def compare(data):
    (library,) = data.libraries("thesis", "surf")
    vectors = np.vstack([picture.descriptor.vectors for picture in library.pictures])
    radius = cluster_radius(vectors)
    methods = {
        "Flat": partial(_k_means, count=BRANCHES**DEPTH),
        "Fixed depth": partial(_divide, depth=DEPTH),
        "Size-bounded": partial(_divide, radius=radius),
        "Size-bounded, CLARA": partial(_divide, radius=radius, sample=SAMPLE),
        "smarttag's tree": partial(clusters, radius=radius),
    }
    cv2.setRNGSeed(0)
    print_table(
        ["Clustering", *(f"{size:,} keypoints: s (clusters)" for size in SIZES)],
        ([name, *(_cell(method, vectors[:size]) for size in SIZES)] for name, method in methods.items()),
    )


def _cell(method, vectors):
    centres, seconds = timed(method, vectors)
    return f"{seconds:.2f} ({len(centres):,})"


def _k_means(vectors, count):
    stop = cv2.TERM_CRITERIA_MAX_ITER | cv2.TERM_CRITERIA_EPS, 20, 1e-3
    return cv2.kmeans(vectors, count, None, stop, 1, cv2.KMEANS_RANDOM_CENTERS)[2]


def _divide(vectors, depth=64, radius=0.0, sample=None):
    centre = vectors.mean(axis=0, keepdims=True)
    if not depth or len(vectors) == 1 or squared_distances(vectors, centre).max() <= radius**2:
        return centre
    fitted = vectors[:: max(1, len(vectors) // sample)] if sample else vectors
    groups = squared_distances(vectors, _k_means(fitted, min(BRANCHES, max(2, len(vectors) // 4)))).argmin(axis=1)
    return np.vstack([_divide(vectors[groups == group], depth - 1, radius, sample) for group in np.unique(groups)])
