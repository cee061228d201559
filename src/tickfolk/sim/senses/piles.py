"""In a pile or a throng, the boxes of the tree tell a search little. This knows each node exactly.

It is worked out only once searches have spent as much in piles as that costs. No answer depends on it.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.senses.index import SpatialIndex
from tickfolk.sim.senses.tree import Tree
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors

EXACT_WITHIN = core.LOW_31 >> 1  # beyond this, `fixed.length` is rounded coarsely


class Piles:
    """`places` bounds the positions beneath each node, and `bodies` their boxes. `eldest` is their lowest id."""

    def __init__(self, actors: Actors, index: SpatialIndex) -> None:
        self.actors = actors
        self.index = index
        self.tree: Tree = index.tree
        self.places = stores.Boxes()
        self.bodies = stores.Boxes()
        self.eldest = stores.Keys()
        self.wanted = stores.Keys()  # how many beneath each node, and then their boxes
        self.wanted_bodies = stores.Boxes()
        self.version = self.known_at = self.search = self.counted_for = core.NONE
        self.spent = self.spent_counting = 0

    def is_known(self) -> bool:
        return self.known_at == self.tree.version

    def spend(self, entries: int) -> None:
        """For those of a pile that a search has looked at."""
        if self.version != self.tree.version:
            self.version, self.spent = self.tree.version, 0
        self.spent += entries
        if self.spent > self.tree.count and self.tree.wear:
            self.tree.invalidate(sim.UNSORTED)  # for the next search, as those in a pile soon change places
        elif self.spent > self.tree.count and not self.is_known():
            self.places.reserve(self.tree.root + 1)
            self.bodies.reserve(self.tree.root + 1)
            self.eldest.reserve(self.tree.root + 1)
            self.sum_up(self.tree.root)
            self.known_at = self.tree.version

    def sum_up(self, node: int) -> None:
        actors, states, first = self.actors, self.actors.states, self.tree.get(node, sim.FIRST)
        put(self.places, node, core.NEVER, core.NEVER, -core.NEVER, -core.NEVER)
        put(self.bodies, node, core.NEVER, core.NEVER, -core.NEVER, -core.NEVER)
        self.eldest.key[node] = core.NEVER
        if first != core.NONE and node < self.tree.size:
            x, y, state = actors.x[first], actors.y[first], actors.state[first]
            put(self.places, node, x, y, x, y)
            y, wide, deep = y + states.middle_y[state], states.outer_x[state], states.outer_y[state]
            put(self.bodies, node, x - wide, y - deep, x + wide, y + deep)
            self.eldest.key[node] = actors.serial[first]
        elif first != core.NONE:
            for child in range(first, first + sim.FAN_OUT):
                self.sum_up(child)
                take_in(self.places, node, child)
                take_in(self.bodies, node, child)
                self.eldest.key[node] = min(self.eldest.key[node], self.eldest.key[child])

    def distance(self, node: int, x: int, y: int) -> int:
        """No position beneath it is nearer to a point."""
        places = self.places
        dx = max(places.left[node] - x, x - places.right[node], 0)
        dy = max(places.top[node] - y, y - places.bottom[node], 0)
        return fixed.length(dx, dy) if dx | dy <= EXACT_WITHIN else max(dx, dy) - (1 << sim.COARSE + 2)

    def gap(self, node: int, left: int, top: int, right: int, bottom: int) -> int:
        """No body beneath it is deeper in a box; see `Senses.gap`."""
        bodies = self.bodies
        across = max(bodies.left[node] - right, left - bodies.right[node])
        return max(across, bodies.top[node] - bottom, top - bodies.bottom[node])

    def knows_wanted(self, entries: int) -> bool:
        """The same as `spend`, for what is known of those whom the index wants just now. Returns whether that is."""
        if self.search != self.index.search:
            self.search, self.spent_counting = self.index.search, 0
        self.spent_counting += entries
        if self.spent_counting > self.tree.count and self.counted_for != self.search:
            self.spend(self.spent_counting)
            if self.is_known():
                self.wanted.reserve(self.tree.root + 1)
                self.wanted_bodies.reserve(self.tree.root + 1)
                self.tally(self.tree.root)
                self.counted_for = self.search
        return self.counted_for == self.search

    def box(self, node: int) -> tuple[int, int, int, int]:
        """Round all the wanted beneath it."""
        tree, boxes = self.tree, self.wanted_bodies
        if self.counted_for == self.index.search:
            return boxes.left[node], boxes.top[node], boxes.right[node], boxes.bottom[node]
        left, top = tree.get(node, sim.LEFT) << sim.COARSE, tree.get(node, sim.TOP) << sim.COARSE
        return (
            left,
            top,
            tree.get(node, sim.RIGHT) + 1 << sim.COARSE,
            tree.get(node, sim.BOTTOM) + 1 << sim.COARSE,
        )

    def tally(self, node: int) -> int:
        first, count = self.tree.get(node, sim.FIRST), 0
        bodies = self.bodies
        put(self.wanted_bodies, node, core.NEVER, core.NEVER, -core.NEVER, -core.NEVER)
        if self.index.may_hold(node) and node < self.tree.size:
            count = not self.actors.flags[first] & sim.GONE
            put(
                self.wanted_bodies,
                node,
                bodies.left[node],
                bodies.top[node],
                bodies.right[node],
                bodies.bottom[node],
            )
        elif self.index.may_hold(node):
            for child in range(first, first + sim.FAN_OUT):
                count += self.tally(child)
                take_in(self.wanted_bodies, node, child)
        self.wanted.key[node] = count
        return count

    def count(self, node: int, x: int, y: int, within: int) -> int:
        """The wanted beneath a node, within a range of a point."""
        places = self.places
        if self.wanted.key[node] == 0 or self.distance(node, x, y) > within:
            return 0
        dx = max(abs(places.left[node] - x), abs(places.right[node] - x))
        dy = max(abs(places.top[node] - y), abs(places.bottom[node] - y))
        if node < self.tree.size:
            return fixed.length(dx, dy) <= within
        if dx | dy <= EXACT_WITHIN and fixed.length(dx, dy) <= within:
            return self.wanted.key[node]
        first, count = self.tree.get(node, sim.FIRST), 0
        for child in range(first, first + sim.FAN_OUT):
            count += self.count(child, x, y, within)
        return count


def put(boxes: stores.Boxes, row: int, left: int, top: int, right: int, bottom: int) -> None:
    boxes.left[row], boxes.top[row], boxes.right[row], boxes.bottom[row] = left, top, right, bottom


def take_in(boxes: stores.Boxes, row: int, other: int) -> None:
    left, top = min(boxes.left[row], boxes.left[other]), min(boxes.top[row], boxes.top[other])
    put(
        boxes,
        row,
        left,
        top,
        max(boxes.right[row], boxes.right[other]),
        max(boxes.bottom[row], boxes.bottom[other]),
    )
