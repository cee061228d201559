"""A world's whole state, and the only ways in which it changes. `World` is its public face."""

from __future__ import annotations

import copy
import hashlib
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, ClassVar, Protocol

import msgspec
import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs, limits
from tickfolk.core.errors import TickfolkError
from tickfolk.core.events import Batch, Rollback
from tickfolk.core.inputs import Ints, Numbers
from tickfolk.core.locks import FairLock
from tickfolk.sim import constants as sim
from tickfolk.sim.command_log import Command, CommandLog, Mark, as_arrays, with_actor
from tickfolk.sim.commands import Commands
from tickfolk.sim.compile.compiler import Entry, KindCompiler
from tickfolk.sim.compile.symbols import Zones
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import edits
from tickfolk.sim.pipeline import Pipeline
from tickfolk.sim.schema.kind import Kind, place_of
from tickfolk.sim.schema.script import Script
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
_KEPT_COMPILED = 8
NOBODY = np.zeros(0, np.int64)
Counters = tuple[int, int, bool, int]  # the seed, the ids given, `one_stream`, and the world's own draws
_BOUNDS = {
    sim.TOO_MANY_ACTORS: f"A world holds up to {sim.MAX_ACTORS:,} actors, and has no room for one more {{kind}}. "
    "Remove some",
    sim.TOO_MANY_SPAWNS: f"Effects spawned over {sim.MAX_SPAWNS:,} actors at once, and were stopped at a {{kind}} in "
    "its state {state}. Lower its `count`, or end the loop with `if` or a `cooldown`",
    sim.TOO_LONG_A_CHAIN: f"Spawns led to spawns {sim.MAX_CHAIN} times over, and were stopped at a {{kind}} on "
    "entering its state {state}. End the loop with `if`, or spawn from a rule with `after`",
    sim.TOO_MANY_STATUSES: f"A {{kind}} in its state {{state}} has {sim.MAX_STATUSES} statuses, and can take no "
    "more. Cure some, or give them a `for`",
    sim.TOO_MANY_LIVES: f"A {{kind}} in its state {{state}} died and came back {sim.MAX_CHAIN} times at once, and "
    "now stays dead. End the loop with `if`, or revive it from a rule with `after`",
    sim.TOO_MANY_JOBS: f"Over {sim.MAX_QUEUE:,} rules had effects at once, and were stopped at a {{kind}} in its "
    "state {state}. Give some a `cooldown`",
}


class Watcher(Protocol):
    """Part of a view. It is told of each tick, whoever makes it, and changes nothing."""

    def stepped(self, events: Batch | None) -> None: ...


class Overrun(TickfolkError):
    """A tick or a command passed a bound. All else in it was done, and the world can go on."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A world at one moment, for `World.restore`. It holds no art but that of added land, and never changes."""

    tick: int
    _level: bytes = field(repr=False)
    _counters: Counters = field(repr=False)
    _entries: tuple[Entry, ...] = field(repr=False)
    _scripts: tuple[Script, ...] = field(repr=False, compare=False)
    _zones: Zones = field(repr=False, hash=False)
    _stores: tuple[Rows, ...] = field(repr=False)
    _changes: bytes = field(repr=False)
    _events: bytes = field(repr=False)
    _overflowed: bool = field(default=False, repr=False)
    _decals: dict[int, bytes] = field(default_factory=dict, repr=False, compare=False)  # see `Land`
    _recorded: tuple[CommandLog, Mark] | None = field(default=None, repr=False, compare=False)

    def _size(self) -> int:
        return sum(len(data) for rows in self._stores for data in rows.data) + len(self._changes)

    def __reduce__(self) -> tuple[Any, ...]:
        """Its place in a recording means nothing in another process."""
        return Snapshot, tuple(getattr(self, part.name) for part in fields(self) if part.name != "_recorded")


class Simulation:
    """Everything that decides what happens next is in `snapshot`; the rest is caches.

    Given a `Space`, it shares that with another simulation; see `forecast`.
    """

    find_kind: ClassVar[staticmethod[[Any], Kind]]  # by a stock name or a path; `api` sets it

    def __init__(
        self, level: Grid | Terrain | Space, tick_rate: int, seed: int, waypoints: Waypoints | None
    ) -> None:
        if isinstance(level, Terrain):
            level = TerrainSpace(level._copy(lambda name, *values: self.command(name, NOBODY, *values)))
        self.space = GridSpace(level) if isinstance(level, Grid) else level
        self.waypoints = waypoints
        self.tick_rate = tick_rate
        self.rollback = Rollback()
        self.watchers: list[weakref.ref[Watcher]] = []
        self._held_back: list[Overrun] | None = None
        self.scratch_world: Simulation | None = None
        self.actors = Actors(seed)
        self.columns = self.actors.arrays
        self.compiler = KindCompiler(self.actors, self.space, tick_rate)
        self._compiled: dict[tuple[Entry, ...], tuple[KindCompiler, Any]] = {}  # as at the last few snapshots
        self._is_compiling = False  # still true after Ctrl+C, so that the next restore starts afresh
        self.lock = FairLock()  # held for each change, so that another thread reads whole ticks
        self._assemble(0, None)
        digest = hashlib.sha256(repr(tick_rate).encode() + self.space.level())
        if waypoints is not None:
            ranges = [waypoints.link_range, waypoints.start_range, waypoints.target_range]
            digest.update(inputs.many_to_fixed(np.append(waypoints.points, ranges)).tobytes())
        self.level = digest.digest()

    def _assemble(self, tick: int, log: CommandLog | None) -> None:
        self.ctx = StepContext(self.actors, self.space, self.tick_rate)
        self.pipeline = Pipeline(self.ctx, self.waypoints)
        self.commands = Commands(self.ctx, self.compiler, self.lock, log)
        self.ctx.set_clocks(tick)

    @property
    def tick(self) -> int:
        return self.ctx.tick

    @property
    def log(self) -> CommandLog | None:
        """That of a running recording."""
        log: CommandLog | None = self.commands.log
        return log

    @log.setter
    def log(self, log: CommandLog | None) -> None:
        self.commands.log = log

    @property
    def version(self) -> int:
        """It grows with every change, so that views know to look again."""
        return self.actors.version

    @property
    def restores(self) -> int:
        return self.rollback.number

    def watch(self, watcher: Watcher) -> None:
        """For as long as it exists."""
        self.watchers = [*(ref for ref in self.watchers if ref() is not None), weakref.ref(watcher)]

    @property
    def count(self) -> int:
        return self.actors.used - self.actors.free_count

    @property
    def counters(self) -> Counters:
        return self.actors.seed, self.actors.made, self.actors.one_stream, self.actors.draws

    @property
    def table(self) -> Actors:
        return self.actors

    @property
    def epoch(self) -> int:
        return self.actors.epoch

    def step(self, fingerprint: Callable[[Simulation, bytes], bytes] | None = None) -> bytes:
        """Make a tick, and take its events."""
        return self.advance(self.pipeline.step, fingerprint)

    def advance(
        self, ticks: Callable[[], None], fingerprint: Callable[[Simulation, bytes], bytes] | None
    ) -> bytes:
        """The same for any ticks of the pipeline, of which only the last has events."""
        with self.lock:
            try:
                ticks()
            except BaseException:  # such as Ctrl+C: queues and caches may be half made
                self._assemble(self.tick, self.log)
                raise
            self.actors.version += 1
            overrun, log = self.overrun(), self.actors.log
            if log.overflowed:
                log.take()
                overrun = Overrun(
                    f"Tick {self.tick} made over {limits.MAX_EVENTS:,} events. The world has moved on without the "
                    "rest of them, and the tick's events are lost. Make fewer events."
                )
            events = b"" if overrun else log.take()
            if fingerprint is not None and self.log is not None:
                self.log.add(fingerprint(self, events) if self.log.fingerprints else b"")
        if overrun:
            raise overrun
        return events

    def overrun(self) -> Overrun | None:
        """End a tick or a command. Returns the error for the first bound that it passed."""
        ctx = self.ctx
        bound, state = ctx.passed, ctx.passed_in
        ctx.passed, ctx.spawned = core.NONE, 0
        if bound == core.NONE:
            return None
        kind = self.compiler.kinds[ctx.states.kind[state]].kind
        name = self.compiler.state_names[state]
        message = _BOUNDS[bound].format(kind=repr(kind.name), state=repr(name))
        after = f"All else was done. The world is at tick {self.tick}, and its events come with the next."
        return Overrun(f"{message}. {after}", *place_of(kind, ("states", name)))

    def command(self, name: str, slots: Numbers, *values: Any) -> Any:
        return self.commands.give(self, name, slots, values)

    def run_and_log(self, log: CommandLog, name: str, slots: Numbers, values: tuple[Any, ...]) -> Any:
        ids = NOBODY if name == "spawn" else self.columns["serial"][slots]
        logged = with_actor(name, as_arrays(values), self._ids_of)
        result = self.commands.run(name, slots, values)
        log.add(Command(name, np.asarray(result, np.int64) if name == "spawn" else ids, logged))
        return result

    def refuse(self) -> None:
        """For a command that has passed a bound."""
        overrun = self.overrun()
        assert overrun is not None
        if self._held_back is None:
            raise overrun
        self._held_back.append(overrun)

    @contextmanager
    def as_one_command(self) -> Iterator[None]:
        """An Overrun of the commands within is raised after the last."""
        held_back: list[Overrun] = []
        self._held_back = held_back
        try:
            yield
        finally:
            self._held_back = None
        if held_back:
            raise held_back[0]

    def _ids_of(self, slots: Ints) -> Ints:
        return np.where(slots == core.NONE, 0, self.columns["serial"][slots])

    def repeat(self, logged: Command) -> Ints:
        """Carry out a command of a recording, for those of its actors who exist. Returns their slots."""
        name, ids, values = logged
        if name == "spawn":
            slots = np.empty(len(ids), np.int64)
        else:
            slots = portable.slots_of(self.actors, ids)
            here = slots != core.NONE
            values = tuple(value[here] if isinstance(value, np.ndarray) else value for value in values)
            slots = slots[here]
        values = with_actor(name, values, partial(portable.slots_of, self.actors))
        with suppress(Overrun):
            self.command(name, slots, *values)
        return slots

    def snapshot(self) -> Snapshot:
        actors = self.actors
        with self.lock:
            return Snapshot(
                self.tick,
                self.level,
                self.counters,
                self.keep_compiled(),
                tuple(self.compiler.scripts.loose.values()),
                self.compiler.symbols.zones,
                tuple(store.dump() for store in (actors, *actors.sparse)),
                self.space.changes(),
                actors.log.peek(),
                actors.log.overflowed,
                self.space.land.decals if isinstance(self.space, TerrainSpace) else {},
                None if self.log is None else (self.log, self.log.mark),
            )

    def keep_compiled(self) -> tuple[Entry, ...]:
        """So that a restore to the present entries need not compile them again. Returns those."""
        kept, entries = self._compiled, tuple(self.compiler.entries)
        kept[entries] = (
            kept.pop(entries) if entries in kept else (copy.copy(self.compiler), self.actors.tables.dump())
        )
        if len(kept) > _KEPT_COMPILED:
            del kept[next(iter(kept))]
        return entries

    def _compile(self, entries: tuple[Entry, ...]) -> None:
        """From the longest beginning of them that is compiled already. A batch of events may hold the old compiler."""
        known = max((kept for kept in self._compiled if kept == entries[: len(kept)]), key=len, default=None)
        if known is None:
            self.compiler = KindCompiler(self.actors, self.space, self.tick_rate, entries)
            return
        compiler, tables = self._compiled[known]
        self.compiler = copy.copy(compiler)
        self.actors.tables.load(tables)
        self.compiler.enter_all(entries[len(known) :])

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
            self.reset(
                snapshot.tick, snapshot._counters, snapshot._entries, snapshot._scripts, snapshot._zones
            )
            for store, rows in zip((actors, *actors.sparse), snapshot._stores, strict=True):
                store.load(rows)
            self.compiler.symbols.link()
            actors.log.load(snapshot._events)
            actors.log.overflowed = snapshot._overflowed
            self.restore_space(snapshot._changes, snapshot._decals)
            if self.log is not None and snapshot._recorded is not None and snapshot._recorded[0] is self.log:
                self.log.mark = snapshot._recorded[1]
            else:
                self.log = None

    def restore_space(self, changes: bytes, decals: dict[int, bytes]) -> None:
        """Once the actors are in place, since buildings shut cells too."""
        self.space.restore(changes)
        if isinstance(self.space, TerrainSpace):
            self.space.land.restore_decals(decals)
        edits.follow_buildings(self.ctx, True)

    def reset(
        self,
        tick: int,
        counters: Counters,
        entries: tuple[Entry, ...],
        scripts: Iterable[Script],
        zones: Zones,
    ) -> None:
        """Take on all of another moment but its stores, its events and the changes to its space."""
        if self._is_compiling or tuple(self.compiler.entries) != entries:
            self._is_compiling = True
            self._compile(entries)
            self.commands.compiler = self.compiler
            self.commands.prepare_land()
            self._is_compiling = False
        for script in scripts:
            self.compiler.scripts.add(self.compiler.admit(script))
        if zones is not self.compiler.symbols.zones:
            self.compiler.symbols.set_zones(zones)
        self.actors.seed, self.actors.made, self.actors.one_stream, self.actors.draws = counters
        newest = max(self.tick, self.rollback.newest)
        is_load = not 0 <= newest - tick <= sim.LONGEST_ROLLBACK * self.tick_rate
        self.rollback = Rollback(self.restores + 1, tick, tick if is_load else newest)
        self.ctx.set_clocks(tick)
        self.ctx.foreseen = 0
        self.actors.epoch += 1
        self.actors.resets += 1
        self.ctx.index.invalidate(sim.FORGOTTEN)
        self.actors.version += 1

    def world_parts(self, events: bytes) -> dict[str, bytes]:
        """All of the state that is no actor's."""
        actors = self.actors
        counters = repr((self.tick, *self.counters, actors.used)).encode()
        return {
            "the count of actors": counters + portable.free_slots(actors).tobytes(),
            "the kinds and names": self.compiler.encoded(),
            "the space": self.space.changes(),
            "the zones": msgspec.msgpack.encode(self.compiler.symbols.zones),
            "the world's variables": msgspec.msgpack.encode(
                portable.globals_of(actors, self.compiler.names.texts)
            ),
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
