"""The [drill] table of a kind file."""

from __future__ import annotations

from typing import Annotated, Literal

from tickfolk.core.schema import Name, Record, between
from tickfolk.sim import constants as sim
from tickfolk.sim.schema import values as v

MAX_STAGES = 1_000_000
REMOVED = "removed"
USUAL_CAUSE = "shot"

Stages = Annotated[int, between(0, MAX_STAGES, "a whole number"), v.Unit("whole")]


class Run(Record, frozen=True, kw_only=True):
    """One action."""

    count: Stages  # with 0 it never starts
    delay: v.Time = "0s"  # for each stage; 0 never advances
    locked: v.Switch = False  # only a forced start replaces it
    loops: v.Switch = False  # as a state's `action`, it lasts as long as the state
    then: Name | None = None  # an action, or "removed"
    face: v.Heading | None = None  # the heading at its end
    shot_stage: Stages = 0
    random_start: v.Switch = False
    from_height: v.Length | None = None
    on_landing: Name | None = None


class Weapon(Record, frozen=True, kw_only=True):
    damage: v.Amount
    range: v.Length
    reload: v.Time = "1s"
    cause: v.Word = USUAL_CAUSE  # of the deaths that it deals
    muzzle: v.Offset = (0, 0, 0)
    shot: v.KindName | None = None  # a kind, spawned at the muzzle
    impact: v.KindName | None = None  # a kind, spawned on the target


class Death(Record, frozen=True, kw_only=True):
    """The first that fits is the one. With none, the actor vanishes."""

    cause: v.Word | None = None
    posture: Literal[*sim.POSTURES] | None = None  # type: ignore[valid-type]
    action: Name | None = None
    linger: v.Time = "0s"  # on the action's last stage
    leaves: tuple[Name, ...] = ()  # kinds, of which one is spawned as he goes


class Drill(Record, frozen=True, kw_only=True):
    actions: dict[Name, Run]
    fear: v.Time = "0s"  # after a hit from an attacker
    prone_fear: v.Time = "0s"  # he lies down while this much of it is left
    ducks_moving: v.Switch = False
    prone_speed: v.Speed | None = None
    jump_jet: v.Switch = False
    altitude: v.Length = 0
    idle: v.TimeRange | None = None
    weapon: Weapon | None = None
    second_weapon: Weapon | None = None
    deaths: tuple[Death, ...] = ()
