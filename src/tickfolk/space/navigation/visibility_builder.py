"""Precomputes the visibility graph, by one sweep from every corner."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.navigation import measure, sweep
from tickfolk.space.navigation import mesh as mesh_


class VisibilityBuilder:
    """Finds the graph's edges (*links*), and for each room the view cones in which corners see it (*sights*).

    A link is 2 * corner + gated, where gated means that a door may block it. A sight is *blind* if it is a
    dead end: a taut route that comes along it and bends round its corner reaches no other corner, as on a
    stair-stepped wall. Most are, and matter only if the corner also sees the route's other end.
    """

    def __init__(self, mesh: mesh_.Mesh, memory: int) -> None:
        self._mesh = mesh
        self._memory = memory
        self._sweep = sweep.Sweep(mesh)
        self._first_link = arrays.ints(np.full(mesh.corners, core.NONE))
        self._end_link = arrays.ints(np.zeros(mesh.corners))
        self.links, self.costs = arrays.ints([]), arrays.longs([])
        self._lists, self._sights = arrays.ints([]), arrays.ints([])
        self._count = self._link_count = self._swept = 0
        self.fitted = False

    def run(self, corners: int) -> bool:
        """Sweeps from so many more corners. True once it is over: it has `fitted`, or else keeps no sights.

        It gives up once the tables or the work pass what `memory` bytes allow.
        """
        for corner in range(self._swept, min(self._swept + corners, self._mesh.corners)):
            if self._first_link[corner] != core.NONE:
                self._sweep.from_corner(corner)
            begin, end = self.links_of(corner)
            self._keep_sights(corner, begin, end)
            self._swept += 1
            size = self._count * space.SIGHT_BYTES + max(end, self._link_count) * space.LINK_BYTES
            if size > self._memory or self._sweep.steps > self._memory * space.STEPS_PER_BYTE:
                self._count = 0
                return True
        self.fitted = self._swept == self._mesh.corners
        return self.fitted

    def take_sights(self) -> tuple[memoryview, memoryview]:
        """Hands over where each list begins, and the sights. List 2 * room + 1 has a room's blind ones."""
        lists = np.asarray(self._lists)[: self._count]
        sights = np.asarray(self._sights)[: self._count * space.SIGHT_FIELDS].reshape(-1, space.SIGHT_FIELDS)
        self._lists = self._sights = arrays.ints([])
        first = arrays.starts(lists, 2 * self._mesh.rooms)
        return arrays.ints(first), arrays.ints(sights.take(arrays.order(lists), axis=0))

    def links_of(self, corner: int) -> tuple[int, int]:
        """The range of a corner's `links` and `costs`. If memory is full, they last until the next call."""
        if self._first_link[corner] != core.NONE:
            return self._first_link[corner], self._end_link[corner]
        begin = self._link_count
        end = self._find_links(corner, begin)
        if end * space.LINK_BYTES <= self._memory:
            self._first_link[corner], self._end_link[corner] = begin, end
            self._link_count = end
        return begin, end

    def _find_links(self, corner: int, at: int) -> int:
        self._sweep.from_corner(corner)
        count = self._sweep.find_corners()
        if at + count > len(self.links):
            self.links = arrays.grown(self.links, at + count)
            self.costs = arrays.grown(self.costs, at + count)
        x = self._mesh.x[corner]
        y = self._mesh.y[corner]
        for number in range(count):
            link = self._sweep.found[number]
            self.links[at + number] = link
            self.costs[at + number] = measure.cost(x, y, self._mesh.x[link >> 1], self._mesh.y[link >> 1])
        return at + count

    def _keep_sights(self, corner: int, first_link: int, end_link: int) -> None:
        count = self._sweep.end // space.CONE_FIELDS
        if self._count + count > len(self._lists):
            self._lists = arrays.grown(self._lists, self._count + count)
            self._sights = arrays.grown(self._sights, (self._count + count + 1) * space.SIGHT_FIELDS)
        flattest, steepest = self._ways_on(corner, first_link, end_link)
        for number in range(count):
            cone = number * space.CONE_FIELDS
            room = self._sweep.cones[cone + space.CONE_ROOM]
            quadrant = self._sweep.cones[cone + space.CONE_QUADRANT]
            gated = self._sweep.cones[cone + space.CONE_GATED] * space.TAG_GATED
            low = self._ray_slope(cone + space.CONE_LOW_X)
            high = self._ray_slope(cone + space.CONE_HIGH_X)
            if quadrant ^ self._mesh.quadrant[corner] == space.LEFTWARD:
                blind = high + space.SLACK_SLOPE < flattest
            else:
                blind = low - space.SLACK_SLOPE > steepest
            self._lists[self._count] = 2 * room + (blind and not self._is_close(corner, room))
            at = self._count * space.SIGHT_FIELDS
            self._sights[at + space.SIGHT_TAG] = corner << space.TAG_BITS | gated | quadrant
            self._sights[at + space.SIGHT_LOW] = low
            self._sights[at + space.SIGHT_HIGH] = high
            self._count += 1

    def _ways_on(self, corner: int, first_link: int, end_link: int) -> tuple[int, int]:
        """The least slope of a link along the wall's face in x, and the greatest along its face in y."""
        flattest = core.NEVER
        steepest = -core.NEVER
        for at in range(first_link, end_link):
            dx = self._mesh.x[self.links[at] >> 1] - self._mesh.x[corner]
            dy = self._mesh.y[self.links[at] >> 1] - self._mesh.y[corner]
            along_x = -dx if self._mesh.quadrant[corner] & space.LEFTWARD else dx
            along_y = -dy if self._mesh.quadrant[corner] & space.UPWARD else dy
            if along_x > along_y:
                flattest = min(flattest, _slope(abs(dx), abs(dy)))
            else:
                steepest = max(steepest, _slope(abs(dx), abs(dy)))
        return flattest, steepest

    def _is_close(self, corner: int, room: int) -> bool:
        """Whether legs here can be so short that rounding favours a route which is not taut."""
        x = self._mesh.x[corner]
        y = self._mesh.y[corner]
        at = room * space.SIDES
        gap_x = max(self._mesh.bounds[at + space.LEFT] - x, x - self._mesh.bounds[at + space.RIGHT])
        gap_y = max(self._mesh.bounds[at + space.TOP] - y, y - self._mesh.bounds[at + space.BOTTOM])
        return self._mesh.cramped or max(gap_x, gap_y) < space.CLOSE

    def _ray_slope(self, ray: int) -> int:
        return _slope(self._sweep.cones[ray], self._sweep.cones[ray + 1])


def _slope(x: int, y: int) -> int:
    """y / (x + y) in SLOPE_BITS bits, rounded down plus rounded up, so that both can be read from it."""
    rise = y << space.SLOPE_BITS
    return 2 * (rise // (x + y)) + (rise % (x + y) != 0)
