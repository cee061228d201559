"""A grid's ground speeds, as kernels read them. A *pace* is 1 / speed, in fixed point."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import fixed, inputs
from tickfolk.core.columns import Narrows
from tickfolk.core.kernels import nogil
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.cell_walk import CellWalk
from tickfolk.space.grid.grid import Grid

EDGE = 2
EXTENT_BITS = 8


class GroundSpeeds:
    """It is `even` if all ground has one speed, and `usual` if that is 1, as it is when speeds are `ignored`."""

    def __init__(self, grid: Grid, ignored: bool = False) -> None:
        speeds: np.ndarray = np.ones((1, 1)) if ignored or grid._speeds is None else grid._speeds
        self.paces: Narrows = arrays.ints(np.rint(core.ONE / speeds))
        self.least = int(np.min(self.paces))
        self.even: bool = self.least == np.max(self.paces)
        self.usual: bool = self.even and self.least == core.ONE
        self.walk = CellWalk(grid.columns, grid.rows, inputs.to_fixed(grid.cell))
        self.aside_x = self.aside_y = 0
        # 0 until known.
        self.extents: Narrows = arrays.ints(np.zeros(space.QUADRANTS * len(self.paces), np.intc))

    @nogil
    def of_cell(self, column: int, row: int) -> int:
        """A pace. Outside the grid it is that of the nearest cell."""
        if self.even:
            return self.least
        columns = self.walk.columns
        return self.paces[
            fixed.clamp(row, 0, self.walk.rows - 1) * columns + fixed.clamp(column, 0, columns - 1)
        ]

    @nogil
    def at(self, x: int, y: int) -> int:
        """Within rounding of a cell's edge it is the quicker side's, as a route along that edge reckons."""
        cell = self.walk.cell
        column, row = self.walk.line(x + EDGE), self.walk.line(y + EDGE)
        left, top = column - (x - EDGE < column * cell), row - (y - EDGE < row * cell)
        if left == column and top == row:
            return self.of_cell(column, row)
        return min(
            self.of_cell(column, row),
            self.of_cell(left, row),
            self.of_cell(column, top),
            self.of_cell(left, top),
        )

    def extent(self, x: int, y: int, quadrant: int) -> tuple[int, int, int]:
        """How far along x and y a line into a quadrant could stay on the same ground, up to a chunk; and its pace."""
        cell = self.walk.cell
        if self.even:
            return space.CHUNK * cell, space.CHUNK * cell, self.least
        leftward, upward = quadrant & space.LEFTWARD != 0, quadrant & space.UPWARD != 0
        column, row = (
            self.walk.place(x - leftward, self.walk.columns),
            self.walk.place(y - upward, self.walk.rows),
        )
        at = (row * self.walk.columns + column) * space.QUADRANTS + quadrant
        if self.extents[at] == 0:
            self.extents[at] = self.survey(column, row, -1 if leftward else 1, -1 if upward else 1)
        wide, tall = self.extents[at] >> EXTENT_BITS, self.extents[at] & (1 << EXTENT_BITS) - 1
        return (
            min(
                x - (column + 1 - wide) * cell if leftward else (column + wide) * cell - x, space.CHUNK * cell
            ),
            min(y - (row + 1 - tall) * cell if upward else (row + tall) * cell - y, space.CHUNK * cell),
            self.of_cell(column, row),
        )

    def survey(self, column: int, row: int, step_x: int, step_y: int) -> int:
        """The columns, above the rows, of the cells to which a stairway of the same pace leads."""
        pace = self.of_cell(column, row)
        wide = tall = 0
        reached = 1  # a bit for each column of the row
        while reached and tall <= space.CHUNK:
            possible, reached = reached | reached << (tall > 0), 0
            for step in range(space.CHUNK + 1):
                if possible >> step == 0:
                    break
                if possible >> step & 1 and self.of_cell(column + step * step_x, row + tall * step_y) == pace:
                    reached |= 1 << step
                    possible |= 2 << step
                    wide = max(wide, step + 1)
            tall += reached != 0
        return wide << EXTENT_BITS | tall

    def mean(self, x: int, y: int, end_x: int, end_y: int) -> int:
        """The mean pace along a line. One on a grid line takes the quicker side, which `aside_x` or `aside_y` gives."""
        self.aside_x = self.aside_y = 0
        if self.even:
            return self.least
        pace = self.integral(x, y, end_x, end_y)
        if x == end_x and x % self.walk.cell == 0:
            other = self.integral(x - 1, y, x - 1, end_y)
            self.aside_x = fixed.clamp(other - pace, -1, 1)
            return min(pace, other)
        if y == end_y and y % self.walk.cell == 0:
            other = self.integral(x, y - 1, end_x, y - 1)
            self.aside_y = fixed.clamp(other - pace, -1, 1)
            return min(pace, other)
        return pace

    def time(self, x: int, y: int, end_x: int, end_y: int) -> int:
        """A line's length, times its mean pace."""
        return fixed.length(end_x - x, end_y - y) * self.mean(x, y, end_x, end_y) >> core.SHIFT

    def integral(self, x: int, y: int, end_x: int, end_y: int) -> int:
        walk = self.walk
        walk.begin(x, y, end_x, end_y)
        total: float = self.paces[walk.index] * walk.late
        while walk.advance():
            total += self.paces[walk.index] * (walk.late - walk.early)
        return int(total + 0.5)
