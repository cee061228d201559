"""Lowers a state's rules to rows of tests."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.findings import Keys
from tickfolk.sim import constants as sim
from tickfolk.sim.compile import expressions
from tickfolk.sim.compile.effects import EffectCompiler
from tickfolk.sim.compile.units import Numbers, Units
from tickfolk.sim.schema.kind import Definition, cooldowns_of, signals_of, timer_of
from tickfolk.sim.schema.states import Rule
from tickfolk.sim.state.actors import Actors

_FLAGS = {"arrived": sim.ARRIVED, "no_route": sim.NO_ROUTE, "impact": sim.IMPACT, "hit": sim.HIT}
_FLAGS |= {"stuck": sim.STUCK, "landed": sim.LANDED, "crushed": sim.CRUSHED}
_TIMERS = {sim.IF_AFTER, sim.IF_EVERY, sim.IF_CHANCE}


class Written(NamedTuple):
    """What a row of rules came from. Each test has its key, and an `if` also its part of the expression."""

    kind: int
    keys: Keys
    rule: Rule
    tests: list[tuple[str, str | None]]


class RuleCompiler:
    """For one kind. It adds to `written` for each row."""

    def __init__(
        self,
        definition: Definition,
        kind: int,
        states: Mapping[str, int],
        units: Units,
        effects: EffectCompiler,
        actors: Actors,
        written: list[Written],
    ) -> None:
        self._definition, self._kind, self._states, self._units = definition, kind, states, units
        self._effects, self._actors, self._written = effects, actors, written
        self._signals, self._cooldowns = signals_of(definition), cooldowns_of(definition)
        actors.cooldowns.repeat(len(self._cooldowns))

    def of_state(self, name: str) -> Iterator[tuple[Keys, Sequence[Rule], int]]:
        """In the order that they are tried: the list that each is in, with its keys, and the place there."""
        d, state = self._definition, self._definition.states[name]
        if state.interruptible and name != d.death:
            yield from ((("when",), d.when, i) for i, rule in enumerate(d.when) if name not in rule.states)
        yield from ((("states", name, "when"), state.when, i) for i in range(len(state.when)))

    def lower(self, name: str) -> Numbers:
        """Appends a state's rules, and returns what its row says of them."""
        tables = self._actors.tables
        n = {"first_rule": tables.rules.used, "sightings": 0, "quiet_for": core.NEVER, "keeps_target": 0}
        for keys, rules, place in self.of_state(name):
            rule, first = rules[place], tables.tests.used
            timer = self._cooldowns.index(timer_of(rules, place)) if rule.cooldown else core.NONE
            tests = list(self._tests(rule, timer))
            wakes_itself = rule.signal or any(getattr(rule, flag) for flag in _FLAGS)
            watched = [] if wakes_itself or rule.after else [test for test in tests if _is_own(*test[0])]
            tests = watched + [test for test in tests if test not in watched]
            for _, test in tests:
                if test["code"] == sim.IF_LOST:
                    test["b"] = n["sightings"]
                    n["sightings"] += 1
                tables.tests.append(test)
            codes = {test["code"] for _, test in tests}
            if watched:
                n["watches"] = 1
            elif not wakes_itself:
                n["quiet_for"] = min(n["quiet_for"], tests[0][1]["a"] if rule.after else 0)
            if codes & {sim.IF_NEARER, sim.IF_FARTHER} and not rule.senses:
                n["keeps_target"] = 1
            why = "signal" if rule.signal else "fuse" if rule.after and codes <= _TIMERS else "rule"
            row = {
                "first_test": first,
                "end_test": tables.tests.used,
                "timer": timer,
                "watched": len(watched),
                "senses": rule.senses,
            }
            row["reason"] = core.NONE if rule.impact else self._units.name(why)  # or else it is what was met
            tables.rules.append(row | self._outcome(rule))
            self._written.append(Written(self._kind, (*keys, place), rule, [label for label, _ in tests]))
        self._actors.memory.repeat(n["sightings"])
        return n | {"end_rule": tables.rules.used}

    def _outcome(self, rule: Rule) -> Numbers:
        n = dict(zip(("first_effect", "end_effect"), self._effects.span(rule.do), strict=True))
        n["cooldown"] = self._units.time(rule.cooldown or "0s")
        if not isinstance(rule.go, dict):
            return n | {"go": self._states[rule.go] if rule.go else sim.REMOVE if rule.remove else core.NONE}
        sums = list(accumulate(rule.go.values()))
        pairs = [
            (self._states[name], round(part / sums[-1] * core.LOW_31))
            for name, part in zip(rule.go, sums, strict=True)
        ]
        return n | {
            "go": sim.DRAWN,
            "choices": self._units.items([number for pair in pairs for number in pair]),
        }

    def _tests(self, rule: Rule, timer: int) -> Iterator[tuple[tuple[str, str | None], Numbers]]:
        """In the order that they are tried: the cheap ones first, and chance last."""
        units = self._units
        within = sim.ANY_DISTANCE if rule.within is None else units.length(rule.within)
        half_cone = inputs.to_fixed((360 if rule.cone is None else rule.cone) / 2)
        parts = expressions.conjuncts(rule.if_) if rule.if_ else []
        cheap = next((i for i, part in enumerate(parts) if _needs_senses(part)), len(parts))

        def test(
            key: str, code: int, a: int, b: int = 0, part: str | None = None
        ) -> tuple[tuple[str, str | None], Numbers]:
            return (key, part), {"code": code, "a": a, "b": b, "within": within, "half_cone": half_cone}

        if rule.after:
            yield test("after", sim.IF_AFTER, (ends := units.time_range(rule.after))["_least"], ends["_most"])
        if rule.every:
            yield test("every", sim.IF_EVERY, max(units.time(rule.every), 1))
        if rule.cooldown:
            yield test("cooldown", sim.IF_READY, timer)
        for name, flag in _FLAGS.items():
            if (wanted := getattr(rule, name)) is not None:
                yield test(name, sim.IF_FLAG, flag, flag if wanted else 0)
        if rule.signal:
            yield test("signal", sim.IF_SIGNAL, 1 << self._signals.index(rule.signal))
        yield from (test("if", sim.IF_FORMULA, units.formula(part), part=part) for part in parts[:cheap])
        for key, code, unit in (
            ("health_below", sim.IF_HEALTH_BELOW, "fixed"),
            ("health_above", sim.IF_HEALTH_ABOVE, "fixed"),
            ("target_dead", sim.IF_TARGET_DEAD, "whole"),
            ("inside", sim.IF_INSIDE, "name"),
            ("touched", sim.IF_TOUCHED, "who"),
            ("near", sim.IF_NEAR, "who"),
            ("sees", sim.IF_SEES, "who"),
            ("nearer_than", sim.IF_NEARER, "length"),
            ("farther_than", sim.IF_FARTHER, "length"),
        ):
            if (value := getattr(rule, key)) is not None:
                yield test(key, code, getattr(units, unit)(value))
        if rule.minds_attacker:
            yield test("attacker", sim.IF_ATTACKER, 0)
        if rule.lost_for:
            yield test("lost_for", sim.IF_LOST, max(units.time(rule.lost_for), 1))
        yield from (test("if", sim.IF_FORMULA, units.formula(part), part=part) for part in parts[cheap:])
        if rule.chance is not None:
            yield test("chance", sim.IF_CHANCE, round(rule.chance * core.LOW_31))


def _is_own(key: str, text: str | None) -> bool:
    """Whether a test depends only on numbers whose every change clears SETTLED."""
    if text is None:
        return key in ("health_below", "health_above")
    return not any(
        one.op in (sim.OP_COUNT, sim.OP_RANDOM)
        or one.party != sim.SELF
        or (one.op == sim.OP_READ and one.operand in sim.NUMBERS[sim.HEADING :])
        for one in expressions.parse(text)
    )


def _needs_senses(text: str) -> bool:
    return any(
        one.party == sim.TARGET
        or one.op == sim.OP_COUNT
        or (one.op == sim.OP_READ and one.operand == "distance")
        for one in expressions.parse(text)
    )
