"""Shortest routes without a search, read from hub labels."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space import graph as graph_
from tickfolk.space import mesh as mesh_


class Hubs:
    """The labels of a `Labeller`, for the doors as they were then.

    A route that comes to a corner through one wing leaves through the other, so each label is kept in parts,
    and a question reads about half of it.
    """

    def __init__(self, mesh: mesh_.Mesh, entries: tuple[NDArray[Any], ...]) -> None:
        corner, hub, cost, toward, onward = entries
        self._mesh = mesh
        parts = arrays.ints(corner * space.LABEL_PARTS)
        self._add_wings(parts, arrays.ints(toward))
        order = np.argsort(parts, kind="stable")
        moved = np.empty(len(order), np.intc)
        moved[order] = np.arange(len(order), dtype=np.intc)
        self._first = arrays.ints(arrays.starts(np.asarray(parts), mesh.corners * space.LABEL_PARTS))
        self._corner = arrays.ints(corner)
        self._hub = arrays.ints(hub[order])
        self._cost = arrays.longs(cost[order])
        self._onward = arrays.ints(np.where(toward < 0, toward, moved.take(onward, mode="clip"))[order])

        # Each question counts from a lower floor, by more than any route costs, so nothing needs clearing.
        self._drop = 2 * (int(cost.max(initial=0)) + (space.LONGEST_MOVE << space.TIE_BITS))
        self._floor = core.NEVER
        self._to_hub = arrays.longs(np.full(mesh.corners, core.NEVER))
        self.route = arrays.ints(np.zeros(2 * mesh.corners))

    def _add_wings(self, parts: memoryview, toward: memoryview) -> None:
        for at in range(len(parts)):
            if toward[at] < 0 or self._mesh.cramped:
                parts[at] += 1
            else:
                x = self._mesh.x[toward[at]]
                parts[at] += 2 * self._mesh.wing(parts[at] // space.LABEL_PARTS, x, self._mesh.y[toward[at]])

    def find(self, start: graph_.Outlook, goal: graph_.Outlook) -> int:
        """Puts the corners of the cheapest route in `route` and counts them; 0 for no route, or a tie."""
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

    def _part(self, outlook: graph_.Outlook, number: int) -> tuple[int, int]:
        """The entries by which a route from the outlook's point can go on from one of its corners."""
        corner = outlook.corner[number]
        at = corner * space.LABEL_PARTS
        if outlook.cost[number] < space.CLOSE << space.TIE_BITS:
            return self._first[at], self._first[at + space.LABEL_PARTS]
        at += 1 - self._mesh.wing(corner, outlook.x, outlook.y)
        return self._first[at], self._first[at + space.LABEL_PARTS - 1]

    def _spread(self, start: graph_.Outlook) -> None:
        """Notes the least cost from the start to each hub, above the floor."""
        if self._floor < self._drop:
            self._floor = core.NEVER
            for hub in range(len(self._to_hub)):
                self._to_hub[hub] = core.NEVER
        self._floor -= self._drop
        for number in range(start.count):
            base = self._floor + start.cost[number]
            begin, end = self._part(start, number)
            for at in range(begin, end):
                hub = self._hub[at]
                self._to_hub[hub] = min(self._to_hub[hub], base + self._cost[at])

    def _meet(self, goal: graph_.Outlook) -> int:
        """The entry on the goal's side of the cheapest route: NONE if there is none, TIED if two."""
        best = self._floor + self._drop - 1
        entry = core.NONE
        for number in range(goal.count):
            base = goal.cost[number]
            begin, end = self._part(goal, number)
            for at in range(begin, end):
                cost = self._to_hub[self._hub[at]] + self._cost[at] + base
                if cost <= best:
                    entry = at if cost < best else space.TIED
                    best = cost
        return entry

    def _entry_to(self, start: graph_.Outlook, hub: int) -> int:
        """The entry that gave a hub its cost from the start, or TIED."""
        entry = core.NONE
        for number in range(start.count):
            cost = self._to_hub[hub] - self._floor - start.cost[number]
            begin, end = self._part(start, number)
            for at in range(begin, end):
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
