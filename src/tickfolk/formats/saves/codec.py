"""Worlds and recordings to bytes, and back."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec
import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Report
from tickfolk.formats.saves import envelope
from tickfolk.formats.saves.layout import Body, CommandData, GridData, KindData, StateData, TerrainData
from tickfolk.formats.saves.soundness import check_state
from tickfolk.sim import constants as sim
from tickfolk.sim.commands import Command
from tickfolk.sim.kind import Kind, build_kind
from tickfolk.sim.machine import Machine, Snapshot
from tickfolk.sim.trail import Step
from tickfolk.sim.world import World
from tickfolk.space.grid.grid import Grid
from tickfolk.space.navigation.waypoints import Waypoints
from tickfolk.space.terrain.terrain import Terrain

W = TypeVar("W", bound=World)
_LAYERS = ("land", "heights", "bridges", "occupants")
_WIDE = np.dtype("<i8")


class Contents(NamedTuple):
    steps: list[Step] | None
    scene: list[str]
    rules: int


def encode(
    m: Machine, state: Snapshot, steps: Sequence[Step] | None = None, scene: Sequence[str] = ()
) -> bytes:
    """A state of a machine's level; with `steps`, a replay from there."""
    kinds: list[KindData] = []
    numbers: dict[Kind, int] = {}

    def number(kind: Kind) -> int:
        if kind not in numbers:
            uses = {name: number(other) for name, other in kind._uses.items()}
            kinds.append(KindData(kind.name, msgspec.to_builtins(kind._definition), uses))
            numbers[kind] = len(numbers)
        return numbers[kind]

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return {"array": value.astype(_WIDE).tobytes()}
        return {"kind": number(value)} if isinstance(value, Kind) else value

    def stored(step: Step) -> CommandData | bytes:
        if isinstance(step, bytes):
            return step
        return CommandData(
            step.name, step.slots.astype(_WIDE).tobytes(), [plain(value) for value in step.values]
        )

    entries: list[Any] = [number(entry) if isinstance(entry, Kind) else entry for entry in state._entries]
    data = StateData(state.tick, state._counters, entries, state._columns, state._walls, state._events)
    body = Body(
        m.tick_rate,
        _space_data(m),
        kinds,
        data,
        None if steps is None else list(map(stored, steps)),
        list(scene),
    )
    return envelope.seal(msgspec.msgpack.encode(body))


def decode(data: bytes, world_type: type[W]) -> tuple[W, Contents]:
    """A new world in the saved state, or at the start of the replay."""
    packed, rules = envelope.unseal(data)
    with as_damage():
        body = msgspec.msgpack.decode(packed, type=Body)
        kinds: list[Kind] = []
        for kind in body.kinds:
            uses = {name: kinds[number] for name, number in kind.uses.items()}
            kinds.append(build_kind(kind.keys, kind.name, Report(), uses.__getitem__))
        space, waypoints = _space_of(body.space)
        world = world_type(space, body.tick_rate, waypoints=waypoints)
        world._machine.restore(_snapshot(world._machine, body.state, kinds))
        check_state(world._machine)
        steps = None if body.steps is None else [_step(step, kinds) for step in body.steps]
    return world, Contents(steps, body.scene, rules)


@contextmanager
def as_damage() -> Iterator[None]:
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
            f"The file is not as tickfolk writes them ({error}). Use another copy of it."
        ) from None


def _space_data(m: Machine) -> GridData | TerrainData:
    space = m.space
    if isinstance(space, Terrain):
        return TerrainData(space.width, space.height, space._land.first_pixels().tobytes())
    layers = {
        name: layer.tobytes() for name in _LAYERS if (layer := getattr(space, name)).any() or name == "land"
    }
    w = m.beat.waypoints
    nodes = None if w is None else (w.points.tolist(), w.link_range, w.start_range, w.target_range)
    return GridData(space.columns, space.rows, space.cell, space.level, space.playable, layers, nodes)


def _space_of(data: GridData | TerrainData) -> tuple[Grid | Terrain, Waypoints | None]:
    if isinstance(data, TerrainData):
        return Terrain._of_pixels(np.frombuffer(data.pixels, np.uint8).reshape(data.height, data.width)), None
    layers = {
        name: np.frombuffer(layer, np.uint8).reshape(data.rows, data.columns)
        for name, layer in data.layers.items()
    }
    grid = Grid(layers["land"], data.cell).replace(**layers, playable=data.playable, level=data.level)
    return grid, None if data.waypoints is None else Waypoints(*data.waypoints)


def _snapshot(m: Machine, state: StateData, kinds: list[Kind]) -> Snapshot:
    """A column that the file lacks, being newer than it, starts at 0."""
    seed, used, count, made, free = state.counters
    inputs.whole(state.tick, "The saved tick", 0, 1 << 48)
    inputs.whole(used, "The saved count of slots", 0, min(sim.MAX_ACTORS, len(state.columns["serial"])))
    inputs.whole(
        made, "The saved count of ids", inputs.whole(count, "The saved count of actors", 0, used), 1 << 48
    )
    columns = {name: bytes(used * column.itemsize) for name, column in m.columns.items()} | state.columns
    sizes = (
        len(data) - used * (m.columns[name].itemsize if name in m.columns else _WIDE.itemsize)
        for name, data in columns.items()
    )
    if any(sizes) or len(state.events) % (core.EVENT_WIDTH * _WIDE.itemsize):
        raise ValueError("a column has the wrong length")
    entries = tuple(
        kinds[e] if isinstance(e, int) else e if isinstance(e, str) else tuple(e) for e in state.entries
    )
    counters = (inputs.seed(seed), used, count, made, free)
    return Snapshot(state.tick, m._level, counters, entries, columns, state.changes, state.events)


def _step(step: CommandData | bytes, kinds: list[Kind]) -> Step:
    def value(given: Any) -> Any:
        if isinstance(given, dict):
            return (
                kinds[given["kind"]]
                if "kind" in given
                else np.frombuffer(given["array"], _WIDE).astype(np.int64)
            )
        return tuple(given) if isinstance(given, list) else given

    if isinstance(step, bytes):
        return step
    return Command(
        step.name, np.frombuffer(step.slots, _WIDE).astype(np.int64), tuple(map(value, step.values))
    )
