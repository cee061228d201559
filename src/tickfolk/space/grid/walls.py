"""Collision and line of sight against a grid's cells. Positions and lengths are in fixed point."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import fixed, inputs
from tickfolk.core.kernels import nogil
from tickfolk.space import constants as space
from tickfolk.space.grid import cells as cells_
from tickfolk.space.grid import tracer


class Walls:
    """The cells as they are just now, for bodies of one footing.

    A body is a square of half-side `radius` >= 0, along the axes, and may touch walls. A point (radius 0) may
    run along a wall, but not between two that touch, even diagonally. After `passable` and `move_and_slide`,
    `beneath` says whether the body has come to be under a bridge.
    """

    def __init__(self, cells: cells_.Cells, footing: int = 0) -> None:
        self.cells = cells
        self.footing = footing
        self.columns = cells.columns
        self.rows = cells.rows
        self.cell = inputs.to_fixed(cells.grid.cell)
        self.beneath = False
        flies = footing & space.FLIES == space.FLIES
        self.layered: bool = cells.layered and not flies
        self.bridged = self.layered and len(cells.bits) > 1
        self.mask = space.OUTSIDE | (space.CLIFFS if self.layered else 0)
        self.mask |= 0 if footing & space.CROSSES_WATER else space.WET
        self.mask |= 0 if footing & space.CROSSES_WALL else space.HARD | space.SHUT | space.BUILT
        layout = cells.bits.reshape(-1).data, self.columns, self.rows, self.cell
        sheet = int(self.bridged and footing & space.BENEATH != 0)
        self._bodies = tracer.Tracer(*layout, self.mask, sheet)
        self._land = tracer.Tracer(*layout, self.mask & ~space.BUILT, sheet)
        self._sight = tracer.Tracer(*layout, space.SHUT)

    @nogil
    def index(self, position: int) -> int:
        """Its column or row."""
        return self._bodies.index(position)

    @nogil
    def fits(self, x: int, y: int, radius: int) -> bool:
        """Whether the body overlaps nothing that stops it."""
        return self._bodies.fits(x, y, radius)

    def passable(self, x0: int, y0: int, x1: int, y1: int, radius: int) -> bool:
        """Whether the body fits all along a straight line. Exact, and the same both ways."""
        if not self._bodies.fits(x0, y0, radius):
            return False
        return self.reaches(x0, y0, x1, y1, radius)

    def reaches(self, x0: int, y0: int, x1: int, y1: int, radius: int) -> bool:
        """The same for a body that is known to fit at the start."""
        x, y = self._advance(x0, y0, x1 - x0, y1 - y0, radius)
        return x == x1 and y == y1

    def _advance(self, x: int, y: int, dx: int, dy: int, radius: int) -> tuple[int, int]:
        x, y = self._bodies.advance(x, y, dx, dy, radius)
        if self.bridged:
            self.beneath = self._bodies.ended_beneath(x, y, radius)
        return x, y

    def on_bridge(self, x: int, y: int, radius: int) -> bool:
        """Whether a body within the grid is partly on or under one."""
        return self._bodies.on_bridge(x, y, radius)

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
        if self.is_free(x, y, dx, dy, radius):
            if self.bridged:
                self._stand(x + dx, y + dy, radius)
            return x + dx, y + dy
        if not self._bodies.fits(x, y, radius):
            out_x, out_y = self.settle(x, y, radius, self.cell + 2 * radius)
            if out_x == core.NONE:
                self.beneath = self.bridged and self.footing & space.BENEATH != 0
                return x, y
            self._stand(out_x, out_y, radius)
            return out_x, out_y
        hit_x, hit_y = self._advance(x, y, dx, dy, radius)
        if self.beneath != (self.footing & space.BENEATH != 0) and self.on_bridge(hit_x, hit_y, radius):
            return hit_x, hit_y  # in the other sheet
        return self._slide(hit_x, hit_y, x + dx - hit_x, y + dy - hit_y, radius)

    @nogil
    def is_free(self, x: int, y: int, dx: int, dy: int, radius: int) -> bool:
        """Whether the box round a whole move is clear."""
        margin = max(radius, 1)
        left, right, top, bottom = min(x, x + dx), max(x, x + dx), min(y, y + dy), max(y, y + dy)
        return self._bodies.box_is_clear(left - margin, top - margin, right + margin, bottom + margin)

    def _stand(self, x: int, y: int, radius: int) -> None:
        self.beneath = self.footing & space.BENEATH != 0 and self.on_bridge(x, y, radius)

    def _slide(self, x: int, y: int, dx: int, dy: int, radius: int) -> tuple[int, int]:
        """Moves along whichever axis is free; at the very tip of a corner, along the one with more to go."""
        slid_x = self._advance(x, y, dx, 0, radius)[0]
        beneath = self.beneath
        slid_y = self._advance(x, y, 0, dy, radius)[1]
        if abs(slid_x - x) >= abs(slid_y - y):
            self.beneath = beneath
            return slid_x, y
        return x, slid_y

    def nearest_fit(self, x: int, y: int, radius: int, reach: int) -> tuple[int, int]:
        """The nearest point within `reach` where the body fits, or (NONE, NONE). Ties: least y, then x."""
        return self._nearest(x, y, radius, reach, False)

    def settle(self, x: int, y: int, radius: int, reach: int) -> tuple[int, int]:
        """As `nearest_fit`, but a point that is in the clear, or only in a building, never moves through a wall."""
        return self._nearest(x, y, radius, reach, self._land.fits(x, y, 0))

    def _nearest(self, x: int, y: int, radius: int, reach: int, directly: bool) -> tuple[int, int]:
        """Each coordinate of the answer is the point's own, or one at which the body touches a grid line."""
        radius = max(radius, self.layered)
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
                    if way < best and (not directly or self._leads(x, y, try_x, try_y)):
                        best, best_x, best_y = way, try_x, try_y
                try_x = self._next_try(try_x, x, radius)
            try_y = self._next_try(try_y, y, radius)
        return best_x, best_y

    def _leads(self, x: int, y: int, to_x: int, to_y: int) -> bool:
        end_x, end_y = self._land.advance(x, y, to_x - x, to_y - y, 0)
        return end_x == to_x and end_y == to_y

    def _next_try(self, value: int, own: int, radius: int) -> int:
        behind = (self._bodies.index(value - radius) + 1) * self.cell + radius
        ahead = (self._bodies.index(value + radius) + 1) * self.cell - radius
        return min(behind, ahead, own) if own > value else min(behind, ahead)

    def block_is_clear(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether bodies may enter every cell of these columns and rows of the grid, ends included."""
        return self._bodies.block_is_clear(left, top, right, bottom)

    @nogil
    def block_has(self, left: int, top: int, right: int, bottom: int, bits: int) -> bool:
        """Whether any of those cells, which may be in the border, has one of some bits."""
        return self._bodies.block_has(left, top, right, bottom, bits)

    def is_shut(self, column: int, row: int) -> bool:
        """Whether a cell is a wall, a shut door or built on just now. Outside the grid, it is."""
        if column < 0 or row < 0 or column >= self.columns or row >= self.rows:
            return True
        return self.block_has(column, row, column, row, space.SHUT | space.BUILT)

    def blocked(self) -> np.typing.NDArray[np.bool_]:
        """A new array, [row, column], of the cells that stop these bodies just now, in the first sheet."""
        bits = self.cells.bits[0, 1 : self.rows + 1, 1 : self.columns + 1]
        return (bits & (self.mask & ~space.CLIFFS)).astype(np.bool_)
