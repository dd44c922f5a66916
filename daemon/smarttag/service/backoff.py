"""Waiting longer after each failure."""

import time

_GROWTH = 3


class Backoff:
    def __init__(self, first: float, longest: float) -> None:
        self._first = self._wait = first
        self._longest = longest
        self._end = 0.0

    def start(self) -> None:
        self._end = time.monotonic() + self._wait
        self._wait = min(self._wait * _GROWTH, self._longest)

    def is_over(self) -> bool:
        return time.monotonic() >= self._end

    def reset(self) -> None:
        self._wait, self._end = self._first, 0.0
