"""Checks that a saved state is one that a world could be in. A checksum proves only that the file is whole."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Ints
from tickfolk.core.limits import MAX_COORDINATE
from tickfolk.formats.saves.layout import EventData
from tickfolk.sim import constants as sim
from tickfolk.sim.simulation import Simulation
from tickfolk.sim.state import portable
from tickfolk.sim.state.column import Column
from tickfolk.space.terrain.land import DECAL_BYTES
from tickfolk.space.terrain.terrain import MAX_WIND, Terrain

MAX_ID = 1 << 38
FARTHEST = 2 * sim.MAX_POSITION


def unknown(what: str) -> TickfolkError:
    """For a name that a later version may have added."""
    return TickfolkError(f"The file has {what}, which this version does not know. Upgrade tickfolk.")


def require(sound: Any, fault: str) -> None:
    if not np.all(sound):
        raise TickfolkError(f"The file is not sound: {fault}. Use a file that tickfolk wrote.")


def in_range(s: Simulation, name: str, column: Column, values: Ints) -> Ints:
    low, high = column.low, column.high
    if column.refers == "actor" or name == "serial":
        low, high = int(name == "serial"), s.actors.made
    elif column.refers == "waypoints":
        low, high = core.NONE, (0 if s.waypoints is None else len(s.waypoints.points)) - 1
    read = values[values != column.default].view(np.float64) if column.real else values
    require((low <= read) & (read <= high), f"an actor's {name} is out of range")
    return values


def is_path(numbers: Any) -> bool:
    return (
        isinstance(numbers, list | tuple)
        and len(numbers) > 0
        and len(numbers) % 2 == 0
        and all(type(number) is int and abs(number) <= sim.MAX_POSITION for number in numbers)
    )


def path(numbers: Sequence[int]) -> tuple[int, ...]:
    require(is_path(numbers), "a path is not a list of points")
    return tuple(numbers)


def space(s: Simulation, changes: bytes) -> None:
    """Call once the space has taken `changes` on. Equal states give equal bytes, so no others are sound."""
    require(s.space.changes() == changes, "the changes to the space are wrong")
    land = s.space.public
    if isinstance(land, Terrain):
        calm = abs(land.wind) <= MAX_WIND and abs(land.water or 0) <= MAX_COORDINATE
        require(calm, "the wind or the water is out of range")


def decals(s: Simulation, given: dict[int, bytes]) -> dict[int, bytes]:
    tiles = s.space.public._land.stamps.size if s.space.side_view else 0
    sound = [0 <= tile < tiles and len(pixels) == DECAL_BYTES for tile, pixels in given.items()]
    require(sound, "the pictures of added land are wrong")
    return given


def event(s: Simulation, given: EventData) -> EventData:
    ids = [given.actor, *(given.other or ())[:1]]
    require([0 < serial <= s.actors.made for serial in ids], "an event is of nobody")
    require([abs(length) <= 2 * FARTHEST for length in given.position], "an event is out of range")
    return given


def whole(s: Simulation, columns: Mapping[str, Ints], free: Ints) -> None:
    """What no one column shows."""
    ids = columns["serial"]
    used = len(ids) + len(free)
    require(len(np.unique(ids)) == len(ids), "two actors have one id")
    require(
        used <= sim.MAX_ACTORS and len(np.unique(free[(free >= 0) & (free < used)])) == len(free),
        "the free slots are wrong",
    )
    require(
        columns.get("flags", 0) & (sim.DYING | sim.GONE | sim.RESTLESS) == 0,
        "an actor is in the middle of a tick",
    )
    plain = s.actors.kinds.arrays["drill"][columns["kind"]] == core.NONE
    for name, column in portable.declared(s.actors).items():
        if name.startswith("player.") and name in columns:
            require(columns[name][plain] == column.default, f"an actor with no drill has a {name}")
