"""Makes a Kind of a kind file's keys, with every fault that they have."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import msgspec

from tickfolk.core import schema
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.sim import constants as sim
from tickfolk.sim.compile import side_bodies
from tickfolk.sim.compile.check_effects import check_record
from tickfolk.sim.compile.drill import FIRST_ACTION
from tickfolk.sim.compile.extends import extended, is_written
from tickfolk.sim.compile.work import states_of
from tickfolk.sim.schema import kind as k
from tickfolk.sim.schema.drill import REMOVED, Drill
from tickfolk.sim.schema.effects import Effect, verbs_of
from tickfolk.sim.schema.kind import Definition, Kind, Source
from tickfolk.sim.schema.moves import Engage
from tickfolk.sim.schema.states import Rule, State
from tickfolk.sim.schema.values import TOP_SPEED
from tickfolk.space.terrain.constants import LONGEST_LEAP


def build_kind(data: Any, name: str, report: Report, find: Callable[[str], Kind]) -> Kind:
    """Validate a kind. `find` gives another kind by name, or raises."""
    return link(define(data, name, report, find))


def define(data: Any, name: str, report: Report, find: Callable[[str], Kind]) -> Kind:
    """The first half of `build_kind`, so that kinds can spawn each other. `find` may give such halves too."""
    parent = _parent_of(data, report, find)
    written = schema.parse(data if parent is None else extended(parent, data), Definition, report)
    states, origin = states_of(written.work, written.states, report)
    definition = msgspec.structs.replace(written, states=states, work={})
    locate = report.locate
    report.locate = lambda keys: locate(origin(keys))
    _check(definition, report)
    _warn_of_slips(definition, data, report)
    kind = Kind(definition.name or name, definition, written)
    own = {other for keys, other in k.kinds_named(definition) if is_written(data, origin(keys))}

    def place(keys: Keys) -> tuple[str, int]:
        if parent is None or is_written(data, origin(keys)):
            return report.file, report.locate(keys)
        return parent._source.place(keys) if parent._source else ("", 0)

    def meaning(other: str) -> Kind:
        if other == kind.name:
            return kind
        if parent is None or other in own:
            return find(other)
        return getattr(parent, "_uses", {}).get(other) or (
            parent._source.find(other) if parent._source else parent
        )

    kind._source = Source(place, meaning, report)
    return kind


def link(kind: Kind) -> Kind:
    """The second half: find the kinds that it names, and theirs."""
    if hasattr(kind, "_uses") or kind._source is None:
        return kind
    kind._uses, report = {}, kind._source.report
    for keys, other in k.kinds_named(kind._definition):
        try:
            if other not in kind._uses:
                kind._uses[other] = link(kind._source.find(other))
        except TickfolkError as error:
            _report_at(kind._source, keys).error(keys, "unknown-kind", str(error))
        if other == kind.name and keys == ("states", k.start_of(kind._definition), "spawn"):
            report.error(
                keys, "spawns-itself", "A kind that spawns itself at once never stops. Spawn another."
            )
    report.stop_on_errors()
    _warn_unreachable(kind._definition, report)
    return kind


def _report_at(source: Source, keys: Keys) -> Report:
    """One that adds to the kind's findings, for the file in which a key was written."""
    file, line = source.place(keys)
    return Report(file, lambda keys: line, source.report.findings)


def _parent_of(data: Any, report: Report, find: Callable[[str], Kind]) -> Kind | None:
    name = data.get("extends") if isinstance(data, Mapping) else None
    try:
        return find(name) if isinstance(name, str) and name else None
    except TickfolkError as error:
        raise report.refusal(("extends",), "unknown-kind", str(error)) from None


def _check(definition: Definition, report: Report) -> None:
    if not definition.states:
        raise report.refusal(("states",), "no-states", "There is no state. Add one, such as [states.idle].")
    for keys, state in _states_named(definition):
        if state not in definition.states:
            report.error(
                keys, "unknown-state", f"There is no state {state!r}. {suggest(state, definition.states)}"
            )
    for keys, rule in k.rules_of(definition):
        _check_rule(rule, keys, report)
    for keys, record in k.records_of(definition):
        check_record(keys, record, definition.vars, report)
    for name in filter(sim.NUMBERS.__contains__, definition.vars):
        message = f"In expressions and effects, `{name}` is the built-in number. Rename this to use it there."
        report.warning(("vars", name), "hidden-variable", message)
    if len(k.signals_of(definition)) > sim.MAX_SIGNALS:
        report.error(
            ("states",), "too-many-signals", f"A kind hears up to {sim.MAX_SIGNALS} signals. Merge some."
        )
    if len(k.cooldowns_of(definition)) > sim.MAX_GROUPS:
        report.error(("states",), "bad-rule", f"A kind has up to {sim.MAX_GROUPS:,} cooldowns. Remove some.")
    if definition.jump_height > (most := side_bodies.highest_jump(definition)):
        message = (
            f"A jump of {definition.jump_height:g} is too high for this gravity: it would take off at over "
            f"{TOP_SPEED:,} pixels a second, or last over {LONGEST_LEAP} seconds. Keep it to {int(most):,}, or change "
            "the `gravity`."
        )
        report.error(("jump_height",), "bad-value", message)
    _check_drill(definition.drill, definition.states, definition.death, report)


def _states_named(definition: Definition) -> Iterator[tuple[Keys, str]]:
    yield from (((key,), name) for key in ("start", "death") if (name := getattr(definition, key)))
    yield from (((*keys, "go"), name) for keys, rule in k.rules_of(definition) for name in rule.states)


def _check_rule(rule: Rule, keys: Keys, report: Report) -> None:
    if rule.go is not None and rule.remove:
        report.error(
            keys, "bad-rule", 'A rule has one outcome. Give either `go = "STATE"` or `remove = true`.'
        )
    if not (rule.leaves or rule.do):
        report.error(
            keys, "bad-rule", 'A rule needs an outcome. Give `go = "STATE"`, `remove = true` or `do`.'
        )
    if isinstance(rule.go, dict) and not any(rule.go.values()):
        report.error((*keys, "go"), "bad-rule", "There is nothing to draw. Give a state a weight above 0.")
    if rule.within is not None and not (rule.sees or rule.near or rule.lost_for):
        message = "`within` is the range of `sees`, `near` or `lost_for`. Add one, or use `nearer_than`."
        report.error((*keys, "within"), "bad-rule", message)
    if rule.cone is not None and not (rule.sees or rule.lost_for):
        report.error(
            (*keys, "cone"), "bad-rule", "`cone` narrows `sees` or `lost_for`. Add one, or remove it."
        )


def _warn_of_slips(definition: Definition, data: Any, report: Report) -> None:
    whos: list[tuple[Keys, Any]] = [(("targets",), definition.targets)]
    for keys, record in k.records_of(definition):
        whos += [((*keys, key), getattr(record, key, None)) for key in ("touched", "near", "sees", "hits")]
        if isinstance(record, Effect) and keys[-2] == "on_hit" and is_written(data, keys):
            written = data["states"][keys[1]]["on_hit"][keys[-1]]
            if "to" not in written and {"hurt", "heal", "knock", "status", "cure"}.intersection(
                verbs_of(record)
            ):
                message = 'This is done to the shot itself. For the body that it hits, add `to = "target"`.'
                report.warning(keys, "likely-slip", message)
    for keys, who in whos:
        if "target" in ([who] if isinstance(who, str) else who or ()):
            message = 'Here "target" is the name of a kind or a team. For its own target, use `nearer_than`.'
            report.warning(keys, "likely-slip", message)


def _warn_unreachable(definition: Definition, report: Report) -> None:
    shared = (name for rule in definition.when for name in rule.states)
    reached = [k.start_of(definition), definition.death, *shared]
    for name in reached:
        if name is not None:
            rules = definition.states[name].when
            reached += dict.fromkeys(other for rule in rules for other in rule.states if other not in reached)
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
