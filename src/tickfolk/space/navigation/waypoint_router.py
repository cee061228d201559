"""Dijkstra over a graph of hand-placed waypoints. Positions and lengths are in fixed point."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import fixed, inputs
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid import walls as walls_
from tickfolk.space.navigation import heap, measure
from tickfolk.space.navigation.waypoints import Waypoints


class WaypointRouter:
    """The `count` nodes at `x`, `y`, linked for a body of `radius`. It follows the walls by itself.

    Every answer depends on the present walls and the arguments alone. Among equals the lowest number wins.
    """

    def __init__(self, waypoints: Waypoints, walls: walls_.Walls, radius: int) -> None:
        self.count = count = len(waypoints)
        self.x = arrays.longs(inputs.many_to_fixed(waypoints.points[:, 0]))
        self.y = arrays.longs(inputs.many_to_fixed(waypoints.points[:, 1]))
        self._walls = walls
        self._radius = radius
        self._link_range = inputs.to_fixed(waypoints.link_range)
        self._start_range = inputs.to_fixed(waypoints.start_range)
        self._target_range = inputs.to_fixed(waypoints.target_range)
        self._version = core.NONE
        self._linked = arrays.flags(np.zeros(count * count, np.uint8))
        self._before = arrays.ints(np.zeros(count * count, np.intc))  # [start, node]: the node's predecessor
        self._planned = arrays.flags(np.zeros(count))
        self._distance = arrays.longs(np.zeros(count))
        self._heap = heap.Heap(count)

    def refresh(self) -> None:
        """Links the nodes anew if the walls have changed."""
        if self._version == self._walls.cells.version:
            return
        for node in range(self.count):
            self._planned[node] = False
            for other in range(node):
                linked = self._length(node, other) <= self._link_range and self._walls.passable(
                    self.x[node], self.y[node], self.x[other], self.y[other], self._radius
                )
                self._linked[node * self.count + other] = self._linked[other * self.count + node] = linked
        self._version = self._walls.cells.version

    def _length(self, node: int, other: int) -> int:
        return measure.span(self.x[node] - self.x[other], self.y[node] - self.y[other])

    def links(self) -> inputs.Ints:
        """The linked pairs as an (n, 2) array, each with its lower node first, in order."""
        self.refresh()
        return np.argwhere(np.triu(np.asarray(self._linked).reshape(self.count, self.count)))

    def start_node(self, x: int, y: int) -> int:
        """The nearest node within the start range that is in sight and not across water, or NONE."""
        nearest = core.NONE
        limit = self._start_range + 1
        for node in range(self.count):
            way = measure.span(self.x[node] - x, self.y[node] - y)
            if way < limit and self._walls.passable(x, y, self.x[node], self.y[node], 0):
                nearest, limit = node, way
        return nearest

    def target_node(self, x: int, y: int) -> int:
        """The nearest node in sight that is nearer than the target range, or NONE."""
        nearest = core.NONE
        limit = self._target_range
        for node in range(self.count):
            way = fixed.length(self.x[node] - x, self.y[node] - y)
            if way < limit and self._walls.sees(x, y, self.x[node], self.y[node]):
                nearest, limit = node, way
        return nearest

    def next_node(self, start: int, current: int, target: int) -> int:
        """The node after `current` on the route from `start` to `target`.

        NONE at the target, off the route, where there is no route, or if any of the three is NONE.
        """
        if min(start, current, target) < 0 or max(start, current, target) >= self.count:
            return core.NONE
        self.refresh()
        if not self._planned[start]:
            self._plan(start)
        node = target
        while node != core.NONE and self._before[start * self.count + node] != current:
            node = self._before[start * self.count + node]
        return node

    def _plan(self, start: int) -> None:
        for node in range(self.count):
            self._distance[node] = core.NEVER
            self._before[start * self.count + node] = core.NONE
        self._distance[start] = 0
        self._heap.push(start, 0)
        while self._heap.size > 0:
            self._settle(start, self._heap.pop())
        self._planned[start] = True

    def _settle(self, start: int, node: int) -> None:
        """Picks a node's predecessor among those settled before it, and relaxes its links to the rest."""
        row = start * self.count
        for other in range(self.count):
            if not self._linked[node * self.count + other]:
                continue
            length = self._length(node, other)
            if other == start or self._before[row + other] != core.NONE:
                is_shortest = self._distance[other] + length <= self._distance[node] + space.SAME_LENGTH
                if is_shortest and self._before[row + node] == core.NONE:
                    self._before[row + node] = other
            elif self._distance[node] + length < self._distance[other]:
                self._distance[other] = self._distance[node] + length
                self._heap.push(other, self._distance[other])
