"""The few tags worth weighing for each picture."""

from functools import cached_property

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.evidence.profiles import Profiles
from smarttag_core.learn.evidence.surroundings import ALIKE, PLACED, TIMED, VISUAL, Surroundings
from smarttag_core.learn.geometry import Bools, Doubles, Ints, Numbers
from smarttag_core.learn.timeline import DAY, HOUR

_MOST = 12
_STRONG = 0.4
_WEAK = 0.02
_BY_CENTRE = 3

Signals = dict[str, Numbers | float]


class Candidates:
    """Pairs of a picture (its position in `here`) and a tag, in order of picture."""

    def __init__(self, profiles: Profiles, here: Surroundings) -> None:
        self.survey, self.store, self.here = profiles.survey, profiles.survey.store, here
        self._base = len(self.store.names)
        positions, tags = self.store.carried(here.around)
        pictures, columns = np.divmod(positions, here.around.shape[1])
        votes = self._code(pictures, tags)
        by_centre = self._by_centre(*profiles.young)
        codes, inverse = np.unique_inverse(np.concatenate([votes, by_centre]))
        weights = np.concatenate([self._weights().ravel()[positions], np.full(len(by_centre), _STRONG)])
        kept = self._shortlist(codes, np.bincount(inverse, weights, len(codes)))
        carries = np.zeros((len(codes), here.around.shape[1]), bool)
        carries[inverse[: len(votes)], columns] = True
        kept &= ~np.isin(codes, self._settled())
        self.carries: Bools = carries[kept]
        """For each pair, which of the pictures around carry the tag."""
        self.pictures, self.tags = np.divmod(codes[kept], self._base)
        self.distinct, self.which = np.unique_inverse(self.tags)
        self.profile = profiles.of(self.distinct)
        """A row for each of the `distinct` tags."""

    def __len__(self) -> int:
        return len(self.tags)

    def habit(self, name: str) -> Numbers:
        return self.profile[name][self.which]

    def vote(self, weights: Numbers, columns: slice) -> Floats:
        """The summed weights, given for each picture, of those in these columns who carry the tag."""
        votes: Floats = np.vecdot(weights.astype(np.float32)[self.pictures], self.carries[:, columns])
        return votes

    def lead(self, scores: Numbers) -> Doubles:
        """Each score less the best among the picture's other tags that are not on this tag's nearest example."""
        leads: Doubles = scores - np.where(self._rivals >= 0, scores[self._rivals], 0).max(axis=1, initial=0)
        return leads

    @cached_property
    def _rivals(self) -> Ints:
        starts = np.searchsorted(self.pictures, self.pictures)
        others = starts[:, None] + np.arange(np.bincount(self.pictures).max(initial=0))
        others = np.where(others < np.searchsorted(self.pictures, self.pictures, "right")[:, None], others, -1)
        together = self.carries[others, self.best_column[:, None]] & self.in_sight[:, None]
        return np.where(together | (others == np.arange(len(self))[:, None]), -1, others)

    @cached_property
    def example_likeness(self) -> Floats:
        """To the tagged pictures in the VISUAL columns, and -1 for those without the tag."""
        return np.where(self.carries[:, VISUAL], self.here.likeness[self.pictures], np.float32(-1))

    @cached_property
    def best_column(self) -> Ints:
        columns: Ints = self.example_likeness.argmax(axis=1)
        return columns

    @cached_property
    def in_sight(self) -> Bools:
        return np.asarray(self.carries[:, VISUAL].any(axis=1))

    @cached_property
    def best(self) -> Ints:
        """The row of the most similar example, or of a typical one if none is around."""
        return np.where(self.in_sight, self.here.around[self.pictures, self.best_column], self.habit("typical"))

    @cached_property
    def best_likeness(self) -> Floats:
        return self.survey.likeness(np.vecdot(self.here.vectors[self.pictures], self.store.vectors(self.best)))

    @cached_property
    def seconds_apart(self) -> Doubles:
        """From the nearest example in time that is known here, or NaN."""
        around = np.where(self.carries[:, TIMED], np.abs(self.here.seconds[:, TIMED])[self.pictures], np.nan)
        sampled = np.abs(self.habit("times") - self.survey.memory.clock.times(self.here.rows)[self.pictures, None])
        with_best = np.where(self.in_sight, np.abs(self.here.seconds[self.pictures, self.best_column]), np.nan)
        seconds: Doubles = np.fmin.reduce(np.column_stack([around, sampled, with_best]), axis=1)
        return seconds

    @cached_property
    def metres_apart(self) -> Doubles:
        """From the nearest example on the map that is known here, or NaN."""
        if np.isnan(self.store.places[self.here.rows]).all():
            return np.full(len(self), np.nan)
        around = np.where(self.carries, self.here.metres[self.pictures], np.nan)
        sampled = self.survey.memory.atlas.metres(self.here.rows[self.pictures, None], self.habit("examples")[:, :4])
        metres: Doubles = np.fmin.reduce(np.hstack([around, sampled]), axis=1)
        return metres

    def _code(self, pictures: Ints, tags: Ints) -> Ints:
        return pictures * self._base + tags

    def _weights(self) -> Floats:
        here, weights = self.here, np.zeros(self.here.around.shape, np.float32)
        weights[:, ALIKE] = np.exp(6 * (here.likeness[:, ALIKE] - here.likeness[:, ALIKE][:, :1]))
        gaps = np.abs(here.seconds[:, TIMED])
        weights[:, TIMED] = np.nan_to_num(0.8 / (1 + gaps / HOUR) + 0.3 / (1 + gaps / (3 * DAY)))
        weights[:, PLACED] = np.nan_to_num(0.4 / (1 + here.metres[:, PLACED] / 2000))
        return weights

    def _by_centre(self, tags: Ints, centres: Floats) -> Ints:
        fits = self.survey.centred(self.here.wide) @ centres.T
        least = np.partition(fits, -_BY_CENTRE, axis=1)[:, [-_BY_CENTRE]] if len(tags) > _BY_CENTRE else -1
        pictures, columns = np.nonzero((fits >= least) & (fits > 0.2))
        return self._code(pictures, tags[columns])

    def _shortlist(self, codes: Ints, scores: Numbers) -> Bools:
        """The best few of each picture and all that tie with them, since tags' numbers must not matter."""
        pictures = codes // max(self._base, 1)
        ranked = scores[np.lexsort((-scores, pictures))]
        first, end = np.searchsorted(pictures, pictures), np.searchsorted(pictures, pictures, "right")
        last = np.minimum(first + _MOST, end) - 1
        kept: Bools = (scores >= np.minimum(ranked[last], 0.25 * ranked[first])) & (scores > _WEAK * ranked[first])
        return kept

    def _settled(self) -> Ints:
        own = self._code(*self.store.carried(self.here.rows))
        rejected = [
            at * self._base + tag
            for at, row in enumerate(self.here.rows.tolist())
            for tag in self.store.rejected.get(row, ())
        ]
        return np.concatenate([own, np.array(rejected, np.int64)])
