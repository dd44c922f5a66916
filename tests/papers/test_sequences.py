from smarttag_core.learn.papers.sequences import USUAL_PAUSE, Sequences, best_split
from tests.learn.libraries import outing


def test_the_split_puts_the_fewest_gaps_on_the_wrong_side():
    assert best_split([1, 2, 3, 90], [11, 50, 60]) == 7


def test_each_camera_is_its_own_sequence():
    sequences = Sequences()
    pictures = [each._replace(camera="ab"[each.id % 2]) for each in outing(0, 0, 6)]
    sequences.update([], pictures)
    assert sequences.before(5) == [3, 1]
    assert sequences.update([1], []) == {3, 5}
    assert sequences.longest_pauses({0: frozenset("x")}) == {"x": USUAL_PAUSE}
