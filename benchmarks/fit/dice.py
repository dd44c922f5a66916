"""Seeded chance, in the words that the generators need."""

import numpy as np


class Dice:
    def __init__(self, *seed):
        self.random = np.random.default_rng(seed)

    def chance(self, probability):
        return self.random.random() < probability

    def between(self, low, high):
        return self.random.uniform(low, high)

    def scale(self, low, high):
        """Uniform in the logarithm."""
        return low * (high / low) ** self.random.random()

    def count(self, low, high):
        return int(self.scale(low, high + 1))

    def some(self, items, count=None):
        items = list(items)
        return [items[at] for at in self.random.permutation(len(items))[:count]]

    def one(self, items):
        items = list(items)
        return items[self.random.integers(len(items))]

    def each(self, items, probability):
        """Sorted first, so that sets of strings give the same draw in every process."""
        return frozenset(item for item in sorted(items) if self.chance(probability))
