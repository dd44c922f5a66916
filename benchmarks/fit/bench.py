"""What fitting and its studies work on: tables of generated libraries to fit, and of the scenarios to score."""

import multiprocessing
import pickle
from functools import cached_property

from benchmarks import scenarios
from benchmarks.described import Described
from benchmarks.fit.pool import read_pool
from benchmarks.fit.tables import generated, table_of

LIBRARIES = 19_200
LIBRARIES_A_HALF = 7_200


def on_all_cores(function, items):
    """Forked workers inherit the function with all that it refers to, so only items and results are copied."""
    global _inherited
    _inherited = function
    with multiprocessing.get_context("fork").Pool() as pool:
        return pool.map(_call_inherited, items, chunksize=1)


def _call_inherited(item):
    return _inherited(item)


class Bench:
    def __init__(self, data, kept_in=None):
        described = Described(data / "photos")
        self.pool, self.scenarios = read_pool(data, described), scenarios.load(data, described)
        self._kept_in = kept_in

    def tables(self, half=None):
        """Made from all photos, or from half 0 or 1 of them."""
        file = self._kept_in and self._kept_in / f"tables-{half}.pickle"
        if file and file.exists():
            return pickle.loads(file.read_bytes())
        pool, count = (self.pool, LIBRARIES) if half is None else (self.pool.half(half), LIBRARIES_A_HALF)
        tables = on_all_cores(lambda number: generated(pool, 0, number), range(count))
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(pickle.dumps(tables))
        return tables

    @cached_property
    def scenario_tables(self):
        return {name: list(map(table_of, libraries)) for name, libraries in self.scenarios.items()}
