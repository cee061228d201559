"""The visibility graph: which corners can be reached in a straight line from each other, and from any point."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.navigation import measure, sweep, visibility_builder
from tickfolk.space.navigation import mesh as mesh_


class VisibleCorners:
    """The `count` corners that a taut route from the point (x, y) could go to first, and the cost of each."""

    def __init__(self, graph: Graph) -> None:
        self.x = self.y = self.count = 0
        self.corner = arrays.ints(np.zeros(graph.mesh.corners))
        self.cost = arrays.longs(np.zeros(graph.mesh.corners))


class Graph:
    """Answers from the tables of a `VisibilityBuilder`, once they are `stored` in `bytes`, if they fit in `memory`.

    Until then it sweeps from each point, links are found lazily, and routes are the same. Each such sweep also
    adds a little to the tables.
    """

    def __init__(self, mesh: mesh_.Mesh, memory: int) -> None:
        self.mesh = mesh
        self._sweep = sweep.Sweep(mesh)
        self.visibility = visibility_builder.VisibilityBuilder(mesh, memory)
        self.stored = self._built = False
        self._marks = arrays.ints(np.full(mesh.corners, core.NONE))
        self._marked_room = core.NONE

    def build(self, corners: int) -> None:
        """Adds so many more to the tables."""
        if not self._built and self.visibility.run(corners):
            self._built, self.stored = True, self.visibility.fitted
            self._first_sight, self._sights = self.visibility.take_sights()
            self.bytes = self._sights.nbytes + self.visibility.links.nbytes + self.visibility.costs.nbytes
            self._sifted = arrays.ints(np.zeros(np.diff(np.asarray(self._first_sight)[::2]).max(initial=0)))

    def is_open(self, x: int, y: int, link: int) -> bool:
        """Whether the doors, as they are, allow a link from a point."""
        if not self.mesh.active[link >> 1]:
            return False
        return link & 1 == 0 or self.mesh.walls.passable(
            x, y, self.mesh.x[link >> 1], self.mesh.y[link >> 1], self.mesh.radius
        )

    def find_visible(self, x: int, y: int, room: int, other_room: int, visible: VisibleCorners) -> None:
        """Finds the corners visible from a point of a room, for routes whose other end is in `other_room`.

        With the same room twice it serves any route. A corner at the point itself is left out.
        """
        if not self._built:
            self.build(space.CORNERS_A_SWEEP)
        if self.stored:
            count = self._sift(x, y, self._gather(room, other_room))
        else:
            self._sweep.from_point(x, y, room)
            count = self._sweep.find_corners()
        kept = 0
        for number in range(count):
            link = self._sifted[number] if self.stored else self._sweep.found[number]
            visible.corner[kept] = link >> 1
            kept += self.is_open(x, y, link)
        visible.x, visible.y, visible.count = x, y, kept
        for number in range(kept):
            corner = visible.corner[number]
            visible.cost[number] = measure.cost(x, y, self.mesh.x[corner], self.mesh.y[corner])

    # The loops below are branchless, counting by adding truth values: their branches would be mispredicted.

    def _gather(self, room: int, other_room: int) -> int:
        """Lists a room's sights in `_sifted`, but the blind ones only if their corner sees the other room."""
        if self._marked_room != other_room:
            self._marked_room = other_room
            for sight in range(self._first_sight[2 * other_room], self._first_sight[2 * other_room + 2]):
                self._marks[self._corner_of(sight)] = other_room
        count = 0
        for sight in range(self._first_sight[2 * room], self._first_sight[2 * room + 1]):
            self._sifted[count] = sight
            count += 1
        for sight in range(self._first_sight[2 * room + 1], self._first_sight[2 * room + 2]):
            self._sifted[count] = sight
            count += self._marks[self._corner_of(sight)] == other_room
        return count

    def _corner_of(self, sight: int) -> int:
        return self._sights[sight * space.SIGHT_FIELDS + space.SIGHT_TAG] >> space.TAG_BITS

    def _sift(self, x: int, y: int, sights: int) -> int:
        """Replaces the listed sights by links, for those whose cone contains the point.

        Slopes are stored rounded, so a point within rounding of a sight's edge gets a gated link.
        """
        count = 0
        for number in range(sights):
            at = self._sifted[number] * space.SIGHT_FIELDS
            tag = self._sights[at + space.SIGHT_TAG]
            low = self._sights[at + space.SIGHT_LOW]
            high = self._sights[at + space.SIGHT_HIGH]
            corner = tag >> space.TAG_BITS
            dx = (x - self.mesh.x[corner]) * (1 - 2 * (tag & space.LEFTWARD))
            dy = (y - self.mesh.y[corner]) * (1 - (tag & space.UPWARD))
            run = dx + dy
            rise = dy * (1 << space.SLOPE_BITS)
            maybe = dx | dy | (run - 1) | (rise - (low >> 1) * run) | ((high + 1 >> 1) * run - rise)
            surely = (rise - (low + 1 >> 1) * run) | ((high >> 1) * run - rise)
            self._sifted[count] = 2 * corner + ((surely < 0) | (tag & space.TAG_GATED != 0))
            count += maybe >= 0
        return count
