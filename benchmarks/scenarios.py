"""Score a describer and a recogniser on a folder of scenarios, beside both peers.

    python -m benchmarks.scenarios DATA [SCENARIO...] [--describer NAME] [--recogniser NAME]

DATA holds `photos/` and `scenarios/NAME.csv`, whose rows are `library,file,given,truth`: the photo starts with
the `given` tags and should end with `truth`, both joined by `;`. Precision and recall are pooled over (photo,
tag) pairs. A tag never given in a library is not expected there, and a guess on a tagged photo counts too.
"""

import argparse
import csv
import random
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.described import Described
from benchmarks.peers import PEERS
from smarttag_core.methods import DESCRIBERS, RECOGNISERS

MIN_CONFIDENCE = 0.5
COPY_TIME = 1.75e9


class Library(NamedTuple):
    """Lists in step. A picture's id is its position."""

    files: list
    pictures: list
    truths: list


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, right, wrong, missed):
        return cls(
            right / max(right + wrong, 1),
            right / max(right + missed, 1),
            2 * right / max(2 * right + wrong + missed, 1),
        )

    def __str__(self):
        return " / ".join(f"{figure:.3f}" for figure in self)


def read_rows(path):
    """For each library, its (file, given, truth) rows."""
    libraries = defaultdict(list)
    with open(path, encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            given, truth = (frozenset(filter(None, row[column].split(";"))) for column in ("given", "truth"))
            libraries[row["library"]].append((row["file"], given, truth))
    return list(libraries.values())


def library_of(rows, described):
    """The rows as if their files had just been copied in, in no particular order."""
    rows = list(rows)
    random.Random(0).shuffle(rows)
    pictures = [copied(described[file]._replace(id=at, tags=given)) for at, (file, given, _) in enumerate(rows)]
    return Library([row[0] for row in rows], pictures, [row[2] for row in rows])


def copied(picture):
    if picture.time is not None:
        return picture
    return picture._replace(time=COPY_TIME + picture.id / 2000, time_is_mtime=True)


def load(data, described, names=()):
    """The libraries of each scenario."""
    names = names or sorted(path.stem for path in (data / "scenarios").glob("*.csv"))
    return {
        name: [library_of(rows, described) for rows in read_rows(data / "scenarios" / f"{name}.csv")] for name in names
    }


def retrain(recogniser, pictures):
    """Each picture's guesses after a fresh build."""
    model = recogniser([], {})
    model.learn(pictures)
    return [found for at in range(0, len(pictures), 1000) for found in model.guess(pictures[at : at + 1000])]


def confident(guesses, min_confidence=MIN_CONFIDENCE):
    return [{guess.tag for guess in found if guess.confidence >= min_confidence} for found in guesses]


def smarttag(recogniser, min_confidence, pictures):
    return confident(retrain(recogniser, pictures), min_confidence)


def count(library, guessed):
    """Right, wrong and missed, in a row for each picture."""
    taught = frozenset().union(*(picture.tags for picture in library.pictures))
    return np.array(
        [
            (len(tags & truth - picture.tags), len(tags - truth), len(truth & taught - picture.tags - tags))
            for picture, truth, tags in zip(library.pictures, library.truths, guessed, strict=True)
        ]
    )


def score(libraries, method):
    """`method` gives the set of guessed tags for each of a library's pictures."""
    return Score.of(*sum(count(library, method(library.pictures)).sum(axis=0) for library in libraries))


def mean(scores):
    return Score(*np.mean(list(scores), axis=0))


def print_table(columns):
    """`columns` holds, under each heading, a score for each scenario."""
    print("| Scenario |", " | ".join(f"{heading} P / R / F1" for heading in columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for name in next(iter(columns.values())):
        print(f"| {name:9} |", " | ".join(str(scores[name]) for scores in columns.values()), "|")
    print(f"| {'mean':9} |", " | ".join(str(mean(scores.values())) for scores in columns.values()), "|")


def parser(description):
    """The arguments that every benchmark on scenarios takes."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--describer", choices=DESCRIBERS, default="dinov2")
    parser.add_argument("--min-confidence", type=float, default=MIN_CONFIDENCE)
    return parser


def main():
    options = parser(__doc__)
    options.add_argument("scenarios", nargs="*")
    options.add_argument("--recogniser", choices=RECOGNISERS, default="evidence")
    options.add_argument("--no-peers", action="store_true")
    args = options.parse_intermixed_args()
    scenarios = load(args.data, Described(args.data / "photos", args.describer), args.scenarios)
    methods = {"smarttag": partial(smarttag, RECOGNISERS[args.recogniser].load(), args.min_confidence)}
    if not args.no_peers and not DESCRIBERS[args.describer].local:
        methods |= PEERS
    print_table(
        {
            heading: {name: score(libraries, method) for name, libraries in scenarios.items()}
            for heading, method in methods.items()
        }
    )


if __name__ == "__main__":
    main()
