"""Fit the weights of the `evidence` recogniser, or print the studies in docs/recognition.md.

    python -m benchmarks.fit DATA [STUDY...] [--tables FOLDER]

DATA is as for `benchmarks.scenarios`. Without a study, the weights in the package are replaced.
"""

import argparse
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.fit import studies
from benchmarks.fit.bench import Bench
from benchmarks.fit.training import fit
from smarttag_core.learn.evidence.network import WEIGHTS

STUDIES = {"unseen": studies.unseen_photos, "parts": studies.parts}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("studies", nargs="*", metavar="STUDY", help=f"of {', '.join(STUDIES)}")
    parser.add_argument("--tables", type=Path, help="keeps the generated tables; empty it when a signal changes")
    args = parser.parse_args()
    if unknown := set(args.studies) - set(STUDIES):
        parser.error(f"no such study: {', '.join(sorted(unknown))}")
    with threadpool_limits(1):
        bench = Bench(args.data, args.tables)
        for name in args.studies:
            STUDIES[name](bench)
        if not args.studies:
            WEIGHTS.write_text(fit(bench.tables()).to_json())


if __name__ == "__main__":
    main()
