"""One scale for all describers, which differ widely in what cosine means "alike"."""

import numpy as np

from smarttag_core.descriptor import Floats, unit

SAMPLE = 192
_DOUBT = 16
"""The number of pictures at which a library's own figures weigh as much as those that need no library."""


class Yardstick:
    """Likeness is 1 for the same picture and about 0 for two that have nothing in common.

    It is read from a sample of the library. A few pictures may all show one thing, so until there are more, what a
    picture has in common with its own numbers in shuffled order stands in.
    """

    def __init__(self, sample: Floats) -> None:
        belief = len(sample) ** 2 / (len(sample) ** 2 + _DOUBT**2)
        self.pair_cosines: Floats = (sample @ sample.T)[np.triu_indices(len(sample), 1)]
        shuffled = np.mean(sample.sum(axis=1) ** 2) / sample.shape[1]
        seen = np.quantile(self.pair_cosines, 0.2) if len(sample) > 1 else shuffled
        self.far = max(float(1 - belief * seen - (1 - belief) * shuffled), 1e-4)
        """1 - cosine, for unrelated pictures."""
        self._mean: Floats = belief * sample.mean(axis=0) + (1 - belief) * sample.mean()

    def likeness(self, cosines: Floats) -> Floats:
        return np.maximum(1 - (1 - cosines) / np.float32(self.far), 0)

    def centred(self, vectors: Floats) -> Floats:
        """Unit vectors without what all the library's pictures share."""
        return unit(vectors - self._mean)
