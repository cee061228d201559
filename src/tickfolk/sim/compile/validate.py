"""Makes a Kind of a kind file's keys, with every fault that they have."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import msgspec

from tickfolk.core import schema
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.drill import FIRST_ACTION
from tickfolk.sim.compile.work import states_of
from tickfolk.sim.schema.drill import REMOVED, Drill
from tickfolk.sim.schema.kind import Definition, Kind, rules_of, signals_of, start_of
from tickfolk.sim.schema.moves import Engage
from tickfolk.sim.schema.states import Rule, State, units_of


def build_kind(data: Any, name: str, report: Report, find: Callable[[str], Kind]) -> Kind:
    """Validate a kind. `find` gives another kind by name, or raises."""
    definition = schema.parse(data, Definition, report)
    states = states_of(definition.work, definition.states, report)
    definition = msgspec.structs.replace(definition, states=states, work={})
    name = definition.name or name
    if not definition.states:
        raise report.refusal(("states",), "no-states", "There is no state. Add one, such as [states.idle].")
    for keys, state in _states_named(definition):
        if state not in definition.states:
            report.error(
                keys, "unknown-state", f"There is no state {state!r}. {suggest(state, definition.states)}"
            )
    for keys, rule in rules_of(definition):
        _check_rule(rule, keys, report)
    if len(signals_of(definition)) > sim.MAX_SIGNALS:
        report.error(
            ("states",), "too-many-signals", f"A kind hears up to {sim.MAX_SIGNALS} signals. Merge some."
        )
    _check_drill(definition.drill, definition.states, definition.death, report)
    uses = {}
    for keys, other in _kinds_named(definition):
        try:
            if other != name:
                uses[other] = find(other)
            elif keys[-1] == "spawn":
                report.error(keys, "spawns-itself", "A kind that spawns itself never stops. Spawn another.")
        except TickfolkError as error:
            report.error(keys, "unknown-kind", str(error))
    report.stop_on_errors()
    _warn_unreachable(definition, report)
    return Kind(name, definition, uses)


def _states_named(definition: Definition) -> Iterator[tuple[Keys, str]]:
    yield from (((key,), name) for key in ("start", "death") if (name := getattr(definition, key)))
    yield from (((*keys, "go"), rule.go) for keys, rule in rules_of(definition) if rule.go)


def _kinds_named(definition: Definition) -> Iterator[tuple[Keys, str]]:
    drill = definition.drill
    records: list[tuple[Keys, Any]] = [
        (("drill", k), getattr(drill, k, None)) for k in ("weapon", "second_weapon")
    ]
    for keys, record in records + [(("states", name), state) for name, state in definition.states.items()]:
        for key, unit in units_of(record.__class__).items() if record else ():
            if unit == "kind" and getattr(record, key):
                yield (*keys, key), getattr(record, key)
    for i, death in enumerate(drill.deaths if drill else ()):
        yield from ((("drill", "deaths", i, "leaves"), name) for name in death.leaves)


def _check_rule(rule: Rule, keys: Keys, report: Report) -> None:
    if (rule.go is None) == (not rule.remove):
        report.error(
            keys, "bad-rule", 'A rule needs one outcome. Give either `go = "STATE"` or `remove = true`.'
        )
    if rule.within is not None and not (rule.sees or rule.near or rule.lost_for):
        message = "`within` is the range of `sees`, `near` or `lost_for`. Add one, or use `nearer_than`."
        report.error((*keys, "within"), "bad-rule", message)
    if rule.cone is not None and not (rule.sees or rule.lost_for):
        report.error(
            (*keys, "cone"), "bad-rule", "`cone` narrows `sees` or `lost_for`. Add one, or remove it."
        )


def _warn_unreachable(definition: Definition, report: Report) -> None:
    reached = [start_of(definition), definition.death, *(rule.go for rule in definition.when)]
    for name in reached:
        if name is not None:
            reached += dict.fromkeys(
                rule.go for rule in definition.states[name].when if rule.go not in reached
            )
    for name in definition.states:
        if name not in reached:
            message = f'No rule leads here, so only the game can enter it. Add a rule with `go = "{name}"`.'
            report.warning(("states", name), "unreachable-state", message)


def _check_drill(drill: Drill | None, states: Mapping[str, State], death: str | None, report: Report) -> None:
    for name, state in states.items():
        key = "second_weapon" if isinstance(state, Engage) and state.second_weapon else "weapon"
        if isinstance(state, Engage) and not getattr(drill, key, None):
            report.error(("states", name), "missing-key", f"`engage` needs a weapon. Add [drill.{key}].")
        if drill and state.bodiless:
            message = "A drill goes with moves that walk. Put this move in a kind of its own, and spawn that."
            report.error(("states", name, "move"), "conflicting-keys", message)
    if drill is None:
        return
    if drill.deaths and death is None:
        message = 'Deaths need a state to play in. Add `death = "dead"` at the top, and [states.dead].'
        report.error(("drill", "deaths"), "missing-key", message)
    for keys, action in _actions_named(drill, states):
        if action is not None and action not in drill.actions:
            message = f"The drill has no action {action!r}. {suggest(action, drill.actions)}"
            report.error(keys, "unknown-action", message)


def _actions_named(drill: Drill, states: Mapping[str, State]) -> Iterator[tuple[Keys, str | None]]:
    yield ("drill", "actions"), FIRST_ACTION
    for name, run in drill.actions.items():
        yield ("drill", "actions", name, "then"), None if run.then == REMOVED else run.then
        yield ("drill", "actions", name, "on_landing"), run.on_landing
    yield from ((("drill", "deaths", i, "action"), death.action) for i, death in enumerate(drill.deaths))
    yield from ((("states", name, "action"), state.action) for name, state in states.items())
