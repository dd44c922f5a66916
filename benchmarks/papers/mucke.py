"""The MUCKE report's experiments: retrieval by vocabulary tree, and the three co-occurrence variants."""

import numpy as np
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, label_binarize
from sklearn.svm import SVC

from benchmarks.papers.data import figures, print_table
from smarttag_core.learn.papers.vocabulary_tree import VocabularyTree
from smarttag_core.methods import DESCRIBERS

VARIANTS = {"cooccurrence-statistics": (0.84, 0.64), "cooccurrence-words": (0.82, 0.66), "cooccurrence": (0.88, 0.69)}
"""With the report's mean average precision on CUReT and on five of the fifteen scenes."""


def retrieval(data):
    local = [name for name, method in DESCRIBERS.items() if method.local]
    rows = ([name, *_n_s_scores(data.classes("thesis", name))] for name in local)
    print_table(["Describer", "N-S by the tree", "N-S after verification"], rows)


def _n_s_scores(pictures):
    """How many of an object's four photos are among the first four results. The query itself is the first."""
    tree = VocabularyTree(pictures, {})
    for search in tree.shortlist, tree.verified:
        hits = sum(pictures[other].tags == query.tags for query in pictures for other in list(search(query))[:3])
        yield 1 + hits / len(pictures)


def cooccurrence(data):
    print_table(
        ["Describer", "kth-tips mAP / nearest", "scene15 mAP / nearest", "The report's mAP on CUReT / scenes"],
        (
            [name, *(figures(_separation(data.classes(s, name))) for s in ("textures", "scenes")), figures(published)]
            for name, published in VARIANTS.items()
        ),
    )


def _separation(pictures):
    """The mean average precision of a cross-validated SVM, and how often the nearest photo is of the same class."""
    vectors = np.array([picture.descriptor.vectors[0] for picture in pictures])
    classes = np.array([min(picture.tags) for picture in pictures])
    svm, folds = make_pipeline(StandardScaler(), SVC(C=10)), StratifiedKFold(5)
    scores = cross_val_predict(svm, vectors, classes, cv=folds, method="decision_function")
    nearest = (vectors @ vectors.T - 2 * np.eye(len(vectors))).argmax(axis=1)
    precision = average_precision_score(label_binarize(classes, classes=np.unique(classes)), scores)
    return precision, np.mean(classes[nearest] == classes)
