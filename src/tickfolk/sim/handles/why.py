"""`Actor.why`: what an actor's rules see now, and which of them brought it here. Asking changes nothing."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

import msgspec

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.compile import expressions
from tickfolk.sim.compile.rules import Written
from tickfolk.sim.compile.units import scale_of
from tickfolk.sim.handles import statuses, variables
from tickfolk.sim.rules import conditions
from tickfolk.sim.simulation import Simulation

_PARTS = {"within": ("sees", "near", "lost_for"), "cone": ("sees", "lost_for")}  # shown with those conditions
_OUTCOMES = ("go", "remove", "do")
_READING = (sim.OP_READ, sim.OP_HAS, sim.OP_COUNT)
_LENGTHS = ("x", "y", "distance")
_BARE_KEY = re.compile(r"[\w-]+", re.ASCII)


class Condition(NamedTuple):
    """`value` is what it tests: seconds, a number, a flag, or whom it senses. `reading` is that in words.

    `holds` is None for a draw.
    """

    text: str
    value: Any
    holds: bool | None
    reading: str
    names: dict[str, float] = {}  # what an expression reads
    left: float | None = None  # for `after`: the seconds until it holds

    @property
    def verdict(self) -> str:
        return "maybe" if self.holds is None else "yes" if self.holds else "no"

    def __str__(self) -> str:
        return f"{self.verdict:5} {self.text}  ({self.reading})"


class RuleReport(NamedTuple):
    """`key` is its place in the kind, such as "states.fight.when[0]". A kind from no file has no `file` or `line`."""

    key: str
    file: str | None
    line: int | None
    outcome: str
    conditions: list[Condition]

    @property
    def holds(self) -> bool:
        """Whether all but its draws hold."""
        return all(condition.holds is not False for condition in self.conditions)

    @property
    def place(self) -> str:
        """The file's name and the line, or else the key."""
        return _place(self.key, self.file, self.line)

    def __str__(self) -> str:
        lines = list(map(str, self.conditions)) or ["yes   always"]
        return "\n  ".join([f"{self.place}: {self.outcome}", *lines])


class Change(NamedTuple):
    """`tick` is the first at which it was in the state `after`.

    `cause` is the rule's conditions, "always" for a rule with none, "death" or "the game".
    """

    tick: int
    before: str
    after: str
    cause: str
    key: str | None = None
    file: str | None = None
    line: int | None = None

    @property
    def place(self) -> str:
        """As for a rule. Empty if no rule caused it."""
        return _place(self.key, self.file, self.line)

    def __str__(self) -> str:
        cause = f"{self.place}: {self.cause}" if self.key else self.cause
        return f"tick {self.tick}: {self.before} -> {self.after}  ({cause})"


class Why(NamedTuple):
    """Print it, or read its parts. `changes` are the last few, the oldest first."""

    actor: str
    state: str
    seconds: float
    vars: dict[str, float]
    statuses: dict[str, float]
    rules: list[RuleReport]
    changes: list[Change]

    def summary(self) -> list[str]:
        """The lines that come before the rules."""
        lasting = (
            name if math.isinf(left) else f"{name} ({_seconds(left)} left)"
            for name, left in self.statuses.items()
        )
        parts = {"variables": _numbers(self.vars), "statuses": ", ".join(lasting)}
        head = f"{self.actor}: in {self.state} for {_seconds(self.seconds)}"
        return [head, *(f"{title}: {part}" for title, part in parts.items() if part)]

    def __str__(self) -> str:
        parts = {
            "rules": [line for rule in self.rules for line in str(rule).split("\n")],
            "changes": list(map(str, self.changes)),
        }
        listed = (
            "\n  ".join([f"{title}:", *part]) if part else f"{title}: none" for title, part in parts.items()
        )
        return "\n".join([*self.summary(), *listed])


def explain(s: Simulation, slot: int, handle: Callable[[int], Any]) -> Why:
    """`handle` makes an Actor of a slot."""
    actors, state = s.actors, s.actors.state[slot]
    with s.lock:
        stream = actors.rng[slot]
        rules = [
            _rule_report(s, slot, rule, handle)
            for rule in range(actors.states.first_rule[state], actors.states.end_rule[state])
        ]
        actors.rng[slot] = stream
        return Why(
            variables.described(s, slot),
            s.compiler.state_names[state],
            actors.age(slot) / actors.rate(slot),
            dict(handle(slot).vars),
            statuses.seconds_left(s, slot),
            rules,
            list(_changes(s, slot)),
        )


def _rule_report(s: Simulation, slot: int, rule: int, handle: Callable[[int], Any]) -> RuleReport:
    """Every condition is tried, by the engine's own test, even after one has failed."""
    written, lanes = s.compiler.rules[rule], s.ctx.formulas.lanes
    value: Any
    given, found, noticed = msgspec.to_builtins(written.rule), [], sim.OWN
    for test, (key, part) in enumerate(written.tests, s.actors.tables.rules.first_test[rule]):
        lanes.slot[0], lanes.target[0] = slot, noticed
        holds = conditions.thin_out(s.ctx, test, 1) == 1
        if key == "attacker":
            noticed = lanes.target[0]
            continue
        if part is not None:
            found.append(_expression(s, slot, noticed, part, s.actors.tables.tests.a[test]))
            continue
        if key in ("touched", "near", "sees"):
            noticed = lanes.target[0] if holds else sim.OWN
            value = handle(noticed) if holds else None
            reading = f"{value.kind} {value.id}" if holds else "nobody"
        elif key == "chance":
            value, reading = given[key], "a draw"
        else:
            value, reading = _measure(s, slot, noticed, key, test, holds)
        keys = [key, *(more for more, with_keys in _PARTS.items() if more in given and key in with_keys)]
        text = _entries({one: given[one] for one in keys})
        left = max(_due(s, slot, test) - value, 0) if key == "after" else None
        found.append(Condition(text, value, None if key == "chance" else holds, reading, left=left))
    outcome = {key: given[key] for key in _OUTCOMES if key in given}
    return RuleReport(*_where(s, written), _entries(outcome), found)


def _due(s: Simulation, slot: int, test: int) -> float:
    """The seconds in its state at which an `after` holds for this actor."""
    tests = s.actors.tables.tests
    return s.actors.rolled(slot, tests.a[test], tests.b[test]) / s.actors.rate(slot)


def _measure(s: Simulation, slot: int, noticed: int, key: str, test: int, holds: bool) -> tuple[Any, str]:
    """A condition's value, and its reading."""
    actors, tests, rate = s.actors, s.actors.tables.tests, s.actors.rate(slot)
    if key in ("after", "every"):
        age = actors.age(slot) / rate
        if key == "after" and tests.a[test] != tests.b[test]:
            return age, f"{_seconds(age)} of {_seconds(_due(s, slot, test))}"
        return age, _seconds(age)
    if key == "lost_for":
        unseen = conditions.unseen_for(s.ctx, slot, test) / rate
        return unseen, f"unseen for {_seconds(unseen)}"
    if key == "cooldown":
        ready_at = actors.cooldowns.wide[actors.cooldowns.at(tests.a[test], 0, actors.cooldowns_row[slot])]
        left = max(ready_at - actors.clock(slot), 0) / rate
        return left, f"{_seconds(left)} left" if left else "ready"
    if key in ("health_below", "health_above"):
        health = actors.health[slot] / core.ONE
        return health, _numbers({"health": health})
    if key in ("nearer_than", "farther_than"):
        target = actors.living(actors.target[slot]) if noticed == sim.OWN else noticed
        if target == core.NONE:
            return None, "no target"
        distance = actors.distance(slot, target) / core.ONE / _scale(s, slot)
        return distance, _numbers({"distance": distance})
    if key == "signal":
        return holds, "sent" if holds else "not sent"
    if key == "inside":
        return holds, "inside" if holds else "outside"
    flag = (
        actors.flags[slot] & tests.a[test] != 0
        if tests.code[test] == sim.IF_FLAG
        else holds == bool(tests.a[test])
    )
    return flag, json.dumps(flag)


def _expression(s: Simulation, slot: int, noticed: int, text: str, formula: int) -> Condition:
    """For one that has just been run, so that its result is on the stack."""
    value, names = s.ctx.formulas.stack[0], _names_read(s, slot, noticed, text, formula)
    is_drawn = any(one.op == sim.OP_RANDOM for one in expressions.parse(text))
    reading = ", ".join(filter(None, [_numbers(names), "a draw" * is_drawn])) or _number(value)
    return Condition(f"if {text}", value, None if is_drawn else value != 0, reading, names)


def _names_read(s: Simulation, slot: int, noticed: int, text: str, formula: int) -> dict[str, float]:
    """Each instruction that reads is run again on its own, as is a `count` whose range is a number or a name."""
    code, formulas, parsed = s.actors.tables.code, s.ctx.formulas, expressions.parse(text)
    rows = (row for row in range(formula, code.used) if code.op[row] in _READING)
    scale, found = _scale(s, slot), {}
    formulas.lanes.slot[0], formulas.lanes.target[0] = slot, noticed
    for place, one in enumerate(parsed):
        if one.op not in _READING:
            continue
        row, within = next(rows), parsed[place - 1]
        if one.op != sim.OP_COUNT:
            formulas.push(row, 0, 1)
            is_length = one.op == sim.OP_READ and one.party != sim.WORLD and one.operand in _LENGTHS
            found[_spelled(one)] = formulas.stack[0] / (scale if is_length else 1)
        elif within.op in (sim.OP_CONSTANT, sim.OP_READ):
            reach = within.operand if isinstance(within.operand, float) else found[_spelled(within)]
            formulas.stack[0] = reach * scale
            formulas.unary(row, 0, 1)
            who = one.operand[0] if isinstance(one.operand, tuple) and len(one.operand) == 1 else one.operand
            found[f"count({_toml(who)}, {_spelled(within)})"] = formulas.stack[0]
    return found


def _scale(s: Simulation, slot: int) -> float:
    """Of its kind's lengths, which are shown as the kind writes them."""
    return scale_of(s.compiler.kinds[s.actors.kind[slot]].kind._definition, s.space.cell_size)


def _spelled(one: expressions.Instruction) -> str:
    if one.op == sim.OP_CONSTANT:
        return _toml(one.operand)
    name = str(one.operand) if one.op == sim.OP_READ else f"has({_toml(one.operand)})"
    return name if one.party == sim.SELF else f"{sim.PARTIES[one.party]}.{name}"


def _changes(s: Simulation, slot: int) -> Iterator[Change]:
    history, row, names = s.actors.history, s.actors.history_row[slot], s.compiler.state_names
    for number in range(max(history.count[row] - sim.REMEMBERED, 0), history.count[row]):
        tick, change = (history.wide[history.at(number % sim.REMEMBERED, field, row)] for field in (0, 1))
        change, after = divmod(change, 1 << sim.STATE_BITS)
        cause, before = divmod(change, 1 << sim.STATE_BITS)
        if (rule := cause + sim.DIED) < 0:
            yield Change(tick, names[before], names[after], "death" if rule == sim.DIED else "the game")
        else:
            written = s.compiler.rules[rule]
            given = msgspec.to_builtins(written.rule)
            tested = _entries({key: value for key, value in given.items() if key not in _OUTCOMES})
            yield Change(tick, names[before], names[after], tested or "always", *_where(s, written))


def _where(s: Simulation, written: Written) -> tuple[str, str | None, int | None]:
    source = s.compiler.kinds[written.kind].kind._source
    file, line = source.place(written.keys) if source else ("", 0)
    key = f"{'.'.join(map(str, written.keys[:-1]))}[{written.keys[-1]}]"
    return key, file or None, line or None


def _place(key: str | None, file: str | None, line: int | None) -> str:
    return f"{PurePath(file).name}:{line}" if file else key or ""


def _entries(table: dict[str, Any]) -> str:
    """The inside of an inline table."""
    return ", ".join(
        f"{key if _BARE_KEY.fullmatch(key) else _toml(key)} = {_toml(value)}" for key, value in table.items()
    )


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {_entries(value)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return (
        repr(value).removesuffix(".0") if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
    )


def _numbers(named: dict[str, float]) -> str:
    return ", ".join(f"{name} = {_number(value)}" for name, value in named.items())


def _number(value: float) -> str:
    return f"{value + 0.0:.4g}" if abs(value) < 100 else f"{value:.1f}".removesuffix(".0")


def _seconds(value: float) -> str:
    return f"{value:.2f} s"
