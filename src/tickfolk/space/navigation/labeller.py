"""Hub labelling: each corner gets a few hubs, such that any two share one on their shortest route."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.navigation import graph as graph_
from tickfolk.space.navigation import heap, ranking


class Labeller:
    """Pruned landmark labelling: Dijkstra from each corner by rank, pruned where an earlier hub is cheaper.

    An equally cheap one does not prune it, so that every tie between routes shows in the labels. A corner's
    entries lie together in a pool, and move to its end when they need more room.
    """

    def __init__(self, graph: graph_.Graph) -> None:
        corners = graph.mesh.corners
        self._graph = graph
        self._heap = heap.Heap(corners)
        self._begin = arrays.ints(np.zeros(corners))
        self._size = arrays.ints(np.zeros(corners))
        self._hub, self._cost = arrays.ints([]), arrays.longs([])
        self._next, self._next_entry = arrays.ints([]), arrays.ints([])
        self._pool_end = self._steps = self._touches = self._rank = 0
        self.fitted = False
        self._hub_cost = arrays.longs(np.full(corners, core.NEVER, np.int64))  # from the current hub, by rank
        # The same, by corner; NONE for past hubs.
        self._reached = arrays.longs(np.full(corners, core.NEVER, np.int64))
        self._toward = arrays.ints(np.zeros(corners))
        self._touched = arrays.ints(np.zeros(corners))

    def run(self, ranks: ranking.Ranking, memory: int) -> bool:
        """Works for about LABEL_STEPS. False once it is over: every corner is labelled, and it has `fitted`.

        Or else the pool, or the work, has passed what `memory` bytes allow.
        """
        pause = self._steps + space.LABEL_STEPS
        while self._steps < pause:
            hub = ranks.take()
            if hub == core.NONE:
                self.fitted = True
                return False
            self._spread(hub, self._rank)
            self._rank += 1
            if self._pool_end * space.LABEL_BYTES > memory or self._steps > memory * space.STEPS_PER_BYTE:
                return False
        return True

    def _spread(self, hub: int, rank: int) -> None:
        for at in range(self._begin[hub], self._begin[hub] + self._size[hub]):
            self._hub_cost[self._hub[at]] = self._cost[at]
        self._touches = 0
        self._reach(hub, 0, core.NONE)
        while self._heap.size > 0:
            corner = self._heap.pop()
            if not self._is_covered(corner):
                self._add(corner, rank)
                self._relax(corner)
        for at in range(self._begin[hub], self._begin[hub] + self._size[hub]):
            self._hub_cost[self._hub[at]] = core.NEVER
        for number in range(self._touches):
            self._reached[self._touched[number]] = core.NEVER
        self._reached[hub] = core.NONE

    def _reach(self, corner: int, cost: int, toward: int) -> None:
        if self._reached[corner] == core.NEVER:
            self._touched[self._touches] = corner
            self._touches += 1
        self._reached[corner] = cost
        self._toward[corner] = toward
        self._heap.push(corner, cost)

    def _is_covered(self, corner: int) -> bool:
        """The pruning test. It tries the latest hubs first, which are the nearest."""
        cost = self._reached[corner]
        begin = self._begin[corner]
        at = begin + self._size[corner] - 1
        while at >= begin and self._hub_cost[self._hub[at]] + self._cost[at] >= cost:
            at -= 1
        self._steps += begin + self._size[corner] - at
        return at >= begin

    def _relax(self, corner: int) -> None:
        x = self._graph.mesh.x[corner]
        y = self._graph.mesh.y[corner]
        reached = self._reached[corner]
        begin, end = self._graph.visibility.links_of(corner)
        self._steps += end - begin
        for at in range(begin, end):
            link = self._graph.visibility.links[at]
            cost = reached + self._graph.visibility.costs[at]
            if cost <= self._reached[link >> 1] and self._graph.is_open(x, y, link):
                self._reach(link >> 1, cost, corner if cost < self._reached[link >> 1] else space.TIED)

    def _add(self, corner: int, rank: int) -> None:
        size = self._size[corner]
        if size == 0 or (size >= space.FIRST_LABEL_ROOM and size & (size - 1) == 0):
            self._move(corner, max(2 * size, space.FIRST_LABEL_ROOM))
        at = self._begin[corner] + size
        toward = self._toward[corner]
        self._hub[at] = rank
        self._cost[at] = self._reached[corner]
        self._next[at] = toward
        self._next_entry[at] = self._size[toward] - 1 if toward >= 0 else 0
        self._size[corner] += 1

    def _move(self, corner: int, room: int) -> None:
        old = self._begin[corner]
        new = self._begin[corner] = self._pool_end
        self._pool_end += room
        if self._pool_end > len(self._hub):
            self._hub = arrays.grown(self._hub, self._pool_end)
            self._cost = arrays.grown(self._cost, self._pool_end)
            self._next = arrays.grown(self._next, self._pool_end)
            self._next_entry = arrays.grown(self._next_entry, self._pool_end)
        for number in range(self._size[corner]):
            self._hub[new + number] = self._hub[old + number]
            self._cost[new + number] = self._cost[old + number]
            self._next[new + number] = self._next[old + number]
            self._next_entry[new + number] = self._next_entry[old + number]

    def entries(self) -> tuple[NDArray[Any], ...]:
        """Corner by corner: the corner, its hub's rank, the cost, the next corner, and that one's entry.

        The next corner is NONE at the hub itself and TIED where there are two; its entry then means nothing.
        """
        sizes = np.asarray(self._size)
        first = (np.cumsum(sizes) - sizes).astype(np.intc)
        corner = np.arange(len(sizes), dtype=np.intc).repeat(sizes)
        places = np.arange(len(corner), dtype=np.intc) + (np.asarray(self._begin) - first)[corner]
        hub, cost = np.asarray(self._hub)[places], np.asarray(self._cost)[places]
        toward = np.asarray(self._next)[places]
        return corner, hub, cost, toward, first[toward.clip(0)] + np.asarray(self._next_entry)[places]
