"""Every method's accuracy, time and size on four scenarios."""

from functools import cache, partial

import numpy as np
from platformdirs import user_cache_path

from benchmarks.papers.data import figures, print_table, timed
from benchmarks.scenarios import MIN_CONFIDENCE, score, smarttag
from smarttag_core.describe.decoding import decode
from smarttag_core.describe.describer import Models
from smarttag_core.methods import DESCRIBERS, RECOGNISERS

SCENARIOS = ("thesis", "scenes", "textures", "album")
TIMED_PHOTOS = 16
PAIRINGS = [
    (describer, recogniser)
    for describer, makes in DESCRIBERS.items()
    for recogniser, needs in RECOGNISERS.items()
    # The thesis gave up on the two shape variants, so they are tried with the best recogniser only.
    if makes.local == needs.local and (not describer.startswith("mser-") or recogniser == "vocabulary-tree")
]


def compare(data):
    results = {pairing: [_measure(data, *pairing, scenario) for scenario in SCENARIOS] for pairing in PAIRINGS}
    for column, heading in enumerate(("P / R / F1", "ms + ms, kB")):
        print_table(
            ["Describer", "Recogniser", *(f"{scenario} {heading}" for scenario in SCENARIOS)],
            ([*pairing, *(cells[column] for cells in row)] for pairing, row in results.items()),
        )


def _measure(data, describer, recogniser, scenario):
    libraries = data.libraries(scenario, describer)
    pictures = [picture for library in libraries for picture in library.pictures]
    found, seconds = timed(score, libraries, partial(smarttag, RECOGNISERS[recogniser].load(), MIN_CONFIDENCE))
    describing = _describing(describer, tuple(data.folder / "photos" / f for f in libraries[0].files[:TIMED_PHOTOS]))
    size = np.mean([len(picture.descriptor.to_bytes()) for picture in pictures])
    return figures(found), f"{1000 * describing:.1f} + {1000 * seconds / len(pictures):.1f}, {size / 1000:.2g}"


@cache
def _describing(name, photos):
    """The median seconds that a decoded photo takes."""
    describer = DESCRIBERS[name].load()(Models(user_cache_path("smarttag")))
    seconds = []
    for photo in photos:
        with photo.open("rb") as file:
            seconds.append(timed(describer.describe, decode(file, photo.suffix, describer.side))[1])
    return np.median(seconds)
