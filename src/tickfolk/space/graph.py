"""Which corners can be reached in a straight line from each other, and from any point."""

from __future__ import annotations

import numpy as np

from tickfolk.space import arrays, measure, sweep
from tickfolk.space import constants as space
from tickfolk.space import mesh as mesh_


class Outlook:
    """The `count` corners that a taut route from the point (x, y) could go to first, and the cost of each."""

    def __init__(self, corners: int) -> None:
        self.x = self.y = self.count = 0
        self.corner = arrays.ints(np.zeros(corners))
        self.cost = arrays.longs(np.zeros(corners))


class Graph:
    """The links between corners, and for each room the *sights*: the cones in which corners see into it.

    Both are `stored` if they fit in `memory` bytes, of which they then take `bytes`. Otherwise each question
    is answered by a sweep, with the same result. A link is 2 * corner + gated.
    """

    def __init__(self, mesh: mesh_.Mesh, memory: int) -> None:
        self.mesh = mesh
        self._sweep = sweep.Sweep(mesh)
        self._first_link = arrays.ints(np.zeros(mesh.corners + 1))
        self._forget()
        self.stored = self._survey(memory)
        if not self.stored:
            self._forget()
        self._sort_sights()

    def _forget(self) -> None:
        self.links, self.costs = arrays.ints([]), arrays.longs([])
        self._rooms, self._sights = arrays.ints([]), arrays.ints([])
        self._sight_count = 0

    def _sort_sights(self) -> None:
        rooms = np.asarray(self._rooms)[: self._sight_count]
        sights = np.asarray(self._sights)[: self._sight_count * space.SIGHT_FIELDS]
        self._first_sight = arrays.ints(arrays.starts(rooms, self.mesh.rooms))
        self._sights = arrays.ints(sights.reshape(-1, space.SIGHT_FIELDS)[np.argsort(rooms, kind="stable")])
        self._rooms = arrays.ints([])
        self._near = arrays.ints(np.zeros(np.diff(self._first_sight).max(initial=0) + 1))
        self.bytes = sights.nbytes + np.asarray(self.links).nbytes + np.asarray(self.costs).nbytes

    def _survey(self, memory: int) -> bool:
        """Sweeps from every corner. Gives up once the tables, or the work, pass what `memory` allows."""
        for corner in range(self.mesh.corners):
            end = self._find_links(corner, self._first_link[corner])
            self._first_link[corner + 1] = end
            self._keep_sights(corner)
            if self._sight_count * space.SIGHT_BYTES + end * space.LINK_BYTES > memory:
                return False
            if self._sweep.steps > memory * space.STEPS_PER_BYTE:
                return False
        return True

    def _find_links(self, corner: int, at: int) -> int:
        self._sweep.from_corner(corner)
        count = self._sweep.find_corners()
        if at + count > len(self.links):
            self.links = arrays.grown(self.links, at + count)
            self.costs = arrays.grown(self.costs, at + count)
        for number in range(count):
            link = self.links[at + number] = self._sweep.found[number]
            self.costs[at + number] = self._cost(self.mesh.x[corner], self.mesh.y[corner], link >> 1)
        return at + count

    def _keep_sights(self, corner: int) -> None:
        count = self._sweep.end // space.CONE_FIELDS
        if self._sight_count + count > len(self._rooms):
            self._rooms = arrays.grown(self._rooms, self._sight_count + count)
            self._sights = arrays.grown(self._sights, (self._sight_count + count + 1) * space.SIGHT_FIELDS)
        for number in range(count):
            cone = number * space.CONE_FIELDS
            at = self._sight_count * space.SIGHT_FIELDS
            self._rooms[self._sight_count] = self._sweep.cones[cone + space.CONE_ROOM]
            self._sights[at + space.SIGHT_TAG] = (
                corner << space.TAG_BITS
                | self._sweep.cones[cone + space.CONE_GATED] * space.TAG_GATED
                | self._sweep.cones[cone + space.CONE_QUADRANT]
            )
            self._sights[at + space.SIGHT_LOW] = self._slope(cone + space.CONE_LOW_X)
            self._sights[at + space.SIGHT_HIGH] = self._slope(cone + space.CONE_HIGH_X)
            self._sight_count += 1

    def _slope(self, ray: int) -> int:
        """y / (x + y) of a ray in SLOPE_BITS bits, rounded down plus rounded up, so that both can be read."""
        rise = self._sweep.cones[ray + 1] << space.SLOPE_BITS
        run = self._sweep.cones[ray] + self._sweep.cones[ray + 1]
        return 2 * (rise // run) + (rise % run != 0)

    def _cost(self, x: int, y: int, corner: int) -> int:
        return measure.cost(x, y, self.mesh.x[corner], self.mesh.y[corner])

    def links_of(self, corner: int) -> tuple[int, int]:
        """The range of `links` and `costs` that leave a corner. Valid until the next call."""
        if self.stored:
            return self._first_link[corner], self._first_link[corner + 1]
        return 0, self._find_links(corner, 0)

    def is_open(self, x: int, y: int, link: int) -> bool:
        """Whether the doors, as they are, allow a link from a point."""
        if not self.mesh.active[link >> 1]:
            return False
        return link & 1 == 0 or self.mesh.walls.passable(
            x, y, self.mesh.x[link >> 1], self.mesh.y[link >> 1], self.mesh.radius
        )

    def look(self, x: int, y: int, room: int, outlook: Outlook) -> None:
        """Fills in the outlook from a point of a room. A corner at the point itself is left out."""
        outlook.x, outlook.y, outlook.count = x, y, 0
        if self.stored:
            for number in range(self._sift(x, y, room)):
                self._offer(outlook, self._link_of(x, y, self._near[number]))
        else:
            self._sweep.from_point(x, y, room)
            for number in range(self._sweep.find_corners()):
                self._offer(outlook, self._sweep.found[number])

    def _offer(self, outlook: Outlook, link: int) -> None:
        corner = link >> 1
        if outlook.count > 0 and outlook.corner[outlook.count - 1] == corner:
            return
        if self.is_open(outlook.x, outlook.y, link):
            outlook.corner[outlook.count] = corner
            outlook.cost[outlook.count] = self._cost(outlook.x, outlook.y, corner)
            outlook.count += 1

    def _sift(self, x: int, y: int, room: int) -> int:
        """Lists in `_near` the sights that hold a point, with their slopes rounded outward."""
        count = 0
        for sight in range(self._first_sight[room], self._first_sight[room + 1]):
            at = sight * space.SIGHT_FIELDS
            dx, dy = self._mirrored(x, y, self._sights[at + space.SIGHT_TAG])
            rise = dy * (1 << space.SLOPE_BITS)
            above = rise - (self._sights[at + space.SIGHT_LOW] >> 1) * (dx + dy)
            below = (self._sights[at + space.SIGHT_HIGH] + 1 >> 1) * (dx + dy) - rise
            # No branch: whether a sight holds the point is too hard for the processor to guess.
            self._near[count] = at
            count += dx | dy | (dx + dy - 1) | above | below >= 0
        return count

    def _link_of(self, x: int, y: int, at: int) -> int:
        """The link for a sifted sight. It counts as gated if the point is within rounding of its edge."""
        tag = self._sights[at + space.SIGHT_TAG]
        dx, dy = self._mirrored(x, y, tag)
        above = (dy << space.SLOPE_BITS) - (self._sights[at + space.SIGHT_LOW] + 1 >> 1) * (dx + dy)
        below = (self._sights[at + space.SIGHT_HIGH] >> 1) * (dx + dy) - (dy << space.SLOPE_BITS)
        return 2 * (tag >> space.TAG_BITS) + ((above | below < 0) | (tag & space.TAG_GATED != 0))

    def _mirrored(self, x: int, y: int, tag: int) -> tuple[int, int]:
        corner = tag >> space.TAG_BITS
        dx = (x - self.mesh.x[corner]) * (1 - 2 * (tag & space.LEFTWARD))
        dy = (y - self.mesh.y[corner]) * (1 - (tag & space.UPWARD))
        return dx, dy
