"""How a photo is cut up for a transformer, and what is read out of it."""

import math
from typing import NamedTuple

Grid = tuple[int, int]


class Layout(NamedTuple):
    patch: int
    """The side of a patch in pixels."""
    grids: tuple[Grid, ...]
    """The rows and columns of patches to choose from."""
    early_depths: tuple[int, ...] = ()
    """The class token is also read out after this many blocks."""
    mean_depths: tuple[int, ...] = ()
    """The mean of all tokens is read out after this many blocks."""
    merges: tuple[tuple[int, int], ...] = ()
    """In which block, counting from 1, how many tokens are merged into others."""

    def grid_for(self, width: int, height: int) -> Grid:
        """Halfway between the photo's shape and the square that the network was trained on."""
        wanted = math.log(width / height) / 2
        return min(self.grids, key=lambda grid: abs(math.log(grid[1] / grid[0]) - wanted))

    def places(self, grid: Grid) -> range:
        """Where its patches lie when all the grids are laid end to end."""
        first = sum(map(math.prod, self.grids[: self.grids.index(grid)]))
        return range(first, first + math.prod(grid))
