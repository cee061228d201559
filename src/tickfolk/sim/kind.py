"""The rules of one sort of actor, and their validator."""

from __future__ import annotations

import functools
import hashlib
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from tickfolk.core import schema
from tickfolk.core.durations import Duration
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.core.schema import Name, Record, TickRate, between
from tickfolk.sim import constants as sim
from tickfolk.sim.drill.keys import Drill, check_drill, kinds_in
from tickfolk.sim.language import (
    MAX_HEALTH,
    NAMES_A_KIND,
    Length,
    Rule,
    Speed,
    State,
    TurnSpeed,
    settings_of,
)
from tickfolk.sim.moves import MOVES
from tickfolk.sim.work import Work, states_of

MAX_RADIUS = 1024
MAX_VARIABLE = 1 << 53

if TYPE_CHECKING:
    AnyState = State
else:
    AnyState = functools.reduce(operator.or_, MOVES)


class Definition(Record, frozen=True, kw_only=True):
    """A kind file."""

    format: Literal[1] = 1
    name: Name | None = None
    tick_rate: TickRate | None = None
    cell: Annotated[float, between(1, 1024)] | None = None
    health: Annotated[float, between(0.001, MAX_HEALTH)] = 100
    speed: Speed = 60
    turn_speed: TurnSpeed | None = None
    radius: Annotated[float, between(0, MAX_RADIUS)] = 8
    height: Length = 32
    keep_apart: bool = True
    push: Annotated[int, between(-100, 100, "a whole number")] = 0
    give_way: Duration | None = None
    team: Name | None = None
    targets: Name = "enemy"
    vars: dict[Name, Annotated[float, between(-MAX_VARIABLE, MAX_VARIABLE)]] = {}
    start: Name | None = None
    death: Name | None = None
    drill: Drill | None = None
    when: tuple[Rule, ...] = ()
    states: dict[Name, AnyState] = {}
    work: dict[Name, Work] = {}


class Kind:
    """A validated kind, as `load_kind` and `make_kind` return it. Kinds with the same rules are equal."""

    def __init__(self, name: str, definition: Definition, uses: Mapping[str, Kind]) -> None:
        self.name = name
        self._definition = definition
        self._uses = dict(uses)  # the other kinds that it shoots and spawns, by the names it gives them
        others = {called: kind._digest for called, kind in uses.items()}
        self._digest: bytes = hashlib.sha256(
            msgspec.json.encode([name, _canonical(definition), others])
        ).digest()

    @property
    def states(self) -> tuple[str, ...]:
        """The names of its states."""
        return tuple(self._definition.states)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kind) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def __repr__(self) -> str:
        return f"<Kind {self.name!r}: {', '.join(self.states)}>"


def _canonical(value: Any) -> Any:
    """The same for equal rules, however they were written: 60 or 60.0, and a default given or left out."""
    if isinstance(value, msgspec.Struct):
        given = [(f, getattr(value, f.name)) for f in schema.fields_of(type(value)).values()]
        own = {
            f.name: _canonical(v)
            for f, v in given
            if v != (f.default_factory() if callable(f.default_factory) else f.default)
        }
        return [value.__struct_config__.tag, dict(sorted(own.items()))]
    if isinstance(value, dict):
        return {key: _canonical(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_canonical(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def build_kind(data: Any, name: str, report: Report, find: Callable[[str], Kind]) -> Kind:
    """Validate a kind. `find` gives another kind by name, or raises."""
    definition = schema.parse(data, Definition, report)
    states = states_of(definition.work, definition.states, report)
    definition = msgspec.structs.replace(definition, states=states, work={})
    name = definition.name or name
    if not definition.states:
        raise report.refusal(("states",), "no-states", "There is no state. Add one, such as [states.idle].")
    for keys, state in _states_named(definition):
        if state not in definition.states:
            report.error(
                keys, "unknown-state", f"There is no state {state!r}. {suggest(state, definition.states)}"
            )
    for keys, rule in rules_of(definition):
        _check_rule(rule, keys, report)
    if len(signals_of(definition)) > sim.MAX_SIGNALS:
        report.error(
            ("states",), "too-many-signals", f"A kind hears up to {sim.MAX_SIGNALS} signals. Merge some."
        )
    check_drill(definition.drill, definition.states, definition.death, report)
    uses = {}
    for keys, other in _kinds_named(definition):
        try:
            if other != name:
                uses[other] = find(other)
            elif keys[-1] == "spawn":
                report.error(keys, "spawns-itself", "A kind that spawns itself never stops. Spawn another.")
        except TickfolkError as error:
            report.error(keys, "unknown-kind", str(error))
    report.stop_on_errors()
    _warn_unreachable(definition, report)
    return Kind(name, definition, uses)


def start_of(definition: Definition) -> str:
    return definition.start or next(iter(definition.states))


def rules_of(definition: Definition) -> Iterator[tuple[Keys, Rule]]:
    """Every rule, with its place."""
    yield from ((("when", i), rule) for i, rule in enumerate(definition.when))
    for name, state in definition.states.items():
        yield from ((("states", name, "when", i), rule) for i, rule in enumerate(state.when))


def signals_of(definition: Definition) -> list[str]:
    """The signals that a kind listens for. Their order gives their bits."""
    return list(dict.fromkeys(rule.signal for _, rule in rules_of(definition) if rule.signal))


def actions_of(state: State) -> tuple[str, str]:
    """What a state shows while the actor moves, and while it stands."""
    moving = state.action or ("fly" if state.airborne else "walk")
    usual = "idle" if state.walks else state.action or (moving if state.airborne else "idle")
    return moving, state.still_action or usual


def _states_named(definition: Definition) -> Iterator[tuple[Keys, str]]:
    yield from (((key,), name) for key in ("start", "death") if (name := getattr(definition, key)))
    yield from (((*keys, "go"), rule.go) for keys, rule in rules_of(definition) if rule.go)


def _kinds_named(definition: Definition) -> Iterator[tuple[Keys, str]]:
    yield from kinds_in(definition.drill)
    for name, state in definition.states.items():
        keys = [key for key, mark in settings_of(type(state)).items() if mark is NAMES_A_KIND]
        yield from (
            (("states", name, key), other) for key in [*keys, "spawn"] if (other := getattr(state, key))
        )


def _check_rule(rule: Rule, keys: Keys, report: Report) -> None:
    if (rule.go is None) == (not rule.remove):
        report.error(
            keys, "bad-rule", 'A rule needs one outcome. Give either `go = "STATE"` or `remove = true`.'
        )
    if rule.within is not None and not (rule.sees or rule.near or rule.lost_for):
        message = "`within` is the range of `sees`, `near` or `lost_for`. Add one, or use `nearer_than`."
        report.error((*keys, "within"), "bad-rule", message)
    if rule.cone is not None and not (rule.sees or rule.lost_for):
        report.error(
            (*keys, "cone"), "bad-rule", "`cone` narrows `sees` or `lost_for`. Add one, or remove it."
        )


def _warn_unreachable(definition: Definition, report: Report) -> None:
    reached = [start_of(definition), definition.death, *(rule.go for rule in definition.when)]
    for name in reached:
        if name is not None:
            reached += dict.fromkeys(
                rule.go for rule in definition.states[name].when if rule.go not in reached
            )
    for name in definition.states:
        if name not in reached:
            message = f'No rule leads here, so only the game can enter it. Add a rule with `go = "{name}"`.'
            report.warning(("states", name), "unreachable-state", message)
