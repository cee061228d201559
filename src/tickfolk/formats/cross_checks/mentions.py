"""Every place where a kind or a scene gives or uses a name that another may share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tickfolk.core.findings import Keys
from tickfolk.core.schema import Record
from tickfolk.formats.cross_checks.project import CheckedScene, Spot
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.check_effects import expressions_of
from tickfolk.sim.compile.expressions import parse
from tickfolk.sim.schema.effects import Effect, numbers_of
from tickfolk.sim.schema.kind import Kind, records_of
from tickfolk.sim.schema.states import Rule

Sort = Literal["variable", "world", "status", "signal", "zone", "cause", "who"]
Role = Literal["declares", "gives", "uses"]  # what is declared counts as both given and used


class Mention(NamedTuple):
    sort: Sort
    role: Role
    name: str
    spot: Spot


_Found = Iterator[tuple[Sort, Role, str | None, Keys]]


def in_kind(kind: Kind) -> Iterator[Mention]:
    for sort, role, name, keys in _of_kind(kind):
        if name is not None:
            yield Mention(sort, role, name, Spot(kind, keys))


def in_scene(scene: CheckedScene) -> Iterator[Mention]:
    for name in scene.file.vars:
        yield Mention("world", "declares", name, Spot(scene.report, ("vars", name)))
    for name in scene.file.zones:
        yield Mention("zone", "declares", name, Spot(scene.report, ("zones", name)))
    for i, spawn in enumerate(scene.file.spawn):
        for name in _names(spawn.team):
            yield Mention("who", "declares", name, Spot(scene.report, ("spawn", i, "team")))
        for name in spawn.vars:
            yield Mention("variable", "gives", name, Spot(scene.report, ("spawn", i, "vars", name)))


def _of_kind(kind: Kind) -> _Found:
    definition = kind._definition
    yield "who", "declares", kind.name, ()
    yield "who", "declares", definition.team, ("team",)
    yield from (("who", "uses", name, ("targets",)) for name in _names(definition.targets))
    yield from (("variable", "declares", name, ("vars", name)) for name in definition.vars)
    yield from (("cause", "uses", name, ("harm", name)) for name in definition.harm)
    for i, death in enumerate(definition.drill.deaths if definition.drill else ()):
        yield "cause", "uses", death.cause, ("drill", "deaths", i, "cause")
    for keys, record in records_of(definition):
        for sort, role, name, inner in (*_of_record(record), *_of_expressions(record)):
            yield sort, role, name, (*keys, *inner)


def _names(given: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else given or ()


def _of_record(record: Record) -> _Found:
    yield "cause", "gives", getattr(record, "cause", None), ("cause",)
    for key in ("touched", "near", "sees", "hits"):
        yield from (("who", "uses", name, (key,)) for name in _names(getattr(record, key, None)))
    if isinstance(record, Rule):
        yield "signal", "uses", record.signal, ("signal",)
        yield "zone", "uses", record.inside, ("inside",)
    elif isinstance(record, Effect):
        yield "signal", "gives", record.signal, ("signal",)
        yield "status", "gives", record.status, ("status",)
        yield "status", "uses", record.cure, ("cure",)
        yield "who", "declares", record.team, ("team",)
        yield from (("who", "uses", name, ("to",)) for name in _names(record.to) if record.within is not None)
        key, numbers = numbers_of(record)
        for name in numbers:
            yield "world" if record.to == "world" else "variable", "gives", name, (key, name)


def _of_expressions(record: Record) -> _Found:
    for keys, text in expressions_of(record):
        for one in parse(text):
            if one.op == sim.OP_HAS:
                yield "status", "uses", str(one.operand), keys
            elif isinstance(one.operand, tuple):
                yield from (("who", "uses", name, keys) for name in one.operand)
            elif one.op == sim.OP_READ:
                yield "world" if one.party == sim.WORLD else "variable", "uses", str(one.operand), keys
