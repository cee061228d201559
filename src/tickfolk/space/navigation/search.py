"""A* and Dijkstra over the visibility graph, searched backward from the goal."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.navigation import graph as graph_
from tickfolk.space.navigation import heap, measure


class Search:
    """A resumable search: it runs only as far as each query needs, and goes on from there for the next.

    `toward` gives the next corner from each that is settled, or NONE for the goal. Of routes that cost the
    same it takes the one with the lowest next corner, so answers do not depend on the order of the work.
    `steps` counts the links tried so far.
    """

    def __init__(self, graph: graph_.Graph) -> None:
        corners = graph.mesh.corners
        self._graph = graph
        self._heap = heap.Heap(corners)
        # The cost from each corner to the goal.
        self._left = arrays.longs(np.full(corners, core.NEVER, np.int64))
        self._entry = arrays.longs(np.zeros(corners))  # the cost to it from the current start, or 0
        self.toward = arrays.ints(np.zeros(corners))
        self._touched = arrays.ints(np.zeros(corners))
        self._touches = self.steps = self._best = self._first = 0
        self._guide_x = self._guide_y = core.NONE

    def begin(self, goal: graph_.VisibleCorners, guide_x: int, guide_y: int) -> None:
        """Starts anew. With a guide it is A* toward that one start; with NONE, Dijkstra, for any start."""
        self._reset(guide_x, guide_y)
        for number in range(goal.count):
            self._reach(goal.corner[number], goal.cost[number], core.NONE)

    def begin_at(self, corner: int) -> None:
        """Starts anew with a corner as the goal, for a caller that will `settle` every corner in turn."""
        self._reset(core.NONE, core.NONE)
        self._reach(corner, 0, core.NONE)

    def _reset(self, guide_x: int, guide_y: int) -> None:
        for number in range(self._touches):
            self._left[self._touched[number]] = core.NEVER
        self._touches = 0
        self._heap.clear()
        self._guide_x, self._guide_y = guide_x, guide_y

    def _reach(self, corner: int, cost: int, toward: int) -> None:
        if self._left[corner] == core.NEVER:
            self._touched[self._touches] = corner
            self._touches += 1
        self._left[corner] = cost
        self.toward[corner] = toward
        if self._guide_x != core.NONE:
            dx = self._graph.mesh.x[corner] - self._guide_x
            cost += measure.span(dx, self._graph.mesh.y[corner] - self._guide_y) << space.TIE_BITS
        self._heap.push(corner, cost)

    def settle(self) -> int:
        """Settles the next corner and returns it, or NONE when all are done."""
        if self._heap.size == 0:
            return core.NONE
        corner = self._heap.pop()
        x = self._graph.mesh.x[corner]
        y = self._graph.mesh.y[corner]
        left = self._left[corner]
        begin, end = self._graph.visibility.links_of(corner)
        self.steps += end - begin
        for at in range(begin, end):
            link = self._graph.visibility.links[at]
            cost = left + self._graph.visibility.costs[at]
            if cost <= self._left[link >> 1] and self._graph.is_open(x, y, link):
                if cost < self._left[link >> 1]:
                    self._reach(link >> 1, cost, corner)
                elif corner < self.toward[link >> 1]:
                    self.toward[link >> 1] = corner
        return corner

    def first_corner(self, start: graph_.VisibleCorners) -> int:
        """The first corner of the cheapest route from a start, or NONE."""
        self._best, self._first = core.NEVER, core.NONE
        for number in range(start.count):
            self._weigh(start.corner[number], start.cost[number])
        if not self._may_improve():
            return self._first
        for number in range(start.count):
            self._entry[start.corner[number]] = start.cost[number]
        while self._may_improve():
            corner = self.settle()
            if self._entry[corner] > 0:
                self._weigh(corner, self._entry[corner])
        for number in range(start.count):
            self._entry[start.corner[number]] = 0
        return self._first

    def _may_improve(self) -> bool:
        return self._heap.size > 0 and self._heap.least() <= self._best

    def _weigh(self, corner: int, entry: int) -> None:
        cost = entry + self._left[corner]
        if cost < self._best or (cost == self._best and corner < self._first):
            self._best, self._first = cost, corner
