# cython: boundscheck=False
"""What the spatial index knows of each slot, and the order of the slots along a Hilbert curve.

Indices are slots below `used`, for which `reserve` has made room.
"""

from __future__ import annotations

from array import array
from functools import cache

from tickfolk.core import constants as core
from tickfolk.core import fixed, pool
from tickfolk.core.columns import Narrow, Narrows, Wides, aligned
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors

# Bits, half for each axis. The first serves if it tells apart an eighth of a cell.
SHORT_KEY, LONG_KEY = 24, 32
WIDEST_DIGIT = 12
FARTHEST = core.LOW_31 >> 1 << sim.COARSE
FEW, MANY = 64, 2048  # entries, below which digits of 4 and of 8 bits sort faster
TELLING = sim.DEAD | sim.GONE | sim.BENEATH
TURNED = 0x300  # a step's orientation: whether x and y are swapped, and whether they are flipped
PIECE = 512
# What a thread has found in a scan: the box round all positions, and whether any entry or position has changed.
WEST, NORTH, EAST, SOUTH, CHANGED, SHIFTED, FINDINGS = 0, 1, 2, 3, 4, 5, 16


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


class Entries:
    """`rows` has the fields of a node for each slot. In place of FIRST is all else that tells one body from another.

    `order` has the position of each when it was last read, with an x of NEVER for one who is not in the index.
    """

    def __init__(self, actors: Actors, cell: int) -> None:
        self.actors = actors
        self.cell = cell
        self.order = stores.Sorting()
        self.rows: Narrows = aligned(0, "i")
        self.tally: Narrows = memoryview(array("i", [0]) * (1 << WIDEST_DIGIT))
        self.findings: Wides = aligned(core.MAX_THREADS * FINDINGS, "q")
        self.hilbert: Narrows = _hilbert_steps()
        self.count = self.known = self.shift = 0  # those sorted; the slots that have been read
        self.changed = self.shifted = False

    def reserve(self) -> bool:
        """False if all that was known is lost."""
        order, used = self.order, self.actors.used
        kept = self.known <= used and used * sim.NODE_WIDTH < len(self.rows)
        if not kept:
            order.reserve(used + (used >> 2) + 2 * sim.SPARE_ENTRIES)
            self.make_room(used + (used >> 4) + sim.SPARE_ENTRIES)
        for slot in range(self.known, used):
            order.x[slot], order.rank[slot] = core.NEVER, core.NONE
        self.known = used
        return kept

    def make_room(self, slots: int) -> None:
        self.rows, self.known = aligned(slots * sim.NODE_WIDTH, "i"), 0

    def scan(self) -> None:
        """Reads every slot, and sets `changed` and `shifted`."""
        findings = self.findings
        for thread in range(core.MAX_THREADS):
            at = thread * FINDINGS
            findings[at + WEST] = findings[at + NORTH] = core.NEVER
            findings[at + EAST] = findings[at + SOUTH] = -core.NEVER
            findings[at + CHANGED] = findings[at + SHIFTED] = 0
        pool.share(read_slots, self, self.actors.used, PIECE)
        for thread in range(1, core.MAX_THREADS):
            at = thread * FINDINGS
            self.note(0, findings[at + WEST], findings[at + NORTH], findings[at + EAST], findings[at + SOUTH])
            findings[CHANGED] |= findings[at + CHANGED]
            findings[SHIFTED] |= findings[at + SHIFTED]
        self.changed, self.shifted = findings[CHANGED] | findings[SHIFTED] != 0, findings[SHIFTED] != 0

    @nogil
    def note(self, at: int, left: int, top: int, right: int, bottom: int) -> None:
        findings = self.findings
        findings[at + WEST], findings[at + EAST] = (
            min(findings[at + WEST], left),
            max(findings[at + EAST], right),
        )
        findings[at + NORTH] = min(findings[at + NORTH], top)
        findings[at + SOUTH] = max(findings[at + SOUTH], bottom)

    @nogil
    def is_in(self, slot: int) -> bool:
        return self.actors.serial[slot] != 0 and not self.actors.flags[slot] & sim.DEAD

    @nogil
    def locate(self, slot: int) -> bool:
        """Notes its position. True if that has changed."""
        actors, order = self.actors, self.order
        x = actors.x[slot] if self.is_in(slot) else core.NEVER
        y = actors.y[slot]
        differs = x ^ order.x[slot] | (y ^ order.y[slot] if x != core.NEVER else 0)
        order.x[slot], order.y[slot] = x, y
        return differs != 0

    @nogil
    def read(self, slot: int) -> bool:
        """Fills in the row of one who is in the index. True if that has changed."""
        return self.read_run(slot, slot + 1) != 0

    @nogil
    def end_of_alike(self, first: int, end: int) -> int:
        """Of neighbours whose rows differ only in their boxes, and in being STILL."""
        actors, slot = self.actors, first + 1
        if actors.yields_until[first] or actors.states.passable[actors.state[first]]:
            return slot
        while slot < end and actors.serial[slot] != 0:
            differs = actors.state[slot] ^ actors.state[first] | actors.team[slot] ^ actors.team[first]
            differs |= (
                actors.orders[slot] ^ actors.orders[first]
                | (actors.flags[slot] ^ actors.flags[first]) & TELLING
            )
            if differs | actors.yields_until[slot]:
                break
            slot += 1
        return slot

    @nogil
    def called(self, slot: int) -> tuple[int, int]:
        """Its NAMES and its TEAM, as in `Actors.is_called`."""
        actors, states, state = self.actors, self.actors.states, self.actors.state[slot]
        effect = states.passable[state] != 0 and actors.owner[slot] != 0
        team = core.NONE if effect else actors.team[slot]
        someone = not effect and states.motor[state] != sim.SHOT
        names = self.name_bit(actors.kinds.name[states.kind[state]]) | self.name_bit(team)
        names = (names if team == core.NONE else names & ~sim.ENEMY_BIT) | sim.SOMEONE_BIT * someone
        return names, team if someone else core.NONE

    @nogil
    def read_run(self, first: int, end: int) -> int:
        actors, states, state = self.actors, self.actors.states, self.actors.state[first]
        names, team = self.called(first)
        traits, middle = actors.traits(first) & ~sim.STILL, states.middle_y[state]
        wide, deep = states.outer_x[state], states.outer_y[state]
        body = (
            state
            | actors.flags[first] & (sim.GONE | sim.BENEATH)
            | (actors.orders[first] == sim.SEATED) << sim.STATE_BITS
        )
        still = 0 if actors.flags[first] & sim.GONE else sim.STILL
        differs: Narrow = 0
        for slot in range(first, end):
            at, x, y = slot * sim.NODE_WIDTH, actors.x[slot], actors.y[slot] + middle
            last_x, last_y = x - actors.moved_x[slot], y - actors.moved_y[slot]
            left, right, top, bottom = (
                min(x, last_x) - wide,
                max(x, last_x) + wide,
                min(y, last_y) - deep,
                max(y, last_y) + deep,
            )
            if max(-min(left, top), right, bottom) >= FARTHEST:
                left, right = fixed.clamp(left, -FARTHEST, FARTHEST), fixed.clamp(right, -FARTHEST, FARTHEST)
                top, bottom = fixed.clamp(top, -FARTHEST, FARTHEST), fixed.clamp(bottom, -FARTHEST, FARTHEST)
            differs |= self.put(at, sim.LEFT, left >> sim.COARSE) | self.put(
                at, sim.RIGHT, right >> sim.COARSE
            )
            differs |= self.put(at, sim.TOP, top >> sim.COARSE) | self.put(
                at, sim.BOTTOM, bottom >> sim.COARSE
            )
            differs |= self.put(at, sim.TRAITS, traits if actors.flags[slot] & sim.MOVING else traits | still)
            differs |= (
                self.put(at, sim.FIRST, body) | self.put(at, sim.NAMES, names) | self.put(at, sim.TEAM, team)
            )
        return differs

    @nogil
    def put(self, at: int, field: int, value: Narrow) -> Narrow:
        differs: Narrow = self.rows[at + field // sim.FAN_OUT] ^ value
        self.rows[at + field // sim.FAN_OUT] = value
        return differs

    @nogil
    def name_bit(self, name: int) -> int:
        return 0 if name == core.NONE else self.actors.tables.names.bit[name]

    def sort(self) -> None:
        """Just after a `scan`. A radix sort, whose order depends on positions alone, and then on slots."""
        order, findings = self.order, self.findings
        extent = 0
        if findings[WEST] != core.NEVER:
            extent = max(findings[EAST] - findings[WEST], findings[SOUTH] - findings[NORTH])
        self.key_bits = SHORT_KEY if extent >> (SHORT_KEY >> 1) <= self.cell >> 3 else LONG_KEY
        self.shift = 0
        while extent >> self.shift + (self.key_bits >> 1):
            self.shift += 1
        pool.share(find_keys, self, self.actors.used, PIECE)
        count = 0
        for slot in range(self.actors.used):
            order.key[count] = order.key[slot]
            count += order.key[slot] != core.NONE
        self.count = count
        bits = 4 if count < FEW else 8 if count < MANY else WIDEST_DIGIT
        low = 0
        while low < self.key_bits and count > 1:
            self.sort_digit(low + sim.SLOT_BITS, (1 << bits) - 1)
            low += bits
        for i in range(count):
            slot = order.key[i] & sim.MAX_ACTORS - 1
            order.slot[i], order.rank[slot] = slot, i

    @nogil
    def along_curve(self, x: int, y: int) -> int:
        """A step for each four bits of x and y, from the highest."""
        step = self.hilbert[(x >> 12 & 15) << 4 | y >> 12] if self.key_bits == LONG_KEY else 0
        key = step >> 10
        for low in range(8, -1, -4):
            step = self.hilbert[(step & TURNED) | (x >> low & 15) << 4 | (y >> low & 15)]
            key = key << 8 | step >> 10
        return key

    def sort_digit(self, low: int, mask: int) -> None:
        """One stable counting sort."""
        keys, new_keys, tally, count = self.order.key, self.order.spare_key, self.tally, self.count
        for digit in range(mask + 1):
            tally[digit] = 0
        for i in range(count):
            tally[keys[i] >> low & mask] += 1
        total = 0
        for digit in range(mask + 1):
            total += tally[digit]
            tally[digit] = total - tally[digit]
        for i in range(count):
            key = keys[i]
            place = tally[key >> low & mask]
            tally[key >> low & mask] = place + 1
            new_keys[place] = key
        self.order.key, self.order.spare_key = new_keys, keys


@nogil
def read_slots(entries: Entries, first: int, end: int, thread: int) -> None:
    order, actors = entries.order, entries.actors
    left = top = core.NEVER
    right = bottom = -core.NEVER
    changed = shifted = 0
    while first < end:
        if not entries.is_in(first):
            shifted |= entries.locate(first)
            first += 1
            continue
        stop = entries.end_of_alike(first, end)
        changed |= entries.read_run(first, stop)
        for slot in range(first, stop):
            x, y = actors.x[slot], actors.y[slot]
            shifted |= x ^ order.x[slot] | y ^ order.y[slot]
            order.x[slot], order.y[slot] = x, y
            left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
        first = stop
    entries.note(thread * FINDINGS, left, top, right, bottom)
    entries.findings[thread * FINDINGS + CHANGED] |= changed
    entries.findings[thread * FINDINGS + SHIFTED] |= shifted


@nogil
def find_keys(entries: Entries, first: int, end: int, thread: int) -> None:
    order = entries.order
    left, top, shift = entries.findings[WEST], entries.findings[NORTH], entries.shift
    for slot in range(first, end):
        if order.x[slot] == core.NEVER:
            order.key[slot] = order.rank[slot] = core.NONE
        else:
            key = entries.along_curve((order.x[slot] - left) >> shift, (order.y[slot] - top) >> shift)
            order.key[slot] = key << sim.SLOT_BITS | slot
