"""Collision and line of sight against a grid's walls and doors. Positions and lengths are in fixed point."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import fixed, inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.space import constants as space
from tickfolk.space.grid import tracer
from tickfolk.space.grid.grid import Grid

_STOPS = np.zeros(space.DOOR + 1, np.uint8)
_STOPS[[space.WALL, space.DOOR]] = space.STOPS_ALL
_STOPS[space.WATER] = space.STOPS_BODIES
_CHANGE = np.dtype("<u4")


class Walls:
    """A mutable collision map of a grid, whose cells open and shut. Each world or navigator has its own.

    A body is a square of half-side `radius` >= 0, along the axes, and may touch walls. A point (radius 0) may
    run along a wall, but not between two that touch, even diagonally.

    `version` grows with every change, and `layout` with every change to a cell that is not a declared door.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.columns = grid.columns
        self.rows = grid.rows
        self.cell = inputs.to_fixed(grid.cell)
        self.version = self.layout = 0
        self._stops = np.pad(_STOPS[grid._footing], 1, constant_values=space.STOPS_ALL)
        self._cells = self._stops.reshape(-1).data
        self._land = grid._footing.reshape(-1).data
        self._changed: set[int] = set()
        self._bodies = tracer.Tracer(self._cells, self.columns, self.rows, self.cell, space.STOPS_BODIES)
        self._sight = tracer.Tracer(self._cells, self.columns, self.rows, self.cell, space.STOPS_SIGHT)

    def fits(self, x: int, y: int, radius: int) -> bool:
        """Whether the body overlaps no wall, water or shut door."""
        return self._bodies.fits(x, y, radius)

    def passable(self, x0: int, y0: int, x1: int, y1: int, radius: int) -> bool:
        """Whether the body fits all along a straight line. Exact, and the same both ways."""
        if not self._bodies.fits(x0, y0, radius):
            return False
        x, y = self._bodies.advance(x0, y0, x1 - x0, y1 - y0, radius)
        return x == x1 and y == y1

    def sees(self, x0: int, y0: int, x1: int, y1: int) -> bool:
        """Whether no wall or shut door lies between two points. Exact, and the same both ways."""
        if not self._sight.fits(x0, y0, 0):
            return False
        x, y = self._sight.advance(x0, y0, x1 - x0, y1 - y0, 0)
        return x == x1 and y == y1

    def ray(self, x0: int, y0: int, x1: int, y1: int) -> tuple[int, int]:
        """A ray cast. It ends at (x1, y1), on the face of the first wall, or at its start inside a wall."""
        if not self._sight.fits(x0, y0, 0):
            return x0, y0
        return self._sight.advance(x0, y0, x1 - x0, y1 - y0, 0)

    def move_and_slide(self, x: int, y: int, dx: int, dy: int, radius: int) -> tuple[int, int]:
        """Where a move ends: it is swept to the first wall, and the rest slides along that wall.

        A body that does not fit is instead pushed out to the nearest place where it does, if there is one within
        a cell and its own width, and otherwise stays.
        """
        margin = max(radius, 1)
        if self._bodies.box_is_clear(
            x + min(dx, 0) - margin, y + min(dy, 0) - margin, x + max(dx, 0) + margin, y + max(dy, 0) + margin
        ):
            return x + dx, y + dy
        if not self._bodies.fits(x, y, radius):
            out_x, out_y = self.settle(x, y, radius, self.cell + 2 * radius)
            if out_x == core.NONE:
                return x, y
            return out_x, out_y
        hit_x, hit_y = self._bodies.advance(x, y, dx, dy, radius)
        return self._slide(hit_x, hit_y, x + dx - hit_x, y + dy - hit_y, radius)

    def _slide(self, x: int, y: int, dx: int, dy: int, radius: int) -> tuple[int, int]:
        """Moves along whichever axis is free; at the very tip of a corner, along the one with more to go."""
        slid_x = self._bodies.advance(x, y, dx, 0, radius)[0]
        slid_y = self._bodies.advance(x, y, 0, dy, radius)[1]
        if abs(slid_x - x) >= abs(slid_y - y):
            return slid_x, y
        return x, slid_y

    def nearest_fit(self, x: int, y: int, radius: int, reach: int) -> tuple[int, int]:
        """The nearest point within `reach` where the body fits, or (NONE, NONE). Ties: least y, then x."""
        return self._nearest(x, y, radius, reach, False)

    def settle(self, x: int, y: int, radius: int, reach: int) -> tuple[int, int]:
        """As `nearest_fit`, but a point that is in the clear never moves through a wall."""
        return self._nearest(x, y, radius, reach, self._bodies.fits(x, y, 0))

    def _nearest(self, x: int, y: int, radius: int, reach: int, directly: bool) -> tuple[int, int]:
        """Each coordinate of the answer is the point's own, or one at which the body touches a grid line."""
        if self._bodies.fits(x, y, radius):
            return x, y
        best_x = best_y = core.NONE
        best = reach + 1
        try_y = max(y - reach, radius)
        while try_y <= min(y + min(best, reach), self.rows * self.cell - radius):
            try_x = max(x - min(best, reach), radius)
            while try_x <= min(x + min(best, reach), self.columns * self.cell - radius):
                if self._bodies.fits(try_x, try_y, radius):
                    way = fixed.length(try_x - x, try_y - y)
                    if way < best and (not directly or self.passable(x, y, try_x, try_y, 0)):
                        best, best_x, best_y = way, try_x, try_y
                try_x = self._next_try(try_x, x, radius)
            try_y = self._next_try(try_y, y, radius)
        return best_x, best_y

    def _next_try(self, value: int, own: int, radius: int) -> int:
        behind = (self._bodies.index(value - radius) + 1) * self.cell + radius
        ahead = (self._bodies.index(value + radius) + 1) * self.cell - radius
        return min(behind, ahead, own) if own > value else min(behind, ahead)

    def block_is_clear(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether bodies may enter every cell of these columns and rows of the grid, ends included."""
        return self._bodies.block_is_clear(left, top, right, bottom)

    def is_shut(self, column: int, row: int) -> bool:
        """Whether a cell is a wall or a shut door just now. Outside the grid, it is."""
        if column < 0 or row < 0 or column >= self.columns or row >= self.rows:
            return True
        return self._cells[(row + 1) * (self.columns + 2) + column + 1] == space.STOPS_ALL

    def set_shut(self, column: int, row: int, shut: bool) -> None:
        """Makes any cell a wall, or takes its wall away; water stays water. Cells outside are ignored."""
        if 0 <= column < self.columns and 0 <= row < self.rows and self.is_shut(column, row) != shut:
            self._flip(row * self.columns + column)

    def _flip(self, index: int) -> None:
        row, column = divmod(index, self.columns)
        land = self._land[index]
        opened = space.STOPS_BODIES if land == space.WATER else 0
        self._stops[row + 1, column + 1] = opened if self.is_shut(column, row) else space.STOPS_ALL
        self._changed ^= {index}
        self.version += 1
        self.layout += land != space.DOOR

    def blocked(self) -> np.typing.NDArray[np.bool_]:
        """A new array, [row, column], of the cells that stop bodies just now."""
        return self._stops[1 : self.rows + 1, 1 : self.columns + 1].astype(np.bool_)

    def changes(self) -> bytes:
        """The cells that differ from the grid, four bytes each. Equal walls give equal bytes."""
        return np.array(sorted(self._changed), _CHANGE).tobytes() if self._changed else b""

    def restore(self, changes: bytes) -> None:
        """Returns to the walls that gave `changes`. Bytes that do not suit the grid change nothing."""
        indices = np.frombuffer(changes, _CHANGE, len(changes) // _CHANGE.itemsize)
        if indices.nbytes != len(changes) or (indices >= self.columns * self.rows).any():
            raise TickfolkError("The saved walls do not suit this grid. Restore them on their own level.")
        for index in self._changed ^ set(indices.tolist()):
            self._flip(index)
