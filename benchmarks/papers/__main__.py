"""Measure the papers' methods, and print the tables of docs/methods.md.

    python -m benchmarks.papers DATA [TABLE...]

DATA holds `photos/` and `scenarios/`, as for `benchmarks.scenarios`. Times are CPU times on one thread.
"""

import argparse
from pathlib import Path

import cv2
from threadpoolctl import threadpool_limits

from benchmarks.papers import audit, clustering, methods, mucke, thesis
from benchmarks.papers.data import Data

TABLES = {
    "methods": methods.compare,
    "ratios": thesis.ratios,
    "timestamps": thesis.timestamps,
    "clustering": clustering.compare,
    "retrieval": mucke.retrieval,
    "cooccurrence": mucke.cooccurrence,
    "audit": audit.detection,
    "training": audit.training,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"of {', '.join(TABLES)}; all by default")
    args = parser.parse_args()
    if unknown := set(args.tables) - set(TABLES):
        parser.error(f"no such table: {', '.join(sorted(unknown))}")
    data = Data(args.data)
    cv2.setNumThreads(1)
    with threadpool_limits(1):
        for name in args.tables or TABLES:
            print(f"## {name}\n")
            TABLES[name](data)


if __name__ == "__main__":
    main()
