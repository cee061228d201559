# cython: boundscheck=False
"""The one spatial index, as it is searched. Indices are nodes of the tree, and places in `lists`."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Narrows, aligned
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.senses import boxes
from tickfolk.sim.senses.tree import Tree
from tickfolk.sim.state.actors import Actors

ROUNDING = 8  # COARSE units, to be on the safe side of
AT_ONCE = 8  # nodes whose children are sifted before the search goes down
FOUND = core.MAX_THREADS * sim.THREAD_LISTS


class SpatialIndex:
    """`want`, then `gather`. In `lists` each thread has THREAD_LISTS places, and then come the entries found."""

    def __init__(self, actors: Actors, cell: int) -> None:
        self.actors = actors
        self.tree = Tree(actors, cell)
        self.lists: Narrows = aligned(0, "i")
        self.who = self.own_team = self.traits = self.owner = self.version = self.asker = core.NONE
        self.takes = 0
        self.search = 0  # grows unless the same is wanted again, of the same tree

    def invalidate(self, how: int) -> None:
        self.tree.invalidate(how)

    def touch(self, slot: int) -> None:
        self.tree.touch(slot)

    def want(self, who: int, own_team: int, traits: int) -> None:
        """Begin a search for a who as one of `own_team` says it, or for ANYONE, who have some traits."""
        self.tree.update()
        if FOUND + self.tree.size + sim.LEVEL_LIST > len(self.lists):
            self.make_room()
        owner = core.NONE
        takes = 0 if who == sim.ANYONE else self.actors.tables.whos.takes[who]
        if takes & sim.ITS_OWNER and self.asker != core.NONE:
            owner = self.actors.living(self.actors.owner[self.asker])
            owner = core.NONE if owner == core.NONE else self.tree.order.rank[owner]
        differs = who ^ self.who | own_team ^ self.own_team | traits ^ self.traits | owner ^ self.owner
        self.search += differs | takes ^ self.takes | self.tree.version ^ self.version != 0
        self.who_bits = 0 if who == sim.ANYONE else self.actors.tables.whos.bits[who]
        self.who, self.own_team, self.traits, self.owner = who, own_team, traits, owner
        self.takes, self.version, self.asker = takes, self.tree.version, core.NONE

    def make_room(self) -> None:
        self.lists = aligned(FOUND + 2 * self.tree.size + sim.LEVEL_LIST, "i")

    def want_for(self, slot: int, who: int, traits: int) -> None:
        """The same, as an actor says it."""
        self.asker = slot
        self.want(who, self.actors.team[slot], traits)

    @nogil
    def is_above_owner(self, node: int) -> bool:
        """By their boxes, but exact for an entry."""
        tree = self.tree
        x, y = tree.get(self.owner, sim.LEFT), tree.get(self.owner, sim.TOP)
        across = tree.get(node, sim.LEFT) <= x <= tree.get(node, sim.RIGHT)
        down = tree.get(node, sim.TOP) <= y <= tree.get(node, sim.BOTTOM)
        return node == self.owner or (node >= tree.size and across and down)

    @nogil
    def may_hold(self, node: int) -> bool:
        """Whether someone wanted may be beneath a node. For an entry it is exact."""
        if self.tree.get(node, sim.TRAITS) & self.traits != self.traits:
            return False
        return (
            self.tree.get(node, sim.LEFT) != core.LOW_31
            if self.who == sim.ANYONE
            else self.may_be_named(node)
        )

    @nogil
    def may_be_named(self, node: int) -> bool:
        tree = self.tree
        team = tree.get(node, sim.TEAM)
        if team != core.NONE and self.takes & (sim.ALLIES if team == self.own_team else sim.ENEMIES):
            return True
        if team == sim.MIXED and self.takes & sim.ALLIES and self.own_team != core.NONE:
            return True
        if self.owner != core.NONE and self.is_above_owner(node):
            return True
        if not tree.get(node, sim.NAMES) & self.who_bits:
            return False
        return node >= tree.size or self.actors.is_among(tree.get(node, sim.FIRST), self.who, self.own_team)

    def gather(self, left: int, top: int, right: int, bottom: int, most: int) -> int:
        """Find the wanted whose boxes may overlap one, up to `most`. Returns how many; see `found_slot`."""
        left, top, right, bottom = (
            boxes.coarse(left),
            boxes.coarse(top),
            boxes.coarse(right),
            boxes.coarse(bottom),
        )
        return self.collect(0, 0, FOUND, most, left, top, right, bottom)

    @nogil
    def collect(
        self, thread: int, level: int, to: int, most: int, left: int, top: int, right: int, bottom: int
    ) -> int:
        """The same for a COARSE box and the nodes of any level, where that of the entries is 0.

        They are listed in order from `to` on, where there must be room for LEVEL_LIST more than `most`.
        """
        at = thread * sim.THREAD_LISTS
        self.lists[at] = self.tree.root
        if level >= self.tree.depth:
            self.lists[to] = self.tree.root
            return 1
        return min(
            self.descend(at, at + 1, self.tree.depth - level, to, to + most, left, top, right, bottom) - to,
            most,
        )

    @nogil
    def descend(
        self, at: int, end: int, levels: int, to: int, full: int, left: int, top: int, right: int, bottom: int
    ) -> int:
        """From the nodes that are listed from `at` to `end`. Returns where the list of those found now ends."""
        lists = self.lists
        first = at
        while first < end and to < full:
            start = to if levels == 1 else at + sim.LEVEL_LIST
            stop = boxes.sift(
                self.tree.nodes,
                lists,
                first,
                min(first + AT_ONCE, end),
                start,
                left,
                top,
                right,
                bottom,
                self.traits,
            )
            if self.who != sim.ANYONE:
                stop = self.keep_named(start, stop)
            to = (
                stop
                if levels == 1
                else self.descend(start, stop, levels - 1, to, full, left, top, right, bottom)
            )
            first += AT_ONCE
        return to

    @nogil
    def keep_named(self, first: int, end: int) -> int:
        kept = first
        for i in range(first, end):
            self.lists[kept] = self.lists[i]
            kept += self.may_be_named(self.lists[i])
        return kept

    def gather_on_line(self, x: int, y: int, dx: int, dy: int) -> int:
        """The same as `gather`, for those whose boxes a line may pass through."""
        tree = self.tree
        count = 0
        found = self.gather(x + min(dx, 0), y + min(dy, 0), x + max(dx, 0), y + max(dy, 0), sim.MAX_ACTORS)
        x, y, dx, dy = boxes.coarse(x), boxes.coarse(y), boxes.coarse(dx), boxes.coarse(dy)
        for i in range(found):
            entry = self.lists[FOUND + i]
            left, top = tree.get(entry, sim.LEFT), tree.get(entry, sim.TOP)
            size = tree.get(entry, sim.RIGHT) - left + tree.get(entry, sim.BOTTOM) - top + ROUNDING
            self.lists[FOUND + count] = entry
            count += abs((left - x) * dy - (top - y) * dx) <= size * (abs(dx) + abs(dy) + ROUNDING)
        return count

    def slots(self, count: int) -> memoryview[int]:
        """Those just found, for Python. This ends the search."""
        for i in range(count):
            self.lists[FOUND + i] = self.found_slot(i)
        return self.lists[FOUND : FOUND + count]

    @nogil
    def found(self, number: int) -> int:
        return self.lists[FOUND + number]

    @nogil
    def found_slot(self, number: int) -> int:
        return self.tree.order.slot[self.lists[FOUND + number]]
