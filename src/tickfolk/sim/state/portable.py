"""The actors' state with nothing in it of how it is stored: what is hashed, compared and saved."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.inputs import Ints
from tickfolk.sim import constants as sim
from tickfolk.sim.state import paths
from tickfolk.sim.state.actors import Actors
from tickfolk.sim.state.column import Column
from tickfolk.sim.state.registry import SPARSE, VARIABLE
from tickfolk.sim.state.store import Store

VALUE_OF = "value of "  # before a variable's name
_MOST_GROUPS = {"modifiers": sim.MAX_STATUSES, "way": sim.WAY_CORNERS}


def stores_of(actors: Actors) -> Iterator[tuple[str, Store, str | None]]:
    """Each store, between the prefix of its columns' names and the actors' column of rows in it."""
    yield "", actors, None
    for name in SPARSE:
        yield VALUE_OF if name == "variables" else f"{name}.", getattr(actors, name), f"{name}_row"


def declared(actors: Actors) -> dict[str, Column]:
    return {
        p + name: c
        for p, store, _ in stores_of(actors)
        for name, c in store.columns.items()
        if c.refers != "row"
    }


def make_room(actors: Actors, name: str) -> None:
    """Add a column that a store has only on demand, such as a variable's or a status's, if `name` is one."""
    if name.startswith(VALUE_OF):
        actors.variables.add_columns({name.removeprefix(VALUE_OF): VARIABLE})
    elif (found := re.fullmatch(r"(\w+)\.(.+) ([0-9]{1,4})", name)) and found[1] in SPARSE:
        store, group = getattr(actors, found[1]), int(found[3])
        if found[2] in store.fields and group < _MOST_GROUPS.get(found[1], sim.MAX_GROUPS):
            store.repeat(group + 1)


def globals_of(actors: Actors, names: Sequence[str]) -> dict[str, float]:
    """The world's variables."""
    values = actors.globals.arrays["value"][: actors.globals.used].view(np.float64)
    return {names[i]: float(values[i]) for i in np.flatnonzero(~np.isnan(values)).tolist()}


def scripts_in_use(actors: Actors) -> set[int]:
    """The keys of those that statuses hold."""
    store, rows = actors.modifiers, actors.arrays["modifiers_row"][present(actors)]
    columns = (store.arrays[name] for name, column in store.added if column.refers == "scripts")
    return {key for column in columns for key in column[rows].tolist()} - {0}


def present(actors: Actors) -> Ints:
    """The slots in use."""
    return np.flatnonzero(actors.arrays["serial"][: actors.used])


def free_slots(actors: Actors) -> Ints:
    """In reverse of the order in which they will be used."""
    return np.asarray(actors.free_rows)[: actors.free_count].astype(np.int64)


def columns_of(actors: Actors, slots: Ints) -> dict[str, Ints]:
    """A value for each of the slots, with ids for references and digests for paths. Unused columns are left out."""
    found = {}
    for prefix, store, row_column in stores_of(actors):
        rows = slots if row_column is None else actors.arrays[row_column][slots]
        if row_column is None or rows.any():
            values = np.concatenate([block.take(rows, axis=1) for block in store.blocks], dtype=np.int64)
            defaults = np.concatenate([store.wide_defaults, store.narrow_defaults])[:, None]
            for name, column, used in zip(
                store.arrays, values, (values != defaults).any(axis=1), strict=True
            ):
                refers = store.columns[name].refers
                if used and refers == "paths":
                    found[prefix + name] = paths.digests(actors, column)
                elif used and refers != "row":
                    found[prefix + name] = column >> sim.SLOT_BITS if refers == "actor" else column
    return found


def slots_of(actors: Actors, ids: Ints) -> Ints:
    """NONE for those who are gone."""
    serials = actors.arrays["serial"][: actors.used]
    slots = np.flatnonzero(np.isin(serials, ids[ids > 0]))
    where = dict(zip(serials[slots].tolist(), slots.tolist(), strict=True))
    return np.array([where.get(serial, core.NONE) for serial in ids.tolist()], np.int64)


def references_to(actors: Actors, ids: Ints) -> Ints:
    return np.asarray(ids << sim.SLOT_BITS | np.maximum(slots_of(actors, ids), 0))


def install(actors: Actors, columns: Mapping[str, Ints], free: Ints) -> None:
    """Replace all the actors. They take, in order, the slots that are not `free`."""
    for name in columns:
        make_room(actors, name)
    actors.history.reset(1)
    used = len(columns.get("serial", ())) + len(free)
    slots = np.setdiff1d(np.arange(used), free)
    for prefix, store, row_column in stores_of(actors):
        given = {name: columns[prefix + name] for name in store.columns if prefix + name in columns}
        if row_column is None:
            store.reset(used)
            rows, chosen = slots, np.ones(len(slots), np.bool_)
        else:
            chosen = np.zeros(len(slots), np.bool_)
            for name, values in given.items():
                chosen |= values != store.columns[name].default
            rows = actors.arrays[row_column][slots[chosen]] = np.arange(1, chosen.sum() + 1)
            store.reset(len(rows) + 1)
        for name, values in sorted(given.items(), key=lambda item: item[0] != "serial"):
            is_reference = store.columns[name].refers == "actor"
            store.arrays[name][rows] = (
                references_to(actors, values[chosen]) if is_reference else values[chosen]
            )
    for slot in free.tolist():
        actors.release(slot)
    for slot in slots.tolist():
        actors.equip(slot)
    actors.epoch += 1


def events_of(rows: bytes) -> Ints:
    """Events with ids, and no slots."""
    events = np.frombuffer(rows, np.int64).reshape(-1, core.EVENT_WIDTH).copy()
    events[:, core.EVENT_SLOT] = 0
    events[:, core.EVENT_OTHER] >>= sim.SLOT_BITS
    return events


def install_events(actors: Actors, events: Ints) -> None:
    events[:, core.EVENT_SLOT] = np.maximum(slots_of(actors, events[:, core.EVENT_SERIAL]), 0)
    events[:, core.EVENT_OTHER] = references_to(actors, events[:, core.EVENT_OTHER])
    actors.log.load(events.tobytes())
