"""Compiles kinds into a world's rule tables, and numbers its names and paths."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.columns import Names
from tickfolk.sim import constants as sim
from tickfolk.sim.drill.table import Drilled
from tickfolk.sim.kind import MAX_RADIUS, Kind, actions_of, signals_of, start_of
from tickfolk.sim.language import Rule, State, Units, flatten
from tickfolk.sim.moves import MOVES
from tickfolk.sim.rules import Rules

Entry = Kind | str | tuple[int, ...]  # a kind, a name or a path
Test = tuple[int, int, int, int]

_FLAGS = {"arrived": sim.ARRIVED, "no_route": sim.NO_ROUTE, "impact": sim.IMPACT, "hit": sim.HIT}


@dataclass(frozen=True, slots=True)
class Compiled:
    """What Python needs to know of a kind in one world."""

    kind: Kind
    number: int
    states: dict[str, int]
    signals: list[str]


def radius_of(kind: Kind, cell: float) -> int:
    """The half side of a kind's body in a world with that cell."""
    d = kind._definition
    return inputs.to_fixed(min(d.radius * (cell / d.cell if d.cell else 1), MAX_RADIUS))


class Rulebook:
    """Everything that a world has numbered. Entering the same `entries` in order gives the same numbers."""

    def __init__(self, tick_rate: int, cell: float, entries: Sequence[Entry] = ()) -> None:
        self.rules = Rules()
        self.names = Names(sim.BUILT_IN_NAMES)
        self.kinds: list[Compiled] = []
        self.state_names: list[str] = []
        self.entries: list[Entry] = []
        self.drilled = False  # whether any kind has a drill
        self._tick_rate = tick_rate
        self._cell = cell
        self._numbers: dict[Entry, int] = {}
        self._paths: dict[tuple[int, ...], int] = {}
        for entry in entries:
            self.enter(entry)

    def enter(self, entry: Entry) -> int:
        """The number of a kind, a name or a path, which is compiled if it is new."""
        if entry not in self._numbers:
            if isinstance(entry, Kind):
                others = {name: self.enter(other) for name, other in entry._uses.items()}
                self._numbers[entry] = self._kind(entry, others)
            else:
                self._numbers[entry] = (
                    self.names.number(entry) if isinstance(entry, str) else self._path(entry)
                )
            self.entries.append(entry)
            self.rules.bind()
        return self._numbers[entry]

    def encoded(self) -> bytes:
        """The entries, for a hash."""
        return msgspec.json.encode([[e._digest] if isinstance(e, Kind) else e for e in self.entries])

    def _path(self, points: Sequence[int]) -> int:
        key = tuple(points)
        if key not in self._paths:
            self._paths[key] = self.rules.paths.append(len(key) + 1, number=[len(key) // 2, *key])
        return self._paths[key]

    def _name(self, name: str | None) -> int:
        return core.NONE if name is None else self.names.number(name)

    def _kind(self, kind: Kind, others: dict[str, int]) -> int:
        d = kind._definition
        number = len(self.kinds)
        states = {name: len(self.state_names) + i for i, name in enumerate(d.states)}
        compiled = Compiled(kind, number, states, signals_of(d))
        scale = self._cell / d.cell if d.cell else 1
        units = Units(
            d.tick_rate or self._tick_rate,
            scale,
            lambda name: others.get(name, number),
            self._path,
            self._name,
        )
        self.kinds.append(compiled)
        self.state_names += states
        drill = Drilled(d.drill, d.speed, units, self.rules.settings)
        self.drilled |= d.drill is not None
        for name, state in d.states.items():
            self._state(compiled, name, state, units, drill)
        return self.rules.kinds.append(
            1,
            name=self._name(kind.name),
            rate=units.rate,
            health=inputs.to_fixed(d.health),
            turn=core.TURN if d.turn_speed is None else units.turning(d.turn_speed),
            radius=radius_of(kind, self._cell),
            height=units.length(d.height),
            apart=d.keep_apart and radius_of(kind, self._cell) > 0,
            push=d.push,
            give_way=units.beats(d.give_way)[0] if d.give_way else 0,
            team=self._name(d.team),
            targets=self._name(d.targets),
            start=states[start_of(d)],
            death=states[d.death] if d.death else core.NONE,
            drill=drill.place,
        )

    def _state(self, compiled: Compiled, name: str, state: State, units: Units, drill: Drilled) -> None:
        d = compiled.kind._definition
        shared = (
            [rule for rule in d.when if rule.go != name] if state.interruptible and name != d.death else []
        )
        first_rule = self.rules.rules.length
        for rule in [*shared, *state.when]:
            tests = list(self._tests(rule, compiled, units))
            first = self.rules.tests.append(
                len(tests), **dict(zip(("code", *"abc"), zip(*tests, strict=True), strict=False))
            )
            go = compiled.states[rule.go] if rule.go else sim.REMOVE
            self.rules.rules.append(1, go=go, first_test=first, end_test=first + len(tests))
        least, most = min((units.beats(rule.after) for rule in state.when if rule.after), default=(0, 0))
        moving, still = (None, "Ready") if d.drill else actions_of(state)
        settings = flatten(state, units)
        self.rules.states.append(
            1,
            move=list(MOVES).index(type(state)),
            under_orders=state.under_orders,
            airborne=state.airborne,
            passable=state.passable or state.airborne,
            speed=units.speed(d.speed if state.speed is None else state.speed),
            action=self._name(moving),
            still_action=self._name(still),
            run=drill.run(state.action),
            weapon=drill.weapon_of(state),
            stage_every=units.beats(state.stage_every)[0] if state.stage_every else core.NONE,
            least=least,
            most=most,
            event=self._name(state.event),
            spawn=units.kind_number(state.spawn) if state.spawn else core.NONE,
            settings=self.rules.settings.append(len(settings), number=settings),
            first_rule=first_rule,
            end_rule=self.rules.rules.length,
        )

    def _tests(self, rule: Rule, compiled: Compiled, units: Units) -> Iterator[Test]:
        within = sim.ANY_DISTANCE if rule.within is None else units.length(rule.within)
        half_cone = inputs.to_fixed((360 if rule.cone is None else rule.cone) / 2)
        if rule.after:
            least, most = units.beats(rule.after)
            yield sim.IF_AFTER, least, most, 0
        if rule.every:
            yield sim.IF_EVERY, max(units.beats(rule.every)[0], 1), 0, 0
        for name, flag in _FLAGS.items():
            if (wanted := getattr(rule, name)) is not None:
                yield sim.IF_FLAG, flag, flag if wanted else 0, 0
        if rule.signal:
            yield sim.IF_SIGNAL, 1 << compiled.signals.index(rule.signal), 0, 0
        for code, health in (
            (sim.IF_HEALTH_BELOW, rule.health_below),
            (sim.IF_HEALTH_ABOVE, rule.health_above),
        ):
            if health is not None:
                yield code, inputs.to_fixed(health), 0, 0
        if rule.target_dead is not None:
            yield sim.IF_TARGET_DEAD, rule.target_dead, 0, 0
        for code, who in ((sim.IF_TOUCHED, rule.touched), (sim.IF_NEAR, rule.near), (sim.IF_SEES, rule.sees)):
            if who:
                yield code, self._name(who), within, half_cone
        for code, distance in ((sim.IF_NEARER, rule.nearer_than), (sim.IF_FARTHER, rule.farther_than)):
            if distance is not None:
                yield code, units.length(distance), 0, 0
        if rule.lost_for:
            yield sim.IF_LOST, units.beats(rule.lost_for)[0], within, half_cone
        if rule.chance is not None:
            yield sim.IF_CHANCE, round(rule.chance * core.LOW_31), 0, 0
