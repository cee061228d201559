"""Compiles kinds into a world's tables, and numbers its names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.sim import constants as sim
from tickfolk.sim.compile import moves, side_bodies, sizes
from tickfolk.sim.compile.drill import FIRST_ACTION, lower_drill
from tickfolk.sim.compile.effects import EffectCompiler
from tickfolk.sim.compile.expressions import parse
from tickfolk.sim.compile.rules import RuleCompiler, Written
from tickfolk.sim.compile.scripts import Scripts, forked
from tickfolk.sim.compile.symbols import Symbols
from tickfolk.sim.compile.units import Numbers, Units, scale_of
from tickfolk.sim.schema import moves as m
from tickfolk.sim.schema.effects import Effect, ScriptKeys
from tickfolk.sim.schema.kind import Definition, Kind, rules_of, signals_of, start_of
from tickfolk.sim.schema.script import Script
from tickfolk.sim.schema.states import State, actions_of
from tickfolk.sim.state.actors import Actors
from tickfolk.space.constants import FLIES, FOUNDED
from tickfolk.space.grid.grid_space import GridSpace
from tickfolk.space.space import Space

Entry = Kind | str
_OF_ITS_OWN = (sim.OP_READ, sim.OP_HAS, sim.OP_COUNT, sim.OP_RANDOM)
_ROUTED = (m.Wander, m.GoTo, m.Patrol, m.Chase, m.Track, m.Flee, m.WalkTo, m.RunTo, m.Dig)


@dataclass(slots=True)
class Compiled:
    """What Python needs to know of a kind in one world."""

    kind: Kind
    number: int
    states: dict[str, int]
    signals: list[str]

    def bit_of(self, signal: str) -> int:
        """0 for one that it does not listen for."""
        return 1 << self.signals.index(signal) if signal in self.signals else 0


class KindCompiler:
    """Fills the tables of `actors` afresh. Entering the same `entries` in order gives the same numbers.

    `rows` has, for each table that an actor refers to, the row for (a kind's number, a name).
    """

    def __init__(self, actors: Actors, space: Space, tick_rate: int, entries: Sequence[Entry] = ()) -> None:
        actors.tables.clear()
        self.symbols = Symbols(actors)
        self.scripts = Scripts(actors.tables, self._for_script)
        self.names = self.symbols.names
        self.kinds: list[Compiled] = []
        self.latest: dict[str, Compiled] = {}  # by name
        self.kind_names: list[str] = []
        self.state_names: list[str] = []
        self.rules: list[Written] = []
        self.sizes: list[sizes.Size] = []
        self.entries: list[Entry] = []
        self.rows: dict[str, dict[Any, int]] = {t: {} for t in ("states", "actions", "weapons", "deaths")}
        self._actors, self._tables, self._space, self._tick_rate = actors, actors.tables, space, tick_rate
        self._numbers: dict[Entry, int] = {}
        self._name = self.symbols.name
        self.enter_all(entries)

    def enter_all(self, entries: Sequence[Entry]) -> None:
        """As another world met them."""
        for entry in entries:
            self.prefer(entry) if isinstance(entry, Kind) else self.enter(entry)

    def __copy__(self) -> KindCompiler:
        """One that goes on from here by itself, given the tables as they are now."""
        twin = forked(self)
        twin.symbols, twin.scripts = forked(self.symbols), self.scripts.fork(twin._for_script)
        twin.names = twin.symbols.names = forked(self.names)
        twin.rows = {table: dict(rows) for table, rows in self.rows.items()}
        twin._name = twin.symbols.name
        return twin

    def enter(self, entry: Entry) -> int:
        """The number of a kind or a name, which is compiled if it is new."""
        if entry not in self._numbers:
            if isinstance(entry, Kind):
                moves.check_suits(entry, self._space.side_view)
                self._family(entry)
            else:
                self._numbers[entry] = self.symbols.claim(entry)
            self.entries.append(entry)
        return self._numbers[entry]

    def prefer(self, kind: Kind) -> Compiled:
        """Enter it as the latest of its name. If it was not, it is among the entries once more."""
        compiled = self.kinds[self.enter(kind)]
        if self.latest[kind.name] is not compiled:
            self.latest[kind.name] = compiled
            self.entries.append(kind)
        return compiled

    def name(self, name: str) -> int:
        """For one from outside any kind. Only a name that is new becomes an entry, as entries are hashed."""
        return self.names.number(name) if name in self.names else self.enter(name)

    def admit(self, script: Script) -> Script:
        """Enter the kinds that a script spawns."""
        for kind in script.uses.values():
            self.enter(kind)
        return script

    def encoded(self) -> bytes:
        """The entries, for a hash."""
        return msgspec.json.encode([[e._digest] if isinstance(e, Kind) else e for e in self.entries])

    def _items(self, items: Sequence[int]) -> int:
        lists, first = self._tables.lists, self._tables.lists.used
        lists.reserve(first + len(items) + 1)
        lists.used += len(items) + 1
        lists.arrays["number"][first : lists.used] = (len(items), *items)
        return int(first)

    def _add(self, table: str, name: str, numbers: Numbers) -> int:
        row: int = getattr(self._tables, table).append(numbers)
        self.rows[table][len(self.kinds), name] = row
        return row

    def _family(self, root: Kind) -> None:
        """A kind comes after the new ones that it spawns. All get their numbers first, as they may form a circle."""
        order, seen, path = [], {root}, [(root, iter(root._uses.values()))]
        while path:
            other = next(
                (kind for kind in path[-1][1] if kind not in seen and kind not in self._numbers), None
            )
            if other is None:
                order.append(path.pop()[0])
            else:
                seen.add(other)
                path.append((other, iter(other._uses.values())))
        self._numbers.update((kind, len(self.kinds) + i) for i, kind in enumerate(order))
        with self.scripts.for_kinds():
            for kind in order:
                self._kind(kind)
        self.symbols.link()

    def _units(self, keys: Definition | ScriptKeys, uses: dict[str, Kind]) -> tuple[Units, EffectCompiler]:
        units = Units(
            keys.tick_rate or self._tick_rate,
            scale_of(keys, self._space.cell_size),
            lambda name: self._numbers[uses[name]],
            self._name if self.scripts.in_kind else self.name,
            self.symbols.claim if self.scripts.in_kind else self.enter,
            self._items,
            self.symbols,
            self._tables.code,
        )

        def script(effects: tuple[Effect, ...]) -> int:
            own = ScriptKeys(tick_rate=keys.tick_rate, cell=keys.cell, do=effects)
            return self.scripts.add(Script(own, uses.__getitem__))

        return units, EffectCompiler(self._tables, units, script)

    def _for_script(self, script: Script) -> EffectCompiler:
        return self._units(script.keys, script.uses)[1]

    def _kind(self, kind: Kind) -> None:
        d, number = kind._definition, len(self.kinds)
        states = {name: len(self.state_names) + i for i, name in enumerate(d.states)}
        compiled = Compiled(kind, number, states, signals_of(d))
        units, effects = self._units(d, kind._uses)
        rules = RuleCompiler(d, number, states, units, effects, self._actors, self.rules)
        n = {"name": self.symbols.claim(kind.name), "rate": units.rate, "health": inputs.to_fixed(d.health)}
        n |= {"turn": core.TURN if d.turn_speed is None else units.turn_speed(d.turn_speed)}
        n |= {"give_way": units.time(d.give_way or "0s"), "push": d.push}
        n |= {
            "team": self.symbols.claim(d.team),
            "targets": units.who(d.targets),
            "start": states[start_of(d)],
        }
        n |= {"death": states[d.death] if d.death else core.NONE}
        n |= {
            "drill": lower_drill(d.drill, d.speed, units, self._tables, self._add) if d.drill else core.NONE
        }
        n["has_route"] = any(isinstance(state, _ROUTED) for state in d.states.values())
        n["has_stance"] = self._space.side_view and any(
            moves.body_of(kind, state, self._space.cell_size, True).motor == sim.PLATFORMER
            for state in d.states.values()
        )
        n["mobile"] = sizes.walks(kind)
        n["has_holds"] = any(isinstance(state, m.ManGun | m.PickUp) for state in d.states.values())
        n["has_memory"] = bool(d.drill) or any(
            r.lost_for or r.minds_attacker or (r.leaves and r.senses) for _, r in rules_of(d)
        )
        n["has_memory"] |= any(isinstance(s, m.GoTo) and s.to == "last_seen" for s in d.states.values())
        n["minds_attacker"] = any(rule.minds_attacker for _, rule in rules_of(d))
        n["has_cooldowns"] = any(rule.cooldown for _, rule in rules_of(d))
        n["signals"] = self._items(list(map(self._name, compiled.signals)))
        for name, state in d.states.items():
            self._add("states", name, self._state(compiled, name, state, units, effects, rules))
        self.kinds.append(compiled)
        self.latest[kind.name] = compiled
        self.kind_names.append(kind.name)
        self.state_names += states
        self._tables.kinds.append(n | self._by_name(d))

    def _by_name(self, d: Definition) -> Numbers:
        table, numbers = self._tables.by_name, {name: self._name(name) for name in (*d.vars, *d.harm)}
        n = {"names": max(numbers.values(), default=-1) + 1}
        for column, given, default in (("first_values", d.vars, 0), ("harm", d.harm, 1)):
            if given:
                n[column] = table.used
                for _ in range(n["names"]):
                    table.append({"value": default})
                for name, value in given.items():
                    table.value[n[column] + numbers[name]] = value
        return n

    def _state(
        self,
        compiled: Compiled,
        name: str,
        state: State,
        units: Units,
        effects: EffectCompiler,
        rules: RuleCompiler,
    ) -> Numbers:
        d, tables = compiled.kind._definition, self._tables
        body = moves.body_of(compiled.kind, state, self._space.cell_size, self._space.side_view)
        n, weapon, on_entering, timed = moves.lower(state, body.motor, units)
        n |= rules.lower(name)
        if isinstance(state, m.Blast) and not any(some[i].leaves for _, some, i in rules.of_state(name)):
            timed.append({"verb": sim.DO_VANISH})
        n["first_effect"], n["first_timed"] = effects.append(on_entering + effects.rows(state.enter))
        n["end_effect"] = effects.append(timed)[1]
        n["first_exit"], n["end_exit"] = effects.span(state.exit)
        n |= {"kind": compiled.number, "weapon": tables.weapons.append(weapon) if weapon else core.NONE}
        n.setdefault("speed", units.speed(d.speed))
        if body.footing & FOUNDED:
            n |= {"speed": 0, "speed_formula": core.NONE}
        lengths = [tuple(units.time_range(r.after).values()) for r in state.when if r.after and r.leaves]
        n["least"], n["most"] = min(lengths, default=(0, 0))
        if isinstance(state.speed, str):
            n["speed_foreseen"] = all(
                one.party != sim.SELF or one.op not in _OF_ITS_OWN for one in parse(state.speed)
            )
        if ware := getattr(state, "ware", None):
            n["ware"] = units.who(compiled.kind._uses[ware].name)
        if isinstance(state, m.Fly):
            n["shot_range"] = _shot_range(state, n, units)
            n["hits"] = sim.ANYONE if state.hits is None else units.who(state.hits)
            n["homes_on"] = units.who(state.hits if state.hits and d.targets == "enemy" else d.targets)
            n["first_hit"], n["end_hit"] = effects.span(state.on_hit)
        elif isinstance(state, m.Tumble) and state.hits:
            n["hits"] = units.who(state.hits)
        if self._space.side_view:
            n.pop("wall_height", None)
            n |= side_bodies.numbers_of(d, state, body.motor, units, n)
        elif isinstance(self._space, GridSpace):
            n |= {"gravity": 0, "wind": 0} if body.motor == sim.SHOT else {}
            n.setdefault("climb", self._space.heights.step)
        n |= self._body(compiled.kind, state, body) | self._shown(compiled, state, body.motor)
        return n | {"holds_course": n["drives"] or n["behavior"] in (sim.STEER, sim.DASH)}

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
        d, founded = kind._definition, body.footing & FOUNDED != 0
        margin = inputs.to_fixed(self._space.cell_size) * founded
        n |= {"outer_x": n["half_x"] + margin, "outer_y": n["half_y"] + margin}
        passable = state.passable or state.bodiless
        n |= {
            "footing": body.footing,
            "shuts": founded and not passable,
            "drives": d.drives and not self._space.side_view,
        }
        n["rank"] = sizes.walks(kind) and sizes.rank_of(
            sizes.size_of(kind, self._space.cell_size), self.sizes
        )
        self._tables.has_buildings |= founded
        self._tables.has_flyers |= body.footing & FLIES == FLIES
        apart = d.keep_apart and body.radius > 0 and not (passable or founded or self._space.side_view)
        traits = (
            sim.TOUCHABLE if state.bodiless else sim.CAN_SIT | (0 if passable else sim.SOLID | sim.TOUCHABLE)
        )
        if isinstance(state, m.ManGun) or founded:
            traits &= ~sim.CAN_SIT
        if d.solid and self._space.side_view and body.motor != sim.SHOT:
            traits |= sim.BEARS
            self._tables.has_solids = True
        n["traits"] = (
            traits | sim.KEEPS_APART * apart | sim.LYING * (isinstance(state, m.Ware) and not founded)
        )
        return n | {
            "passable": passable,
            "hidden": state.hidden,
            "solid": body.solid,
            "radius": body.radius,
            "height": body.height,
        }

    def _shown(self, compiled: Compiled, state: State, motor: int) -> Numbers:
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
        elif motor >= sim.SIDE_WALKER and (state.walks or (isinstance(state, m.Wait) and not state.action)):
            shown |= {"rise_action": "jump", "fall_action": "fall"}
            shown |= {"climb_action": "climb", "hang_action": "hang"} if motor == sim.PLATFORMER else {}
        elif motor == sim.PLATFORMER and isinstance(state, m.RunTo):
            shown |= {"rise_action": moving, "fall_action": state.fall_action or moving}
        coasts = isinstance(state, m.Fly | m.Orbit | m.Drift | m.Dig) and state.action and state.still_action
        return {column: self._name(action) for column, action in shown.items()} | {"coasts": bool(coasts)}


def _shot_range(state: State, n: Numbers, units: Units) -> int:
    """How far it gets before time ends it. NEVER if time or its senses may lead it to another state."""
    time = n["lifetime"]
    for rule in state.when:
        senses = rule.senses or rule.inside or rule.if_
        if rule.go and (rule.after or rule.every or rule.chance or senses):
            return core.NEVER
        if rule.after and rule == type(rule)(after=rule.after, remove=True):
            time = min(time, max(units.time_range(rule.after)["_most"], 1))
    return core.NEVER - 1 if "speed_formula" in n else min(time * n["speed"], core.NEVER)
