"""Effects: what a rule, a state, a shot, a status or the game does to actors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec import field

from tickfolk.core.findings import Keys
from tickfolk.core.schema import Name, Record, TickRate, between
from tickfolk.sim import constants as sim
from tickfolk.sim.schema import values as v

AREA_KEYS = ("within", "cone", "in_sight", "most")
COMMON_KEYS = ("to", "if_", "chance", *AREA_KEYS)
VERBS = {  # with the keys that each takes beside the common ones
    "set": (),
    "add": ("falloff",),
    "hurt": ("cause", "falloff"),
    "heal": ("cause", "falloff"),
    "knock": ("falloff",),
    "status": ("for_", "every", "do", "stacks", *sim.SCALES),
    "cure": (),
    "spawn": ("count", "spread", "aim", "distance", "speed", "team", "vars", "owned"),
    "signal": ("amount",),
    "event": ("amount", "falloff"),
    "carve": (),
}


class Effect(Record, frozen=True, kw_only=True):
    """It has exactly one verb: set, add, hurt, heal, knock, status, cure, spawn, signal, event or carve."""

    slips: ClassVar[dict[str, str]] = {
        "damage": "Did you mean 'hurt'?",
        **dict.fromkeys(("duration", "time"), "Did you mean 'for'?"),
        **dict.fromkeys(("radius", "range"), "Did you mean 'within'?"),
        **dict.fromkeys(("go", "remove", "cooldown", "after"), "This belongs to a rule. Put it beside `do`."),
    }

    set: dict[Name, v.Formula] | None = None
    add: dict[Name, v.Formula] | None = None
    hurt: v.AmountFormula | None = None
    heal: v.AmountFormula | None = None
    knock: v.SignedFormula | None = None
    status: v.Word | None = None
    cure: v.Word | None = None
    spawn: v.KindName | None = None
    signal: v.Word | None = None
    event: v.Word | None = None
    carve: v.LengthFormula | None = None

    to: v.Who = "self"
    within: v.LengthFormula | None = None
    cone: v.AngleFormula | None = None
    in_sight: v.Switch = False
    most: v.CountFormula | None = None
    falloff: v.Switch = False
    if_: v.Condition | None = field(default=None, name="if")
    chance: v.ShareFormula | None = None

    cause: v.Word | None = None
    amount: v.SignedAmountFormula | None = None

    for_: v.ExactTime | None = field(default=None, name="for")
    every: v.ExactTime | None = None
    do: tuple[Effect, ...] = ()
    stacks: v.StacksFormula | None = None
    speed_scale: v.ScaleFormula | None = None
    damage_scale: v.ScaleFormula | None = None
    harm_scale: v.ScaleFormula | None = None
    cooldown_scale: v.ScaleFormula | None = None

    count: v.CountFormula | None = None
    spread: v.AngleFormula | None = None
    aim: v.Formula | None = None  # or one of AIMS
    distance: v.SignedFormula | None = None
    speed: v.LengthFormula | None = None
    team: Name | None = None
    vars: dict[Name, v.Formula] | None = None
    owned: v.Switch = True


class ScriptKeys(Record, frozen=True, kw_only=True):
    """Effects apart from any kind, with what their numbers are written for."""

    tick_rate: TickRate | None = None
    cell: Annotated[float, between(1, 1024)] | None = None
    do: tuple[Effect, ...] = ()


def verbs_of(effect: Effect) -> list[str]:
    return [verb for verb in VERBS if getattr(effect, verb) is not None]


def numbers_of(effect: Effect) -> tuple[str, dict[str, float | str]]:
    """The key under which it gives numbers by name, and those."""
    key = "set" if effect.set is not None else "add" if effect.add is not None else "vars"
    return key, getattr(effect, key) or {}


def nested(keys: Keys, effects: Sequence[Effect]) -> Iterator[tuple[Keys, Effect]]:
    """Each effect and those of its status, with their places."""
    for i, effect in enumerate(effects):
        yield (*keys, i), effect
        yield from nested((*keys, i, "do"), effect.do)
