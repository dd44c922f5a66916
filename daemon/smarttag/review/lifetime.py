"""When a server that has no terminal to be stopped from is no longer wanted."""

import time
from collections.abc import Callable

FIRST_VISIT_SECONDS = 600
SILENCE_SECONDS = 4 * 3600
"""An open page calls at least once a minute, but a browser may put a hidden tab to sleep."""
FAREWELL_SECONDS = 90
"""Long enough for a reload, or for another hidden tab to call."""


class Lifetime:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._end = clock() + FIRST_VISIT_SECONDS

    @property
    def is_over(self) -> bool:
        return self._clock() > self._end

    def page_called(self) -> None:
        self._end = self._clock() + SILENCE_SECONDS

    def page_closed(self) -> None:
        self._end = self._clock() + FAREWELL_SECONDS
