"""Converts a kind file's values to a world's numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from tickfolk.core import constants as core
from tickfolk.core import durations, inputs
from tickfolk.core.schema import Record
from tickfolk.sim import constants as sim
from tickfolk.sim.schema.states import units_of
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
    who: Callable[[str], int]  # a name that is searched for
    items: Callable[[Sequence[int]], int]

    def numbers(self, record: Record) -> Numbers:
        """Each key that has a unit and a value, by the names of their columns."""
        found: Numbers = {}
        for key, unit in units_of(type(record)).items():
            if (value := getattr(record, key)) is not None:
                made = getattr(self, unit)(value)
                found |= (
                    {key + end: number for end, number in made.items()} if type(made) is dict else {key: made}
                )
        return found

    whole = staticmethod(int)
    fixed = staticmethod(inputs.to_fixed)
    reaction = staticmethod(sim.REACTIONS.index)
    land = staticmethod(LANDS.get)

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
        return max(int(seconds * self.rate + Fraction(1, 2)), int(seconds > 0))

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
            return {"": sim.TO_HOME if to == "home" else sim.TO_LAST_SEEN}
        return {"": sim.TO_POINT, "_x": self.length(to[0]), "_y": self.length(to[1])}
