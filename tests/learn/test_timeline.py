import numpy as np

from smarttag_core.learn.timeline import NOBODY, Timeline


def timeline_of(*entries):
    timeline = Timeline()
    for key, time in entries:
        timeline.add(np.array([key]), np.array([float(time)]))
    return timeline


def test_order_is_by_time_then_key_whatever_the_arrival():
    assert timeline_of((3, 20), (9, 10), (1, 20), (2, -5)).keys.tolist() == [2, 9, 1, 3]


def test_around_leaves_the_key_itself_out_and_pads():
    timeline = timeline_of((1, 10), (2, 20), (3, 30), (4, 40))
    timeline.remove([4])
    found = timeline.around(np.array([2, 7, 8]), np.array([20, 25, np.nan]), 2)
    assert found.tolist() == [[NOBODY, 1, 3, NOBODY], [1, 2, 3, NOBODY], [NOBODY] * 4]
