"""Visibility from a point, by clipping view cones through the portals between rooms.

One quadrant is swept at a time, mirrored to lie toward +x and +y. A cone runs from its low ray, nearer the x
axis, to its high ray. It includes both, and may be a single ray.
"""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.navigation import measure
from tickfolk.space.navigation import mesh as mesh_


class Sweep:
    """After a cast, `cones` holds CONE_FIELDS numbers for each part of a room in sight, up to `end`.

    Doors count as open. A cone that met one is marked as gated, and what lies in it must be tested on the
    walls. `steps` counts all the work done so far.
    """

    def __init__(self, mesh: mesh_.Mesh) -> None:
        self._mesh = mesh
        self.cones = arrays.longs([])
        self._stack = arrays.longs([])
        self.end = self._top = self._begin = self.steps = 0
        self._latest = arrays.longs(np.zeros(mesh.rooms))  # the last cone in each room, if still valid
        self._x = self._y = self._quadrant = self._gated = 0
        self._low_x = self._low_y = self._high_x = self._high_y = 0
        self.found = arrays.ints(np.zeros(mesh.corners))
        self._found_at = arrays.ints(np.zeros(mesh.corners))

    def from_point(self, x: int, y: int, room: int) -> None:
        """Casts all round a point of a room."""
        self.end = 0
        for quadrant in range(space.QUADRANTS):
            self._cast(x, y, room, quadrant)

    def from_corner(self, corner: int) -> None:
        """Casts into the two quadrants beside a corner's wall, where alone a taut route can leave it."""
        x = self._mesh.x[corner]
        y = self._mesh.y[corner]
        self.end = 0
        self._cast(x, y, self._mesh.home[corner], self._mesh.quadrant[corner] ^ space.LEFTWARD)
        self._cast(x, y, self._mesh.home[corner], self._mesh.quadrant[corner] ^ space.UPWARD)

    def find_corners(self) -> int:
        """Counts the corners in sight that a route could bend round. `found` gets 2 * corner + gated."""
        count = 0
        for number in range(self.end // space.CONE_FIELDS):
            cone = number * space.CONE_FIELDS
            room = self.cones[cone + space.CONE_ROOM]
            for at in range(self._mesh.first_resident[room], self._mesh.first_resident[room + 1]):
                corner = self._mesh.residents[at]
                known = self._found_at[corner] < count and self.found[self._found_at[corner]] >> 1 == corner
                if not known and self._grazes(cone, corner):
                    self.found[count] = 2 * corner + self.cones[cone + space.CONE_GATED]
                    self._found_at[corner] = count
                    count += 1
        return count

    def _grazes(self, cone: int, corner: int) -> bool:
        quadrant = self.cones[cone + space.CONE_QUADRANT]
        x = (self._mesh.x[corner] - self._x) * (-1 if quadrant & space.LEFTWARD else 1)
        y = (self._mesh.y[corner] - self._y) * (-1 if quadrant & space.UPWARD else 1)
        if x < 0 or y < 0 or x + y == 0:
            return False
        apart = quadrant ^ self._mesh.quadrant[corner]
        if x > 0 and y > 0 and apart != space.LEFTWARD and apart != space.UPWARD:
            return False
        return self._past(cone + space.CONE_LOW_X, x, y) >= 0 >= self._past(cone + space.CONE_HIGH_X, x, y)

    def _past(self, ray: int, x: int, y: int) -> int:
        """Positive if (x, y) is higher than a stored ray, and negative if lower."""
        return _turn(self.cones[ray], self.cones[ray + 1], x, y)

    def _cast(self, x: int, y: int, room: int, quadrant: int) -> None:
        self._x, self._y, self._quadrant = x, y, quadrant
        self._begin = self.end
        self._gated = 0
        self._push(room, 1, 0, 0, 1)
        while self._top > 0:
            room = self._pop()
            self.steps += space.SWEEP_STEPS
            if self._record(room):
                self._pass_on(room)

    def _push(self, room: int, low_x: int, low_y: int, high_x: int, high_y: int) -> None:
        at = self._top
        self._top += space.CONE_FIELDS
        if self._top > len(self._stack):
            self._stack = arrays.grown(self._stack, self._top)
        self._stack[at + space.CONE_ROOM] = room
        self._stack[at + space.CONE_GATED] = self._gated | self._mesh.gated[room]
        self._stack[at + space.CONE_LOW_X] = low_x
        self._stack[at + space.CONE_LOW_Y] = low_y
        self._stack[at + space.CONE_HIGH_X] = high_x
        self._stack[at + space.CONE_HIGH_Y] = high_y

    def _pop(self) -> int:
        self._top -= space.CONE_FIELDS
        self._gated = self._stack[self._top + space.CONE_GATED]
        self._low_x = self._stack[self._top + space.CONE_LOW_X]
        self._low_y = self._stack[self._top + space.CONE_LOW_Y]
        self._high_x = self._stack[self._top + space.CONE_HIGH_X]
        self._high_y = self._stack[self._top + space.CONE_HIGH_Y]
        return self._stack[self._top + space.CONE_ROOM]

    def _record(self, room: int) -> bool:
        """Stores the current cone, merged with the room's last if they meet. False if it adds nothing."""
        cone = self._latest[room]
        if (
            self._begin <= cone < self.end
            and self.cones[cone + space.CONE_ROOM] == room
            and self._past(cone + space.CONE_LOW_X, self._low_x, self._low_y) >= 0
            and self._past(cone + space.CONE_HIGH_X, self._low_x, self._low_y) <= 0
        ):
            if self._past(cone + space.CONE_HIGH_X, self._high_x, self._high_y) <= 0:
                return False
            self.cones[cone + space.CONE_GATED] |= self._gated
        else:
            cone = self._latest[room] = self.end
            self.end += space.CONE_FIELDS
            if self.end > len(self.cones):
                self.cones = arrays.grown(self.cones, self.end)
            self.cones[cone + space.CONE_ROOM] = room
            self.cones[cone + space.CONE_GATED] = self._gated
            self.cones[cone + space.CONE_QUADRANT] = self._quadrant
            self.cones[cone + space.CONE_LOW_X] = self._low_x
            self.cones[cone + space.CONE_LOW_Y] = self._low_y
        self.cones[cone + space.CONE_HIGH_X] = self._high_x
        self.cones[cone + space.CONE_HIGH_Y] = self._high_y
        return True

    def _pass_on(self, room: int) -> None:
        """Pushes the highest part first, so that cones come off the stack from low to high, and join up.

        A ray along an axis may run on the edge of the room, and so also touch the rooms behind that edge.
        """
        if self._high_x == 0 and self._bound(room, space.LEFT) == 0:
            self._pass_side(room, space.LEFT)
        far_x = self._bound(room, space.RIGHT)
        far_y = self._bound(room, space.BOTTOM)
        if _turn(far_x, far_y, self._high_x, self._high_y) >= 0:
            self._pass_side(room, space.BOTTOM)
        if _turn(self._low_x, self._low_y, far_x, far_y) >= 0:
            self._pass_side(room, space.RIGHT)
        if self._low_y == 0 and self._bound(room, space.TOP) == 0:
            self._pass_side(room, space.TOP)

    def _is_mirrored(self, side: int) -> bool:
        return self._quadrant & (space.UPWARD if side & 1 else space.LEFTWARD) != 0

    def _bound(self, room: int, side: int) -> int:
        """The mirrored coordinate of a mirrored side, measured from the point."""
        origin = self._y if side & 1 else self._x
        if self._is_mirrored(side):
            return origin - self._mesh.bounds[room * space.SIDES + (side ^ space.RIGHT)]
        return self._mesh.bounds[room * space.SIDES + side] - origin

    def _pass_side(self, room: int, side: int) -> None:
        listed = room * space.SIDES + (side ^ space.RIGHT if self._is_mirrored(side) else side)
        first = self._mesh.first_neighbour[listed]
        count = self._mesh.first_neighbour[listed + 1] - first
        near = space.LEFT if side & 1 else space.TOP
        backward = self._is_mirrored(near) == (near == space.LEFT)
        line = self._bound(room, side)
        least = max(self._bound(room, near), 0)
        most = self._bound(room, near ^ space.RIGHT)
        for number in range(count):
            other = self._mesh.neighbours[first + (count - 1 - number if backward else number)]
            begin = max(self._bound(other, near), least)
            end = min(self._bound(other, near ^ space.RIGHT), most)
            if end < begin:
                continue
            if side == space.RIGHT:
                self._narrow(other, line, begin, line, end)
            elif side == space.BOTTOM:
                self._narrow(other, end, line, begin, line)
            elif side == space.TOP:
                self._push(other, 1, 0, 1, 0)
            else:
                self._push(other, 0, 1, 0, 1)

    def _narrow(self, room: int, low_x: int, low_y: int, high_x: int, high_y: int) -> None:
        """Clips the current cone to a portal, and pushes it. An end at the origin clips nothing."""
        if _turn(self._low_x, self._low_y, low_x, low_y) <= 0:
            low_x, low_y = self._low_x, self._low_y
        if _turn(high_x, high_y, self._high_x, self._high_y) <= 0:
            high_x, high_y = self._high_x, self._high_y
        if _turn(low_x, low_y, high_x, high_y) >= 0:
            self._push(room, low_x, low_y, high_x, high_y)


def _turn(ax: int, ay: int, bx: int, by: int) -> int:
    """`measure.turn`, with a short cut for parts that are not negative."""
    return ax * by - ay * bx if ax | ay | bx | by <= core.LOW_31 else measure.turn(ax, ay, bx, by)
