"""The order of hubs: corners by sampled betweenness, which decides how small hub labels are."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.navigation import graph as graph_
from tickfolk.space.navigation import heap, search


class Ranking:
    """Samples shortest-path trees, then greedily takes the corner on the most routes not yet covered."""

    def __init__(self, graph: graph_.Graph) -> None:
        self._corners = corners = graph.mesh.corners
        self._active = active = np.flatnonzero(graph.mesh.active).tolist()
        self._trees = min(len(active), space.SAMPLE_TREES, space.SAMPLE_PLACES // (corners + 1))
        # These are indexed by tree * corners + corner. A weight is the number of uncovered routes through it.
        self._weight = arrays.ints(np.zeros(self._trees * corners, np.intc))
        self._parent = arrays.ints(np.zeros(self._trees * corners, np.intc))
        self._child = arrays.ints(np.full(self._trees * corners, core.NONE, np.intc))
        self._sibling = arrays.ints(np.zeros(self._trees * corners, np.intc))
        self._score = arrays.longs(np.zeros(corners))
        self._work = arrays.ints(np.zeros(corners))
        self._heap = heap.Heap(corners)
        self._routes = search.Search(graph)
        self._grown = 0

    def sample(self) -> bool:
        """Grows one more tree. False once all are grown, and corners can be taken."""
        if self._grown == self._trees:
            for corner in self._active:
                self._heap.push(corner, self._key(corner))
            return False
        root = self._active[(2 * self._grown + 1) * len(self._active) // (2 * self._trees)]
        self._grow(self._routes, self._grown * self._corners, root)
        self._grown += 1
        return True

    def _grow(self, routes: search.Search, tree: int, root: int) -> None:
        """The root itself gets no weight, or every root would seem to matter."""
        routes.begin_at(root)
        routes.settle()
        count = 0
        corner = routes.settle()
        while corner != core.NONE:
            self._work[count] = corner
            count += 1
            corner = routes.settle()
        for number in range(count):
            corner = self._work[count - 1 - number]
            parent = routes.toward[corner]
            self._weight[tree + corner] += 1
            self._score[corner] += self._weight[tree + corner]
            self._parent[tree + corner] = core.NONE if parent == root else parent
            if parent != root:
                self._weight[tree + parent] += self._weight[tree + corner]
                self._sibling[tree + corner] = self._child[tree + parent]
                self._child[tree + parent] = corner

    def _key(self, corner: int) -> int:
        """Equal scores are shuffled, as corners taken in order along a passage give the largest labels."""
        shuffle = corner * space.TIE_MIX >> space.SPLIT_BITS & space.TIE_HALF - 1
        return shuffle - (self._score[corner] << space.TIE_BITS)

    def take(self) -> int:
        """The next corner, or NONE after the last."""
        while self._heap.size > 0:
            key = self._heap.least()
            corner = self._heap.pop()
            if key == self._key(corner):
                for tree in range(self._trees):
                    if self._weight[tree * self._corners + corner] > 0:
                        self._cover(tree * self._corners, corner)
                return corner
            self._heap.push(corner, self._key(corner))
        return core.NONE

    def _cover(self, tree: int, corner: int) -> None:
        """Takes the routes through a corner out of one tree."""
        weight = self._weight[tree + corner]
        above = self._parent[tree + corner]
        while above != core.NONE:
            self._weight[tree + above] -= weight
            self._score[above] -= weight
            above = self._parent[tree + above]
        self._work[0] = corner
        waiting = 1
        while waiting > 0:
            waiting -= 1
            corner = self._work[waiting]
            self._score[corner] -= self._weight[tree + corner]
            self._weight[tree + corner] = 0
            below = self._child[tree + corner]
            while below != core.NONE:
                if self._weight[tree + below] > 0:
                    self._work[waiting] = below
                    waiting += 1
                below = self._sibling[tree + below]
