# cython: boundscheck=False, cdivision=True
"""Runs the bytecode of expressions. Each instruction is carried out for many actors, or *lanes*, at once.

Every operation is correctly rounded and none gives NaN or infinity, so the results agree on all machines. Both sides
of `and`, `or` and `if` are worked out; only `random` has a side effect, on the actor's own stream.

Indices are slots in use, rows that the compiler wrote, and places on a stack that is as deep as the parser allows.
"""

from __future__ import annotations

import math
from array import array

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.columns import Reals
from tickfolk.sim import constants as sim
from tickfolk.sim.senses.search import Search
from tickfolk.sim.senses.senses import Senses
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors

HUGE: float = 1e150  # a product of two such, or the longest sum of them, is still finite


class Formulas:
    """`lanes.slot` says for whom. A `lanes.target` of OWN stands for the actor's own target, if that lives."""

    def __init__(self, actors: Actors, senses: Senses, search: Search) -> None:
        self.actors = actors
        self.senses = senses
        self.search = search
        self.code: stores.Code = actors.tables.code
        self.lanes = stores.Lanes()
        self.lanes.reserve(sim.LANES)
        self.stack: Reals = memoryview(array("d", [0]) * ((2 * sim.MAX_DEPTH + 8) * sim.LANES))
        self.other = core.NONE
        self.owner = sim.OWN

    def value(self, formula: int, slot: int, target: int, other: int) -> float:
        """For one actor."""
        return self.on_behalf(formula, slot, target, other, sim.OWN)

    def on_behalf(self, formula: int, slot: int, target: int, other: int, owner: int) -> float:
        if self.code.op[formula] == sim.OP_CONSTANT and self.code.op[formula + 1] == sim.OP_END:
            return self.code.constant[formula]
        self.lanes.slot[0], self.lanes.target[0] = slot, target
        self.other, self.owner = other, owner
        self.run(formula, 1)
        self.other, self.owner = core.NONE, sim.OWN
        return self.stack[0]

    def fill_lanes(self, count: int, but: int) -> int:
        """With those of the pool who have none of some flags. Returns how many they are."""
        slots, targets, pool, flags = self.lanes.slot, self.lanes.target, self.lanes.pool, self.actors.flags
        filled = 0
        for i in range(count):
            slots[filled], targets[i] = pool[i], sim.OWN
            filled += flags[pool[i]] & but == 0
        return filled

    def keep_if(self, formula: int, count: int) -> int:
        """Keep the lanes for which it is not 0. Returns how many they are."""
        self.run(formula, count)
        slots, targets = self.lanes.slot, self.lanes.target
        left = 0
        for i in range(count):
            slots[left], targets[left] = slots[i], targets[i]
            left += self.stack[i] != 0
        return left

    def run(self, formula: int, count: int) -> None:
        """Leaves the result for each lane at the start of `stack`."""
        row = formula
        top = -count
        while self.code.op[row] != sim.OP_END:
            op = self.code.op[row]
            if op <= sim.OP_HAS:
                top += count
                self.push(row, top, count)
            elif op <= sim.OP_COUNT:
                self.unary(row, top, count)
            elif op <= sim.OP_RANDOM:
                top -= count
                if op <= sim.OP_UNEQUAL:
                    self.compare(op, top, top + count)
                elif op <= sim.OP_MODULO:
                    self.calculate(op, top, top + count)
                else:
                    self.pick(op, top, top + count)
            else:
                top = self.rearrange(op, top, count)
            row += 1

    def push(self, row: int, top: int, count: int) -> None:
        party = self.code.party[row]
        operand = self.code.operand[row]
        if self.code.op[row] == sim.OP_CONSTANT or party == sim.WORLD:
            value: float = self.of_world(operand) if party == sim.WORLD else self.code.constant[row]
            for i in range(top, top + count):
                self.stack[i] = value
        elif self.code.op[row] == sim.OP_HAS:
            for i in range(count):
                slot = self.party(party, i)
                self.stack[top + i] = 0 if slot == core.NONE else self.actors.stacks(slot, operand)
        elif party == sim.SELF and operand >= sim.VARIABLES:
            self.push_variable(operand - sim.VARIABLES, top, count)
        elif party == sim.SELF and operand >= sim.HEALTH:
            self.push_built_in(operand, top, count)
        else:
            for i in range(count):
                slot = self.party(party, i)
                self.stack[top + i] = 0 if slot == core.NONE else self.read(slot, operand)

    def party(self, party: int, lane: int) -> int:
        slot = self.lanes.slot[lane]
        if party == sim.SELF:
            return slot
        if party == sim.TARGET:
            target = self.lanes.target[lane]
            return self.actors.living(self.actors.target[slot]) if target == sim.OWN else target
        if party == sim.OWNER:
            return self.actors.slot_of(self.actors.owner[slot]) if self.owner == sim.OWN else self.owner
        return self.other

    def push_variable(self, name: int, top: int, count: int) -> None:
        """All the lanes are of one kind."""
        actors = self.actors
        variables = actors.variables
        column = actors.tables.names.column[name] * variables.capacity
        first: float = self.first_value(actors.kind[self.lanes.slot[0]], name)
        for i in range(count):
            value: float = variables.real[column + actors.variables_row[self.lanes.slot[i]]]
            self.stack[top + i] = first if math.isnan(value) else value

    def push_built_in(self, number: int, top: int, count: int) -> None:
        """As `read` gives them, with loops of their own for the usual ones."""
        actors = self.actors
        lanes = self.lanes
        kind = actors.kind[lanes.slot[0]]
        if number == sim.HEALTH:
            for i in range(count):
                self.stack[top + i] = real(max(actors.health[lanes.slot[i]], 0))
        elif number == sim.MAX_HEALTH:
            usual = actors.kinds.health[kind]
            for i in range(count):
                own = actors.modifiers.max_health[actors.modifiers_row[lanes.slot[i]]]
                self.stack[top + i] = real(usual if own == core.NONE else own)
        elif number == sim.TIME:
            now, rate = actors.kinds.clock[kind], actors.kinds.rate[kind]
            for i in range(count):
                self.stack[top + i] = float(now - actors.entered_at[lanes.slot[i]]) / float(rate)
        elif number == sim.DISTANCE:
            for i in range(count):
                self.stack[top + i] = self.distance(lanes.slot[i], self.party(sim.TARGET, i))
        else:
            for i in range(count):
                self.stack[top + i] = self.read(lanes.slot[i], number)

    def first_value(self, kind: int, name: int) -> float:
        kinds = self.actors.kinds
        if kinds.first_values[kind] == core.NONE or name >= kinds.names[kind]:
            return 0.0
        return self.actors.tables.by_name.value[kinds.first_values[kind] + name]

    def read(self, slot: int, number: int) -> float:
        actors = self.actors
        if number >= sim.VARIABLES:
            column = actors.tables.names.column[number - sim.VARIABLES] * actors.variables.capacity
            value: float = actors.variables.real[column + actors.variables_row[slot]]
            return self.first_value(actors.kind[slot], number - sim.VARIABLES) if math.isnan(value) else value
        if number < sim.HEALTH:
            return actors.scale(slot, number)
        if number <= sim.MAX_HEALTH:
            return real(max(actors.health[slot], 0) if number == sim.HEALTH else actors.max_health(slot))
        if number == sim.HEADING:
            return real(actors.heading[slot])
        if number <= sim.VELOCITY_Y:
            vx, vy = actors.velocity(slot)
            return real((vx if number == sim.VELOCITY_X else vy) * actors.rate(slot))
        if number == sim.IMPACT_SPEED:
            return real(actors.impact_speed[slot] * actors.rate(slot))
        if number <= sim.Y:
            return real(actors.x[slot] if number == sim.X else actors.y[slot])
        if number == sim.DISTANCE:
            return self.distance(slot, actors.living(actors.target[slot]))
        if number == sim.TIME:
            return float(actors.age(slot)) / float(actors.rate(slot))
        return 1.0 if self.senses.on_ground(slot) else 0.0

    def distance(self, slot: int, other: int) -> float:
        return 0.0 if other == core.NONE else real(self.actors.distance(slot, other))

    def of_world(self, name: int) -> float:
        """NONE is the time, on the clock of the lanes' kind."""
        actors = self.actors
        if name == core.NONE:
            return float(actors.clock(self.lanes.slot[0])) / float(actors.rate(self.lanes.slot[0]))
        return (
            0.0
            if name >= actors.globals.used or math.isnan(actors.globals.value[name])
            else actors.globals.value[name]
        )

    def unary(self, row: int, top: int, count: int) -> None:
        op = self.code.op[row]
        for i in range(count):
            a: float = self.stack[top + i]
            if op == sim.OP_NOT:
                a = 1.0 if a == 0 else 0.0
            elif op == sim.OP_NEGATE:
                a = -a
            elif op == sim.OP_ABS:
                a = abs(a)
            elif op == sim.OP_FLOOR:
                a = float(math.floor(a))
            elif op == sim.OP_SQRT:
                a = math.sqrt(a) if a > 0 else 0.0
            elif op == sim.OP_COUNT:
                a = self.search.count(
                    self.lanes.slot[i], self.code.operand[row], to_fixed(a, sim.ANY_DISTANCE)
                )
            else:
                turn = to_heading(a) + (core.QUARTER_TURN if op == sim.OP_COS else 0)
                a = float(angles.sine(turn)) / float(1 << core.SINE_SHIFT)
            self.stack[top + i] = a

    def compare(self, op: int, top: int, end: int) -> None:
        """The second operands follow the first, from `end` on. A loop for each can be vectorised."""
        apart = end - top
        if op == sim.OP_LESS:
            for i in range(top, end):
                self.stack[i] = 1.0 if self.stack[i] < self.stack[i + apart] else 0.0
        elif op == sim.OP_AT_MOST:
            for i in range(top, end):
                self.stack[i] = 1.0 if self.stack[i] <= self.stack[i + apart] else 0.0
        elif op == sim.OP_MORE:
            for i in range(top, end):
                self.stack[i] = 1.0 if self.stack[i] > self.stack[i + apart] else 0.0
        elif op == sim.OP_AT_LEAST:
            for i in range(top, end):
                self.stack[i] = 1.0 if self.stack[i] >= self.stack[i + apart] else 0.0
        elif op == sim.OP_EQUAL:
            for i in range(top, end):
                self.stack[i] = 1.0 if self.stack[i] == self.stack[i + apart] else 0.0
        else:
            for i in range(top, end):
                self.stack[i] = 1.0 if self.stack[i] != self.stack[i + apart] else 0.0

    def calculate(self, op: int, top: int, end: int) -> None:
        apart = end - top
        most: float = HUGE
        if op == sim.OP_ADD:
            for i in range(top, end):
                self.stack[i] = self.stack[i] + self.stack[i + apart]
        elif op == sim.OP_SUBTRACT:
            for i in range(top, end):
                self.stack[i] = self.stack[i] - self.stack[i + apart]
        elif op == sim.OP_MULTIPLY:
            for i in range(top, end):
                self.stack[i] = min(max(self.stack[i] * self.stack[i + apart], -most), most)
        elif op == sim.OP_DIVIDE:
            for i in range(top, end):
                self.stack[i] = self.divide(self.stack[i], self.stack[i + apart])
        elif op == sim.OP_FLOOR_DIVIDE:
            for i in range(top, end):
                self.stack[i] = self.floor_divide(self.stack[i], self.stack[i + apart])
        else:
            for i in range(top, end):
                self.stack[i] = self.modulo(self.stack[i], self.stack[i + apart])

    def divide(self, a: float, b: float) -> float:
        return 0.0 if b == 0 else min(max(a / b, -HUGE), HUGE)

    def floor_divide(self, a: float, b: float) -> float:
        """As in Python, it agrees with `modulo`, where the floor of the rounded quotient would not."""
        rest: float = 0.0 if b == 0 else math.fmod(a, b)
        near: float = self.divide(a - rest, b) - (1.0 if rest != 0 and (rest < 0) != (b < 0) else 0.0)
        whole: float = float(math.floor(near))
        return whole + 1.0 if near - whole > 0.5 else whole

    def modulo(self, a: float, b: float) -> float:
        """With the sign of `b`, as in Python."""
        rest: float = 0.0 if b == 0 else math.fmod(a, b)
        return rest + b if rest != 0 and (rest < 0) != (b < 0) else rest

    def pick(self, op: int, top: int, end: int) -> None:
        apart = end - top
        if op == sim.OP_AND:
            for i in range(top, end):
                self.stack[i] = self.stack[i + apart] if self.stack[i] != 0 else 0.0
        elif op == sim.OP_OR:
            for i in range(top, end):
                self.stack[i] = self.stack[i] if self.stack[i] != 0 else self.stack[i + apart]
        elif op == sim.OP_MIN:
            for i in range(top, end):
                self.stack[i] = min(self.stack[i], self.stack[i + apart])
        elif op == sim.OP_MAX:
            for i in range(top, end):
                self.stack[i] = max(self.stack[i], self.stack[i + apart])
        else:
            for i in range(top, end):
                share: float = float(self.actors.draw(self.lanes.slot[i - top], 1 << 31)) / float(1 << 31)
                self.stack[i] = self.stack[i] + (self.stack[i + apart] - self.stack[i]) * share

    def rearrange(self, op: int, top: int, count: int) -> int:
        """CHOOSE makes c a b into a or b, TUCK makes a b into b a b, and SWAP into b a. Returns the new top."""
        for i in range(top, top + count):
            a: float = self.stack[i - count]
            b: float = self.stack[i]
            if op == sim.OP_CHOOSE:
                self.stack[i - 2 * count] = a if self.stack[i - 2 * count] != 0 else b
            else:
                self.stack[i - count], self.stack[i], self.stack[i + count] = b, a, b
        return top - 2 * count if op == sim.OP_CHOOSE else top + count if op == sim.OP_TUCK else top


def real(number: int) -> float:
    return float(number) / float(core.ONE)


def to_fixed(value: float, most: int) -> int:
    """From 0 to `most`."""
    return max(fixed.times(core.ONE, value, most), 0)


def to_heading(degrees: float) -> int:
    turn = fixed.times(core.ONE, math.fmod(degrees, 360.0), core.TURN)
    return (turn + core.TURN) % core.TURN


def to_whole(value: float, most: int) -> int:
    """Rounded down, from 0 to `most`."""
    return int(min(max(value, 0.0), float(most)))
