"""Each tag's habits, found by treating some of its examples as if they were new."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from smarttag_core.descriptor import Floats, unit
from smarttag_core.learn.evidence.forest import SAMPLE
from smarttag_core.learn.evidence.smoothing import WIDE, smoothed
from smarttag_core.learn.evidence.survey import Survey
from smarttag_core.learn.geometry import Bools, Doubles, Ints, Numbers, batches, masked_mean
from smarttag_core.learn.timeline import DAY, HOUR, NOBODY, TRIP_GAP, breaks

CROWD = 96
_PROBES = 8
_YOUNG = 128

Habits = dict[str, Numbers]


class Profiles:
    """`profiles.of(tags)[name]` has a row for each tag."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self._memory, self._store = survey, survey.memory, survey.store
        self._known = np.zeros(len(self._store.names), bool)
        self._habits: Habits = {}
        self._centre_of: dict[int, Floats] = {}

    def forget(self, tags: Sequence[int]) -> None:
        """The examples of these tags have changed."""
        if extra := len(self._store.names) - len(self._known):
            self._known = np.pad(self._known, (0, extra))
            self._habits = {
                name: np.resize(old, (len(self._known), *old.shape[1:])) for name, old in self._habits.items()
            }
        self._known[list(tags)] = False
        for tag in tags:
            self._centre_of.pop(tag, None)
            self.__dict__.pop("young", None)

    def of(self, tags: Ints) -> Habits:
        for new in batches(tags[~self._known[tags]], 128):
            for name, values in self._work_out(new).items():
                if name not in self._habits:
                    self._habits[name] = np.zeros((len(self._known), *values.shape[1:]), values.dtype)
                self._habits[name][new] = values
            self._known[new] = True
        return {name: values[tags] for name, values in self._habits.items()}

    @cached_property
    def young(self) -> tuple[Ints, Floats]:
        """The tags whose examples are too few to be sure of turning up among neighbours, and their centres."""
        tags = np.array([tag for tag, count in self._memory.counts.items() if 1 < count <= _YOUNG], np.int64)
        return tags, self.survey.centred(self._centres(tags))

    def _centres(self, tags: Ints) -> Floats:
        for tag in set(tags.tolist()) - self._centre_of.keys():
            self._centre_of[tag] = self._memory.forest.tree(tag).centre()
        centres = [self._centre_of[tag] for tag in tags.tolist()]
        return np.array(centres, np.float32).reshape(len(tags), self.survey.background.shape[1])

    def _work_out(self, tags: Ints) -> Habits:
        examples = self._store.rows_of(np.array([self._memory.forest.sample(tag) for tag in tags.tolist()]))
        counts = np.array([self._memory.counts[tag] for tag in tags.tolist()])
        centres, probes = self._centres(tags), examples[:, :_PROBES]
        return {
            "examples": examples,
            "count": counts,
            "centre": centres,
            "tags_each": masked_mean(self._store.tag_counts[examples], examples != NOBODY),
            **self._looks(probes, counts, centres),
            **self._surroundings(tags, probes),
            **self._time(tags, examples),
            **self._place(tags, examples),
        }

    def _looks(self, probes: Ints, counts: Ints, centres: Floats) -> Habits:
        survey, vectors, n = self.survey, self._store.vectors(probes), counts[:, None].astype(np.float32)
        present = (probes != NOBODY) & (n > 1)
        others: Numbers = n[..., None] * centres[:, None] - vectors
        rest = survey.centred(others / (n[..., None] - 1).clip(1))
        own, wide = (
            np.vecdot(survey.centred(vectors), rest),
            np.vecdot(survey.centred(smoothed(survey, probes, WIDE)), rest),
        )
        background = survey.centred(centres) @ survey.centred(survey.background).T
        pairs = (counts * np.vecdot(centres, centres) - 1) / np.maximum(counts - 1, 1)
        typical = np.where(probes != NOBODY, np.vecdot(vectors, centres[:, None]).round(4), -2).argmax(axis=1)
        crowd = survey.likeness(self._memory.index.search(unit(centres), CROWD)[0])
        plain = survey.likeness(np.vecdot(vectors, unit(others)))
        places = np.log1p(((crowd[:, None] > plain[..., None]).sum(axis=2) - n / 2).clip(0))
        return {
            "rank": masked_mean(places, present),
            "typical": probes[np.arange(len(probes)), typical],
            "cohesion": survey.likeness(pairs) * (counts > 1),
            "own_fit": masked_mean(own, present),
            "worst_fit": np.where(present, own, 1).min(axis=1) * (counts > 1),
            "wide_fit": masked_mean(wide, present),
            "spread": background.std(axis=1),
            "near_crowd": crowd[:, 7],
            "far_crowd": crowd[:, -1],
        }

    def _surroundings(self, tags: Ints, probes: Ints) -> Habits:
        likeness, near = self.survey.neighbours(probes)
        carries, tagged = self._carries(tags, near), self._store.tag_counts[near] > 0
        present, first = probes != NOBODY, tagged & (tagged.cumsum(axis=2) <= 2)
        ranks = np.where(carries.any(axis=2), carries.argmax(axis=2), 64)
        clock = self._memory.clock
        elsewhere = tagged & (np.abs(clock.times(near) - clock.times(probes)[..., None]) > TRIP_GAP)
        return {
            "travels": _hold(carries, elsewhere & (elsewhere.cumsum(axis=2) <= 2)),
            "agreement": ((carries & first).sum(axis=(1, 2)) + 0.5) / (first.sum(axis=(1, 2)) + 1),
            "fellow_rank": masked_mean(np.log1p(ranks), present),
            "fellow_likeness": masked_mean((likeness * carries).max(axis=2), present),
            "density": masked_mean(likeness[..., 7], present),
        }

    def _time(self, tags: Ints, examples: Ints) -> Habits:
        clock, probes = self._memory.clock, examples[:, : 2 * _PROBES]
        times, near = clock.times(examples), clock.around(probes.ravel(), 4).reshape(*probes.shape, -1)
        gaps, carries = np.abs(clock.times(near) - clock.times(probes)[..., None]), self._carries(tags, near)
        between = np.abs(times[:, :, None] - times[:, None])
        known = ~np.isnan(between) & ~np.eye(SAMPLE, dtype=bool)
        return {
            "times": times,
            "days": breaks(times, 8 * HOUR),
            "trips": breaks(times, TRIP_GAP),
            "span": np.nan_to_num(np.fmax.reduce(times, axis=1) - np.fmin.reduce(times, axis=1)),
            "far_pairs": ((between > 21 * DAY).sum(axis=(1, 2)) + 0.0) / np.maximum(known.sum(axis=(1, 2)), 1),
            "hold_minutes": _hold(carries, gaps < HOUR / 4),
            "hold_hours": _hold(carries, (gaps >= HOUR / 4) & (gaps < 8 * HOUR)),
            "hold_days": _hold(carries, (gaps >= 8 * HOUR) & (gaps < TRIP_GAP)),
            "hold_trip": _hold(carries, gaps < TRIP_GAP),
        }

    def _place(self, tags: Ints, examples: Ints) -> Habits:
        atlas, probes = self._memory.atlas, examples[:, : 2 * _PROBES]
        near = atlas.around(probes.ravel(), 3).reshape(*probes.shape, -1)
        metres, carries = atlas.metres(probes[..., None], near), self._carries(tags, near)
        between = atlas.metres(probes[:, :, None], probes[:, None])
        return {
            "extent": np.nan_to_num(between).max(axis=(1, 2)),
            "hold_nearby": _hold(carries, metres < 3000),
        }

    def _carries(self, tags: Ints, rows: Ints) -> Bools:
        positions, carried = self._store.carried(rows)
        carries = np.zeros(rows.size, bool)
        carries[positions[carried == tags[positions // rows[0].size]]] = True
        return carries.reshape(rows.shape)


def _hold(carries: Bools, close: Bools) -> Doubles:
    """From -1 to 1: how surely the tagged pictures close to an example carry its tag too."""
    hold: Doubles = (2 * (carries & close).sum(axis=(1, 2)) - close.sum(axis=(1, 2))) / (close.sum(axis=(1, 2)) + 3)
    return hold
