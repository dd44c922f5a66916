import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from smarttag_core.learn.tree import Tree

RADIUS, CAPACITY, KEYS = 1.0, 6, 700
_random = np.random.default_rng(0)
VECTORS = (_random.normal(size=(40, 6))[_random.integers(40, size=KEYS)] * 3).astype(np.float32)
VECTORS[100:] += _random.normal(scale=0.5, size=(KEYS - 100, 6))

runs = st.builds(
    lambda start, length, step: set(range(start, min(start + length, KEYS), step)),
    st.integers(0, KEYS - 1),
    st.integers(1, KEYS),
    st.integers(1, 5),
)
histories = st.lists(st.tuples(st.sampled_from(["merge", "merge", "remove"]), runs), min_size=1, max_size=8)
quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def new_tree(saved=None, vectors=VECTORS.__getitem__):
    return Tree(vectors, RADIUS, CAPACITY, saved)


def replay(history):
    tree, present = new_tree(), set()
    for action, keys in history:
        getattr(tree, action)(keys)
        present = present | keys if action == "merge" else present - keys
    return tree, present


def members(tree):
    return sorted(key for leaf in tree.leaves() for key in leaf)


@quick
@given(histories)
def test_any_order_of_merges_and_removals_covers_what_a_rebuild_does(history):
    tree, present = replay(history)
    rebuilt = new_tree()
    rebuilt.merge(present)
    assert members(tree) == members(rebuilt) == sorted(present) == sorted(tree)
    if present:
        np.testing.assert_allclose(tree.centre(), VECTORS[sorted(present)].mean(axis=0), atol=1e-4)


@quick
@given(histories)
def test_leaves_stay_bounded(history):
    tree, _ = replay(history)
    for leaf in tree.leaves():
        assert 1 <= len(leaf) <= CAPACITY
        assert np.linalg.norm(VECTORS[list(leaf)] - VECTORS[leaf[0]], axis=1).max() <= RADIUS + 1e-3
        assert all(tree.leaf_of(key) == leaf for key in leaf)


@quick
@given(histories, runs, runs)
def test_a_saved_tree_goes_on_as_if_it_had_never_stopped(history, added, removed):
    tree, _ = replay(history)
    resumed = new_tree(tree.to_bytes())
    for each in tree, resumed:
        each.remove(removed)
        each.merge(added)
    assert resumed.to_bytes() == tree.to_bytes()


def test_a_merge_reads_few_vectors_and_changes_one_leaf():
    vectors, read = np.random.default_rng(1).normal(size=(20_001, 6)).astype(np.float32), []
    tree = new_tree(vectors=lambda keys: read.extend(keys) or vectors[keys])
    tree.merge(range(20_000))
    tree.centre()
    before = set(tree.leaves())
    read.clear()
    tree.merge([20_000])
    assert len(read) < 300
    assert set(tree.leaves()) - before == {tree.leaf_of(20_000)}


def test_close_descriptors_share_a_leaf_whose_centre_is_their_mean():
    tree = new_tree(vectors=np.array([[0, 0], [0.5, 0], [5, 5]], np.float32).__getitem__)
    for key in range(3):
        tree.merge([key])
    assert tree.leaves() == [(0, 1), (2,)]
    assert tree.centres(tree.leaves()).tolist() == [[0.25, 0], [5, 5]]


def test_thousands_of_identical_descriptors_are_divided():
    tree = new_tree(vectors=lambda keys: np.ones((len(keys), 3), np.float32))
    tree.merge(range(5000))
    assert members(tree) == list(range(5000))
