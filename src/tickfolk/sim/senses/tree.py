# cython: boundscheck=False
"""The tree of the spatial index: a packed Hilbert R-tree of the living actors, and what keeps it up to date.

Each node bounds FAN_OUT of the level below. It also sums up the traits, names and teams beneath it, so a search
skips whatever holds nobody that it wants. Indices are slots, and the nodes for which `lay_out` has made room.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import pool, widths
from tickfolk.core.columns import Narrows, aligned
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.senses import boxes
from tickfolk.sim.senses.entries import Entries
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors

PIECE = 128  # leaves
SPARE_SHIFT = 4  # there are spare entries for a sixteenth more


class Tree:
    """The first `size` nodes are entries, of which `count` have a slot. Then comes each level, up to `root`.

    A box is in COARSE units, and covers a body all along its last move. A node that holds nobody overlaps nothing.
    Those who come or move one by one are patched in, until it is worn and is built anew. So the order of entries
    may matter only from the start of a substep, which asks for UNSORTED, until it spawns.
    """

    def __init__(self, actors: Actors, cell: int) -> None:
        self.actors = actors
        self.entries = Entries(actors, cell)
        self.order: stores.Sorting = self.entries.order
        self.nodes: Narrows = aligned(0, "i")
        self.touched = stores.Slots()
        self.count = self.size = self.root = self.depth = self.wear = 0
        self.version = 0  # grows whenever an entry or a position changes
        self.stale = sim.FORGOTTEN

    def invalidate(self, how: int) -> None:
        """MOVED: anyone may have changed. UNSORTED asks for the entries in order too; FORGOTTEN, that none be kept."""
        self.stale = max(self.stale, how)

    def touch(self, slot: int) -> None:
        """This one has come, gone or changed."""
        if self.stale == sim.FRESH and self.touched.used > sim.SPARE_ENTRIES + (self.count >> 2):
            self.stale = sim.MOVED
        if self.stale == sim.FRESH:
            row = self.touched.add_row()
            self.touched.slot[row] = slot

    def update(self) -> None:
        if self.stale != sim.FRESH or self.touched.used:
            self.catch_up()

    def catch_up(self) -> None:
        entries = self.entries
        if not entries.reserve():
            self.stale = max(self.stale, sim.UNSORTED)
            self.wear += 1
        for row in range(self.touched.used):
            if self.stale == sim.FRESH and not self.patch(self.touched.slot[row]):
                self.stale = sim.UNSORTED
        self.touched.used = 0
        if self.stale == sim.FRESH:
            return
        entries.scan()
        self.wear += entries.shifted or self.stale == sim.FORGOTTEN
        sorts = self.wear != 0 and (self.stale >= sim.UNSORTED or self.has_newcomers())
        if sorts:
            entries.sort()
            self.lay_out()
        if sorts or entries.changed:
            self.fit()
        self.stale = sim.FRESH

    def has_newcomers(self) -> bool:
        order = self.order
        found = 0
        for slot in range(self.actors.used):
            found |= (order.rank[slot] == core.NONE) & (order.x[slot] != core.NEVER)
        return found != 0

    def patch(self, slot: int) -> bool:
        """False if the tree is worn out."""
        order = self.order
        shifted = self.entries.locate(slot)
        is_in = order.x[slot] != core.NEVER
        if not (is_in and self.entries.read(slot)) and not shifted:
            return True
        self.version += 1
        self.wear += shifted
        if order.rank[slot] == core.NONE and self.count < self.size:
            order.rank[slot], order.slot[self.count] = self.count, slot
            self.count += 1
        if order.rank[slot] == core.NONE or self.wear > self.size + sim.SPARE_ENTRIES:
            return False
        node = order.rank[slot]
        self.enter(node)
        first, size = 0, self.size
        for _ in range(self.depth):
            children = node & -sim.FAN_OUT
            node = first + size + (node - first) // sim.FAN_OUT
            first, size = first + size, level_above(size)
            self.enclose(node, children)
        return True

    def lay_out(self) -> None:
        self.count, self.wear = self.entries.count, 0
        size = self.size = level_above(sim.FAN_OUT * (self.count + (self.count >> SPARE_SHIFT) + sim.FAN_OUT))
        self.root, self.depth = size, 1
        while size > sim.FAN_OUT:
            size = level_above(size)
            self.root, self.depth = self.root + size, self.depth + 1
        if (self.root + sim.FAN_OUT) * sim.NODE_WIDTH > len(self.nodes):
            self.make_room()

    def make_room(self) -> None:
        self.nodes = aligned((self.root + (self.root >> 2) + sim.FAN_OUT) * sim.NODE_WIDTH, "i")

    def fit(self) -> None:
        self.version += 1
        pool.share(fit_leaves, self, self.size // sim.FAN_OUT, PIECE)
        first, size = 0, self.size
        for level in range(self.depth):
            parents = size // sim.FAN_OUT
            for i in range(parents if level else 0):
                self.enclose(first + size + i, first + i * sim.FAN_OUT)
            for i in range(parents, level_above(size)):
                self.clear(first + size + i)
            first, size = first + size, level_above(size)

    @nogil
    def enter(self, entry: int) -> None:
        nodes, rows = self.nodes, self.entries.rows
        if entry >= self.count or self.order.x[self.order.slot[entry]] == core.NEVER:
            self.clear(entry)
            return
        at, slot = boxes.place(entry), self.order.slot[entry]
        for field in range(sim.NODE_WIDTH):
            nodes[at + field * sim.FAN_OUT] = rows[slot * sim.NODE_WIDTH + field]
        nodes[at + sim.FIRST] = slot

    @nogil
    def clear(self, node: int) -> None:
        nodes = self.nodes
        at = boxes.place(node)
        nodes[at + sim.LEFT] = nodes[at + sim.TOP] = core.LOW_31
        nodes[at + sim.RIGHT] = nodes[at + sim.BOTTOM] = -core.LOW_31
        nodes[at + sim.TRAITS] = nodes[at + sim.NAMES] = 0
        nodes[at + sim.TEAM] = nodes[at + sim.FIRST] = core.NONE

    @nogil
    def enclose(self, node: int, first: int) -> None:
        nodes = self.nodes
        left = top = core.LOW_31
        right = bottom = -core.LOW_31
        traits = names = 0
        team = core.NONE
        for lane in range(sim.FAN_OUT):
            of = first * sim.NODE_WIDTH + lane
            left, right = min(left, nodes[of + sim.LEFT]), max(right, nodes[of + sim.RIGHT])
            top, bottom = min(top, nodes[of + sim.TOP]), max(bottom, nodes[of + sim.BOTTOM])
            traits |= nodes[of + sim.TRAITS]
            names |= nodes[of + sim.NAMES]
            if nodes[of + sim.TEAM] != team and nodes[of + sim.TEAM] != core.NONE:
                team = nodes[of + sim.TEAM] if team == core.NONE else sim.MIXED
        at = boxes.place(node)
        nodes[at + sim.LEFT], nodes[at + sim.RIGHT] = left, right
        nodes[at + sim.TOP], nodes[at + sim.BOTTOM] = top, bottom
        nodes[at + sim.TRAITS], nodes[at + sim.NAMES] = traits, names
        nodes[at + sim.TEAM], nodes[at + sim.FIRST] = team, first

    @nogil
    def get(self, node: int, field: int) -> int:
        return self.nodes[boxes.place(node) + field]


@nogil
def level_above(size: int) -> int:
    """How many nodes it has, in whole blocks."""
    return size // sim.FAN_OUT + sim.FAN_OUT - 1 & -sim.FAN_OUT


@nogil
def fit_leaves(tree: Tree, first: int, end: int, thread: int) -> None:
    """Rows lie in the order of slots, so each is fetched well ahead."""
    for entry in range(first * sim.FAN_OUT, end * sim.FAN_OUT):
        if entry + sim.FETCH_AHEAD < tree.count:
            widths.prefetch(tree.entries.rows, tree.order.slot[entry + sim.FETCH_AHEAD] * sim.NODE_WIDTH)
        tree.enter(entry)
    for leaf in range(first, end):
        tree.enclose(tree.size + leaf, leaf * sim.FAN_OUT)
