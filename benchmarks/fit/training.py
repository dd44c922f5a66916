"""Fit the network by Adam, on noisy inputs, with a rate that falls to nothing."""

from itertools import pairwise

import numpy as np

from smarttag_core.learn.evidence.network import Network
from smarttag_core.learn.geometry import logistic

WIDTHS = (48, 16)
_BATCH = 512
_RATE = 1.2e-2
_DECAY = 0.05
_NOISE, _LIBRARY_NOISE = 0.1, 0.4
"""A library's own figures are blurred more, or they would tell which photo set it was made from."""
_CAUTION = 0.3
"""In log-odds. Without it, confidences on photos that the fit has not seen are too hopeful."""


def stacked(tables, names):
    """The signals, answers and weights of all tables. A large library counts little more than a small one."""
    weights = np.concatenate([table.weights / (table.expected.sum() + 15) ** 0.9 for table in tables])
    right = np.concatenate([table.right for table in tables])
    return np.vstack([columns(table, names) for table in tables]), right, weights


def columns(table, names):
    padded = np.pad(table.signals, ((0, 0), (0, 1)))
    return padded[:, [table.names.index(name) if name in table.names else -1 for name in names]]


def signal_names(tables):
    return sorted({name for table in tables for name in table.names})


def fit(tables, names=None, steps=30000, members=3):
    names = names or signal_names(tables)
    examples = stacked(tables, names)
    fitted = [_fit_member(*examples, names, steps, seed) for seed in range(members)]
    layers = [map(np.stack, zip(*layer, strict=True)) for layer in zip(*fitted, strict=True)]
    return Network(names, [(matrices, biases[:, None]) for matrices, biases in layers])


def _fit_member(signals, right, weights, names, steps, seed):
    random = np.random.default_rng(seed)
    draws = random.choice(len(right), (steps, _BATCH), p=weights.astype(float) / weights.sum(dtype=float))
    sample = signals[draws[:100].ravel()].astype(np.float32)
    mean, spread = sample.mean(axis=0), sample.std(axis=0).clip(0.05)
    layers = _initial(random, [len(names), *WIDTHS, 1])
    blur = np.float32([_LIBRARY_NOISE if name.startswith("library") else _NOISE for name in names])
    noise = blur * random.standard_normal((64 * _BATCH, len(names)), np.float32)
    adam = _Adam([array for layer in layers for array in layer])
    for step, rows in enumerate(draws):
        inputs = (signals[rows].astype(np.float32) - mean) / spread + noise[random.integers(63 * _BATCH) :][:_BATCH]
        adam.step(_gradients(layers, inputs, right[rows]), _RATE * min(step / 100, 1 - step / steps))
    layers[-1][1][:] -= _CAUTION
    first, bias = layers[0]
    return [(first / spread[:, None], bias - (mean / spread) @ first), *layers[1:]]


def _initial(random, sizes):
    return [
        (random.standard_normal(shape, np.float32) * shape[0] ** -0.5, np.zeros(shape[1], np.float32))
        for shape in pairwise(sizes)
    ]


def _gradients(layers, inputs, right):
    """Of the mean log loss."""
    values = [inputs]
    for matrix, bias in layers[:-1]:
        values.append((values[-1] @ matrix + bias).clip(0))
    odds = values[-1] @ layers[-1][0] + layers[-1][1]
    error = (logistic(odds) - right[:, None]) / len(right)
    gradients = []
    for (matrix, _), below in zip(layers[::-1], values[::-1], strict=True):
        gradients[:0] = below.T @ error, error.sum(axis=0)
        if below is not inputs:
            error = error @ matrix.T * (below != 0)
    return gradients


class _Adam:
    def __init__(self, arrays):
        self._arrays, self._steps = arrays, 0
        self._means, self._squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))

    def step(self, gradients, rate):
        self._steps += 1
        for array, gradient, mean, square in zip(self._arrays, gradients, self._means, self._squares, strict=True):
            mean += 0.1 * (gradient + 1e-12 - mean)
            square += max(0.005, 1 / self._steps) * (gradient**2 + 1e-16 - square)
            array -= rate * (mean / (np.sqrt(square) + 1e-6) + _DECAY * (array.ndim - 1) * array)
