"""The [drill] table of a kind file, and its checks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from tickfolk.core.durations import Duration, DurationRange
from tickfolk.core.errors import suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.core.schema import Name, Number, Record, between
from tickfolk.sim.language import Amount, Length, Offset, Speed, State
from tickfolk.sim.moves.engage import Engage

MAX_STAGES = 1_000_000
REMOVED = "removed"
USUAL_CAUSE = "shot"
POSTURES = ("upright", "prone", "deployed", "wet", "flying")

Stages = Annotated[int, between(0, MAX_STAGES, "a whole number")]


class Run(Record, frozen=True, kw_only=True):
    """One action."""

    count: Stages  # with 0 it never starts
    delay: Duration = "0s"  # for each stage; 0 never advances
    locked: bool = False  # only a forced start replaces it
    loops: bool = False  # as a state's `action`, it lasts as long as the state
    then: Name | None = None  # an action, or "removed"
    face: Number | None = None  # the heading at its end
    shot_stage: Stages = 0
    random_start: bool = False
    from_height: Length | None = None
    on_landing: Name | None = None


class Weapon(Record, frozen=True, kw_only=True):
    damage: Amount
    range: Length
    reload: Duration = "1s"
    cause: Name = USUAL_CAUSE  # of the deaths that it deals
    muzzle: Offset = (0, 0, 0)
    shot: Name | None = None  # a kind, spawned at the muzzle
    impact: Name | None = None  # a kind, spawned on the target


class Death(Record, frozen=True, kw_only=True):
    """The first that fits is the one. With none, the actor vanishes."""

    cause: Name | None = None
    posture: Literal[*POSTURES] | None = None  # type: ignore[valid-type]
    action: Name | None = None
    linger: Duration = "0s"  # on the action's last stage
    leaves: tuple[Name, ...] = ()  # kinds, of which one is spawned as he goes


class Drill(Record, frozen=True, kw_only=True):
    actions: dict[Name, Run]
    fear: Duration = "0s"  # after a hit from an attacker
    prone_fear: Duration = "0s"  # he lies down while this much of it is left
    ducks_moving: bool = False
    prone_speed: Speed | None = None
    jump_jet: bool = False
    altitude: Length = 0
    idle: DurationRange | None = None
    weapon: Weapon | None = None
    second_weapon: Weapon | None = None
    deaths: tuple[Death, ...] = ()


def kinds_in(drill: Drill | None) -> Iterator[tuple[Keys, str]]:
    """The other kinds that a drill names, with their places."""
    for key in ("weapon", "second_weapon"):
        for effect in ("shot", "impact"):
            if name := getattr(getattr(drill, key, None), effect, None):
                yield ("drill", key, effect), name
    for i, death in enumerate(drill.deaths if drill else ()):
        yield from ((("drill", "deaths", i, "leaves"), name) for name in death.leaves)


def check_drill(drill: Drill | None, states: Mapping[str, State], death: str | None, report: Report) -> None:
    for name, state in states.items():
        key = "second_weapon" if isinstance(state, Engage) and state.second_weapon else "weapon"
        if isinstance(state, Engage) and not getattr(drill, key, None):
            report.error(("states", name), "missing-key", f"`engage` needs a weapon. Add [drill.{key}].")
        if drill and state.airborne:
            message = "A drill goes with moves that walk. Put this move in a kind of its own, and spawn that."
            report.error(("states", name, "move"), "conflicting-keys", message)
    if drill is None:
        return
    if drill.deaths and death is None:
        message = 'Deaths need a state to play in. Add `death = "dead"` at the top, and [states.dead].'
        report.error(("drill", "deaths"), "missing-key", message)
    for keys, action in _actions_named(drill, states):
        if action is not None and action not in drill.actions:
            message = f"The drill has no action {action!r}. {suggest(action, drill.actions)}"
            report.error(keys, "unknown-action", message)


def _actions_named(drill: Drill, states: Mapping[str, State]) -> Iterator[tuple[Keys, str | None]]:
    yield ("drill", "actions"), "Ready"
    for name, run in drill.actions.items():
        yield ("drill", "actions", name, "then"), None if run.then == REMOVED else run.then
        yield ("drill", "actions", name, "on_landing"), run.on_landing
    yield from ((("drill", "deaths", i, "action"), death.action) for i, death in enumerate(drill.deaths))
    yield from ((("states", name, "action"), state.action) for name, state in states.items())
