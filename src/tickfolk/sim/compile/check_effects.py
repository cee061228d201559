"""Finds the faults of effects and expressions, in a kind or from the game."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Collection, Iterator
from typing import Any

from tickfolk.core import schema
from tickfolk.core.errors import TickfolkError, nearest, suggest
from tickfolk.core.findings import Keys, Report
from tickfolk.core.schema import Record
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.expressions import Fault, Instruction, parse
from tickfolk.sim.schema.effects import (
    AREA_KEYS,
    COMMON_KEYS,
    VERBS,
    Effect,
    ScriptKeys,
    nested,
    numbers_of,
    verbs_of,
)
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.schema.script import Script
from tickfolk.sim.schema.states import Rule, units_of

_SHOWN = reprlib.Repr()
_SHOWN.maxstring = 100
_FOR_THE_WORLD = ("set", "add", "signal", "event")


def build_script(data: Any, report: Report, find: Callable[[str], Kind]) -> Script:
    """Validate effects apart from any kind. They may name any variable."""
    keys = schema.parse(data, ScriptKeys, report)
    found: dict[str, Kind] = {}
    for place, effect in nested(("do",), keys.do):
        check_record(place, effect, None, report)
        try:
            found |= {effect.spawn: find(effect.spawn)} if effect.spawn else {}
        except TickfolkError as error:
            report.error((*place, "spawn"), "unknown-kind", str(error))
    report.stop_on_errors()
    return Script(keys, found.__getitem__)


def expressions_of(record: Record) -> Iterator[tuple[Keys, str]]:
    """Those of a state, a rule or an effect, each with its keys there."""
    for key, unit in units_of(type(record)).items():
        value = getattr(record, key)
        if isinstance(value, str) and unit.endswith("formula") and not (key == "aim" and value in sim.AIMS):
            yield (key.rstrip("_"),), value
    if isinstance(record, Effect):
        key, numbers = numbers_of(record)
        yield from (((key, name), value) for name, value in numbers.items() if isinstance(value, str))


def own_variables(text: str) -> Iterator[Instruction]:
    """Where a sound expression reads a variable of the actor's own."""
    for instruction in parse(text):
        if (
            instruction.op == sim.OP_READ
            and instruction.party == sim.SELF
            and instruction.operand not in sim.NUMBERS
        ):
            yield instruction


def at_column(text: str, column: int, message: str) -> str:
    return f"At column {column} of {_SHOWN.repr(text)}: {message}"


def check_record(keys: Keys, record: Record, variables: Collection[str] | None, report: Report) -> None:
    """`variables` are those that it may call its own, or None for any."""
    if isinstance(record, Effect):
        _check_effect(keys, record, variables, report)
    for place, text in expressions_of(record):
        try:
            instructions = parse(text)
        except Fault as fault:
            report.error((*keys, *place), "bad-expression", at_column(text, fault.column, fault.message))
            continue
        has_other = isinstance(record, Effect) or place == ("damage",)
        for one in () if has_other else (one for one in instructions if one.party == sim.OTHER):
            cure = (
                "Write `target` for whom the rule sensed." if isinstance(record, Rule) else "Write `target`."
            )
            message = at_column(text, one.column, f"`other` is the recipient of an effect. {cure}")
            report.error((*keys, *place), "bad-expression", message)
        for one in own_variables(text):
            if variables is not None and one.operand not in variables:
                message = at_column(text, one.column, _unknown(str(one.operand), variables, sim.NUMBERS))
                if in_status(keys):
                    message += (
                        f" For the bearer's, write other.{one.operand}; for the giver's, owner.{one.operand}."
                    )
                elif place == ("aim",) and text.isidentifier():
                    message = f'There is no such aim. Give "target", "lead", or degrees. {message}'
                report.error((*keys, *place), "unknown-name", message)


def _unknown(name: str, variables: Collection[str], built_in: Collection[str]) -> str:
    if name in sim.PARTIES:
        return f"`{name}` is no number. Add a dot and a name, as in {name}.{'time' if name == 'world' else 'health'}."
    advice = suggest(name, [*variables, *built_in])
    return f"The kind has no number {name!r}. {advice} A variable needs a first value under `vars`."


def _check_effect(keys: Keys, effect: Effect, variables: Collection[str] | None, report: Report) -> None:
    def refuse(key: str, message: str) -> None:
        report.error((*keys, key.rstrip("_")), "bad-effect", message)

    verbs = verbs_of(effect)
    if len(verbs) != 1:
        cure = f"Give exactly one of: {', '.join(VERBS)}."
        cure = f"Put {' and '.join(verbs)} in tables of their own." if verbs else cure
        report.error(keys, "bad-effect", f"An effect has one verb. {cure}")
        return
    verb, is_area = verbs[0], effect.to not in sim.PARTIES[: sim.OTHER]
    for key in schema.given_of(effect):
        if key not in (verb, *COMMON_KEYS, *VERBS[verb]):
            takers = " or ".join(f"`{other}`" for other, taken in VERBS.items() if key in taken)
            cure = f"Did you mean '{key}_scale'?" if f"{key}_scale" in VERBS[verb] else "Remove it."
            refuse(key, f"This goes with {takers}, and has no use with `{verb}`. {cure}")
        elif key in (*AREA_KEYS, "falloff") and not is_area:
            refuse(key, 'This belongs to an area. Say who is in it, as in `to = "enemy"`.')
    if isinstance(effect.to, tuple) and (words := {"self", "target", "world"}.intersection(effect.to)):
        refuse("to", f"{min(words)!r} cannot stand in a list. Give it an effect of its own.")
    elif is_area and effect.within is None and (meant := nearest(effect.to, sim.PARTIES[: sim.OTHER])):
        refuse("to", f"Did you mean {meant!r}? If this is a who, add `within`.")
    elif is_area and effect.within is None:
        refuse(
            "to",
            f"An area needs a size. Add `within`, or give one of: {', '.join(sim.PARTIES[: sim.OTHER])}.",
        )
    if effect.to == "world" and verb not in _FOR_THE_WORLD:
        refuse("to", f"The world takes only {', '.join(_FOR_THE_WORLD)}. Give a who with `within`.")
    if verb == "status" and bool(effect.do) != (effect.every is not None):
        refuse(
            "do" if effect.do else "every",
            "A status carries out its `do` each time `every` has passed. Give both.",
        )
    _check_numbers(keys, effect, variables, report)


def _check_numbers(keys: Keys, effect: Effect, variables: Collection[str] | None, report: Report) -> None:
    key, numbers = numbers_of(effect)
    settable = sim.NUMBERS[: sim.X]
    is_own = variables is not None and effect.to == "self" and key != "vars" and not in_status(keys)
    for name in numbers:
        if name in (("time",) if effect.to == "world" else sim.NUMBERS[sim.X :]):
            report.error((*keys, key, name), "bad-effect", f"`{name}` can only be read. Use another name.")
        elif name.partition(".")[0] in sim.PARTIES and "." in name:
            party, _, bare = name.partition(".")
            report.error(
                (*keys, key, name), "bad-effect", f'Name only `{bare}` here, and add `to = "{party}"`.'
            )
        elif is_own and name not in (*settable, *(variables or ())):
            report.error((*keys, key, name), "unknown-name", _unknown(name, variables or (), settable))


def in_status(keys: Keys) -> bool:
    """Whether the effect at a place is in the `do` of another."""
    return len(keys) > 3 and keys[-2] == "do" and keys[-4:-3] in (("do",), ("enter",), ("exit",), ("on_hit",))
