"""A world's whole state, and the order of work in a tick. `World` is its public face."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.columns import view
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Ints
from tickfolk.sim import bodies, conditions, placing
from tickfolk.sim.actors import Actors
from tickfolk.sim.beat import Beat
from tickfolk.sim.commands import COMMANDS, Command
from tickfolk.sim.crowd import Crowd
from tickfolk.sim.drill import soldiers
from tickfolk.sim.drill.runs import Runs
from tickfolk.sim.kind import Kind
from tickfolk.sim.moves import MOVES, orders
from tickfolk.sim.rulebook import Entry, Rulebook, radius_of
from tickfolk.sim.terrain.body import Body
from tickfolk.sim.trail import Mark, Trail
from tickfolk.space.grid.grid import Grid
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation.waypoints import Waypoints
from tickfolk.space.terrain.land import Land

_HASH_DIGITS = 32
_KERNELS = [(move, run, state.airborne) for move, (state, run) in enumerate(MOVES.items()) if run]
_ON_FOOT = [(len(MOVES), orders.run)] + [(move, run) for move, run, airborne in _KERNELS if not airborne]
_IN_THE_AIR = [(move, run) for move, run, airborne in _KERNELS if airborne]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A world at one moment, for `World.restore`. It holds no art, and never changes."""

    tick: int
    _level: bytes = field(repr=False)
    _counters: tuple[int, int, int, int, int] = field(repr=False)
    _entries: tuple[Entry, ...] = field(repr=False)
    _columns: dict[str, bytes] = field(repr=False)
    _walls: bytes = field(repr=False)
    _events: bytes = field(repr=False)
    _recorded: tuple[Trail, Mark] | None = field(default=None, repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Its place in a recording means nothing in another process."""
        return Snapshot, tuple(getattr(self, part.name) for part in fields(self) if part.compare)


class Machine:
    """Everything that decides what happens next is in `snapshot`; the rest is caches."""

    def __init__(self, grid: Grid, tick_rate: int, seed: int, waypoints: Waypoints | None) -> None:
        self.grid = grid
        self.space: Any = grid
        self.tick_rate = tick_rate
        self.tick = 0
        self.restores = 0
        self.version = 0  # not state: it grows with every change, so that views know to look again
        self.trail: Trail | None = None  # of a running recording
        self.book = Rulebook(tick_rate, grid.cell)
        self.actors = Actors(self.book.rules, seed)
        self.columns: dict[str, NDArray[Any]] = self.actors.table.arrays
        self.walls = Walls(grid)
        self._changing: Walls | Land = self.walls
        self.beat = Beat(self.actors, self.walls, self._body(), waypoints, tick_rate, len(MOVES))
        self._crowd = Crowd(self.beat)
        self._runs = Runs(self.beat)
        level = hashlib.sha256(repr((tick_rate, grid.columns, self.walls.cell)).encode() + grid._encoded())
        if waypoints is not None:
            ranges = [waypoints.link_range, waypoints.start_range, waypoints.target_range]
            level.update(inputs.many_to_fixed(np.append(waypoints.points, ranges)).tobytes())
        self._level = level.digest()

    def _body(self) -> Body:
        return Body(self.actors, Land(np.zeros((1, 1), np.uint8)), view(np.zeros(0, np.int64)), 0)

    def fitted(self, kind: Kind, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
        """Where new actors of a kind go, when asked for at these points. Refuses what cannot be."""
        placing.check_suits(kind, on_terrain=False)
        return placing.fitted(self.walls, xs, ys, radius_of(kind, self.grid.cell))

    def refitted(self, slots: Ints, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
        """The same for actors that exist."""
        radii = self.book.rules.kinds.arrays["radius"][self.columns["kind"][slots]]
        return placing.fitted(self.walls, xs, ys, radii)

    def explain(self, row: list[int]) -> tuple[float, float, str | None, tuple[int, int] | None]:
        """An event's x, y, reason and deciding pixel."""
        return row[core.EVENT_X] / core.ONE, row[core.EVENT_Y] / core.ONE, None, None

    def _carry_out(self, name: str, slots: Ints, *values: Any) -> Any:
        return COMMANDS[name](self, slots, *values)

    def command(self, name: str, slots: Ints, *values: Any) -> Any:
        """Carry out a checked command, and log it if a recording is running."""
        result = self._carry_out(name, slots, *values)
        self.beat.senses.forget()
        self.version += 1
        if self.trail is not None:
            self.trail.add(Command(name, slots.copy(), values))
        return result

    def repeat(self, logged: Command) -> None:
        """Carry out a command of a recording. Its slots are copied, as a spawn writes to them."""
        self.command(logged.name, logged.slots.copy(), *logged.values)

    def step(self) -> None:
        """Orders and moves ask; bodies keep apart and glide; shots fly; then the rules are tried."""
        beat = self.beat
        heard = 0
        for number in range(beat.start_tick(self.tick, len(self.book.kinds))):
            busy = beat.gather(number)
            for move, run in _ON_FOOT:
                if busy >> move & 1:
                    run(beat, move)
            if self.book.drilled:
                heard = soldiers.run(self._runs, heard)
            self._crowd.run(number)
            bodies.run(beat)
            for move, run in _IN_THE_AIR:
                if busy >> move & 1:
                    run(beat, move)
            if self.book.drilled:
                heard = soldiers.finish(self._runs, heard)
            conditions.run(beat)
        beat.senses.forget()
        self.tick += 1
        self.version += 1

    def snapshot(self) -> Snapshot:
        actors = self.actors
        return Snapshot(
            self.tick,
            self._level,
            (actors.seed, actors.used, actors.count, actors.made, actors.free),
            tuple(self.book.entries),
            {name: column[: actors.used].tobytes() for name, column in self.columns.items()},
            self._changing.changes(),
            actors.log.peek(),
            None if self.trail is None else (self.trail, self.trail.mark),
        )

    def restore(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, Snapshot):
            raise TickfolkError(
                f"{type(snapshot).__name__} is no snapshot. Give what World.snapshot returned."
            )
        if snapshot._level != self._level:
            raise TickfolkError(
                "The snapshot is of another level. Restore it in a world with the same space, waypoints and tick rate."
            )
        actors = self.actors
        if tuple(self.book.entries) != snapshot._entries:
            self.book = Rulebook(self.tick_rate, self.grid.cell, snapshot._entries)
        was_used = actors.used
        actors.recount(self.book.rules, *snapshot._counters)
        actors.reserve(0)
        for name in self.columns.keys() - snapshot._columns.keys():
            del self.columns[name]
        for name, data in snapshot._columns.items():
            if name not in self.columns:
                actors.table.ints(name, "q")
            column = self.columns[name]
            column[: actors.used] = np.frombuffer(data, column.dtype)
            column[actors.used : was_used] = 0
        actors.log.load(snapshot._events)
        self._changing.restore(snapshot._walls)
        self.beat.senses.forget()
        if self.trail is not None and snapshot._recorded is not None and snapshot._recorded[0] is self.trail:
            self.trail.mark = snapshot._recorded[1]
        else:
            self.trail = None
        self.tick = snapshot.tick
        self.restores += 1
        self.version += 1

    def hash(self) -> str:
        state = self.snapshot()
        digest = hashlib.sha256(self._level)
        digest.update(repr((state.tick, state._counters, len(state._walls), len(state._events))).encode())
        for part in (self.book.encoded(), state._walls, state._events):
            digest.update(part)
        for name in sorted(state._columns):
            digest.update(name.encode())
            digest.update(state._columns[name])
        return digest.hexdigest()[:_HASH_DIGITS]
