"""Measure the real `smarttag watch` process.

    python -m benchmarks.service DATA [SECTION...]

DATA holds `full-size/`, `photos/` and `scenarios/keywords.csv`.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.service import footprint, latency, storm
from smarttag_core import Locations
from smarttag_core.describe.describer import Models
from smarttag_core.describe.dinov2 import Dinov2

SECTIONS = {
    "latency": latency.measure,
    "idle": footprint.measure_idle,
    "growth": footprint.measure_growth,
    "storm": storm.measure,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; default: all")
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the usual numbers of photos")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    Dinov2.prepare(Models(Locations.of_user().cache))
    print("| Measure | Result |\n|---|---|")
    for name in arguments.sections or SECTIONS:
        with tempfile.TemporaryDirectory() as scratch:
            for measure, result in SECTIONS[name](arguments.data, Path(scratch), arguments.scale):
                print(f"| {measure} | {result} |", flush=True)


if __name__ == "__main__":
    main()
