"""The words that states are written in, and how each becomes numbers for the kernels."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar, get_args

import msgspec
from msgspec import Meta

from tickfolk.core import constants as core
from tickfolk.core import durations, inputs
from tickfolk.core.durations import Duration, DurationRange
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.core.schema import Name, Number, Pair, Record, between
from tickfolk.sim import constants as sim

MAX_HEALTH = 1_000_000_000


@dataclass(frozen=True, slots=True)
class Units:
    """Turns one kind's numbers into one world's: fixed point, scaled by the cell, and counted in its beats."""

    rate: int  # beats a second
    scale: float
    kind_number: Callable[[str], int]
    path_number: Callable[[Sequence[int]], int]
    name_number: Callable[[str], int]

    def length(self, value: float) -> int:
        return max(-sim.MAX_POSITION, min(inputs.to_fixed(value * self.scale), sim.MAX_POSITION))

    def speed(self, value: float) -> int:
        return self.length(value / self.rate)

    def turning(self, value: float) -> int:
        return inputs.to_fixed(value / self.rate)

    def beats(self, time: str | tuple[str, str]) -> list[int]:
        """The least and the most. A time that is not 0 takes at least one beat."""
        ends = durations.least_and_most(time, self.rate)
        return [max(int(end * self.rate + Fraction(1, 2)), int(end > 0)) for end in ends]


@dataclass(frozen=True, slots=True)
class Flatten:
    """Marks the type of a move's setting with the way to make up to SETTING_WIDTH numbers of it."""

    numbers: Callable[[Units, Any], Sequence[int]]


_Size = Annotated[float, between(0, MAX_COORDINATE)]
Length = Annotated[_Size, Flatten(lambda u, v: [u.length(v)])]
Speed = Annotated[_Size, Flatten(lambda u, v: [u.speed(v)])]
TurnSpeed = Annotated[_Size, Flatten(lambda u, v: [u.turning(v)])]
Amount = Annotated[float, between(0, MAX_HEALTH), Flatten(lambda u, v: [inputs.to_fixed(v)])]
Angle = Annotated[float, between(0, 360), Flatten(lambda u, v: [inputs.to_fixed(v)])]
_Degrees = Annotated[float, between(-180, 180)]
Arc = Annotated[tuple[_Degrees, _Degrees], Flatten(lambda u, v: sorted(map(inputs.to_fixed, v)))]
Switch = Annotated[bool, Flatten(lambda u, v: [int(v)])]
Time = Annotated[Duration, Flatten(Units.beats)]
TimeRange = Annotated[DurationRange, Flatten(Units.beats)]
Offset = Annotated[
    tuple[Number, Number, Number],
    Meta(description="three numbers, [forward, right, up]"),
    Flatten(lambda u, v: [u.length(part) for part in v]),
]
Path = Annotated[
    tuple[Pair, ...],
    Meta(min_length=1, description="a list of points, such as [[0, 0], [100, 0]]"),
    Flatten(lambda u, v: [u.path_number([u.length(part) for point in v for part in point])]),
]
NAMES_A_KIND = Flatten(lambda u, v: [u.kind_number(v)])
KindName = Annotated[Name, NAMES_A_KIND]


class Rule(Record, frozen=True, kw_only=True):
    """When all its conditions hold, the actor goes to a state or is removed."""

    go: Name | None = None
    remove: bool = False

    after: DurationRange | None = None
    every: Duration | None = None
    chance: Annotated[float, between(0, 1)] | None = None
    arrived: bool | None = None
    no_route: bool | None = None
    impact: bool | None = None
    hit: bool | None = None
    signal: Name | None = None
    health_below: Amount | None = None
    health_above: Amount | None = None
    target_dead: bool | None = None
    touched: Name | None = None
    near: Name | None = None
    sees: Name | None = None
    within: Length | None = None
    cone: Angle | None = None
    nearer_than: Length | None = None
    farther_than: Length | None = None
    lost_for: Duration | None = None


class State(Record, frozen=True, kw_only=True, tag_field="move"):
    """What every state has. Each move is a subclass, which adds that move's settings."""

    walks: ClassVar[bool] = True  # if so, it shows "walk" and "idle" unless told otherwise
    has_goal: ClassVar[bool] = True  # while it moves, it is making for `goal_x` and `goal_y`
    under_orders: ClassVar[bool] = False  # it goes on while the game steers the actor
    airborne: ClassVar[bool] = False  # it moves the actor itself, and is no body for others to meet

    action: Name | None = None
    still_action: Name | None = None
    speed: Speed | None = None
    stage_every: Duration | None = None
    event: Name | None = None
    spawn: Name | None = None
    passable: bool = False
    interruptible: bool = True
    when: tuple[Rule, ...] = ()


def settings_of(move: type[State]) -> dict[str, Flatten]:
    """A move's own settings, in order."""
    found = {}
    for field in msgspec.structs.fields(move):
        if field.name not in State.__struct_fields__:
            marked = field.type if hasattr(field.type, "__metadata__") else get_args(field.type)[0]
            found[field.name] = [mark for mark in marked.__metadata__ if isinstance(mark, Flatten)][-1]
    return found


def place(move: type[State], setting: str) -> int:
    """Where a kernel finds a setting, with `Actors.setting`. One that is left out reads as NONE."""
    own = [name for name in move.__struct_fields__ if name not in State.__struct_fields__]
    return own.index(setting) * sim.SETTING_WIDTH


def flatten(state: State, units: Units) -> list[int]:
    """A state's settings as numbers."""
    numbers: list[int] = []
    for name, mark in settings_of(type(state)).items():
        value = getattr(state, name)
        made = [] if value is None else list(mark.numbers(units, value))
        numbers += made + [core.NONE] * (sim.SETTING_WIDTH - len(made))
    return numbers
