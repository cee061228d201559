"""A file of format 1, as today's layout would hold it."""

from __future__ import annotations

import msgspec
import numpy as np

from tickfolk.core.inputs import Ints
from tickfolk.formats.saves import layout, validate
from tickfolk.formats.saves.arrays import packed, unpacked
from tickfolk.formats.saves.format_1 import defaults
from tickfolk.formats.saves.format_1.actors import OldActors, reason_and_pixel
from tickfolk.formats.saves.format_1.layout import EVENT, NARROW, NONE, Body
from tickfolk.formats.saves.format_1.numbering import Numbering


def migrated(content: bytes) -> layout.Body:
    """Its commands still hold slots; see `relink`."""
    old = msgspec.msgpack.decode(content, type=Body)
    seed, used, count, made, first_free = old.state.counters
    side_view = isinstance(old.space, layout.TerrainData)
    kinds = [layout.KindData(kind.name, defaults.filled(kind.keys), kind.uses) for kind in old.kinds]
    numbering = Numbering(kinds, old.state.entries, old.tick_rate, getattr(old.space, "cell", 1))
    columns = {
        name: np.frombuffer(data, "<i4" if name in NARROW else "<i8").astype(np.int64)
        for name, data in old.state.columns.items()
    }
    validate.require([len(column) == used for column in columns.values()], "a column has the wrong length")
    validate.require(np.count_nonzero(columns["serial"]) == count, "the count of actors is wrong")
    events = [
        dict(zip(EVENT, row, strict=True))
        for row in unpacked(old.state.events).reshape(-1, len(EVENT)).tolist()
    ]
    actors = OldActors(columns, numbering, old.state.tick, old.tick_rate, old.space)
    state = layout.StateData(
        old.state.tick,
        seed,
        made,
        old.steps is not None,  # so that those whom a replay spawns draw the numbers that they drew then
        old.state.entries,
        packed(_free_slots(columns, first_free, used - count)),
        actors.columns(events),
        old.state.changes,
        [_event(event, numbering, columns, side_view) for event in events],
    )
    return layout.Body(old.tick_rate, old.space, kinds, state, old.steps, old.scene)


def _free_slots(columns: dict[str, Ints], slot: int, count: int) -> Ints:
    chain: list[int] = []
    while len(chain) < count and 0 <= slot < len(columns["serial"]) and columns["serial"][slot] == 0:
        chain.append(slot)
        slot = int(columns["target"][slot])
    validate.require((len(chain), slot) == (count, NONE), "the free slots are not chained")
    return np.array(chain[::-1], np.int64)


def _event(
    event: dict[str, int], numbering: Numbering, columns: dict[str, Ints], side_view: bool
) -> layout.EventData:
    """The other's kind was not kept. If he is gone and his slot has been used again, it is the newcomer's."""
    reason, pixel = reason_and_pixel(event["z"] if side_view else 0)
    other_kind = numbering.kinds[columns["kind"][event["other_slot"]]]
    return layout.EventData(
        numbering.names[event["name"]],
        event["serial"],
        numbering.kinds[event["kind"]].listed,
        (event["x"], event["y"], 0 if side_view else event["z"]),
        event["amount"],
        (event["other_serial"], other_kind.listed) if event["other_serial"] else None,
        reason,
        pixel,
    )
