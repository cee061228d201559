"""Spawns that lead back to their own kind, with nothing to slow or stop them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tickfolk.core import schema
from tickfolk.core.findings import Finding, Keys
from tickfolk.formats.cross_checks.project import Project, Spot
from tickfolk.sim.schema.effects import Effect
from tickfolk.sim.schema.kind import Kind, family_of, start_of
from tickfolk.sim.schema.states import Rule

_OUTCOMES = {"go", "remove", "do"}


class _Spawn(NamedTuple):
    keys: Keys
    child: Kind
    at_once: bool  # or else by a rule, in the next tick


def endless(project: Project) -> Iterator[Finding]:
    """Each spawn of a circle is told, as any of them is a place to end it."""
    kinds = family_of(*project.kinds)
    births = {id(kind): list(_at_birth(kind)) for kind in kinds}
    for kind in kinds:
        for first in (*births[id(kind)], *_in_later_states(kind)):
            spot, circle = Spot(kind, first.keys), _circle(kind, first, births)
            if circle and not spot.is_stock:
                chain = " -> ".join([kind.name, *(spawn.child.name for spawn in circle)])
                if all(spawn.at_once for spawn in circle):
                    pace, cure = "at once", "End it with `if` or `chance`, or spawn from a rule with `after`."
                else:
                    pace, cure = "tick after tick", "Give the rule a condition, such as `after` or `if`."
                message = f"These spawn each other {pace}, without end: {chain}. {cure}"
                yield spot.finding("warning", "endless-spawn", message)


def _circle(kind: Kind, first: _Spawn, births: dict[int, list[_Spawn]]) -> list[_Spawn]:
    """The fewest spawns that lead from the first back to the kind, by breadth-first search."""
    paths, seen = [[first]], {id(first.child)}
    for path in paths:
        if path[-1].child is kind:
            return path
        for spawn in births[id(path[-1].child)]:
            if id(spawn.child) not in seen:
                seen.add(id(spawn.child))
                paths.append([*path, spawn])
    return []


def _at_birth(kind: Kind) -> Iterator[_Spawn]:
    """What every actor of a kind spawns as it appears, or in its first tick."""
    name = start_of(kind._definition)
    state = kind._definition.states[name]
    if state.spawn:
        yield _Spawn(("states", name, "spawn"), kind._uses[state.spawn], True)
    yield from _certain(kind, ("states", name, "enter"), state.enter, True)
    for keys, rule in _sure_rules(kind, name):
        spawns = list(_certain(kind, (*keys, "do"), rule.do, False))
        count = sum(int(rule.do[int(spawn.keys[-2])].count or 1) for spawn in spawns)
        if not rule.remove or count > 1:  # one that only hands over to another adds nobody
            yield from spawns


def _in_later_states(kind: Kind) -> Iterator[_Spawn]:
    """What it spawns in every tick of any other state."""
    for name in kind._definition.states:
        for keys, rule in _sure_rules(kind, name) if name != start_of(kind._definition) else ():
            if keys[0] == "states" and not rule.remove and rule.states in ([], [name]):
                yield from _certain(kind, (*keys, "do"), rule.do, False)


def _sure_rules(kind: Kind, state: str) -> Iterator[tuple[Keys, Rule]]:
    """Those with no condition, up to a rule that leaves always or by an `if`, which may be what ends a circle."""
    definition = kind._definition
    rules: list[tuple[Keys, Rule]] = [(("when", i), rule) for i, rule in enumerate(definition.when)]
    rules += [(("states", state, "when", i), rule) for i, rule in enumerate(definition.states[state].when)]
    for keys, rule in rules:
        is_sure = schema.given_of(rule).keys() <= _OUTCOMES
        if is_sure:
            yield keys, rule
        if rule.leaves and (is_sure or rule.if_ or rule.chance):
            return


def _certain(kind: Kind, keys: Keys, effects: Sequence[Effect], at_once: bool) -> Iterator[_Spawn]:
    """A `count` that is an expression may come to 0, and any recipient but the doer may be absent."""
    for i, effect in enumerate(effects):
        sure = effect.to == "self" and effect.if_ is None and effect.chance in (None, 1)
        if effect.spawn and sure and effect.count != 0 and not isinstance(effect.count, str):
            yield _Spawn((*keys, i, "spawn"), kind._uses[effect.spawn], at_once)
