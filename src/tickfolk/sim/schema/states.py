"""Rules, and what every state has."""

from __future__ import annotations

from functools import cache
from typing import Annotated, ClassVar, get_args

import msgspec

from tickfolk.core.durations import Duration, DurationRange
from tickfolk.core.schema import Name, Record, between
from tickfolk.sim.schema.effects import VERBS, Effect
from tickfolk.sim.schema.values import (
    Amount,
    Angle,
    Condition,
    KindName,
    Length,
    SpeedFormula,
    Time,
    Unit,
    Who,
    Word,
)

Weights = Annotated[
    dict[Name, Annotated[float, between(0, 1_000_000)]],
    msgspec.Meta(description="a table of states and weights"),
]


class Rule(Record, frozen=True, kw_only=True):
    """When all its conditions hold, its effects are carried out, and the actor may go to a state or be removed."""

    slips: ClassVar[dict[str, str]] = {
        verb: f"This is an effect. Put it in a list, as in `do = [{{ {verb} = ... }}]`." for verb in VERBS
    }

    go: Name | Weights | None = None
    remove: bool = False
    do: tuple[Effect, ...] = ()
    cooldown: Duration | None = None

    after: DurationRange | None = None
    every: Duration | None = None
    chance: Annotated[float, between(0, 1)] | None = None
    arrived: bool | None = None
    no_route: bool | None = None
    stuck: bool | None = None
    impact: bool | None = None
    landed: bool | None = None
    crushed: bool | None = None
    hit: bool | None = None
    signal: Name | None = None
    health_below: Amount | None = None
    health_above: Amount | None = None
    target_dead: bool | None = None
    touched: Who | None = None
    near: Who | None = None
    sees: Who | None = None
    within: Length | None = None
    cone: Angle | None = None
    nearer_than: Length | None = None
    farther_than: Length | None = None
    lost_for: Duration | None = None
    inside: Name | None = None
    if_: Condition | None = msgspec.field(default=None, name="if")

    @property
    def states(self) -> list[str]:
        """Those that it may lead to."""
        return [self.go] if isinstance(self.go, str) else list(self.go or ())

    @property
    def senses(self) -> bool:
        return bool(self.touched or self.near or self.sees)

    @property
    def minds_attacker(self) -> bool:
        """Whether the attacker is the target of its `if` and its effects."""
        return bool(self.hit and (self.do or self.if_)) and not self.senses

    @property
    def leaves(self) -> bool:
        return self.go is not None or self.remove


class State(Record, frozen=True, kw_only=True, tag_field="move"):
    """What every state has. Each move is a subclass, which adds that move's settings."""

    slips: ClassVar[dict[str, str]] = dict.fromkeys(
        ("jump_height", "solid"), "This belongs to the kind. Put it at the top of the file."
    )
    walks: ClassVar[bool] = False  # if so, it shows "walk" and "idle" unless told otherwise
    bodiless: ClassVar[bool] = False  # it can be touched, but is no body to hit or bump into

    action: Name | None = None
    still_action: Name | None = None
    speed: SpeedFormula | None = None
    stage_every: Time | None = None
    event: Word | None = None
    spawn: KindName | None = None
    passable: bool = False
    hidden: bool = False
    interruptible: bool = True
    enter: tuple[Effect, ...] = ()
    exit: tuple[Effect, ...] = ()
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
