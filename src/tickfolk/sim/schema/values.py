"""The types of a kind file's values. Each is marked with its unit, by which the compiler converts it."""

from __future__ import annotations

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from tickfolk.core.durations import Duration, DurationRange
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.core.schema import Name, Number, Pair, between
from tickfolk.sim import constants as sim
from tickfolk.space.grid.legend import LandName

MAX_HEALTH = 1_000_000_000
MAX_RATE = 30_000  # pixels a second
GRAVITY, TOP_SPEED = 600, 1600  # on a Terrain, unless a kind says otherwise


class Unit(NamedTuple):
    """Names a method of `compile.units.Units`."""

    name: str


_Size = Annotated[float, between(0, MAX_COORDINATE)]
_Degrees = Annotated[float, between(-180, 180)]
_Cells = Annotated[int, between(-32, 32, "a whole number")]
_Reach = Annotated[int, between(-4096, 4096, "a whole number")]
_Rate = Annotated[float, between(0, MAX_RATE)]

Length = Annotated[_Size, Unit("length")]
Speed = Annotated[_Size, Unit("speed")]
Acceleration = Annotated[_Size, Unit("acceleration")]
TurnSpeed = Annotated[_Size, Unit("turn_speed")]
Amount = Annotated[float, between(0, MAX_HEALTH), Unit("fixed")]
Angle = Annotated[float, between(0, 360), Unit("fixed")]
Heading = Annotated[Number, Unit("heading")]
Arc = Annotated[tuple[_Degrees, _Degrees], Unit("arc")]
Share = Annotated[float, between(0, 1), Unit("share")]
Switch = Annotated[bool, Unit("whole")]
Count = Annotated[int, between(0, 1_000_000, "a whole number"), Unit("whole")]
Time = Annotated[Duration, Unit("time")]
TimeRange = Annotated[DurationRange, Unit("time_range")]
Offset = Annotated[
    tuple[Number, Number, Number], Meta(description="three numbers, [forward, right, up]"), Unit("offset")
]
Path = Annotated[
    tuple[Pair, ...],
    Meta(min_length=1, description="a list of points, such as [[0, 0], [100, 0]]"),
    Unit("path"),
]
Destination = Annotated[Literal["home", "last_seen", "ordered"] | Pair, Unit("destination")]
Place = Annotated[Literal["home"] | Annotated[int, between(0, 65_535, "a whole number")], Unit("place")]
KindName = Annotated[Name, Unit("kind")]
Word = Annotated[Name, Unit("name")]
Land = Annotated[LandName, Unit("land")]
CellRange = Annotated[tuple[_Cells, _Cells], Unit("whole_range")]

ExactTime = Annotated[Duration, Unit("nanoseconds")]  # for one that is counted on another kind's clock
SignedTurnSpeed = Annotated[Number, Unit("turn_speed")]
Who = Annotated[
    Name | Annotated[tuple[Name, ...], Meta(min_length=1)], Meta(description="a name, or a list of names")
]
WhoOrNobody = Annotated[Name | tuple[Name, ...], Meta(description="a name, or a list of names")]

# A formula is a number or an expression. The bounds are checked for a number, and an expression is held to them.
Expression = Annotated[str, Meta(min_length=1, description="an expression in quotes")]
Variable = Annotated[float, between(-sim.MAX_VARIABLE, sim.MAX_VARIABLE)]
Scale = Annotated[float, between(0, sim.MAX_SCALE)]
Condition = Annotated[Expression, Unit("formula")]
Formula = Annotated[Variable | Expression, Unit("formula")]
AmountFormula = Annotated[Annotated[float, between(0, MAX_HEALTH)] | Expression, Unit("formula")]
SignedAmountFormula = Annotated[
    Annotated[float, between(-MAX_HEALTH, MAX_HEALTH)] | Expression, Unit("formula")
]
AngleFormula = Annotated[Annotated[float, between(0, 360)] | Expression, Unit("formula")]
ShareFormula = Annotated[Annotated[float, between(0, 1)] | Expression, Unit("formula")]
ScaleFormula = Annotated[Scale | Expression, Unit("formula")]
CountFormula = Annotated[
    Annotated[int, between(0, sim.MAX_SPAWNS, "a whole number")] | Expression, Unit("formula")
]
StacksFormula = Annotated[
    Annotated[int, between(1, sim.MAX_STACKS, "a whole number")] | Expression, Unit("formula")
]
LengthFormula = Annotated[_Size | Expression, Unit("length_formula")]
SignedFormula = Annotated[Number | Expression, Unit("length_formula")]
SpeedFormula = Annotated[_Size | Expression, Unit("speed_formula")]

# For the side view.
Pixels = Annotated[int, between(0, 4096, "a whole number"), Unit("whole")]
Span = Annotated[int, between(0, 4096, "a whole number"), Unit("length")]
Shift = Annotated[tuple[_Reach, _Reach], Meta(description="two whole numbers, [forward, up]"), Unit("shift")]
Rate = Annotated[_Rate, Unit("speed")]
RateRange = Annotated[tuple[_Rate, _Rate], Meta(description="two speeds, [least, most]"), Unit("speed_range")]
Gravity = Annotated[_Rate, Unit("gravity")]
Windage = Annotated[float, between(0, 100), Unit("share")]
