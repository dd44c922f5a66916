"""How well the audit finds tags that were made wrong, and whether training gains from leaving them out."""

import random
from collections import defaultdict
from functools import partial

from benchmarks.papers.data import figures, print_table
from benchmarks.scenarios import MIN_CONFIDENCE, Score, score, smarttag
from smarttag_core.learn.audit import pruning, som
from smarttag_core.learn.audit.suspects import suspects
from smarttag_core.methods import RECOGNISERS

WRONG_SHARE = 0.2
DRAWS = 20
TRAINING_DRAWS = 3
METHODS = {"Self-organising map": som.outliers, "Tree pruning": pruning.outliers}


def detection(data):
    libraries = {name: data.libraries(name)[0] for name in ("scenes", "textures", "album")}
    print_table(
        ["Outliers by", "scenes P / R", "textures P / R", *(f"{name}, clean" for name in libraries)],
        (
            [
                name,
                *(figures(_found(libraries[scenario], outliers)[:2]) for scenario in ("scenes", "textures")),
                *(f"{_named_share(library, outliers):.1%}" for library in libraries.values()),
            ]
            for name, outliers in METHODS.items()
        ),
    )


def training(data):
    as_given = partial(smarttag, RECOGNISERS["evidence"].load(), MIN_CONFIDENCE)
    rows = []
    for name, noisy in ("scenes", 0), ("scenes", 1), ("textures", 0), ("textures", 1), ("album", 0):
        libraries = data.libraries(name)
        if noisy:
            libraries = [_mistagged(libraries[0], seed) for seed in range(TRAINING_DRAWS)]
        methods = partial(_on_untagged, as_given), partial(_on_untagged, lambda own: as_given(_without_suspects(own)))
        scores = (figures(score(map(_untagged_truths, libraries), method)) for method in methods)
        rows.append([name + ", a fifth wrong" * noisy, *scores])
    print_table(["Examples", "As given P / R / F1", "Without suspects P / R / F1"], rows)


def _mistagged(library, seed):
    """A share of the examples, each with another of the library's tags in place of its own."""
    chance, pictures = random.Random(seed), list(library.pictures)
    tagged = _tagged(pictures)
    tags = frozenset().union(*(picture.tags for picture in tagged))
    for picture in chance.sample(tagged, round(WRONG_SHARE * len(tagged))):
        pictures[picture.id] = picture._replace(tags=frozenset([chance.choice(sorted(tags - picture.tags))]))
    return library._replace(pictures=pictures)


def _found(library, outliers):
    right = named = made_wrong = 0
    for seed in range(DRAWS):
        tagged = _tagged(_mistagged(library, seed).pictures)
        wrong = {picture.id for picture in tagged if picture.tags != library.pictures[picture.id].tags}
        found = {suspect.picture for suspect in suspects(tagged, outliers)}
        right, named, made_wrong = right + len(found & wrong), named + len(found), made_wrong + len(wrong)
    return Score.of(right, named - right, made_wrong - right)


def _named_share(library, outliers):
    tagged = _tagged(library.pictures)
    return len(suspects(tagged, outliers)) / sum(len(picture.tags) for picture in tagged)


def _tagged(pictures):
    return [picture for picture in pictures if picture.tags]


def _without_suspects(pictures):
    doubted = defaultdict(set)
    for suspect in suspects(_tagged(pictures)):
        doubted[suspect.picture].add(suspect.tag)
    return [picture._replace(tags=picture.tags - doubted[picture.id]) for picture in pictures]


def _on_untagged(method, pictures):
    """The two ways differ in which photos count as tagged, so only those that never were are scored."""
    return [set() if picture.tags else tags for picture, tags in zip(pictures, method(pictures), strict=True)]


def _untagged_truths(library):
    truths = [picture.tags or truth for picture, truth in zip(library.pictures, library.truths, strict=True)]
    return library._replace(truths=truths)
