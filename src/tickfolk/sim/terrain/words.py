"""The words that the moves of the side view add to the behaviour language."""

from __future__ import annotations

from typing import Annotated, ClassVar

from msgspec import Meta

from tickfolk.core import constants as core
from tickfolk.core.schema import between
from tickfolk.sim.language import Flatten, KindName, State

_FASTEST = 30_000  # pixels a second; in fixed point, a draw from any range of speeds then fits 31 bits
_Rate = Annotated[float, between(0, _FASTEST)]
_Reach = Annotated[int, between(-4096, 4096, "a whole number")]

Pixels = Annotated[int, between(0, 4096, "a whole number"), Flatten(lambda u, v: [v])]
Count = Pixels
Shift = Annotated[
    tuple[_Reach, _Reach], Meta(description="two whole numbers, [forward, up]"), Flatten(lambda u, v: [*v, 1])
]
Share = Annotated[float, between(0, 1), Flatten(lambda u, v: [int(v * core.ONE)])]
Rate = Annotated[_Rate, Flatten(lambda u, v: [u.speed(v)])]
RateRange = Annotated[
    tuple[_Rate, _Rate],
    Meta(description="two speeds, [least, most]"),
    Flatten(lambda u, v: sorted(map(u.speed, v))),
]
Pull = Annotated[_Rate, Flatten(lambda u, v: [int(v * u.scale * core.ONE / u.rate**2)])]


class Sideways(State, frozen=True, kw_only=True):
    """A move for a Terrain."""

    has_goal: ClassVar[bool] = False


class Falling(Sideways, frozen=True, kw_only=True):
    """One whose body stands on land, or flies under gravity. Kernels find these settings by `constants`."""

    gravity: Pull = 600  # pixels a second, a second
    top_speed: Rate = 1600  # along each axis
    bounce: Share = 0.5  # kept, and reversed, of the part of the velocity that was blocked
    friction: Share = 0.96  # kept of the other part
    turn_chance: Share = 0  # of facing the way that it flew, at a bounce off a wall
    splash: KindName | None = None  # spawned where it drowns
