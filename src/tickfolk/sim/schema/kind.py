"""A kind file, and the validated Kind."""

from __future__ import annotations

import functools
import hashlib
import operator
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from tickfolk.core import schema
from tickfolk.core.durations import Duration
from tickfolk.core.findings import Keys
from tickfolk.core.schema import Name, Record, TickRate, between
from tickfolk.sim.schema.drill import Drill
from tickfolk.sim.schema.moves import MOVES
from tickfolk.sim.schema.states import Rule, State
from tickfolk.sim.schema.values import MAX_HEALTH, Length, Speed, TurnSpeed
from tickfolk.sim.schema.work import Work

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
