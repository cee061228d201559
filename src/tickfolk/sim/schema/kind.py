"""A kind file, and the validated Kind."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

import msgspec

from tickfolk.core.constants import SHIFT
from tickfolk.core.durations import Duration
from tickfolk.core.findings import Keys, Report
from tickfolk.core.schema import Name, Record, TickRate, between
from tickfolk.sim import constants as sim
from tickfolk.sim.schema.digests import digest_of
from tickfolk.sim.schema.drill import Drill
from tickfolk.sim.schema.effects import Effect, nested
from tickfolk.sim.schema.moves import MOVES
from tickfolk.sim.schema.states import Rule, State, units_of
from tickfolk.sim.schema.values import (
    MAX_HEALTH,
    Gravity,
    Length,
    Pixels,
    Scale,
    Speed,
    TurnSpeed,
    Variable,
    Who,
)
from tickfolk.sim.schema.work import Work

MAX_RADIUS = sim.MAX_RADIUS >> SHIFT

if TYPE_CHECKING:
    AnyState = State
else:
    AnyState = functools.reduce(operator.or_, MOVES)


class Definition(Record, frozen=True, kw_only=True):
    """A kind file."""

    slips: ClassVar[dict[str, str]] = {
        "width": "A body is twice its `radius` wide.",
        **dict.fromkeys(
            ("acceleration", "air_control", "jump_cut", "coyote", "jump_buffer", "air_jumps", "ladder_speed"),
            'This belongs to a state with `move = "steer"`.',
        ),
    }

    format: Literal[1] = 1
    name: Name | None = None
    extends: Name | None = None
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
    crosses: tuple[Literal["water", "wall"], ...] = ()
    blocks: bool = False
    drives: bool = False
    gravity: Gravity | None = None
    jump_height: Length = 0
    climb: Pixels = 4
    solid: bool | Literal["top"] = False
    splash: Name | None = None
    team: Name | None = None
    targets: Who = "enemy"
    vars: dict[Name, Variable] = {}
    harm: dict[Name, Scale] = {}
    start: Name | None = None
    death: Name | None = None
    drill: Drill | None = None
    when: tuple[Rule, ...] = ()
    states: dict[Name, AnyState] = {}
    work: dict[Name, Work] = {}


@dataclass(slots=True)
class Source:
    """Where a kind came from. None of this bears on what it does."""

    place: Callable[[Keys], tuple[str, int]]  # the file and line of a path of keys
    find: Callable[[str], Kind]  # what a name means in it
    report: Report
    watch: Any = None  # whatever its loader needs to load it again


class Kind:
    """A validated kind, as `load_kind` and `make_kind` return it. Kinds with the same rules are equal."""

    # Those that it shoots and spawns, by the names it gives them. They may form a circle.
    _uses: dict[str, Kind]

    def __init__(self, name: str, definition: Definition, written: Definition) -> None:
        self.name = name
        self._definition = definition
        self._written = written  # with its work not yet lowered, for a kind that extends it
        self._source: Source | None = None

    @functools.cached_property
    def _own_digest(self) -> bytes:
        return digest_of(self.name, self._definition)

    @functools.cached_property
    def _digest(self) -> bytes:
        links = {
            (kind._own_digest, called, other._own_digest)
            for kind in family_of(self)
            for called, other in kind._uses.items()
        }
        return digest_of(self._own_digest, sorted(links))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_source": None}

    @property
    def states(self) -> tuple[str, ...]:
        """The names of its states."""
        return tuple(self._definition.states)

    def to_dict(self) -> dict[str, Any]:
        """Its keys as `make_kind` takes them, with those that it `extends` merged in. Only a save adds defaults."""
        keys: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self._written))
        return keys

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Kind) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def __repr__(self) -> str:
        return f"<Kind {self.name!r}: {', '.join(self.states)}>"


def family_of(*kinds: Kind) -> list[Kind]:
    """The kinds, and all that they lead to by shooting and spawning."""
    found, seen = list(kinds), set(map(id, kinds))
    for kind in found:
        for other in kind._uses.values():
            if id(other) not in seen:
                seen.add(id(other))
                found.append(other)
    return found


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


def effects_of(definition: Definition) -> Iterator[tuple[Keys, Effect]]:
    """Every effect, with its place."""
    for keys, rule in rules_of(definition):
        yield from nested((*keys, "do"), rule.do)
    for name, state in definition.states.items():
        for key in ("enter", "exit", "on_hit"):
            yield from nested(("states", name, key), getattr(state, key, ()))


def records_of(definition: Definition) -> Iterator[tuple[Keys, Record]]:
    """Every weapon, state, rule and effect, with its place."""
    for key in ("weapon", "second_weapon"):
        if weapon := getattr(definition.drill, key, None):
            yield ("drill", key), weapon
    yield from ((("states", name), state) for name, state in definition.states.items())
    yield from rules_of(definition)
    yield from effects_of(definition)


def kinds_named(definition: Definition) -> Iterator[tuple[Keys, str]]:
    if definition.splash:
        yield ("splash",), definition.splash
    for keys, record in records_of(definition):
        for key, unit in units_of(type(record)).items():
            if unit == "kind" and getattr(record, key):
                yield (*keys, key), getattr(record, key)
    for i, death in enumerate(definition.drill.deaths if definition.drill else ()):
        yield from ((("drill", "deaths", i, "leaves"), name) for name in death.leaves)


def cooldowns_of(definition: Definition) -> list[tuple[Rule, int]]:
    """A kind's cooldowns. Equal rules in different states share one; see `timer_of`."""
    found: list[tuple[Rule, int]] = []
    for rules in (definition.when, *(state.when for state in definition.states.values())):
        timers = [timer_of(rules, i) for i, rule in enumerate(rules) if rule.cooldown]
        found += [timer for timer in timers if timer not in found]
    return found


def timer_of(rules: Sequence[Rule], place: int) -> tuple[Rule, int]:
    """A rule, and how many just like it come before it in its list."""
    return rules[place], rules[:place].count(rules[place])


def place_of(kind: Kind, keys: Keys) -> tuple[str | None, int | None]:
    """The file and the line of a path of keys, if it came from a file."""
    file, line = kind._source.place(keys) if kind._source else ("", 0)
    return file or None, line or None
