"""The cost from each node of a graph to one goal, by Dijkstra's search backward, which goes on only as far as asked."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.space import arrays
from tickfolk.space.navigation.heap import Heap
from tickfolk.space.navigation.ledges.graph import LedgeGraph
from tickfolk.space.terrain import constants as land


class LedgeField:
    """The goal is one or two nodes. A cost counts only if its node has this search's stamp."""

    def __init__(self, graph: LedgeGraph) -> None:
        self.graph = graph
        self.heap = Heap(0)
        self.costs: Wides = arrays.longs([0])
        self.stamps: Wides = arrays.longs([0])
        self.stamp = 0
        self.first = self.second = self.version = core.NONE

    def is_for(self, first: int, second: int) -> bool:
        return self.first == first and self.second == second and self.version == self.graph.version

    def begin(self, first: int, second: int) -> None:
        count = self.graph.node_end // land.NODE
        if count > len(self.costs):
            self.costs, self.stamps = arrays.grown(self.costs, count), arrays.grown(self.stamps, count)
        self.first, self.second, self.version = first, second, self.graph.version
        self.stamp += 1
        self.heap.clear()
        self.heap.reserve(count)
        self.offer(first // land.NODE, 0)
        self.offer(second // land.NODE, 0)

    def offer(self, number: int, cost: int) -> None:
        if self.stamps[number] != self.stamp or cost < self.costs[number]:
            self.stamps[number], self.costs[number] = self.stamp, cost
            self.heap.push(number, cost)

    def known(self, node: int) -> int:
        """The least cost so far, or NEVER."""
        return self.costs[node // land.NODE] if self.stamps[node // land.NODE] == self.stamp else core.NEVER

    def cost(self, node: int) -> int:
        links = self.graph.links
        while self.heap.least() < self.known(node):
            number = self.heap.pop()
            link = self.graph.nodes[number * land.NODE + land.FIRST_IN]
            while link:
                self.offer(
                    links[link + land.LINK_FROM] // land.NODE,
                    self.costs[number] + links[link + land.LINK_COST],
                )
                link = links[link + land.NEXT_IN]
        return self.known(node)

    def next_link(self, node: int) -> int:
        """The first on a best route from a node whose `cost` has been asked for; or 0 at the goal."""
        links, cost = self.graph.links, self.known(node)
        link = self.graph.nodes[node + land.FIRST_OUT] if cost else 0
        while link and self.known(links[link + land.LINK_TO]) + links[link + land.LINK_COST] != cost:
            link = links[link + land.NEXT_OUT]
        return link
