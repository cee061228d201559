"""`Actor.why`: what an actor's rules see now, and which of them brought it here. Asking changes nothing."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.compile import expressions
from tickfolk.sim.compile.rules import Written
from tickfolk.sim.handles import statuses, variables
from tickfolk.sim.rules import conditions
from tickfolk.sim.simulation import Simulation

_PARTS = {"within": ("sees", "near", "lost_for"), "cone": ("sees", "lost_for")}  # shown with those conditions


class Condition(NamedTuple):
    """`value` is what it tests: seconds, a number, a flag, or whom it senses. `holds` is None for a draw."""

    text: str
    value: Any
    holds: bool | None
    names: dict[str, float] = {}  # what an expression reads

    def __str__(self) -> str:
        mark = "?" if self.holds is None else "yes" if self.holds else "no"
        shown = [f"{name} = {_shown(value)}" for name, value in self.names.items()] or [_shown(self.value)]
        return f"{mark:3} {self.text}  ({', '.join(shown)})"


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

    def __str__(self) -> str:
        head = f"{self.outcome}  ({_place(self.key, self.file, self.line)})"
        return "\n  ".join([head, *map(str, self.conditions)])


class Change(NamedTuple):
    """`tick` is the first at which it was in the state `after`. `cause` is the rule's text, "death" or "the game"."""

    tick: int
    before: str
    after: str
    cause: str
    key: str | None = None
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = f"  ({_place(self.key, self.file, self.line)})" if self.key else ""
        return f"tick {self.tick}: {self.before} -> {self.after} by {self.cause}{place}"


class Why(NamedTuple):
    """Print it, or read its parts. `changes` are the last few, the oldest first."""

    actor: str
    state: str
    seconds: float
    vars: dict[str, float]
    statuses: dict[str, float]
    rules: list[RuleReport]
    changes: list[Change]

    def __str__(self) -> str:
        parts = {
            "variables": [f"{name} = {_shown(value)}" for name, value in self.vars.items()],
            "statuses": [
                name if math.isinf(left) else f"{name}, {left:.2f} s left"
                for name, left in self.statuses.items()
            ],
            "rules": [line for rule in self.rules for line in str(rule).split("\n")],
            "changes": list(map(str, self.changes)),
        }
        lines = [f"{self.actor}: in {self.state} for {self.seconds:.2f} s"]
        return "\n".join(lines + ["\n  ".join([f"{title}:", *part]) for title, part in parts.items() if part])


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
    written, lanes = s.compiler.rules[rule], s.ctx.formulas.lanes
    value: Any
    given, found, noticed = msgspec.to_builtins(written.rule), [], sim.OWN
    for test, (key, part) in enumerate(written.tests, s.actors.tables.rules.first_test[rule]):
        lanes.slot[0], lanes.target[0] = slot, noticed
        holds: bool | None = conditions.thin_out(s.ctx, test, 1) == 1
        if key == "attacker":
            noticed = lanes.target[0]
            continue
        if part is not None:
            value, formula = s.ctx.formulas.stack[0], s.actors.tables.tests.a[test]
            is_drawn = any(one.op == sim.OP_RANDOM for one in expressions.parse(part))
            names = _names_read(s, slot, noticed, part, formula)
            found.append(Condition(f"if {part}", value, None if is_drawn else holds, names))
            continue
        if key in ("touched", "near", "sees"):
            noticed = lanes.target[0] if holds else sim.OWN
            value = handle(noticed) if holds else None
        else:
            value = given[key] if key == "chance" else _value(s, slot, noticed, key, test, bool(holds))
        keys = [key, *(more for more, with_keys in _PARTS.items() if more in given and key in with_keys)]
        found.append(
            Condition(_toml({k: given[k] for k in keys})[2:-2], value, None if key == "chance" else holds)
        )
    outcome = {key: given[key] for key in ("go", "remove", "do") if key in given}
    return RuleReport(*_where(s, written), _toml(outcome)[2:-2], found)


def _value(s: Simulation, slot: int, noticed: int, key: str, test: int, holds: bool) -> Any:
    actors, tests = s.actors, s.actors.tables.tests
    if key in ("after", "every"):
        return actors.age(slot) / actors.rate(slot)
    if key == "lost_for":
        return conditions.unseen_for(s.ctx, slot, test) / actors.rate(slot)
    if key == "cooldown":
        ready_at = actors.cooldowns.wide[actors.cooldowns.at(tests.a[test], 0, actors.cooldowns_row[slot])]
        return max(ready_at - actors.clock(slot), 0) / actors.rate(slot)
    if key in ("health_below", "health_above"):
        return actors.health[slot] / core.ONE
    if key in ("nearer_than", "farther_than"):
        target = actors.living(actors.target[slot]) if noticed == sim.OWN else noticed
        return None if target == core.NONE else actors.distance(slot, target) / core.ONE
    if tests.code[test] == sim.IF_FLAG:
        return actors.flags[slot] & tests.a[test] != 0
    return holds == bool(tests.a[test]) if key == "target_dead" else holds


def _names_read(s: Simulation, slot: int, noticed: int, text: str, formula: int) -> dict[str, float]:
    """Each instruction that reads is run again on its own, in the order that the compiler wrote them."""
    code, formulas, found = s.actors.tables.code, s.ctx.formulas, {}
    rows = (row for row in range(formula, code.used) if code.op[row] in (sim.OP_READ, sim.OP_HAS))
    for one in expressions.parse(text):
        if one.op in (sim.OP_READ, sim.OP_HAS):
            formulas.lanes.slot[0], formulas.lanes.target[0] = slot, noticed
            formulas.push(next(rows), 0, 1)
            name = str(one.operand) if one.op == sim.OP_READ else f'has("{one.operand}")'
            found[name if one.party == sim.SELF else f"{sim.PARTIES[one.party]}.{name}"] = formulas.stack[0]
    return found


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
            given = {
                key: value
                for key, value in msgspec.to_builtins(written.rule).items()
                if key not in ("go", "do")
            }
            yield Change(
                tick, names[before], names[after], _toml(given) if given else "{}", *_where(s, written)
            )


def _where(s: Simulation, written: Written) -> tuple[str, str | None, int | None]:
    source = s.compiler.kinds[written.kind].kind._source
    file, line = source.place(written.keys) if source else ("", 0)
    key = f"{'.'.join(map(str, written.keys[:-1]))}[{written.keys[-1]}]"
    return key, file or None, line or None


def _place(key: str | None, file: str | None, line: int | None) -> str:
    return f"{file}:{line}" if file else str(key)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return _shown(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return (
            f"{value:.0f}" if value.is_integer() else f"{value:.4g}" if abs(value) < 100 else f"{value:.1f}"
        )
    return (
        "nobody"
        if value is None
        else json.dumps(value)
        if isinstance(value, int)
        else f"{value.kind} {value.id}"
    )
