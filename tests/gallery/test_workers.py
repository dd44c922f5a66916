"""A job that crashes, hangs or raises costs that one photo."""

import os
import time
from functools import partial

import pytest

from smarttag_core.gallery.workers import Workers


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (partial(os._exit, 1), "crashed"),
        (partial(time.sleep, 600), "took more than"),
        (partial(int, "x"), "ValueError"),
    ],
)
def test_the_other_jobs_finish(trouble, cause):
    workers = Workers(2, time_limit=5)
    jobs = [(number, trouble if number == 2 else partial(pow, number, 2)) for number in range(8)]

    results = dict(workers.run(jobs))
    workers.close()

    assert cause in str(results.pop(2))
    assert results == {number: number**2 for number in range(8) if number != 2}
