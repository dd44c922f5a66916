"""The thesis's experiments of its section 6.2, on the photos at hand."""

from functools import partial

from benchmarks.papers.data import figures, print_table
from benchmarks.scenarios import MIN_CONFIDENCE, score, smarttag
from smarttag_core.learn.papers.bag_of_words import LENIENT, BagOfWords
from smarttag_core.learn.papers.examples import confidence
from smarttag_core.learn.papers.single_guess import SingleGuess

TABLE_6_1 = {1.0: (0.90, 0.36), 1.5: (0.95, 0.34), 2.0: (0.97, 0.31), 2.5: (0.99, 0.28), 3.0: (1.00, 0.26)}
TABLE_6_2 = {1.0: (0.03, 0.92), 2.0: (0.07, 0.82), 3.0: (0.16, 0.74), 4.0: (0.29, 0.66)}


def ratios(data):
    """Under the thesis's protocol, in which the training photos are scored too."""
    (library,) = data.libraries("thesis", "surf")
    recogniser = SingleGuess(library.pictures, {})
    findings = [recogniser.findings(picture.descriptor) for picture in library.pictures]
    single = [{finding.tag: finding.overall for finding in found[:1]} for found in findings]
    multiple = [{finding.tag: finding.subset for finding in found} for found in findings]
    for name, found, published in (("Algorithm 3.5", single, TABLE_6_1), ("Algorithm 3.6", multiple, TABLE_6_2)):
        print_table(
            [f"{name}, ratio", "P / R here", "P / R in the thesis"],
            (
                [f"{ratio:.1f}", figures(_precision_and_recall(found, library.truths, ratio)), figures(theirs)]
                for ratio, theirs in published.items()
            ),
        )


def _precision_and_recall(found, truths, threshold):
    accepted = [{tag for tag, ratio in ratios.items() if ratio >= threshold} for ratios in found]
    right = sum(len(tags & truth) for tags, truth in zip(accepted, truths, strict=True))
    return right / sum(map(len, accepted)), right / sum(map(len, truths))


def timestamps(data):
    libraries = data.libraries("album", "surf")
    methods = {
        "Strict, without timestamps": partial(_timeless, MIN_CONFIDENCE),
        "Lenient, without timestamps": partial(_timeless, confidence(LENIENT)),
        "Both, with timestamps": partial(smarttag, BagOfWords, MIN_CONFIDENCE),
    }
    rows = ([name, figures(score(libraries, method))] for name, method in methods.items())
    print_table(["Passes", "album P / R / F1"], rows)


def _timeless(min_confidence, pictures):
    return smarttag(BagOfWords, min_confidence, [picture._replace(time_is_mtime=True) for picture in pictures])
