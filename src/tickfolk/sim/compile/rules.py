"""Lowers a state's rules to rows of tests."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.units import Numbers, Units
from tickfolk.sim.schema.states import Rule
from tickfolk.sim.state.actors import Actors
from tickfolk.sim.state.registry import SIGHTING

_FLAGS = {"arrived": sim.ARRIVED, "no_route": sim.NO_ROUTE, "impact": sim.IMPACT, "hit": sim.HIT}
_TIMERS = {sim.IF_AFTER, sim.IF_EVERY, sim.IF_CHANCE}


def lower_rules(
    rules: Sequence[Rule], states: Mapping[str, int], signals: list[str], units: Units, actors: Actors
) -> Numbers:
    """Appends them, and returns what the state's row says of them."""
    tables = actors.tables
    n = {"first_rule": tables.rules.used, "sightings": 0, "quiet_for": core.NEVER, "keeps_target": 0}
    for rule in rules:
        first = tables.tests.used
        tests = list(_tests(rule, signals, units))
        for test in tests:
            if test["code"] == sim.IF_LOST:
                actors.memory.add_column(f"sighting {n['sightings']}", SIGHTING)
                test["b"] = len(actors.memory.declared) + n["sightings"]
                n["sightings"] += 1
            tables.tests.append(test)
        codes = {test["code"] for test in tests}
        if not (rule.signal or any(getattr(rule, flag) for flag in _FLAGS)):  # which wake it by themselves
            n["quiet_for"] = min(n["quiet_for"], tests[0]["a"] if rule.after else 0)
        if codes & {sim.IF_NEARER, sim.IF_FARTHER} and not (rule.touched or rule.near or rule.sees):
            n["keeps_target"] = 1
        why = "signal" if rule.signal else "fuse" if rule.after and codes <= _TIMERS else "rule"
        go = states[rule.go] if rule.go else sim.REMOVE
        reason = core.NONE if rule.impact else units.name(why)  # after an impact, it is what was met
        tables.rules.append({"go": go, "first_test": first, "end_test": tables.tests.used, "reason": reason})
    return n | {"end_rule": tables.rules.used}


def _tests(rule: Rule, signals: list[str], units: Units) -> Iterator[Numbers]:
    """In the order that they are tried: the cheap ones first, and chance last."""
    within = sim.ANY_DISTANCE if rule.within is None else units.length(rule.within)
    half_cone = inputs.to_fixed((360 if rule.cone is None else rule.cone) / 2)

    def test(code: int, a: int, b: int = 0) -> Numbers:
        return {"code": code, "a": a, "b": b, "within": within, "half_cone": half_cone}

    if rule.after:
        yield test(sim.IF_AFTER, *units.time_range(rule.after).values())
    if rule.every:
        yield test(sim.IF_EVERY, max(units.time(rule.every), 1))
    for name, flag in _FLAGS.items():
        if (wanted := getattr(rule, name)) is not None:
            yield test(sim.IF_FLAG, flag, flag if wanted else 0)
    if rule.signal:
        yield test(sim.IF_SIGNAL, 1 << signals.index(rule.signal))
    for code, value, unit in (
        (sim.IF_HEALTH_BELOW, rule.health_below, "fixed"),
        (sim.IF_HEALTH_ABOVE, rule.health_above, "fixed"),
        (sim.IF_TARGET_DEAD, rule.target_dead, "whole"),
        (sim.IF_TOUCHED, rule.touched, "who"),
        (sim.IF_NEAR, rule.near, "who"),
        (sim.IF_SEES, rule.sees, "who"),
        (sim.IF_NEARER, rule.nearer_than, "length"),
        (sim.IF_FARTHER, rule.farther_than, "length"),
    ):
        if value is not None:
            yield test(code, getattr(units, unit)(value))
    if rule.lost_for:
        yield test(sim.IF_LOST, max(units.time(rule.lost_for), 1))
    if rule.chance is not None:
        yield test(sim.IF_CHANCE, round(rule.chance * core.LOW_31))
