"""A resumable search backward from one goal, over the links of the chunk router."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.columns import Narrows, Wides
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.navigation import heap
from tickfolk.space.navigation.chunks import links as links_
from tickfolk.space.navigation.chunks.ends import Ends
from tickfolk.space.navigation.chunks.links import Links
from tickfolk.space.navigation.chunks.nodes import Nodes


class Field:
    """A* toward each start in turn, and Dijkstra once there have been many. It runs only as far as each needs.

    `left` is the cost from a node to the goal, or 0 if it has not been reached. `toward` is the next node; or
    for the last, NONE less the number of the point of `goal` that follows it.
    Of routes that cost the same it takes the next node that lies first, so no answer depends on the order of the work.
    """

    def __init__(self, links: Links) -> None:
        self.links = links
        self.nodes: Nodes = links.nodes
        self.goal = Ends(links)
        self.heap: heap.Heap = heap.Heap(0)
        self.left: Wides = arrays.longs([])
        self.guess: Wides = arrays.longs([])  # the estimate for each open node
        self.toward: Narrows = arrays.ints([])
        self.touched: Narrows = arrays.ints([])
        self.waiting: Narrows = arrays.ints([])
        self.entry: Narrows = arrays.ints([])  # by node: 1 more than its place in `starts`
        self.starts: Narrows = arrays.ints([])
        self.start_paces: Narrows = arrays.ints([])
        self.bounds: Wides = arrays.longs([])
        self.version = core.NONE
        self.x = self.y = self.tag = self.radius = self.guide_x = self.guide_y = self.guide_pace = 0
        self.touches = self.aims = self.uses = self.used_at = self.best = self.first = 0

    def begin(self, x: int, y: int, tag: int) -> None:
        """At a goal where a body of the nodes' size fits."""
        for i in range(self.touches):
            self.left[self.touched[i]] = 0
        self.heap.clear()
        self.touches = self.aims = self.uses = self.guide_pace = 0
        self.version = self.links.version
        self.goal.find(x, y, tag, self.nodes.radius, True)
        for end in range(self.goal.count):
            self.seed(end)

    def is_for(self, x: int, y: int, tag: int) -> bool:
        return self.goal.x[0] == x and self.goal.y[0] == y and self.goal.tag[0] == tag

    def seed(self, end: int) -> None:
        links, nodes, x, y = self.links, self.nodes, self.goal.x[end], self.goal.y[end]
        count = links.gather(x, y)
        self.make_room()
        for i in range(count):
            node = links.near[i]
            if links_.is_tangent(nodes.tag[node], nodes.x[node] - x, nodes.y[node] - y):
                cost = links.cost_to(x, y, self.goal.tag[end], nodes.radius, node, links.near_pace[i], False)
                if cost != 0 and (self.left[node] == 0 or cost + self.goal.cost[end] < self.left[node]):
                    self.reach(node, cost + self.goal.cost[end], core.NONE - end)

    def make_room(self) -> None:
        count = self.nodes.count
        if count > len(self.left):
            self.left, self.toward = arrays.grown(self.left, count), arrays.grown(self.toward, count)
            self.touched, self.waiting = arrays.grown(self.touched, count), arrays.grown(self.waiting, count)
            self.entry, self.guess = arrays.grown(self.entry, count), arrays.grown(self.guess, count)
            self.heap.reserve(len(self.left))

    def estimate(self, node: int) -> int:
        if self.guide_pace == 0:
            return 0
        way = fixed.length(self.nodes.x[node] - self.guide_x, self.nodes.y[node] - self.guide_y)
        return way * self.guide_pace >> core.SHIFT

    def reach(self, node: int, cost: int, toward: int) -> None:
        if self.left[node] == 0:
            self.touched[self.touches] = node
            self.touches += 1
            self.guess[node] = self.estimate(node)
        self.left[node], self.toward[node] = cost, toward
        self.heap.push(node, cost + self.guess[node])

    def aim(self) -> None:
        """Orders the open nodes for the present start."""
        if self.aims > space.MOST_AIMS:
            return
        self.aims += 1
        self.guide_x, self.guide_y = self.x, self.y
        self.guide_pace = 0 if self.aims > space.MOST_AIMS else self.links.speeds.least
        count = self.heap.size
        for i in range(count):
            self.waiting[i] = self.heap.item(i)
        self.heap.clear()
        for i in range(count):
            node = self.waiting[i]
            self.guess[node] = self.estimate(node)
            self.heap.push(node, self.left[node] + self.guess[node])

    def settle(self) -> int:
        node = self.heap.pop()
        begin, end = self.links.of(node)
        self.make_room()
        left = self.left[node]
        for at in range(begin, end):
            other = self.links.links[at] & space.NODE_MASK
            cost = left + (self.links.links[at] >> space.NODE_BITS)
            if cost < self.left[other] or self.left[other] == 0:
                self.reach(other, cost, node)
            elif cost == self.left[other] and self.lies_before(node, self.toward[other]):
                self.toward[other] = node
        return node

    def lies_before(self, node: int, other: int) -> bool:
        nodes = self.nodes
        if other < 0:
            return False
        if nodes.y[node] != nodes.y[other]:
            return nodes.y[node] < nodes.y[other]
        if nodes.x[node] != nodes.x[other]:
            return nodes.x[node] < nodes.x[other]
        return nodes.tag[node] < nodes.tag[other]

    def first_node(self, x: int, y: int, tag: int, radius: int, count: int, best: int) -> int:
        """The first on the quickest route from a start, whose `count` nodes have just been gathered.

        NONE if no route beats the cost `best`.
        """
        self.x, self.y, self.tag, self.radius, self.best, self.first = x, y, tag, radius, best, core.NONE
        self.make_room()
        self.aim()
        likeliest = self.take_starts(count)
        if likeliest != core.NONE:
            self.weigh(likeliest)
            for i in range(count):
                if i != likeliest and self.left[self.starts[i]] != 0:
                    self.weigh(i)
        if self.heap.size > 0 and self.heap.least() <= self.best:
            for i in range(count):
                self.entry[self.starts[i]] = i + 1
            while self.heap.size > 0 and self.heap.least() <= self.best:
                node = self.settle()
                if self.entry[node]:
                    self.weigh(self.entry[node] - 1)
            for i in range(count):
                self.entry[self.starts[i]] = 0
        return self.first

    def take_starts(self, count: int) -> int:
        """Copies them, each with the least that the way to it can cost. Returns the likeliest, or NONE."""
        if count > len(self.starts):
            self.starts, self.bounds = arrays.grown(self.starts, count), arrays.grown(self.bounds, count)
            self.start_paces = arrays.grown(self.start_paces, count)
        likeliest = core.NONE
        least = core.NEVER
        for i in range(count):
            node, pace = self.links.near[i], self.links.near_pace[i]
            bound = links_.cost_of(self.nodes.x[node] - self.x, self.nodes.y[node] - self.y, pace)
            self.starts[i], self.start_paces[i], self.bounds[i] = node, pace, bound
            if self.left[node] != 0 and self.left[node] + bound < least:
                likeliest, least = i, self.left[node] + bound
        return likeliest

    def weigh(self, number: int) -> None:
        node = self.starts[number]
        if self.left[node] + self.bounds[number] > self.best:
            return
        cost = self.links.cost_to(
            self.x, self.y, self.tag, self.radius, node, self.start_paces[number], False
        )
        total = self.left[node] + cost
        if cost != 0 and (total < self.best or (total == self.best and self.lies_before(node, self.first))):
            self.best, self.first = total, node
