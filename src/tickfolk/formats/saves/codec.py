"""Worlds and recordings to bytes, and back."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from typing import NamedTuple

import msgspec
import numpy as np

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.saves import commands, envelope, state
from tickfolk.formats.saves.definitions import KindList, kinds_of
from tickfolk.formats.saves.layout import Body, GridData, TerrainData
from tickfolk.formats.saves.relink import relinked
from tickfolk.sim.command_log import Step
from tickfolk.sim.handles.world import World
from tickfolk.sim.motion import attachments
from tickfolk.sim.simulation import Simulation, Snapshot
from tickfolk.sim.state import portable
from tickfolk.space.grid.grid import Grid
from tickfolk.space.navigation.waypoints import Waypoints
from tickfolk.space.terrain.terrain import Terrain

_LAYERS = ("land", "heights", "bridges", "occupants")


class Replay(NamedTuple):
    steps: Sequence[Step]
    scene: Sequence[str]
    rules: int  # that its fingerprints were made under


def encode(s: Simulation, start: Snapshot, replay: Replay | None = None) -> bytes:
    """A state of a simulation's level; and perhaps a replay from there."""
    listed = KindList()
    body = Body(s.tick_rate, _space_data(s), listed.data, state.data_of(s, start, listed))
    if replay is not None:
        body.steps = [
            step if isinstance(step, bytes) else commands.data_of(step, listed) for step in replay.steps
        ]
        body.scene = list(replay.scene)
    return envelope.seal(msgspec.msgpack.encode(body), envelope.RULES if replay is None else replay.rules)


def decode(data: bytes, with_replay: bool = False) -> tuple[Simulation, Replay | None]:
    """A new simulation in the saved state, or at the start of the replay."""
    content, layout, rules = envelope.unseal(data)
    with as_damage():
        if layout == 1:
            from tickfolk.formats.saves.format_1.migrate import migrated

            body = migrated(content)
        else:
            body = msgspec.msgpack.decode(content, type=Body)
        kinds = kinds_of(body.kinds)
        space, waypoints = _space_of(body.space)
        s = World(space, body.tick_rate, waypoints=waypoints)._simulation
        state.install(s, body.state, kinds)
        if layout == 1 and s.space.side_view:
            _lift_newcomers(s)
        if body.steps is None or not with_replay:
            return s, None
        steps = [
            step if isinstance(step, bytes) else commands.command_of(s, step, kinds) for step in body.steps
        ]
        if layout == 1 or rules != envelope.RULES:
            steps = relinked(s, steps, by_slot=layout == 1)
        return s, Replay(steps, body.scene, rules)


@contextmanager
def as_damage(file: str | PathLike[str] | None = None) -> Iterator[None]:
    """Whatever the numbers of a file do not fit is a fault of that file."""
    try:
        yield
    except (
        msgspec.MsgspecError,
        struct.error,
        LookupError,
        ValueError,
        TypeError,
        ArithmeticError,
        AttributeError,
        RecursionError,
    ) as error:
        raise TickfolkError(
            f"The file is not as tickfolk writes them ({error}). Use another copy of it.", file
        ) from None


def _lift_newcomers(s: Simulation) -> None:
    """Under rules 1, one who had just entered a state stayed in the land until his next tick."""
    for slot in portable.present(s.actors).tolist():
        if s.actors.age(slot) == 0:
            attachments.put_clear(s.ctx, slot)


def _space_data(s: Simulation) -> GridData | TerrainData:
    space = s.space.public
    if isinstance(space, Terrain):
        with s.lock:
            return TerrainData(space.width, space.height, space._land.first_pixels().tobytes())
    layers = {
        name: layer.tobytes() for name in _LAYERS if (layer := getattr(space, name)).any() or name == "land"
    }
    w = s.waypoints
    nodes = None if w is None else (w.points.tolist(), w.link_range, w.start_range, w.target_range)
    speeds = None if space._speeds is None else space.speeds.astype("<f8").tobytes()
    sizes = space.columns, space.rows, space.cell, space.level, space.playable
    return GridData(*sizes, layers, nodes, speeds, space.heights_block)


def _space_of(data: GridData | TerrainData) -> tuple[Grid | Terrain, Waypoints | None]:
    if isinstance(data, TerrainData):
        return Terrain._of_pixels(np.frombuffer(data.pixels, np.uint8).reshape(data.height, data.width)), None
    layers = {
        name: np.frombuffer(layer, np.uint8).reshape(data.rows, data.columns)
        for name, layer in data.layers.items()
    }
    if data.speeds is not None:
        layers["speeds"] = np.frombuffer(data.speeds, "<f8").reshape(data.rows, data.columns)
    grid = Grid(layers["land"], data.cell).replace(
        **layers, playable=data.playable, level=data.level, heights_block=data.heights_block
    )
    return grid, None if data.waypoints is None else Waypoints(*data.waypoints)
