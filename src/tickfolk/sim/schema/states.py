"""Rules, and what every state has."""

from __future__ import annotations

from functools import cache
from typing import Annotated, ClassVar, get_args

import msgspec

from tickfolk.core.durations import Duration, DurationRange
from tickfolk.core.schema import Name, Record, between
from tickfolk.sim.schema.values import Amount, Angle, KindName, Length, Speed, Time, Unit, Word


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

    walks: ClassVar[bool] = False  # if so, it shows "walk" and "idle" unless told otherwise
    bodiless: ClassVar[bool] = False  # it can be touched, but is no body to hit or bump into

    action: Name | None = None
    still_action: Name | None = None
    speed: Speed | None = None
    stage_every: Time | None = None
    event: Word | None = None
    spawn: KindName | None = None
    passable: bool = False
    interruptible: bool = True
    when: tuple[Rule, ...] = ()


def actions_of(state: State) -> tuple[str, str]:
    """What a state shows while the actor moves, and while it stands."""
    moving = state.action or ("fly" if state.bodiless else "walk")
    usual = "idle" if state.walks else state.action or (moving if state.bodiless else "idle")
    return moving, state.still_action or usual


@cache
def units_of(record: type[Record]) -> dict[str, str]:
    """The unit of each key that has one."""
    return {
        field.name: mark.name
        for field in msgspec.structs.fields(record)
        for hint in (field.type, *get_args(field.type)[:1])
        for mark in getattr(hint, "__metadata__", ())
        if isinstance(mark, Unit)
    }
