"""Hub label queries: the shortest route passes the cheapest hub that the labels of both ends share."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.navigation import graph as graph_


class Hubs:
    """The labels of a `Labeller`, for the doors as they were then.

    A shortest route bends toward the wall at each corner, never away. So a label is sorted into parts by the
    sector through which its routes leave, and a query reads only those that it could bend into. The middle
    part, for the corner itself and for ties, is always read.
    """

    def __init__(self, graph: graph_.Graph, entries: tuple[NDArray[Any], ...]) -> None:
        corner, hub, cost, toward, onward = entries
        self._mesh = mesh = graph.mesh
        self._corner = arrays.ints(corner)
        parts = arrays.ints(corner * space.LABEL_PARTS + space.FAN)
        self._add_sectors(parts, arrays.ints(toward))
        order = arrays.order(np.asarray(parts))
        moved = np.empty(len(order), np.intc)
        moved[order] = np.arange(len(order), dtype=np.intc)
        self._first = arrays.ints(arrays.starts(np.asarray(parts), mesh.corners * space.LABEL_PARTS))
        self._hub = arrays.ints(hub[order])
        self._cost = arrays.longs(cost[order])
        self._onward = arrays.ints(np.where(toward < 0, toward, moved.take(onward, mode="clip"))[order])

        # As with a generation counter, `_to_hub` is not cleared between queries: each offsets its costs from
        # a floor that is lower than the last by more than any route costs.
        self._drop = 2 * (int(cost.max(initial=0)) + (space.LONGEST_MOVE << space.TIE_BITS))
        self._floor = core.NEVER
        self._to_hub = arrays.longs(np.full(mesh.corners, core.NEVER, np.int64))
        self._start_parts = arrays.ints(np.zeros(2 * mesh.corners))
        self._goal_parts = arrays.ints(np.zeros(2 * mesh.corners))
        self.route = arrays.ints(np.zeros(2 * mesh.corners))

    def _add_sectors(self, parts: memoryview, toward: memoryview) -> None:
        for at in range(len(parts)):
            if toward[at] >= 0 and not self._mesh.cramped:
                corner = self._corner[at]
                dx = self._mesh.x[toward[at]] - self._mesh.x[corner]
                parts[at] += self._sector(corner, dx, self._mesh.y[toward[at]] - self._mesh.y[corner])

    def _sector(self, corner: int, dx: int, dy: int) -> int:
        """The angular sector of a direction, from a corner's wall: 1 to FAN, negative beside its face in y."""
        along_x = dx * (1 - 2 * (self._mesh.quadrant[corner] & space.LEFTWARD))
        along_y = dy * (1 - (self._mesh.quadrant[corner] & space.UPWARD))
        sector = 1 + abs(min(along_x, along_y)) * space.FAN // (abs(dx) + abs(dy) + 1)
        return sector * (2 * (along_x > along_y) - 1)

    def find(self, start: graph_.VisibleCorners, goal: graph_.VisibleCorners) -> int:
        """Puts the corners of the cheapest route in `route` and counts them; 0 for no route, or a tie."""
        self._find_parts(start, self._start_parts)
        self._find_parts(goal, self._goal_parts)
        self._spread(start)
        last = self._meet(goal)
        if last < 0:
            return 0
        first = self._entry_to(start, self._hub[last])
        count = self._follow(first, 0) if first >= 0 else 0
        end = self._follow(last, count - 1) if count > 0 else 0
        for number in range((end - count + 1) >> 1):
            near = count - 1 + number
            self.route[near], self.route[end - 1 - number] = self.route[end - 1 - number], self.route[near]
        return end

    def _find_parts(self, visible: graph_.VisibleCorners, parts: memoryview) -> None:
        """For each visible corner, the range of entries by which a taut route can go on."""
        for number in range(visible.count):
            corner = visible.corner[number]
            ahead = self._sector(corner, self._mesh.x[corner] - visible.x, self._mesh.y[corner] - visible.y)
            reach = min(abs(ahead) + space.SLACK_SECTORS, space.FAN)
            after = reach * (ahead > 0)
            before = reach - after
            if visible.cost[number] < space.CLOSE << space.TIE_BITS:
                before = after = space.FAN
            parts[2 * number] = corner * space.LABEL_PARTS + space.FAN - before
            parts[2 * number + 1] = corner * space.LABEL_PARTS + space.FAN + after + 1
        # A loop of its own lets these cache misses overlap.
        for number in range(2 * visible.count):
            parts[number] = self._first[parts[number]]

    def _spread(self, start: graph_.VisibleCorners) -> None:
        """Notes the least cost from the start to each hub, above the floor."""
        if self._floor < self._drop:
            self._floor = core.NEVER
            for hub in range(len(self._to_hub)):
                self._to_hub[hub] = core.NEVER
        self._floor -= self._drop
        for number in range(start.count):
            base = self._floor + start.cost[number]
            for at in range(self._start_parts[2 * number], self._start_parts[2 * number + 1]):
                hub = self._hub[at]
                self._to_hub[hub] = min(self._to_hub[hub], base + self._cost[at])

    def _meet(self, goal: graph_.VisibleCorners) -> int:
        """The entry on the goal's side of the cheapest route: NONE if there is none, TIED if two."""
        best = self._floor + self._drop - 1
        entry = core.NONE
        for number in range(goal.count):
            base = goal.cost[number]
            for at in range(self._goal_parts[2 * number], self._goal_parts[2 * number + 1]):
                cost = self._to_hub[self._hub[at]] + self._cost[at] + base
                if cost <= best:
                    entry = at if cost < best else space.TIED
                    best = cost
        return entry

    def _entry_to(self, start: graph_.VisibleCorners, hub: int) -> int:
        """The entry that gave a hub its cost from the start, or TIED."""
        entry = core.NONE
        for number in range(start.count):
            cost = self._to_hub[hub] - self._floor - start.cost[number]
            for at in range(self._start_parts[2 * number], self._start_parts[2 * number + 1]):
                if self._cost[at] == cost and self._hub[at] == hub:
                    entry = at if entry == core.NONE else space.TIED
        return entry

    def _follow(self, entry: int, at: int) -> int:
        """Writes the corners from an entry to its hub into `route`. Returns where they end, or 0 at a tie."""
        while entry >= 0:
            self.route[at] = self._corner[entry]
            at += 1
            entry = self._onward[entry]
        return at if entry == core.NONE else 0
