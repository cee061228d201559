"""The navigation mesh of one body size: rectangular rooms, and the convex corners round which routes bend."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid import walls as walls_
from tickfolk.space.navigation.clearance_map import ClearanceMap


class Mesh:
    """Serves one layout of `walls`, whatever its doors do: `follow_doors` brings it up to date with them.

    Rooms include their edges. Corners are numbered by y, then x. `region` is a room's connected component,
    or NONE if a door has shut it; `active` says which corners exist with the doors as they are.
    """

    def __init__(self, walls: walls_.Walls, radius: int) -> None:
        clearance = ClearanceMap(walls, radius)
        self.walls = walls
        self.radius = radius
        self._breadth = clearance.breadth
        self._slack = clearance.breadth * walls.cell - 2 * radius
        self.cramped = 0 < self._slack < space.CLOSE or 0 < walls.cell - self._slack < space.CLOSE

        self._room_of = arrays.ints(clearance.rooms)
        self._patch_columns = clearance.rooms.shape[1]
        self.rooms = len(clearance.gated)
        self.bounds = arrays.longs(clearance.bounds())
        self.gated = arrays.flags(clearance.gated)
        self.first_neighbour, self.neighbours = map(arrays.ints, clearance.neighbours())
        self.region = arrays.ints(np.zeros(self.rooms))
        self._flooded = arrays.ints(np.zeros(self.rooms))
        self._gates = clearance.gates().tolist()

        y, x, quadrant, home, column, row, gated = clearance.corners()
        self.corners = len(x)
        self.x, self.y = arrays.longs(x.copy()), arrays.longs(y.copy())
        self.quadrant = arrays.flags(quadrant)
        self.home = arrays.ints(home)
        self.first_resident = arrays.ints(arrays.starts(home, self.rooms))
        self.residents = arrays.ints(np.argsort(home, kind="stable"))
        self.active = arrays.flags(np.ones(self.corners))
        self._gated_corners = np.column_stack([np.arange(self.corners), column, row])[gated != 0].tolist()
        self.follow_doors()

    def follow_doors(self) -> None:
        """Works out `region` and `active` for the doors as they are."""
        np.asarray(self.region).fill(self.rooms)
        for room, left, top, right, bottom in self._gates:
            self._follow_gate(room, left, top, right, bottom)
        for corner, column, row in self._gated_corners:
            self._follow_corner(corner, column, row)
        self._find_regions()

    def _follow_gate(self, room: int, left: int, top: int, right: int, bottom: int) -> None:
        if not self.walls.block_is_clear(left, top, right, bottom):
            self.region[room] = core.NONE

    def _follow_corner(self, corner: int, column: int, row: int) -> None:
        """A corner is active while its own block is the only one of the four that is blocked."""
        self.active[corner] = True
        for quadrant in range(space.QUADRANTS):
            left = column + (quadrant & space.LEFTWARD == 0)
            top = row + (quadrant & space.UPWARD == 0)
            clear = self.walls.block_is_clear(left, top, left + self._breadth - 1, top + self._breadth - 1)
            if clear == (quadrant == self.quadrant[corner]):
                self.active[corner] = False

    def _find_regions(self) -> None:
        """Labels connected components by flood fill. A region equal to `rooms` means not yet visited."""
        for source in range(self.rooms):
            if self.region[source] != self.rooms:
                continue
            self.region[source] = self._flooded[0] = source
            waiting = 1
            while waiting > 0:
                waiting -= 1
                sides = self._flooded[waiting] * space.SIDES
                for at in range(self.first_neighbour[sides], self.first_neighbour[sides + space.SIDES]):
                    room = self.neighbours[at]
                    if self.region[room] == self.rooms:
                        self.region[room] = source
                        self._flooded[waiting] = room
                        waiting += 1

    def locate(self, x: int, y: int) -> int:
        """An open room that holds a point, or NONE if the body does not fit there."""
        cell = self.walls.cell
        if min(x, y) < self.radius:
            return core.NONE
        if x > self.walls.columns * cell - self.radius or y > self.walls.rows * cell - self.radius:
            return core.NONE
        if self.radius > 0:
            return self._open_room(self._patch(x), self._patch(y))
        # A point on a grid line is in every cell that it touches. The lower ones come first, as in `Walls`.
        room = self._open_room(x // cell, y // cell)
        if room == core.NONE:
            room = self._open_room((x - 1) // cell, y // cell)
        if room == core.NONE:
            room = self._open_room(x // cell, (y - 1) // cell)
        if room == core.NONE:
            room = self._open_room((x - 1) // cell, (y - 1) // cell)
        return room

    def _patch(self, value: int) -> int:
        block = self.walls.index(value - self.radius)
        return 2 * block + (value - self.radius - block * self.walls.cell > self._slack)

    def _open_room(self, column: int, row: int) -> int:
        at = row * self._patch_columns + column
        if column < 0 or row < 0 or column >= self._patch_columns or at >= len(self._room_of):
            return core.NONE
        room = self._room_of[at]
        return core.NONE if room == core.NONE or self.region[room] == core.NONE else room
