# cython: boundscheck=False
"""The one spatial index: a packed Hilbert R-tree of the living actors.

Entries are radix-sorted along a Hilbert curve, and each node bounds FAN_OUT of the level below. A node also
sums up the traits, names and teams beneath it, so a search skips whatever holds nobody that it wants.

Indices are slots below `used`, and places that `sort` has reserved.
"""

from __future__ import annotations

from array import array
from functools import cache

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.columns import Narrows
from tickfolk.sim import constants as sim
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors

KEY_BITS = 32  # half for each axis
WIDEST_DIGIT = 11
FEW, MANY = 64, 2048  # entries, below which digits of 4 and of 8 bits sort faster
ROUNDING = 8  # COARSE units, to be on the safe side of
TURNED = 0x300  # a step's orientation: whether x and y are swapped, and whether they are flipped


@cache
def _hilbert_steps() -> memoryview[int]:
    """For an orientation and four bits of x and of y: eight bits of the curve, above the next orientation."""
    steps = array("i")
    for entry in range(1024):
        swap, flip, digits = entry >> 9, entry >> 8 & 1, 0
        for bit in (3, 2, 1, 0):
            x, y = entry >> (4 + bit) & 1 ^ flip, entry >> bit & 1 ^ flip
            x, y = (y, x) if swap else (x, y)
            digits = digits << 2 | (3 * x) ^ y
            swap, flip = swap ^ (1 - y), flip ^ (x & (1 - y))
        steps.append(digits << 10 | swap << 9 | flip << 8)
    return memoryview(steps)


class SpatialIndex:
    """Nodes are rows of NODE_WIDTH in `nodes`: `count` entries, then each level up to `root`.

    A box is in COARSE units, and covers a body all along its last move. The order depends on positions alone.
    """

    def __init__(self, actors: Actors) -> None:
        self.actors = actors
        self.order = stores.Sorting()
        self.nodes: Narrows = memoryview(array("i", [0]))
        self.tally: Narrows = memoryview(array("i", [0]) * (1 << WIDEST_DIGIT))
        self.hilbert: Narrows = _hilbert_steps()
        self.count = self.root = 0
        self.stale = sim.UNSORTED

    def invalidate(self, how: int) -> None:
        """MOVED keeps the order of entries and refits their boxes. UNSORTED is for spawns and removals too."""
        self.stale = max(self.stale, how)

    def update(self) -> None:
        if self.stale == sim.UNSORTED:
            self.sort()
        if self.stale != sim.FRESH:
            self.fit_entries()
            self.fit_nodes()
        self.stale = sim.FRESH

    def sort(self) -> None:
        actors = self.actors
        order = self.order
        order.reserve(actors.used + 1)
        if (2 * order.capacity + 1) * sim.NODE_WIDTH > len(self.nodes):
            self.nodes = np.zeros((2 * order.capacity + 1) * sim.NODE_WIDTH, "i").data
        left = top = core.NEVER
        right = bottom = -core.NEVER
        count = 0
        for slot in range(actors.used):
            order.rank[slot] = core.NONE
            if actors.serial[slot] != 0 and not actors.flags[slot] & sim.DEAD:
                order.slot[count] = slot
                count += 1
                left, right = min(left, actors.x[slot]), max(right, actors.x[slot])
                top, bottom = min(top, actors.y[slot]), max(bottom, actors.y[slot])
        self.count = count
        shift = 0
        while count and max(right - left, bottom - top) >> (shift + (KEY_BITS >> 1)):
            shift += 1
        for i in range(count):
            slot = order.slot[i]
            order.key[i] = self.along_curve((actors.x[slot] - left) >> shift, (actors.y[slot] - top) >> shift)
        bits = 4 if count < FEW else 8 if count < MANY else WIDEST_DIGIT
        low = 0
        while low < KEY_BITS and count > 1:
            self.sort_digit(low, (1 << bits) - 1)
            low += bits
        for i in range(count):
            order.rank[order.slot[i]] = i

    def along_curve(self, x: int, y: int) -> int:
        key = step = 0
        for low in range(12, -1, -4):
            step = self.hilbert[(step & TURNED) | (x >> low & 15) << 4 | (y >> low & 15)]
            key = key << 8 | step >> 10
        return key >> 1  # to fit a signed column

    def sort_digit(self, low: int, mask: int) -> None:
        """One stable counting sort."""
        keys, slots, tally = self.order.key, self.order.slot, self.tally
        new_keys, new_slots = self.order.spare_key, self.order.spare_slot
        for digit in range(mask + 1):
            tally[digit] = 0
        for i in range(self.count):
            tally[keys[i] >> low & mask] += 1
        total = 0
        for digit in range(mask + 1):
            total += tally[digit]
            tally[digit] = total - tally[digit]
        for i in range(self.count):
            place = tally[keys[i] >> low & mask]
            tally[keys[i] >> low & mask] = place + 1
            new_keys[place] = keys[i]
            new_slots[place] = slots[i]
        self.order.key, self.order.spare_key = new_keys, keys
        self.order.slot, self.order.spare_slot = new_slots, slots

    def fit_entries(self) -> None:
        actors = self.actors
        states = actors.states
        nodes = self.nodes
        for slot in range(actors.used):
            if self.order.rank[slot] == core.NONE:
                continue
            at = self.order.rank[slot] * sim.NODE_WIDTH
            state = actors.state[slot]
            kind = states.kind[state]
            x = actors.x[slot]
            y = actors.y[slot] + states.middle_y[state]
            back_x, back_y = -actors.moved_x[slot], -actors.moved_y[slot]
            nodes[at + sim.LEFT] = coarse(x + min(back_x, 0) - states.outer_x[state])
            nodes[at + sim.RIGHT] = coarse(x + max(back_x, 0) + states.outer_x[state])
            nodes[at + sim.TOP] = coarse(y + min(back_y, 0) - states.outer_y[state])
            nodes[at + sim.BOTTOM] = coarse(y + max(back_y, 0) + states.outer_y[state])
            nodes[at + sim.TRAITS] = self.traits_of(slot)
            effect = states.passable[state] != 0 and actors.owner[slot] != 0  # as in `Actors.is_called`
            team = core.NONE if effect else actors.team[slot]
            someone = not effect and states.motor[state] != sim.SHOT
            nodes[at + sim.TEAM] = team if someone else core.NONE
            names = self.name_bit(actors.kinds.name[kind]) | self.name_bit(team) | sim.SOMEONE_BIT * someone
            nodes[at + sim.NAMES] = names if team == core.NONE else names & ~sim.ENEMY_BIT
            nodes[at + sim.FIRST] = slot

    def name_bit(self, name: int) -> int:
        return 0 if name == core.NONE else self.actors.tables.names.bit[name]

    def traits_of(self, slot: int) -> int:
        actors = self.actors
        traits = actors.states.traits[actors.state[slot]]
        if actors.flags[slot] & (sim.DEAD | sim.GONE):
            return 0
        if actors.orders[slot] >= sim.SEATED:
            traits &= ~(sim.LYING | sim.CAN_SIT | sim.BEARS)
        if actors.yields_until[slot] > actors.kinds.clock[actors.kind[slot]]:
            traits &= ~(sim.SOLID | sim.TOUCHABLE | sim.KEEPS_APART)
        return traits | sim.STILL * (actors.flags[slot] & sim.MOVING == 0)

    def fit_nodes(self) -> None:
        """A node's children run from its FIRST up to the next node's."""
        first = 0
        end = node = self.count
        while first == 0 < end or end - first > 1:
            while first < end:
                self.enclose(node * sim.NODE_WIDTH, first, min(first + sim.FAN_OUT, end))
                first = min(first + sim.FAN_OUT, end)
                node += 1
            end = node
        self.root = node - 1
        self.nodes[node * sim.NODE_WIDTH + sim.FIRST] = first

    def enclose(self, at: int, first: int, end: int) -> None:
        nodes = self.nodes
        left = top = core.LOW_31
        right = bottom = -core.LOW_31
        traits = names = 0
        team = core.NONE
        for child in range(first, end):
            of = child * sim.NODE_WIDTH
            left, right = min(left, nodes[of + sim.LEFT]), max(right, nodes[of + sim.RIGHT])
            top, bottom = min(top, nodes[of + sim.TOP]), max(bottom, nodes[of + sim.BOTTOM])
            traits |= nodes[of + sim.TRAITS]
            names |= nodes[of + sim.NAMES]
            if nodes[of + sim.TEAM] != team and nodes[of + sim.TEAM] != core.NONE:
                team = nodes[of + sim.TEAM] if team == core.NONE else sim.MIXED
        nodes[at + sim.LEFT], nodes[at + sim.RIGHT] = left, right
        nodes[at + sim.TOP], nodes[at + sim.BOTTOM] = top, bottom
        nodes[at + sim.TRAITS], nodes[at + sim.NAMES] = traits, names
        nodes[at + sim.TEAM], nodes[at + sim.FIRST] = team, first

    def want(self, who: int, own_team: int, traits: int) -> None:
        """Begin a search for a who as one of `own_team` says it, or for ANYONE, who have some traits."""
        self.update()
        self.who = who
        self.who_bits = 0 if who == sim.ANYONE else self.actors.tables.whos.bits[who]
        self.takes = 0 if who == sim.ANYONE else self.actors.tables.whos.takes[who]
        self.own_team = own_team
        self.traits = traits
        self.owner = core.NONE

    def want_for(self, slot: int, who: int, traits: int) -> None:
        """The same, as an actor says it."""
        self.want(who, self.actors.team[slot], traits)
        if self.takes & sim.ITS_OWNER:
            owner = self.actors.slot_of(self.actors.owner[slot])
            self.owner = core.NONE if owner == core.NONE else self.order.rank[owner]

    def is_above_owner(self, node: int) -> bool:
        """By their boxes, but exact for an entry."""
        at = self.owner * sim.NODE_WIDTH
        x, y = self.nodes[at + sim.LEFT], self.nodes[at + sim.TOP]
        return node == self.owner or (node >= self.count and self.overlaps(node, x, y, x, y))

    def may_hold(self, node: int) -> bool:
        """Whether someone wanted may be beneath a node. For an entry it is exact."""
        suits = self.nodes[node * sim.NODE_WIDTH + sim.TRAITS] & self.traits == self.traits
        return suits if self.who == sim.ANYONE else suits and self.may_be_named(node)

    def may_be_named(self, node: int) -> bool:
        at = node * sim.NODE_WIDTH
        team = self.nodes[at + sim.TEAM]
        if team != core.NONE and self.takes & (sim.ALLIES if team == self.own_team else sim.ENEMIES):
            return True
        if team == sim.MIXED and self.takes & sim.ALLIES and self.own_team != core.NONE:
            return True
        if self.owner != core.NONE and self.is_above_owner(node):
            return True
        if not self.nodes[at + sim.NAMES] & self.who_bits:
            return False
        return node >= self.count or self.actors.is_among(self.nodes[at + sim.FIRST], self.who, self.own_team)

    def gather(self, left: int, top: int, right: int, bottom: int, most: int) -> int:
        """Find the wanted whose boxes may overlap one, up to `most`. Returns how many; see `found_slot`."""
        left, top, right, bottom = coarse(left), coarse(top), coarse(right), coarse(bottom)
        order = self.order
        count = 0
        depth = min(self.count, 1)
        order.stack[0] = self.root
        while depth and count < most:  # with no branch on whether a box overlaps, which is unpredictable
            depth -= 1
            first = self.first_child(order.stack[depth])
            end = self.first_child(order.stack[depth] + 1)
            if first < self.count:
                for child in range(first, end):
                    order.found[count] = child
                    count += self.overlaps(child, left, top, right, bottom) & self.may_hold(child)
            else:
                for child in range(end - 1, first - 1, -1):
                    order.stack[depth] = child
                    depth += self.overlaps(child, left, top, right, bottom) & self.may_hold(child)
        return min(count, most)

    def gather_on_line(self, x: int, y: int, dx: int, dy: int) -> int:
        """The same for those whose boxes a line may pass through."""
        count = 0
        for i in range(
            self.gather(x + min(dx, 0), y + min(dy, 0), x + max(dx, 0), y + max(dy, 0), sim.MAX_ACTORS)
        ):
            at = self.order.found[i] * sim.NODE_WIDTH
            left, right, top, bottom = (
                self.nodes[at + sim.LEFT],
                self.nodes[at + sim.RIGHT],
                self.nodes[at + sim.TOP],
                self.nodes[at + sim.BOTTOM],
            )
            aside = (left - coarse(x)) * coarse(dy) - (top - coarse(y)) * coarse(dx)
            size = right - left + bottom - top + ROUNDING
            self.order.found[count] = self.order.found[i]
            count += abs(aside) <= size * (abs(coarse(dx)) + abs(coarse(dy)) + ROUNDING)
        return count

    def overlaps(self, node: int, left: int, top: int, right: int, bottom: int) -> bool:
        at = node * sim.NODE_WIDTH
        across = (self.nodes[at + sim.LEFT] <= right) & (self.nodes[at + sim.RIGHT] >= left)
        return across & (self.nodes[at + sim.TOP] <= bottom) & (self.nodes[at + sim.BOTTOM] >= top)

    def first_child(self, node: int) -> int:
        return self.nodes[node * sim.NODE_WIDTH + sim.FIRST]

    def slots(self, count: int) -> memoryview[int]:
        """Those just found, for Python. This ends the search."""
        for i in range(count):
            self.order.found[i] = self.found_slot(i)
        return self.order.found[:count]

    def found_slot(self, number: int) -> int:
        return self.order.slot[self.order.found[number]]


def coarse(position: int) -> int:
    return min(max(position >> sim.COARSE, -(core.LOW_31 >> 1)), core.LOW_31 >> 1)
