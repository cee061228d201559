"""What an actor on a Terrain is about to do, and what it is looking at. Neither changes the world."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Floats
from tickfolk.sim import placing
from tickfolk.sim.kind import Kind
from tickfolk.sim.machine import Machine
from tickfolk.sim.moves.roam import Roam
from tickfolk.sim.terrain import body as bodies
from tickfolk.sim.terrain.machine import TerrainMachine

MAX_TICKS = 1_000_000


class Foreseen(NamedTuple):
    """An event to come. `tick` is what `world.tick` will be once the step that returns it is made."""

    name: str
    tick: int
    x: float
    y: float
    reason: str | None
    pixel: tuple[int, int] | None


class Forecast(NamedTuple):
    """`path` is an (n, 2) array: where it is now, and after each tick, up to the last or until it is gone."""

    path: Floats
    events: list[Foreseen]


class Band(NamedTuple):
    """A rectangle that an actor tests for land, and the pixel that it finds there, if any."""

    name: str  # "body", "roof", "far_probe" or "close_probe"
    rect: tuple[int, int, int, int]  # left, top, width, height
    pixel: tuple[int, int] | None


def of_actor(machine: Machine, slot: int, ticks: int) -> Forecast:
    return _play(_alone(_on_terrain(machine, "predict"), [slot]), ticks)


def of_newcomer(machine: Machine, kind: Kind, x: int, y: int, heading: int, ticks: int) -> Forecast:
    m = _alone(_on_terrain(machine, "predict"), [])
    xs, ys = m.fitted(kind, np.array([x]), np.array([y]))
    m.command("spawn", np.empty(1, np.int64), kind, xs, ys, np.array([heading]), None)
    return _play(m, ticks)


def bands(machine: Machine, slot: int) -> list[Band]:
    m = _on_terrain(machine, "bands")
    kind = m.book.kinds[m.columns["kind"][slot]].kind
    state = kind._definition.states[m.book.state_names[m.columns["state"][slot]]]
    shifts: dict[str, tuple[int, int] | None] = {"body": (0, 0)}
    if isinstance(state, Roam):
        shifts["roof"] = None if state.roof is None else (0, state.roof)
        shifts |= {"far_probe": state.far_probe, "close_probe": state.close_probe}
    half, tall = placing.body_of(kind)
    way = -1 if core.QUARTER_TURN < m.columns["heading"][slot] < core.TURN - core.QUARTER_TURN else 1
    x, y = (bodies.pixel(int(m.columns[axis][slot])) for axis in "xy")
    found = []
    for name, shift in shifts.items():
        if shift is not None:
            left, bottom = x + way * shift[0] - half, y - shift[1]
            spot = m.land.solids.first(left, bottom - tall + 1, left + 2 * half, bottom, way)
            found.append(Band(name, (left, bottom - tall + 1, 2 * half + 1, tall), m.terrain._at(spot)))
    return found


def _on_terrain(machine: Machine, what: str) -> TerrainMachine:
    if not isinstance(machine, TerrainMachine):
        raise TickfolkError(f"{what} needs a Terrain, and this world is on a Grid. Read the actor's route.")
    return machine


def _alone(m: TerrainMachine, slots: list[int]) -> TerrainMachine:
    """A machine on the same land, at the same tick and with the same luck, that holds one actor or none."""
    m.understudy = other = m.understudy or TerrainMachine(m, m.tick_rate, 0)
    columns = {name: column[slots] for name, column in m.columns.items()}
    columns["target"][:] = columns["owner"][:] = core.NONE
    other.restore(
        replace(
            other.snapshot(),
            tick=m.tick,
            _counters=(m.actors.seed, len(slots), len(slots), m.actors.made, core.NONE),
            _entries=tuple(m.book.entries),
            _columns={name: column.tobytes() for name, column in columns.items()},
            _events=b"",
        )
    )
    return other


def _play(m: TerrainMachine, ticks: int) -> Forecast:
    """Follow the actor in the first slot."""
    ticks = inputs.whole(ticks, "ticks", 0, MAX_TICKS)
    c, serial = m.columns, m.columns["serial"][0]
    path, events = [(c["x"][0], c["y"][0])], []
    with m.land.trial():
        while len(path) <= ticks and c["serial"][0] == serial:
            m.step()
            if m.actors.log.count:
                rows = np.frombuffer(m.actors.log.take(), np.int64).reshape(-1, core.EVENT_WIDTH)
                for row in rows[rows[:, core.EVENT_SERIAL] == serial].tolist():
                    events.append(Foreseen(m.book.names.texts[row[core.EVENT_NAME]], m.tick, *m.explain(row)))
            if c["serial"][0] in (0, serial):
                path.append((c["x"][0], c["y"][0]))
    return Forecast(inputs.read_only(np.array(path) / core.ONE), events)
