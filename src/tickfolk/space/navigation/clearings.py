"""Tells at once that a box of open ground has no wall in it, which spares a route the trace of its straight line."""

from __future__ import annotations

import numpy as np

from tickfolk.core.columns import Narrows
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.walls import Walls

BLOCK_SHIFT = 2  # a block is 4 by 4 cells


class Clearings:
    """A summed-area table of the blocks that hold a wall, or a door. It serves one layout of the walls."""

    def __init__(self, walls: Walls) -> None:
        self.walls = walls
        blocked = walls.blocked() | (walls.cells.grid.land == space.DOOR) | walls.layered
        for axis in (0, 1):
            blocked = np.logical_or.reduceat(
                blocked, np.arange(0, blocked.shape[axis], 1 << BLOCK_SHIFT), axis
            )
        self.stride = blocked.shape[1] + 1
        self.sums: Narrows = arrays.ints(np.pad(blocked.cumsum(0).cumsum(1), ((1, 0), (1, 0))))

    def joins(self, x: int, y: int, other_x: int, other_y: int, radius: int) -> bool:
        """Whether a body that fits at two points can go straight between them."""
        walls, margin = self.walls, radius + 1
        left = max(walls.index(min(x, other_x) - margin), 0) >> BLOCK_SHIFT
        right = (min(walls.index(max(x, other_x) + margin), walls.columns - 1) >> BLOCK_SHIFT) + 1
        top = (max(walls.index(min(y, other_y) - margin), 0) >> BLOCK_SHIFT) * self.stride
        bottom = (
            (min(walls.index(max(y, other_y) + margin), walls.rows - 1) >> BLOCK_SHIFT) + 1
        ) * self.stride
        if (
            self.sums[bottom + right] - self.sums[bottom + left]
            == self.sums[top + right] - self.sums[top + left]
        ):
            return True
        return walls.passable(x, y, other_x, other_y, radius)
