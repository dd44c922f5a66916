"""A cluster tree that takes descriptors in and out without a rebuild (Dekánek 2012, section 3.2).

The tree holds integer keys. The vectors stay with the caller, stored once, and every sum is derived from
them, so no rounding builds up and a tree read back from bytes behaves exactly as the one that was saved.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from smarttag_core.descriptor import Floats
from smarttag_core.learn.geometry import Ints, k_means, squared_distances

Leaf = tuple[int, ...]
"""Keys. The first is the anchor: every other lies within the tree's radius of it."""

_FAN_OUT = 8
_MOST_LEAVES = 128


@dataclass(eq=False, slots=True)
class Branch:
    """Has either branches or leaves."""

    parent: "Branch | None" = None
    branches: list["Branch"] = field(default_factory=list)
    leaves: list[Leaf] = field(default_factory=list)
    summary: tuple[int, Floats] | None = None
    """The count and sum of everything below, or None since a change."""

    def walk(self) -> Iterator["Branch"]:
        yield self
        for branch in self.branches:
            yield from branch.walk()


class Tree:
    """Leaves are bounded by a Euclidean `radius` and hold at most `capacity` keys."""

    def __init__(
        self, vectors: Callable[[Ints], Floats], radius: float, capacity: int = 32, saved: bytes | None = None
    ) -> None:
        self._vectors, self._radius, self._capacity = vectors, radius, capacity
        self._homes: dict[int, tuple[Branch, Leaf]] = {}
        self._root = self._read(iter(np.frombuffer(saved, "<i8").tolist()), None) if saved else Branch()

    def __len__(self) -> int:
        return len(self._homes)

    def __iter__(self) -> Iterator[int]:
        return iter(self._homes)

    def leaves(self) -> list[Leaf]:
        return [leaf for branch in self._root.walk() for leaf in branch.leaves]

    def leaf_of(self, key: int) -> Leaf:
        return self._homes[key][1]

    def centre(self) -> Floats:
        """The mean of everything in a tree that is not empty."""
        return self._centre(self._root)

    def centres(self, leaves: Sequence[Leaf]) -> Floats:
        """The mean of each leaf."""
        sizes = np.array([len(leaf) for leaf in leaves], np.int64)
        members = self._look_up(key for leaf in leaves for key in leaf)
        sums: Floats = np.add.reduceat(members, np.cumsum(sizes) - sizes)
        sums /= sizes[:, None]
        return sums

    def merge(self, keys: Iterable[int]) -> None:
        """Add keys, touching only the branches that they fall in. Known keys are left where they are."""
        if new := sorted({key for key in keys if key not in self._homes}):
            self._descend(self._root, np.array(new))

    def remove(self, keys: Collection[int]) -> None:
        """Take keys out; their vectors are not looked up. A leaf that loses its anchor is merged again."""
        gone, orphans = set(keys), list[int]()
        for branch, leaf in {self._homes[key] for key in gone if key in self._homes}:
            kept = tuple(key for key in leaf if key not in gone)
            for key in leaf:
                del self._homes[key]
            if leaf[0] in gone:
                orphans += kept
                branch.leaves.remove(leaf)
            else:
                branch.leaves[branch.leaves.index(leaf)] = self._house(branch, kept)
            self._prune(branch)
        self.merge(orphans)

    def to_bytes(self) -> bytes:
        """Each branch in 64-bit numbers: its counts of branches and leaves, each leaf's size and keys."""
        numbers: list[int] = []
        for branch in self._root.walk():
            numbers += len(branch.branches), len(branch.leaves)
            for leaf in branch.leaves:
                numbers += len(leaf), *leaf
        return np.array(numbers, "<i8").tobytes()

    def _read(self, numbers: Iterator[int], parent: Branch | None) -> Branch:
        branch, branches, leaves = Branch(parent), next(numbers), next(numbers)
        for _ in range(leaves):
            branch.leaves.append(self._house(branch, tuple(next(numbers) for _ in range(next(numbers)))))
        branch.branches = [self._read(numbers, branch) for _ in range(branches)]
        return branch

    def _descend(self, branch: Branch, keys: Ints) -> None:
        if branch.branches:
            centres = np.stack([self._centre(child) for child in branch.branches])
            self._hand_down(branch, keys, squared_distances(self._vectors(keys), centres).argmin(axis=1))
        elif len(branch.leaves) + len(keys) > _MOST_LEAVES:
            self._split(branch, keys)
        else:
            self._start_leaves(branch, self._join_leaves(branch, keys))
        branch.summary = None

    def _hand_down(self, branch: Branch, keys: Ints, choices: Ints) -> None:
        for choice in np.unique(choices):
            self._descend(branch.branches[choice], keys[choices == choice])

    def _split(self, branch: Branch, keys: Ints) -> None:
        """Share the branch's leaves, each kept whole, and the new keys among new branches."""
        leaves, branch.leaves = branch.leaves, []
        groups = k_means(self._look_up([*(leaf[0] for leaf in leaves), *keys.tolist()]), _FAN_OUT)
        branch.branches = [Branch(branch) for _ in range(groups.max() + 1)]
        for leaf, group in zip(leaves, groups, strict=False):
            child = branch.branches[group]
            child.leaves.append(self._house(child, leaf))
        self._hand_down(branch, keys, groups[len(leaves) :])

    def _join_leaves(self, branch: Branch, keys: Ints) -> Ints:
        """Put each key in the nearest leaf that reaches it and has room. Returns the keys left over."""
        roomy = [at for at, leaf in enumerate(branch.leaves) if len(leaf) < self._capacity]
        if not roomy:
            return keys
        distances = squared_distances(self._vectors(keys), self._look_up(branch.leaves[at][0] for at in roomy))
        left = np.ones(len(keys), bool)
        for row in np.flatnonzero(distances.min(axis=1) <= self._radius**2):
            at = roomy[distances[row].argmin()]
            if len(branch.leaves[at]) < self._capacity:
                branch.leaves[at] = self._house(branch, (*branch.leaves[at], int(keys[row])))
                left[row] = False
        return keys[left]

    def _start_leaves(self, branch: Branch, keys: Ints) -> None:
        """Anchor new leaves where the keys lie densest."""
        vectors = self._vectors(keys)
        distances = squared_distances(vectors, vectors)
        np.fill_diagonal(distances, -1)
        close, free = distances <= self._radius**2, np.ones(len(keys), bool)
        for anchor in np.argsort(-close.sum(axis=1), kind="stable").tolist():
            if free[anchor]:
                members = np.flatnonzero(close[anchor] & free)
                members = members[distances[anchor, members].argsort(kind="stable")[: self._capacity]]
                free[members] = False
                branch.leaves.append(self._house(branch, tuple(keys[members].tolist())))

    def _house(self, branch: Branch, leaf: Leaf) -> Leaf:
        self._homes.update(dict.fromkeys(leaf, (branch, leaf)))
        return leaf

    def _prune(self, branch: Branch) -> None:
        """Forget the sums from here to the root, and drop the branches that have become empty."""
        branch.summary = None
        if branch.parent:
            if not branch.branches and not branch.leaves:
                branch.parent.branches.remove(branch)
            self._prune(branch.parent)

    def _centre(self, branch: Branch) -> Floats:
        count, total = self._summary(branch)
        return total / np.float32(count)

    def _summary(self, branch: Branch) -> tuple[int, Floats]:
        if branch.summary is None and branch.branches:
            counts, totals = zip(*map(self._summary, branch.branches), strict=True)
            branch.summary = sum(counts), np.sum(totals, axis=0)
        elif branch.summary is None:
            members = self._look_up(key for leaf in branch.leaves for key in leaf)
            branch.summary = len(members), members.sum(axis=0)
        return branch.summary

    def _look_up(self, keys: Iterable[int]) -> Floats:
        return self._vectors(np.fromiter(keys, np.int64))
