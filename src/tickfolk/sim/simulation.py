"""A world's whole state, and the only ways in which it changes. `World` is its public face."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs, limits
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Ints
from tickfolk.core.locks import FairLock
from tickfolk.sim import commands
from tickfolk.sim import constants as sim
from tickfolk.sim.command_log import Command, CommandLog, Mark, with_actor
from tickfolk.sim.compile.compiler import Entry, KindCompiler
from tickfolk.sim.context import StepContext
from tickfolk.sim.pipeline import Pipeline
from tickfolk.sim.rules import lifecycle
from tickfolk.sim.state import portable
from tickfolk.sim.state.actors import Actors
from tickfolk.sim.state.column import Rows
from tickfolk.space.grid.grid import Grid
from tickfolk.space.grid.grid_space import GridSpace
from tickfolk.space.navigation.waypoints import Waypoints
from tickfolk.space.space import Space
from tickfolk.space.terrain.terrain import Terrain
from tickfolk.space.terrain.terrain_space import TerrainSpace

_HASH_DIGITS = 32
NOBODY = np.zeros(0, np.int64)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A world at one moment, for `World.restore`. It holds no art, and never changes."""

    tick: int
    _level: bytes = field(repr=False)
    _counters: tuple[int, int, bool] = field(repr=False)
    _entries: tuple[Entry, ...] = field(repr=False)
    _stores: tuple[Rows, ...] = field(repr=False)
    _changes: bytes = field(repr=False)
    _events: bytes = field(repr=False)
    _overflowed: bool = field(default=False, repr=False)
    _recorded: tuple[CommandLog, Mark] | None = field(default=None, repr=False, compare=False)

    def _size(self) -> int:
        return sum(len(data) for rows in self._stores for data in rows.data) + len(self._changes)

    def __reduce__(self) -> tuple[Any, ...]:
        """Its place in a recording means nothing in another process."""
        return Snapshot, tuple(getattr(self, part.name) for part in fields(self) if part.compare)


class Simulation:
    """Everything that decides what happens next is in `snapshot`; the rest is caches.

    Given a `Space`, it shares that with another simulation; see `forecast`.
    """

    def __init__(
        self, level: Grid | Terrain | Space, tick_rate: int, seed: int, waypoints: Waypoints | None
    ) -> None:
        if isinstance(level, Terrain):
            level = TerrainSpace(level._copy(lambda name, *values: self.command(name, NOBODY, *values)))
        self.space = GridSpace(level) if isinstance(level, Grid) else level
        self.waypoints = waypoints
        self.tick_rate = tick_rate
        self.restores = 0
        self.version = 0  # not state: it grows with every change, so that views know to look again
        self.log: CommandLog | None = None  # of a running recording
        self.scratch_world: Simulation | None = None
        self.actors = Actors(seed)
        self.columns = self.actors.arrays
        self.compiler = KindCompiler(self.actors, self.space, tick_rate)
        self._assemble(0)
        self.lock = FairLock()  # held for each change, so that another thread reads whole ticks
        digest = hashlib.sha256(repr(tick_rate).encode() + self.space.level())
        if waypoints is not None:
            ranges = [waypoints.link_range, waypoints.start_range, waypoints.target_range]
            digest.update(inputs.many_to_fixed(np.append(waypoints.points, ranges)).tobytes())
        self.level = digest.digest()

    def _assemble(self, tick: int) -> None:
        self.ctx = StepContext(self.actors, self.space, self.tick_rate)
        self.pipeline = Pipeline(self.ctx, self.waypoints)
        self.ctx.set_clocks(tick)

    @property
    def tick(self) -> int:
        return self.ctx.tick

    @property
    def count(self) -> int:
        return self.actors.used - self.actors.free_count

    @property
    def table(self) -> Actors:
        return self.actors

    @property
    def epoch(self) -> int:
        return self.actors.epoch

    def step(self, fingerprint: Callable[[Simulation, bytes], bytes] | None = None) -> bytes:
        """Make a tick, and take its events."""
        with self.lock:
            try:
                self.pipeline.step()
            except BaseException:  # such as Ctrl+C: queues and caches may be half made
                self._assemble(self.tick)
                raise
            self.version += 1
            lost = "events" if self.actors.log.overflowed else "actors" if self.ctx.full else None
            self.ctx.full = False
            events = self.actors.log.take()
            if self.log is not None and fingerprint is not None:
                self.log.add(fingerprint(self, events))
        if lost:
            raise TickfolkError(
                f"Tick {self.tick} made over {limits.MAX_EVENTS if lost == 'events' else sim.MAX_ACTORS:,} {lost}. "
                f"The world has moved on without the rest of them, and the tick's events are lost. Make fewer {lost}."
            )
        return events

    def command(self, name: str, slots: Ints, *values: Any) -> Any:
        """Carry out a checked command, and log it if a recording is running."""
        with self.lock:
            ids = self.columns["serial"][slots] if self.log is not None and name != "spawn" else NOBODY
            logged = with_actor(
                name, values, lambda slot: 0 if slot == core.NONE else int(self.columns["serial"][slot])
            )
            known, all_commands = len(self.compiler.kinds), commands.Commands(self.ctx, self.compiler)
            if name in commands.NAMES:
                result = getattr(all_commands, name)(slots, *values)
            else:
                result = all_commands.change_land(name, *values)
            lifecycle.settle(self.ctx)
            self._changed(len(self.compiler.kinds) != known)
            if self.log is not None:
                self.log.add(Command(name, self.columns["serial"][slots] if name == "spawn" else ids, logged))
            return result

    def repeat(self, logged: Command) -> Ints:
        """Carry out a command of a recording, for those of its actors who exist. Returns their slots."""
        name, ids, values = logged
        if name == "spawn":
            slots = np.empty(len(ids), np.int64)
        else:
            slots = portable.slots_of(self.actors, ids)
            here = slots != core.NONE
            values = tuple(value[here] if isinstance(value, np.ndarray) else value for value in values)
            values = with_actor(
                name, values, lambda one: int(portable.slots_of(self.actors, np.array([one]))[0])
            )
            slots = slots[here]
        self.command(name, slots, *values)
        return slots

    def _changed(self, kinds_too: bool) -> None:
        self.ctx.index.invalidate(sim.UNSORTED)
        self.version += 1
        if kinds_too and isinstance(self.space, TerrainSpace):
            states = self.actors.states
            solid = np.flatnonzero(states.arrays["solid"][: states.used])
            for state in solid[::-1].tolist():  # a kind comes after what it spawns, and asks more often
                self.space.prepare(states.radius[state], states.height[state])

    def snapshot(self) -> Snapshot:
        actors = self.actors
        with self.lock:
            return Snapshot(
                self.tick,
                self.level,
                (actors.seed, actors.made, actors.one_stream),
                tuple(self.compiler.entries),
                tuple(store.dump() for store in (actors, *actors.sparse)),
                self.space.changes(),
                actors.log.peek(),
                actors.log.overflowed,
                None if self.log is None else (self.log, self.log.mark),
            )

    def restore(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, Snapshot):
            raise TickfolkError(
                f"{type(snapshot).__name__} is no snapshot. Give what World.snapshot returned."
            )
        if snapshot._level != self.level:
            raise TickfolkError(
                "The snapshot is of another level. Restore it in a world with the same space, waypoints and tick rate."
            )
        actors = self.actors
        with self.lock:
            self.reset(snapshot.tick, snapshot._counters, snapshot._entries)
            for store, rows in zip((actors, *actors.sparse), snapshot._stores, strict=True):
                store.load(rows)
            actors.log.load(snapshot._events)
            actors.log.overflowed = snapshot._overflowed
            self.space.restore(snapshot._changes)
            if self.log is not None and snapshot._recorded is not None and snapshot._recorded[0] is self.log:
                self.log.mark = snapshot._recorded[1]
            else:
                self.log = None

    def reset(self, tick: int, counters: tuple[int, int, bool], entries: tuple[Entry, ...]) -> None:
        """Take on all of another moment but its actors, its events and the changes to its space."""
        recompile = tuple(self.compiler.entries) != entries
        if recompile:
            self.compiler = KindCompiler(self.actors, self.space, self.tick_rate, entries)
        self.actors.seed, self.actors.made, self.actors.one_stream = counters
        self.ctx.set_clocks(tick)
        self.actors.epoch += 1
        self.restores += 1
        self._changed(recompile)

    def world_parts(self, events: bytes) -> dict[str, bytes]:
        """All of the state that is no actor's."""
        actors = self.actors
        counters = repr((self.tick, actors.seed, actors.made, actors.one_stream, actors.used)).encode()
        return {
            "the count of actors": counters + portable.free_slots(actors).tobytes(),
            "the kinds and names": self.compiler.encoded(),
            "the space": self.space.changes(),
            "the events": portable.events_of(events).tobytes(),
        }

    def hash(self) -> str:
        digest = hashlib.sha256(self.level)
        with self.lock:
            parts = self.world_parts(self.actors.log.peek())
            columns = portable.columns_of(self.actors, portable.present(self.actors))
        for name, data in sorted(
            {**parts, **{name: column.tobytes() for name, column in columns.items()}}.items()
        ):
            digest.update(f"{name} {len(data)}".encode() + data)
        return digest.hexdigest()[:_HASH_DIGITS]
