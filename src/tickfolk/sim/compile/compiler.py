"""Compiles kinds into a world's tables, and numbers its names and paths."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.columns import Names
from tickfolk.sim import constants as sim
from tickfolk.sim.compile import moves
from tickfolk.sim.compile.drill import FIRST_ACTION, lower_drill
from tickfolk.sim.compile.rules import lower_rules
from tickfolk.sim.compile.units import Numbers, Units
from tickfolk.sim.schema import moves as m
from tickfolk.sim.schema.kind import Kind, rules_of, signals_of, start_of
from tickfolk.sim.schema.states import State, actions_of
from tickfolk.sim.state.actors import Actors
from tickfolk.space.grid.grid import CLIFF_LEVELS
from tickfolk.space.grid.grid_space import GridSpace
from tickfolk.space.space import Space

Entry = Kind | str | tuple[int, ...]  # a kind, a name or a path
_ROUTED = (m.Wander, m.GoTo, m.Patrol, m.Chase, m.Track, m.Flee, m.WalkTo, m.RunTo, m.Dig)


@dataclass(frozen=True, slots=True)
class Compiled:
    """What Python needs to know of a kind in one world."""

    kind: Kind
    number: int
    states: dict[str, int]
    signals: list[str]


class KindCompiler:
    """Fills the tables of `actors` afresh. Entering the same `entries` in order gives the same numbers.

    `rows` has, for each table that an actor refers to, the row for (a kind's number, a name), or for a path.
    """

    def __init__(self, actors: Actors, space: Space, tick_rate: int, entries: Sequence[Entry] = ()) -> None:
        actors.tables.clear()
        self.names = Names(sim.BUILT_IN_NAMES)
        self.kinds: list[Compiled] = []
        self.kind_names: list[str] = []
        self.state_names: list[str] = []
        self.entries: list[Entry] = []
        self.rows: dict[str, dict[Any, int]] = {
            t: {} for t in ("states", "actions", "weapons", "deaths", "paths")
        }
        self._actors, self._tables, self._space, self._tick_rate = actors, actors.tables, space, tick_rate
        self._numbers: dict[Entry, int] = {}
        for entry in entries:
            self.enter(entry)

    def enter(self, entry: Entry) -> int:
        """The number of a kind, a name or a path, which is compiled if it is new."""
        if entry not in self._numbers:
            if isinstance(entry, Kind):
                moves.check_suits(entry, self._space.side_view)
                self._numbers[entry] = self._kind(
                    entry, {n: self.enter(other) for n, other in entry._uses.items()}
                )
            elif isinstance(entry, str):
                self._numbers[entry] = self.names.number(entry)
            else:
                self._numbers[entry] = self.rows["paths"][entry] = self._items(entry)
            self.entries.append(entry)
        return self._numbers[entry]

    def encoded(self) -> bytes:
        """The entries, for a hash."""
        return msgspec.json.encode([[e._digest] if isinstance(e, Kind) else e for e in self.entries])

    def _items(self, items: Sequence[int]) -> int:
        lists, first = self._tables.lists, self._tables.lists.used
        lists.reserve(first + len(items) + 1)
        lists.used += len(items) + 1
        lists.arrays["number"][first : lists.used] = (len(items), *items)
        return int(first)

    def _name(self, name: str | None) -> int:
        return core.NONE if name is None else self.names.number(name)

    def _who(self, name: str) -> int:
        number, sought = self.names.number(name), self._tables.sought
        while sought.used <= number:
            sought.claim()
        if not sought.number[number]:
            taken = int(np.count_nonzero(sought.arrays["number"][: sought.used]))
            sought.number[number] = sim.ENEMY_BIT if number == sim.ENEMY else 2 << taken % sim.NAME_BITS
        return number

    def _add(self, table: str, name: str, numbers: Numbers) -> int:
        row: int = getattr(self._tables, table).append(numbers)
        self.rows[table][len(self.kinds), name] = row
        return row

    def _kind(self, kind: Kind, others: dict[str, int]) -> int:
        d, number, cell = kind._definition, len(self.kinds), self._space.cell_size
        states = {name: len(self.state_names) + i for i, name in enumerate(d.states)}
        compiled = Compiled(kind, number, states, signals_of(d))
        rate = d.tick_rate or self._tick_rate
        units = Units(
            rate,
            moves.scale_of(d, cell),
            lambda name: others.get(name, number),
            self._name,
            self._who,
            self._items,
        )
        n = {"name": self._name(kind.name), "rate": rate, "health": inputs.to_fixed(d.health), "push": d.push}
        n |= {"turn": core.TURN if d.turn_speed is None else units.turn_speed(d.turn_speed)}
        n |= {"give_way": units.time(d.give_way or "0s")}
        n |= {"team": self._name(d.team), "targets": self._who(d.targets), "start": states[start_of(d)]}
        n |= {"death": states[d.death] if d.death else core.NONE}
        n |= {
            "drill": lower_drill(d.drill, d.speed, units, self._tables, self._add) if d.drill else core.NONE
        }
        n["has_route"] = any(isinstance(state, _ROUTED) for state in d.states.values())
        n["has_holds"] = any(isinstance(state, m.ManGun | m.PickUp) for state in d.states.values())
        n["has_memory"] = bool(d.drill) or any(
            r.sees or r.near or r.touched or r.lost_for for _, r in rules_of(d)
        )
        for name, state in d.states.items():
            self._add("states", name, self._state(compiled, name, state, units))
        self.kinds.append(compiled)
        self.kind_names.append(kind.name)
        self.state_names += states
        self._tables.kinds.append(n)
        return number

    def _state(self, compiled: Compiled, name: str, state: State, units: Units) -> Numbers:
        d, tables = compiled.kind._definition, self._tables
        body = moves.body_of(compiled.kind, state, self._space.cell_size, self._space.side_view)
        n, weapon, on_entering, timed = moves.lower(state, body.motor, units)
        shared = (
            [rule for rule in d.when if rule.go != name] if state.interruptible and name != d.death else []
        )
        n |= lower_rules([*shared, *state.when], compiled.states, compiled.signals, units, self._actors)
        if isinstance(state, m.Blast) and not (shared or state.when):
            timed.append({"verb": sim.DO_VANISH})
        n |= {"first_effect": tables.effects.used, "first_timed": tables.effects.used + len(on_entering)}
        for effect in (*on_entering, *timed):
            tables.effects.append(effect)
        n |= {"kind": compiled.number, "end_effect": tables.effects.used}
        n["weapon"] = tables.weapons.append(weapon) if weapon else core.NONE
        n.setdefault("speed", units.speed(d.speed))
        lengths = [tuple(units.time_range(rule.after).values()) for rule in state.when if rule.after]
        n["least"], n["most"] = min(lengths, default=(0, 0))
        if "ware" in n:
            n["ware"] = self._who([*self.kind_names, compiled.kind.name][n["ware"]])
        if body.motor == sim.SHOT:
            n["shot_range"] = _shot_range(state, n, units)
        if self._space.side_view:
            n.pop("wall_height", None)
        elif isinstance(self._space, GridSpace):
            n.setdefault("climb", CLIFF_LEVELS * self._space.heights.level)
        return n | self._body(compiled.kind, state, body) | self._shown(compiled, state)

    def _body(self, kind: Kind, state: State, body: moves.Body) -> Numbers:
        n = dict(
            zip(
                ("half_x", "half_y", "middle_y", "tall"),
                self._space.box(body.radius, body.height),
                strict=True,
            )
        )
        if body.motor == sim.SHOT:  # a square round its position
            n |= {"half_x": body.radius, "half_y": body.radius, "middle_y": 0}
        passable = state.passable or state.bodiless
        apart = kind._definition.keep_apart and body.radius > 0 and not (passable or self._space.side_view)
        traits = (
            sim.TOUCHABLE if state.bodiless else sim.CAN_SIT | (0 if passable else sim.SOLID | sim.TOUCHABLE)
        )
        if isinstance(state, m.ManGun):
            traits &= ~sim.CAN_SIT
        n["traits"] = traits | sim.KEEPS_APART * apart | sim.LYING * isinstance(state, m.Ware)
        return n | {
            "passable": passable,
            "solid": body.solid,
            "radius": body.radius,
            "height": body.height,
        }

    def _shown(self, compiled: Compiled, state: State) -> Numbers:
        if compiled.kind._definition.drill:
            weapon = isinstance(state, m.Engage) and ("second_weapon" if state.second_weapon else "weapon")
            return {
                "still_action": self._name(FIRST_ACTION),
                "plays": self.rows["actions"].get((compiled.number, state.action), core.NONE),
                "engages": self.rows["weapons"].get((compiled.number, weapon), core.NONE),
            }
        moving, still = actions_of(state)
        shown = {"action": moving, "still_action": still}
        if isinstance(state, m.Tumble):
            shown |= {"rise_action": moving, "fall_action": moving}
        elif self._space.side_view and state.walks:
            shown |= {"rise_action": "jump", "fall_action": "fall"}
        return {column: self._name(action) for column, action in shown.items()}


def _shot_range(state: State, n: Numbers, units: Units) -> int:
    """How far it gets before time ends it. NEVER if time or its senses may lead it to another state."""
    time = n["lifetime"]
    for rule in state.when:
        if rule.go and (rule.after or rule.every or rule.chance or rule.near or rule.sees or rule.touched):
            return core.NEVER
        if rule.after and rule == type(rule)(after=rule.after, remove=True):
            time = min(time, max(units.time_range(rule.after)["_most"], 1))
    return min(time * n["speed"], core.NEVER)
