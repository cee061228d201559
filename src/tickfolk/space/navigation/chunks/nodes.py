"""The points at which a route may bend, found one chunk of cells at a time. Lengths are in fixed point."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.columns import Narrows, Wides
from tickfolk.core.errors import TickfolkError
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.speeds import GroundSpeeds
from tickfolk.space.grid.walls import Walls

TOO_MANY: str = (
    "Routes over this grid need over 16,777,215 nodes. Split it, or give it fewer corners and speeds."
)


class Listing:
    """Where each row of a chunk's cells begins in it, the end, and then the nodes."""

    def __init__(self, numbers: Narrows) -> None:
        self.numbers = numbers


class Nodes:
    """For one size of body: the walls' convex corners, points where the speed changes, and portals between chunks.

    Each stretch of a chunk's edge or of a change of speed where the body fits has at least one. A node keeps its
    number for as long as it exists. `born` is the version of the cells at which it got that, or NEVER once it is gone.
    Only the order in a chunk's `listed` nodes, and no number, is the same however the chunks came to be built.
    """

    def __init__(self, top: Walls, under: Walls, speeds: GroundSpeeds, radius: int) -> None:
        self.top = top
        self.under = under
        self.speeds = speeds
        self.radius = radius
        self.cell = top.cell
        self.across = (top.columns + space.CHUNK - 1) >> space.CHUNK_SHIFT
        self.down = (top.rows + space.CHUNK - 1) >> space.CHUNK_SHIFT
        self.fresh: Narrows = arrays.ints(np.zeros(self.across * self.down))
        self.lists: list[Listing] = [Listing(arrays.ints(np.zeros(space.CHUNK + 1)))] * len(self.fresh)
        self.listed: Narrows = self.lists[0].numbers
        self.making: Narrows = arrays.ints(np.zeros(space.CHUNK * space.CHUNK * space.CELL_NODES))
        self.x: Wides = arrays.longs([])
        self.y: Wides = arrays.longs([])
        self.born: Wides = arrays.longs([])
        self.tag: Narrows = arrays.ints([])
        self.chunk: Narrows = arrays.ints([])
        self.spare: Narrows = arrays.ints([])
        self.count = self.spares = self.made = self.home = self.row = 0
        self.calm = False  # nothing stops the body anywhere in the chunk that is being made
        self.astride = False  # the point of the last `levels_at` is at a bridge

    def open(self, chunk: int) -> None:
        """Makes `listed` a chunk's."""
        listing: Listing = self.lists[chunk]
        self.listed = listing.numbers
        if not self.fresh[chunk]:
            self.find(chunk)

    def find(self, chunk: int) -> None:
        left = (chunk % self.across) << space.CHUNK_SHIFT
        top = (chunk // self.across) << space.CHUNK_SHIFT
        self.home, self.made, self.calm = chunk, space.CHUNK + 1, self.is_calm(left, top)
        for row in range(space.CHUNK):
            self.making[row], self.row = self.made, row
            if top + row < self.top.rows:
                for column in range(left, min(left + space.CHUNK, self.top.columns)):
                    if not self.calm:
                        self.find_corners(column, top + row)
                    if not self.speeds.even or column == left or row == 0:
                        self.find_on_edges(column, top + row)
        self.making[space.CHUNK] = self.made
        for at in range(self.listed[0], self.listed[space.CHUNK]):
            if self.listed[at] != core.NONE:
                self.spare[self.spares] = self.listed[at]
                self.born[self.listed[at]] = core.NEVER
                self.spares += 1
        self.listed = np.array(self.making[: self.made]).data
        self.lists[chunk] = Listing(self.listed)
        self.fresh[chunk] = True

    def is_calm(self, left: int, top: int) -> bool:
        walls, margin = self.top, self.radius // self.cell + 1
        right, bottom = left + space.CHUNK + margin, top + space.CHUNK + margin
        if min(left, top) < margin or right >= walls.columns or bottom >= walls.rows:
            return False
        return not walls.block_has(left - margin, top - margin, right, bottom, walls.mask | space.BRIDGED)

    def find_corners(self, column: int, row: int) -> None:
        """The body touches a wall's corner if it can move along both faces, but not between them."""
        cell, whole = self.cell, self.radius // self.cell
        part = self.radius - whole * cell
        for quadrant in range(space.QUADRANTS):
            leftward, upward = quadrant & space.LEFTWARD != 0, quadrant & space.UPWARD != 0
            if not self.is_rough(
                column - whole - 1 if leftward else column + whole + (part != 0),
                row - whole - 1 if upward else row + whole + (part != 0),
            ):
                continue
            x = column * cell + (part if leftward or part == 0 else cell - part)
            y = row * cell + (part if upward or part == 0 else cell - part)
            to_x, to_y = x - 1 if leftward else x + 1, y - 1 if upward else y + 1
            for level in range(self.levels_at(x, y)):
                if (
                    self.fits(level, x, y)
                    and self.fits(level, to_x, y)
                    and self.fits(level, x, to_y)
                    and not self.fits(level, to_x, to_y)
                ):
                    self.add(level, x, y, space.CORNER | quadrant)

    def is_rough(self, column: int, row: int) -> bool:
        """Whether a cell may stop the body, or have a cliff at an edge."""
        top = self.top
        if column < 0 or row < 0 or column >= top.columns or row >= top.rows:
            return False
        right, bottom = column + top.layered, row + top.layered
        return top.block_has(column, row, right, bottom, top.mask) or (
            top.bridged and self.under.block_has(column, row, right, bottom, top.mask)
        )

    def find_on_edges(self, column: int, row: int) -> None:
        """At a cell's first corner, and along the two edges that begin there."""
        x, y = column * self.cell, row * self.cell
        on_left, on_top = column % space.CHUNK == 0, row % space.CHUNK == 0
        beside, above = self.changes(column, row, 1, 0), self.changes(column, row, 0, 1)
        portal = (on_left or on_top) and (column | row) % space.PORTAL_GAP == 0
        if portal or beside or above or self.changes(column, row, 1, 1):
            self.add_where_fits(x, y, 0, 0)
        if on_left or beside:
            self.find_along(x, y, 0, 1, beside)
        if on_top or above:
            self.find_along(x, y, 1, 0, above)
        if beside and not (self.is_alike(column, row, 0, 1) and self.is_alike(column, row, 0, -1)):
            self.add_where_fits(x, y + (self.cell >> 1), 0, 0)
        if above and not (self.is_alike(column, row, 1, 0) and self.is_alike(column, row, -1, 0)):
            self.add_where_fits(x + (self.cell >> 1), y, 0, 0)

    def changes(self, column: int, row: int, back_x: int, back_y: int) -> bool:
        return self.speeds.of_cell(column, row) != self.speeds.of_cell(column - back_x, row - back_y)

    def is_alike(self, column: int, row: int, dx: int, dy: int) -> bool:
        """Whether a change of speed at a cell's edge goes straight on, one step along it."""
        return not (
            self.changes(column, row, dx, dy) or self.changes(column - abs(dy), row - abs(dx), dx, dy)
        )

    def find_along(self, x: int, y: int, dx: int, dy: int, both_ends: bool) -> None:
        """Where a stretch of an edge on which the body fits begins, and perhaps where it ends."""
        begin, end = self.radius % self.cell, -self.radius % self.cell
        self.add_where_fits(x + dx * begin, y + dy * begin, -dx, -dy)
        if both_ends:
            self.add_where_fits(x + dx * end, y + dy * end, dx, dy)

    def add_where_fits(self, x: int, y: int, dx: int, dy: int) -> None:
        """But only if it cannot move by dx and dy, where those are given."""
        for level in range(self.levels_at(x, y)):
            if ((dx == 0 and dy == 0) or not self.fits(level, x + dx, y + dy)) and self.fits(level, x, y):
                self.add(level, x, y, 0)

    def levels_at(self, x: int, y: int) -> int:
        """2 if the body is at a bridge. Otherwise `fits` will take either sheet."""
        top, radius = self.top, self.radius
        self.astride = (
            top.bridged
            and min(x, y, top.columns * self.cell - x, top.rows * self.cell - y) >= radius
            and top.on_bridge(x, y, radius)
        )
        return 2 if self.astride else 1

    def fits(self, level: int, x: int, y: int) -> bool:
        if self.calm or (level == 0 and self.top.fits(x, y, self.radius)):
            return True
        return self.top.bridged and (level == 1 or not self.astride) and self.under.fits(x, y, self.radius)

    def add(self, level: int, x: int, y: int, tag: int) -> None:
        """One that the chunk had before is struck from its old list."""
        tag |= level * space.BENEATH
        node = core.NONE
        for at in range(self.listed[self.row], self.listed[self.row + 1]):
            old = self.listed[at]
            if old != core.NONE and self.x[old] == x and self.y[old] == y and self.tag[old] == tag:
                node, self.listed[at] = old, core.NONE
                break
        if node == core.NONE:
            node = self.claim()
            self.x[node], self.y[node], self.tag[node] = x, y, tag
            self.chunk[node], self.born[node] = self.home, self.top.cells.version
        self.making[self.made] = node
        self.made += 1

    def claim(self) -> int:
        if self.spares:
            self.spares -= 1
            return self.spare[self.spares]
        if self.count == space.NODE_MASK:
            raise TickfolkError(TOO_MANY)
        self.count += 1
        if self.count > len(self.x):
            self.x, self.y = arrays.grown(self.x, self.count), arrays.grown(self.y, self.count)
            self.born, self.tag = arrays.grown(self.born, self.count), arrays.grown(self.tag, self.count)
            self.chunk, self.spare = (
                arrays.grown(self.chunk, self.count),
                arrays.grown(self.spare, self.count),
            )
        return self.count - 1
