"""A height field: a grid's heights, bridges and occupants, as kernels read them. Lengths are in fixed point."""

from __future__ import annotations

import numpy as np

from tickfolk.core import inputs
from tickfolk.core.columns import FixedOctets
from tickfolk.core.kernels import nogil
from tickfolk.space import arrays
from tickfolk.space.grid import cell_walk
from tickfolk.space.grid.grid import CLIFF_LEVELS, DECK_LEVELS, Grid
from tickfolk.space.grid.legend import LANDS, ON_DECK, ON_GROUND

# What is known of a cell, as bits.
BRIDGE = 1
SHELTERED = 2  # it, or its west or north neighbour, is under a bridge
BARRED = 4  # on the ground, whatever the doors do
DECK_BARRED = 8
PLAYABLE = 16
GRAZE: float = 1e-9  # a line that is in a cell for a smaller share of its length only touches its corner


class HeightField:
    """A point outside the grid counts as in the nearest cell."""

    def __init__(self, grid: Grid) -> None:
        self.columns = grid.columns
        self.rows = grid.rows
        self.cell = inputs.to_fixed(grid.cell)
        self.level = inputs.to_fixed(grid.level)
        self.deck = DECK_LEVELS * self.level
        self.step = CLIFF_LEVELS * self.level  # the highest that is no cliff
        self.flat: bool = not (grid.heights.any() or grid.bridges.any())
        self.hides: bool = grid.heights_block and not self.flat
        self._walk = cell_walk.CellWalk(self.columns, self.rows, self.cell)
        self.land: FixedOctets = arrays.flags(grid.land)
        self.heights: FixedOctets = arrays.flags(grid.heights)
        self.marks: FixedOctets = arrays.flags(_marks(grid))

    @nogil
    def cell_at(self, x: int, y: int) -> int:
        """The row-major index of the cell that holds a point."""
        column = min(max(x // self.cell, 0), self.columns - 1)
        return min(max(y // self.cell, 0), self.rows - 1) * self.columns + column

    @nogil
    def ground(self, index: int) -> int:
        """The height of a cell's ground, under any bridge."""
        return self.heights[index] * self.level

    @nogil
    def surface(self, x: int, y: int) -> int:
        """The height at which walkers stand: on a bridge where there is one."""
        if self.flat:
            return 0
        index = self.cell_at(x, y)
        return self.ground(index) + (self.deck if self.bridged(index) else 0)

    @nogil
    def floor(self, x: int, y: int, beneath: bool) -> int:
        """The same for one who may be under a bridge."""
        return self.ground(self.cell_at(x, y)) if beneath else self.surface(x, y)

    def clear_share(self, x: int, y: int, z: int, dx: int, dy: int, dz: int) -> float:
        """The share of a line that comes before it enters the ground or passes through a deck; or else 2."""
        walk = self._walk
        walk.begin(x, y, x + dx, y + dy)
        while True:
            ground = self.ground(walk.index)
            early: float = z + dz * walk.early
            late: float = z + dz * walk.late
            deck = ground + self.deck
            if walk.late - walk.early > GRAZE:
                if early < ground:
                    return walk.early
                if self.bridged(walk.index) and (early >= deck) != (late >= deck):
                    return (deck - z) / float(dz)
                if late < ground:
                    return (ground - z) / float(dz)
            if not walk.advance():
                return 2.0

    def beneath(self, x: int, y: int, z: int) -> int:
        """The height at which the shadow of a point lies."""
        top = self.surface(x, y)
        return top if z >= top else min(self.ground(self.cell_at(x, y)), z)

    def over_deck(self, x: int, y: int, z: int) -> bool:
        """Whether a point is no lower than a deck in its own cell, or in one of the eight round that."""
        for step in range(9 if z >= self.deck else 0):
            index = self.cell_at(x + (step % 3 - 1) * self.cell, y + (step // 3 - 1) * self.cell)
            if self.bridged(index) and z >= self.ground(index) + self.deck:
                return True
        return False

    @nogil
    def bridged(self, index: int) -> bool:
        return self.marks[index] & BRIDGE != 0

    def sheltered(self, index: int) -> bool:
        return self.marks[index] & SHELTERED != 0

    def barred(self, index: int, on_deck: bool) -> bool:
        return self.marks[index] & (DECK_BARRED if on_deck else BARRED) != 0

    def lies_open(self, index: int, land: int) -> bool:
        """Whether a cell has that land code, is in the playable area, and is not SHELTERED."""
        return self.land[index] == land and self.marks[index] & (PLAYABLE | SHELTERED) == PLAYABLE


def _marks(grid: Grid) -> np.typing.NDArray[np.uint8]:
    bridges = grid.bridges
    marks = np.zeros(bridges.shape, np.uint8)
    marks[bridges] = BRIDGE | SHELTERED
    marks[1:][bridges[: grid.rows - 1]] |= SHELTERED
    marks[:, 1:][bridges[:, : grid.columns - 1]] |= SHELTERED
    hard = (grid.land == LANDS["rock"]) | (grid.land == LANDS["tunnel"])
    marks[hard | (bridges & (grid.land == LANDS["wall"])) | (grid.occupants & ON_GROUND != 0)] |= BARRED
    marks[grid.occupants & ON_DECK != 0] |= DECK_BARRED
    column, row, columns, rows = grid.playable
    marks[row : row + rows, column : column + columns] |= PLAYABLE
    return marks
