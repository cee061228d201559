"""A world's state to names and ids, and back. The column registry says what each number stands for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.inputs import Ints
from tickfolk.formats.saves import validate
from tickfolk.formats.saves.arrays import labelled, numbered, packed, unpacked
from tickfolk.formats.saves.definitions import KindList, script_of
from tickfolk.formats.saves.layout import EventData, Label, Labelled, StateData
from tickfolk.sim import constants as sim
from tickfolk.sim.compile.compiler import KindCompiler
from tickfolk.sim.rules import numbers
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.schema.script import Script
from tickfolk.sim.simulation import Simulation, Snapshot
from tickfolk.sim.state import paths, portable
from tickfolk.sim.state.actors import Actors
from tickfolk.sim.state.column import Column, Refers

_PLAIN = (None, "actor", "waypoints")  # what a column may refer to, and be saved as it is
_POSITION = slice(core.EVENT_X, core.EVENT_Z + 1)


def data_of(s: Simulation, state: Snapshot, listed: KindList) -> StateData:
    """`listed` gives a kind's place in the file's list. Nothing of `s` is read that a tick may change."""
    actors = Actors(0)
    compiler = KindCompiler(actors, s.space, s.tick_rate, state._entries)
    for store, rows in zip((actors, *actors.sparse), state._stores, strict=True):
        store.load(rows)
    entries: list[Any] = [listed(entry) if isinstance(entry, Kind) else entry for entry in state._entries]
    scripts = compiler.scripts.known | {script.key: script for script in state._scripts}
    keys = sorted(portable.scripts_in_use(actors))
    places: dict[int, Label] = {0: None} | {key: place for place, key in enumerate(keys)}
    patrols: dict[int, Label] = {
        paths.digest(points): list(points) for points in paths.in_use(actors).values()
    }
    label = partial(_label, compiler, _row_labels(compiler, listed) | {"scripts": places, "paths": patrols})
    slots, declared = portable.present(actors), portable.declared(actors)
    found = portable.columns_of(actors, slots)
    found |= {name: actors.arrays[name][slots].astype(np.int64) for name in ("serial", "kind", "state")}
    columns: dict[str, bytes | Labelled] = {
        name: packed(values)
        if declared[name].refers in _PLAIN
        else labelled(found["kind"], values, partial(label, declared[name]))
        for name, values in found.items()
    }
    events = [_event_data(row, compiler, listed) for row in portable.events_of(state._events).tolist()]
    free = packed(portable.free_slots(actors))
    return StateData(
        state.tick,
        *state._counters[:3],
        entries,
        free,
        columns,
        state._changes,
        events,
        state._counters[3],
        portable.globals_of(actors, compiler.names.texts),
        {name: list(map(list, polygons)) for name, polygons in state._zones.items()},
        [listed.script(scripts[key]) for key in keys],
        state._decals,
    )


def install(s: Simulation, state: StateData, kinds: Sequence[Kind]) -> None:
    """Put a new simulation into a saved state. A column that the file lacks has its default."""
    tick = inputs.whole(state.tick, "The saved tick", 0, 1 << 48)
    made = inputs.whole(state.ids_given, "The saved count of ids", 0, validate.MAX_ID)
    entries = [kinds[e] if isinstance(e, int) else e for e in state.entries if not isinstance(e, list)]
    draws = inputs.whole(state.draws, "The saved count of draws", 0, 1 << 60)
    scripts = [script_of(script, kinds) for script in state.scripts]
    s.reset(tick, (inputs.seed(state.seed), made, state.one_stream, draws), tuple(entries), scripts, {})
    for name, value in state.vars.items():
        validate.require(abs(value) <= sim.MAX_VARIABLE, f"the world's {name} is out of range")
        numbers.set_global(s.ctx, s.compiler.name(name), value)
    for name in state.zones:
        s.compiler.name(name)
    s.compiler.symbols.set_zones(
        {name: tuple(map(validate.path, shapes)) for name, shapes in state.zones.items()}
    )
    for name in state.columns:
        portable.make_room(s.actors, name)
    number = partial(_number, s, kinds, scripts)
    declared = portable.declared(s.actors)
    count = len(unpacked(state.columns["serial"]))  # type: ignore[arg-type]
    columns = {"kind": np.zeros(count, np.int64)}
    for name in dict.fromkeys(("kind", "state", *state.columns)):
        if name not in declared:
            raise validate.unknown(f"the column {name!r}")
        column, data = declared[name], state.columns[name]
        is_plain = isinstance(data, bytes)
        validate.require(is_plain == (column.refers in _PLAIN), f"the actors' {name} is of the wrong sort")
        values = unpacked(data if isinstance(data, bytes) else data.picks)
        validate.require(len(values) == count, f"the column {name!r} has the wrong length")
        if isinstance(data, bytes):
            columns[name] = validate.in_range(s, name, column, values)
        else:
            validate.require((values >= 0) & (values < len(data.labels)), f"an actor's {name} has no label")
            columns[name] = numbered(columns["kind"], data, partial(number, name, column))
    free = unpacked(state.free_slots)
    validate.whole(s, columns, free)
    portable.install(s.actors, columns, free)
    s.compiler.symbols.link()
    rows = [_event_row(validate.event(s, event), s.compiler, kinds) for event in state.events]
    portable.install_events(s.actors, np.array(rows, np.int64).reshape(-1, core.EVENT_WIDTH))
    s.restore_space(state.changes, validate.decals(s, state.decals))
    validate.space(s, state.changes)
    s.ctx.set_clocks(tick)


def _names_of(compiler: KindCompiler, column: Column, kind: int) -> Sequence[str]:
    if isinstance(column.refers, tuple):
        return column.refers
    return compiler.names.texts if column.refers == "names" else compiler.kinds[kind].signals


def _row_labels(compiler: KindCompiler, listed: Callable[[Kind], int]) -> dict[Refers, dict[int, Label]]:
    """For each table that a column may refer to, the label of each row."""
    labels: dict[Refers, dict[int, Label]] = {
        table: {row: key[1] for key, row in rows.items()} for table, rows in compiler.rows.items()
    }
    return labels | {"kinds": {compiled.number: listed(compiled.kind) for compiled in compiler.kinds}}


def _label(
    compiler: KindCompiler, tables: dict[Refers, dict[int, Label]], column: Column, kind: int, number: int
) -> Label:
    if column.bits:
        return [name for bit, name in enumerate(_names_of(compiler, column, kind)) if number >> bit & 1]
    if number == core.NONE:
        return None
    if column.refers in tables:
        return tables[column.refers][number]
    return _names_of(compiler, column, kind)[number]


def _number(
    s: Simulation,
    kinds: Sequence[Kind],
    scripts: Sequence[Script],
    name: str,
    column: Column,
    kind: int,
    label: Any,
) -> int:
    """The reverse of `_label`, for the column `name`."""
    compiler = s.compiler

    def place(word: Any) -> int:
        known = _names_of(compiler, column, kind)
        if word not in known and isinstance(word, str) and isinstance(column.refers, tuple):
            raise validate.unknown(f"{word!r} in the column {name!r}")
        validate.require(word in known, f"an actor's {name} cannot be {word!r}")
        return known.index(word)

    if label is None and column.default == core.NONE:
        return core.NONE
    if column.bits:
        return sum({1 << place(word) for word in label})
    if column.refers == "kinds":
        validate.require(label in range(len(kinds)), "an actor's kind is not in the file")
        return compiler.enter(kinds[label])
    if column.refers == "scripts":
        validate.require(
            label is None or label in range(len(scripts)), "a status's effects are not in the file"
        )
        return 0 if label is None else scripts[label].key
    if column.refers == "paths":
        return paths.add(s.actors, validate.path(label))
    if column.refers == "names":
        return _name_number(compiler, label)
    if column.refers in compiler.rows:
        rows = compiler.rows[column.refers]
        validate.require((kind, label) in rows, f"an actor's kind has no {name} {label!r}")
        return rows[kind, label]
    return place(label)


def _name_number(compiler: KindCompiler, name: str | None) -> int:
    if name is None:
        return core.NONE
    validate.require(isinstance(name, str), f"{name!r} is no name")
    return compiler.name(name)


def _event_data(row: list[int], compiler: KindCompiler, listed: Callable[[Kind], int]) -> EventData:
    names, kinds, other = compiler.names.texts, compiler.kinds, row[core.EVENT_OTHER]
    return EventData(
        names[row[core.EVENT_NAME]],
        row[core.EVENT_SERIAL],
        listed(kinds[row[core.EVENT_SOURCE]].kind),
        (row[core.EVENT_X], row[core.EVENT_Y], row[core.EVENT_Z]),
        row[core.EVENT_VALUE],
        (other, listed(kinds[row[core.EVENT_OTHER_SOURCE]].kind)) if other else None,
        None if row[core.EVENT_REASON] == core.NONE else names[row[core.EVENT_REASON]],
        row[core.EVENT_PIXEL],
    )


def _event_row(event: EventData, compiler: KindCompiler, kinds: Sequence[Kind]) -> Ints:
    row = np.zeros(core.EVENT_WIDTH, np.int64)
    row[core.EVENT_NAME] = _name_number(compiler, event.name)
    row[core.EVENT_REASON] = _name_number(compiler, event.reason)
    row[core.EVENT_SERIAL], row[core.EVENT_SOURCE] = event.actor, compiler.enter(kinds[event.kind])
    row[_POSITION], row[core.EVENT_VALUE], row[core.EVENT_PIXEL] = event.position, event.amount, event.pixel
    row[core.EVENT_OTHER] = event.other[0] if event.other else 0
    row[core.EVENT_OTHER_SOURCE] = compiler.enter(kinds[event.other[1]]) if event.other else core.NONE
    return row
