"""Converts a kind file's values to a world's numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tickfolk.core import constants as core
from tickfolk.core import durations, inputs
from tickfolk.core.schema import Record
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.expressions import Instruction, parse
from tickfolk.sim.compile.symbols import Symbols
from tickfolk.sim.schema.effects import ScriptKeys
from tickfolk.sim.schema.kind import Definition
from tickfolk.sim.schema.states import units_of
from tickfolk.sim.state.store import Store
from tickfolk.space.grid.legend import LANDS

Numbers = dict[str, int]


@dataclass(frozen=True, slots=True)
class Units:
    """Fixed point, scaled by the cell, and counted in one kind's substeps.

    There is a method for each `Unit`. One that gives several numbers gives them by their columns' suffixes.
    """

    rate: int  # substeps a second
    scale: float
    kind: Callable[[str], int]
    name: Callable[[str], int]
    team: Callable[[str], int]
    items: Callable[[Sequence[int]], int]
    symbols: Symbols
    code: Store

    def numbers(self, record: Record, but: str | None = None) -> Numbers:
        """Each key that has a unit and a value, by the names of their columns."""
        found: Numbers = {}
        for key, unit in units_of(type(record)).items():
            if (value := getattr(record, key)) is not None and key != but:
                made = getattr(self, unit)(value)
                found |= (
                    {key + end: number for end, number in made.items()} if type(made) is dict else {key: made}
                )
        return found

    def unscaled(self) -> Units:
        """For numbers that are in the world's own units."""
        return replace(self, scale=1)

    whole = staticmethod(int)
    fixed = staticmethod(inputs.to_fixed)
    reaction = staticmethod(sim.REACTIONS.index)
    land = staticmethod(LANDS.get)

    def who(self, who: str | tuple[str, ...]) -> int:
        return self.symbols.who(who, self.name)

    def number(self, name: str) -> int:
        return self.symbols.number(name, self.name)

    def formula(self, value: float | str, scale: float = 1) -> int:
        """Its first row of code."""
        first = self.code.used
        if isinstance(value, str):
            for instruction in parse(value):
                self._emit(instruction)
            self._scale_by(sim.OP_MULTIPLY, scale)
        else:
            self.code.append({"op": sim.OP_CONSTANT, "constant": value * scale})
        self.code.append({"op": sim.OP_END})
        return first

    def _emit(self, one: Instruction) -> None:
        """Lengths are in the kind's own units within an expression."""
        row: dict[str, float] = {"op": one.op, "party": one.party}
        if isinstance(one.operand, tuple):
            self._scale_by(sim.OP_MULTIPLY, self.scale)
            row["operand"] = self.who(one.operand)
        elif not isinstance(one.operand, str):
            row["constant"] = one.operand
        elif one.op == sim.OP_HAS:
            row["operand"] = self.name(one.operand)
        elif one.party == sim.WORLD:
            row["operand"] = core.NONE if one.operand == "time" else self.name(one.operand)
        else:
            row["operand"] = self.number(one.operand)
        self.code.append(row)
        if one.op == sim.OP_READ and one.party != sim.WORLD and is_length(row["operand"]):
            self._scale_by(sim.OP_DIVIDE, self.scale)

    def _scale_by(self, op: int, scale: float) -> None:
        if scale != 1:
            self.code.append({"op": sim.OP_CONSTANT, "constant": scale})
            self.code.append({"op": op})

    def length_formula(self, value: float | str) -> int:
        return self.formula(value, self.scale)

    def speed_formula(self, value: float | str) -> Numbers:
        return {"_formula": self.length_formula(value)} if isinstance(value, str) else {"": self.speed(value)}

    def nanoseconds(self, time: str) -> int:
        return math.ceil(durations.seconds(time, self.rate) * sim.NANOSECONDS)

    def length(self, value: float) -> int:
        return max(-sim.MAX_POSITION, min(inputs.to_fixed(value * self.scale), sim.MAX_POSITION))

    def speed(self, value: float) -> int:
        return self.length(value / self.rate)

    def acceleration(self, value: float) -> int:
        return max(self.speed(value / self.rate), 1)

    def gravity(self, value: float) -> int:
        return int(value * self.scale * core.ONE / self.rate**2)

    def turn_speed(self, value: float) -> int:
        return inputs.to_fixed(value / self.rate)

    def heading(self, value: float) -> int:
        return inputs.to_fixed(value) % core.TURN

    def share(self, value: float) -> int:
        return int(value * core.ONE)

    def time(self, time: str) -> int:
        """A time that is not 0 takes at least one substep."""
        seconds = durations.seconds(time, self.rate)
        top, bottom = seconds.numerator * self.rate, seconds.denominator
        return max((2 * top + bottom) // (2 * bottom), int(top > 0))

    def time_range(self, time: str | tuple[str, str]) -> Numbers:
        return self.whole_range([self.time(end) for end in ([time] if isinstance(time, str) else time)])

    def whole_range(self, ends: Sequence[int]) -> Numbers:
        return {"_least": min(ends), "_most": max(ends)}

    def speed_range(self, ends: Sequence[float]) -> Numbers:
        return self.whole_range([self.speed(end) for end in ends])

    def arc(self, ends: Sequence[float]) -> Numbers:
        return self.whole_range([inputs.to_fixed(end) for end in ends])

    def offset(self, parts: Sequence[float]) -> Numbers:
        return dict(zip(("_forward", "_right", "_up"), map(self.length, parts), strict=True))

    def shift(self, parts: Sequence[int]) -> Numbers:
        return {"_forward": parts[0], "_up": parts[1]}

    def path(self, points: Sequence[Sequence[float]]) -> int:
        return self.items([self.length(part) for point in points for part in point])

    def place(self, place: Any) -> int:
        return core.NONE if place == "home" else int(place)

    def destination(self, to: str | tuple[float, float]) -> Numbers:
        if isinstance(to, str):
            return {"": sim.DESTINATIONS.index(to)}
        return {"": sim.TO_POINT, "_x": self.length(to[0]), "_y": self.length(to[1])}


def is_length(number: float) -> bool:
    """Whether an actor's built-in number scales with the cell."""
    return sim.VELOCITY_X <= number <= sim.IMPACT_SPEED


def scale_of(d: Definition | ScriptKeys, cell: float) -> float:
    return cell / d.cell if d.cell else 1
