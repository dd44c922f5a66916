"""How the fit holds on photos that it has not seen, and what each kind of signal adds."""

from itertools import pairwise

import numpy as np

from benchmarks.fit.bench import on_all_cores
from benchmarks.fit.pool import photo_set
from benchmarks.fit.training import columns, fit, signal_names
from benchmarks.scenarios import MIN_CONFIDENCE, Score, mean, print_table
from smarttag_core.learn.geometry import logistic

PARTS = {
    "Trees": ("trees.",),
    "Untagged neighbours": ("neighbours",),
    "Time and trips": ("time.", "trips."),
    "Trips": ("trips.",),
    "GPS": ("place.",),
    "Tags that go together": ("company.",),
    "The library's own figures": ("library.",),
}
_HELD_BACK_ONE_IN = 8
_OWNERS_KEYWORDS = ("album", "keywords", "next-trip")


def unseen_photos(bench):
    """Each photo is weighed by a network that was fitted without it."""
    halves = [bench.tables(half) for half in (0, 1)]
    by_half, in_half_0 = on_all_cores(lambda half: fit(halves[half]), (0, 1)), bench.pool.half(0).vectors
    tables, sets = bench.tables(), sorted(set(map(photo_set, bench.pool.truth)))
    without = on_all_cores(lambda name: fit([table for table in tables if name not in table.photo_sets]), sets)
    crossed = _weighed(bench, by_half, lambda file: int(file in in_half_0))
    left_out = _weighed(bench, without, lambda file: sets.index(photo_set(file)))
    print_table({"Cross-validated": _scores(crossed), "Photo set left out": _scores(left_out)})
    _print_calibration(crossed)


def parts(bench):
    """Refitted without each part, and scored on the scenarios and on generated libraries kept out of the fit."""
    tables = bench.tables()
    held_back, fitted = tables[: len(tables) // _HELD_BACK_ONE_IN], tables[len(tables) // _HELD_BACK_ONE_IN :]
    words, names = {"Nothing": (), **PARTS}, signal_names(tables)
    kept = [[name for name in names if not any(map(name.__contains__, of))] for of in words.values()]
    origins = list(dict.fromkeys(table.origin for table in held_back if table.origin != "whims"))
    print("| Left out | Scenarios |", " | ".join(origins), "|\n" + "|---" * (len(origins) + 2) + "|")
    for part, network in zip(words, on_all_cores(lambda some: fit(fitted, some, members=1), kept), strict=True):
        overall = mean(_scores(_weighed(bench, [network], lambda _: 0)).values())
        scores = [_evenly([table for table in held_back if table.origin == origin], network) for origin in origins]
        print(f"| {part} |", " | ".join(f"{score.f1:.3f}" for score in (overall, *scores)), "|")


def _weighed(bench, networks, choose):
    """For each scenario, its tables with their confidences. `choose` gives the number of a file's network."""

    def confidences(library, table):
        chosen = np.array([choose(library.files[picture]) for picture in table.pictures])
        return np.choose(chosen, [_confidences(table, network) for network in networks])

    return {
        name: [(table, confidences(library, table)) for library, table in zip(libraries, tables, strict=True)]
        for (name, libraries), tables in zip(bench.scenarios.items(), bench.scenario_tables.values(), strict=True)
    }


def _confidences(table, network):
    return logistic(network.log_odds(columns(table, network.names).astype(np.float32)))


def _counts(table, confidences):
    guessed = table.weights * (confidences >= MIN_CONFIDENCE)
    right = guessed[table.right].sum()
    return np.array([right, guessed.sum() - right, table.expected.sum() - right])


def _scores(weighed):
    return {name: Score.of(*sum(_counts(*pair) for pair in pairs)) for name, pairs in weighed.items()}


def _evenly(tables, network):
    """A large library counts little more than a small one."""
    return Score.of(
        *sum(_counts(table, _confidences(table, network)) / (table.expected.sum() + 15) for table in tables)
    )


def _print_calibration(weighed):
    """Each scenario counts the same."""
    groups = [[weighed[name] for name in weighed if (name in _OWNERS_KEYWORDS) == side] for side in (False, True)]
    print("\n| Confidence | Right, of complete labels | Right, of owners' keywords |\n|---|---|---|")
    for low, high in pairwise((0.25, 0.5, 0.75, 0.85, 0.95, 1)):
        print(f"| {low} to {high} |", " | ".join(_share_right(group, low, high) for group in groups), "|")


def _share_right(scenarios, low, high):
    weights, right = [], []
    for pairs in scenarios:
        size = sum(table.expected.sum() for table, _ in pairs)
        for table, confidences in pairs:
            right += table.right[(confidences > low) & (confidences <= high)].tolist()
            weights += [1 / size] * (len(right) - len(weights))
    return f"{np.average(right, weights=weights):.0%} of {len(right):,}"
