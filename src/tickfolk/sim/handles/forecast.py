"""What an actor on a Terrain is about to do, and what it is looking at. Neither changes the world."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import eventlog, inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Floats
from tickfolk.sim import constants as sim
from tickfolk.sim.combat import aiming
from tickfolk.sim.compile.compiler import Compiled
from tickfolk.sim.context import StepContext
from tickfolk.sim.handles.placing import admitted_kind
from tickfolk.sim.handles.single import explain
from tickfolk.sim.schema.kind import Kind
from tickfolk.sim.simulation import NOBODY, Overrun, Simulation
from tickfolk.sim.state import portable
from tickfolk.space.terrain.body import pixel
from tickfolk.space.terrain.terrain_space import TerrainSpace

MAX_TICKS = 1_000_000
_AT_ONCE = 1000  # ticks, between which Ctrl+C is heard
_SPARE_KINDS = 32  # that were only asked about, and stay compiled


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


def of_actor(s: Simulation, slot: int, ticks: int) -> Forecast:
    with s.lock:
        return _play(_alone(s, [slot]), 0, ticks)


def of_newcomer(s: Simulation, kind: Kind, x: int, y: int, heading: int, ticks: int, *more: Any) -> Forecast:
    """`more` ends the `spawn` command."""
    with s.lock:
        alone = _alone(s, [])
        xs, ys = admitted_kind(s.space, kind, np.array([x], np.int64), np.array([y], np.int64))
        slots = np.empty(1, np.int64)
        with suppress(Overrun):
            alone.command("spawn", slots, kind, xs, ys, np.array([heading], np.int64), None, *more)
        return _play(alone, int(slots[0]), ticks)


def aim(s: Simulation, kind: Kind, x: int, y: int, goal_x: int, goal_y: int) -> tuple[float, float] | None:
    with s.lock:
        ctx, compiled = compiled_apart(s, kind, "aim")
        state = ctx.kinds.start[compiled.number]
        if not sim.SHOT <= ctx.states.motor[state] < sim.PLATFORMER:
            raise TickfolkError(
                f"A {kind.name!r} cannot be thrown, as it does not fly freely in its first state. Give a kind that "
                'begins with the move "fly" or "tumble".'
            )
        xs, ys = admitted_kind(s.space, kind, np.array([x], np.int64), np.array([y], np.int64))
        vx, vy = aiming.aim(ctx, state, int(xs[0]), int(ys[0]), goal_x, goal_y)
        rate = ctx.kinds.rate[compiled.number] / core.ONE
        return None if vx == core.NEVER else (vx * rate, vy * rate)


def compiled_apart(s: Simulation, kind: Kind, what: str) -> tuple[StepContext, Compiled]:
    """A kind in another world on the same land, so that this one does not come to know it."""
    _terrain_of(s, what)
    alone = _alone(s, [])
    return alone.ctx, alone.compiler.kinds[alone.compiler.enter(kind)]


def bands(s: Simulation, slot: int) -> list[Band]:
    space, actors = _terrain_of(s, "bands"), s.actors
    n = {name: int(column[actors.state[slot]]) for name, column in actors.states.arrays.items()}
    shifts = {"body": (0, 0), "roof": (core.NEVER if n["roof"] == core.NONE else 0, n["roof"])}
    shifts |= {probe: (n[f"{probe}_forward"], n[f"{probe}_up"]) for probe in ("far_probe", "close_probe")}
    half, tall, way = n["half_x"] >> core.SHIFT, max(pixel(n["height"]), 1), actors.facing(slot)
    found = []
    for name, (forward, up) in shifts.items():
        if forward != core.NEVER:
            left, bottom = pixel(actors.x[slot]) + way * forward - half, pixel(actors.y[slot]) - up
            spot = space.solids.first(left, bottom - tall + 1, left + 2 * half, bottom, way)
            found.append(Band(name, (left, bottom - tall + 1, 2 * half + 1, tall), space.public._at(spot)))
    return found


def _terrain_of(s: Simulation, what: str) -> TerrainSpace:
    if not isinstance(s.space, TerrainSpace):
        raise TickfolkError(f"{what} needs a Terrain, and this world is on a Grid. Read the actor's route.")
    return s.space


def _alone(s: Simulation, slots: list[int]) -> Simulation:
    """A world on the same land, at the same tick and with the same random streams, that holds one actor or none.

    The solid actors come after that one, as they are part of the level.
    """
    everyone = portable.present(s.actors) if s.actors.tables.has_solids else NOBODY
    solids = everyone[s.actors.states.arrays["bears"][s.columns["state"][everyone]] != 0]
    slots = list(dict.fromkeys([*slots, *solids.tolist()]))
    s.scratch_world = alone = s.scratch_world or Simulation(_terrain_of(s, "predict"), s.tick_rate, 0, None)
    compiler = s.compiler
    entries, known = tuple(compiler.entries), tuple(alone.compiler.entries)
    if known[: len(entries)] == entries and len(known) <= len(entries) + _SPARE_KINDS:
        entries = known
    alone.reset(s.tick, s.counters, entries, compiler.scripts.loose.values(), compiler.symbols.zones)
    if entries is not known:
        alone.keep_compiled()
    alone.actors.globals.load(s.actors.globals.dump())
    alone.actors.paths.load(s.actors.paths.dump())
    columns, declared = portable.columns_of(s.actors, np.array(slots, np.int64)), portable.declared(s.actors)
    if "route.path" in columns:
        columns["route.path"] = s.actors.route.arrays["path"][s.columns["route_row"][slots]]
    portable.install(
        alone.actors, {n: c for n, c in columns.items() if declared[n].refers != "actor"}, NOBODY
    )
    alone.compiler.symbols.link()
    alone.actors.log.take()
    alone.ctx.index.invalidate(sim.FORGOTTEN)
    return alone


def _play(s: Simulation, slot: int, ticks: int) -> Forecast:
    ticks = inputs.whole(ticks, "ticks", 0, MAX_TICKS)
    actors, names = s.actors, s.compiler.names.texts
    serial, start, events = actors.serial[slot], s.tick, []
    path, known = np.empty((ticks + 1, 2), np.int64), 1
    path[0] = actors.x[slot], actors.y[slot]
    with s.space.public._land.trial():
        while known <= ticks:
            try:
                data = s.advance(
                    partial(s.pipeline.track, slot, path[known : known + _AT_ONCE].ravel().data), None
                )
            except Overrun:  # the world itself will tell
                data = b""
            for row in eventlog.listed(data):
                if row[core.EVENT_SERIAL] == serial:
                    events.append(
                        Foreseen(names[row[core.EVENT_NAME]], s.tick, *explain(s.space, names, row))
                    )
            known = s.tick - start + (actors.serial[slot] in (0, serial))
            if actors.serial[slot] != serial:
                break
    return Forecast(inputs.read_only(path[:known] / core.ONE), events)
