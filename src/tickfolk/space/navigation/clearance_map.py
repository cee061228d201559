"""The configuration space of a square body: where its centre may be, once the walls are grown by its radius.

A body needs a *block* of `breadth` by `breadth` clear cells. Along each axis, its centre alternates between
intervals where it needs one block and intervals where it needs two adjacent ones. These intervals cut the
plane into *patches*, each wholly free or not; a patch has no width where the body just fits. A point needs
one cell, and its patches are the cells.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation.rect_decomposer import RectDecomposer

Mask = NDArray[np.bool_]
Table = NDArray[Any]


class ClearanceMap:
    """The free rectangles (*rooms*) and convex corners of one layout of walls, for any state of its doors."""

    def __init__(self, walls: Walls, radius: int) -> None:
        self._cell = walls.cell
        self._radius = radius
        self.breadth = max(1, -(-2 * radius // walls.cell))
        self._stride = 2 if radius else 1  # patches from one block to the next
        doors = walls.cells.grid.land == space.DOOR
        self._solid = self._blocks(walls.blocked() & ~doors)
        self._gated = self._blocks(doors)
        patches = np.full(self._patches(self._solid).shape, space.FREE, np.uint8)
        patches[self._patches(self._gated)] = space.GATED
        patches[self._patches(self._solid)] = space.SOLID
        rects = RectDecomposer(patches, space.ROOM_CELLS * self._stride)
        self.rooms: NDArray[np.intc] = rects.rooms
        self._boxes: Table = rects.boxes.astype(np.int64)
        self.gated: Mask = patches[self._boxes[:, space.TOP], self._boxes[:, space.LEFT]] == space.GATED

    def _blocks(self, cells: Mask) -> Mask:
        """Whether each block holds one of these cells. A body too large for the grid gets one that does."""
        if self.breadth > min(cells.shape):
            return np.ones((1, 1), np.bool_)
        covered = 1
        while covered < self.breadth:
            step = min(covered, self.breadth - covered)
            cells = cells[step:] | cells[:-step]
            cells = cells[:, step:] | cells[:, :-step]
            covered += step
        return cells

    def _patches(self, blocks: Mask) -> Mask:
        if self._stride == 1:
            return blocks
        doubled = blocks.repeat(2, 0).repeat(2, 1)
        patches: Mask = doubled[1:, 1:] | doubled[1:, :-1] | doubled[:-1, 1:] | doubled[:-1, :-1]
        return patches

    def _edge(self, patch: Table) -> Table:
        """The coordinate at which a patch begins."""
        block, between = patch // self._stride, patch % self._stride
        edge: Table = block * self._cell + self._radius
        edge[between == 1] += self.breadth * self._cell - 2 * self._radius
        return edge

    def bounds(self) -> Table:
        """The left, top, right and bottom of each room."""
        return self._edge(self._boxes + np.array([0, 0, 1, 1]))

    def gates(self) -> Table:
        """For each gated room: the room, and the left, top, right and bottom cells that must be clear."""
        first = self._boxes[self.gated, :2] // self._stride
        last = -(-self._boxes[self.gated, 2:] // self._stride) + self.breadth - 1
        return np.column_stack([np.flatnonzero(self.gated), first, last])

    def neighbours(self) -> tuple[Table, Table]:
        """Adjacency lists (CSR): an offset for each side of each room, and the rooms across it, in order."""
        keys, others = [], []
        for rooms, side in ((self.rooms, space.LEFT), (self.rooms.T, space.TOP)):
            before, after = rooms[:, :-1], rooms[:, 1:]
            meet = (before != after) & (before != core.NONE) & (after != core.NONE)
            meet[1:] &= (before[1:] != before[:-1]) | (after[1:] != after[:-1])
            before, after = before[meet], after[meet]
            keys += [after * space.SIDES + side, before * space.SIDES + (side ^ space.RIGHT)]
            others += [before, after]
        key = np.concatenate(keys)
        order = np.argsort(key, kind="stable")
        return arrays.starts(key, len(self._boxes) * space.SIDES), np.concatenate(others)[order]

    def corners(self) -> Table:
        """The convex corners, where a route may bend: four blocks meet, and just one is, or can be, blocked.

        The rows are y, x, the quadrant of that block, the room opposite it, the column and row of the upper
        left block, and whether doors decide. Corners are in the order of those rows.
        """
        found = np.concatenate([self._corners(quadrant) for quadrant in range(space.QUADRANTS)], axis=1)
        return found[:, np.lexsort(found[2::-1])]

    def _corners(self, quadrant: int) -> Table:
        rows, columns = self._solid.shape

        def at(blocks: Mask, toward: int) -> Mask:
            top, left = not toward & space.UPWARD, not toward & space.LEFTWARD
            return blocks[top : rows - 1 + top, left : columns - 1 + left]

        fits = at(self._solid, quadrant) | at(self._gated, quadrant)
        gated = at(self._gated, quadrant).copy()
        for other in set(range(space.QUADRANTS)) - {quadrant}:
            fits &= ~at(self._solid, other)
            gated |= at(self._gated, other)
        row, column = np.array(np.nonzero(fits), np.int64)
        up, left = bool(quadrant & space.UPWARD), bool(quadrant & space.LEFTWARD)
        patch_y, patch_x = (row + up) * self._stride, (column + left) * self._stride
        y, x = self._edge(patch_y + (not up)), self._edge(patch_x + (not left))
        home = self.rooms[patch_y, patch_x]
        return np.array([y, x, np.full(len(x), quadrant), home, column, row, gated[fits]], np.int64)
