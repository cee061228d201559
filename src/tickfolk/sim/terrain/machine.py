"""The machine of a world on a Terrain."""

from __future__ import annotations

import hashlib
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.columns import view
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Ints
from tickfolk.sim import conditions, placing
from tickfolk.sim.kind import Kind
from tickfolk.sim.machine import Machine, Snapshot
from tickfolk.sim.moves import MOVES, blast, drift, wait
from tickfolk.sim.terrain import body as bodies
from tickfolk.sim.terrain import constants as side
from tickfolk.sim.terrain.body import Body
from tickfolk.sim.terrain.words import Falling, Sideways
from tickfolk.space.grid.grid import Grid
from tickfolk.space.terrain.terrain import CHANGES, Terrain

_KERNELS = [
    (move, run or drift.hang)
    for move, (state, run) in enumerate(MOVES.items())
    if issubclass(state, Sideways | wait.Wait)
]
_BLAST = list(MOVES).index(blast.Blast)
_FALLING = np.array([issubclass(state, Falling) for state in MOVES])
_NO_GRID = Grid(np.zeros((1, 1), np.bool_))
_NOBODY = np.zeros(0, np.int64)
_STEER_INSTEAD = "Give the kind `steered = true` and use control(), or set its velocity to throw it."
_ONLY_ON_A_GRID = {
    "go_to": f"go_to needs a Grid, and this world is on a Terrain. {_STEER_INSTEAD}",
    "patrol": f"patrol needs a Grid, and this world is on a Terrain. {_STEER_INSTEAD}",
}


class TerrainMachine(Machine):
    """`terrain` is its own copy. Made from another machine, it shares that one's land instead: see `forecast`."""

    def __init__(self, source: Terrain | TerrainMachine, tick_rate: int, seed: int) -> None:
        self.terrain: Terrain = (
            source._copy(self._change_land) if isinstance(source, Terrain) else source.terrain
        )
        self.land = self.terrain._land
        self.understudy: TerrainMachine | None = None
        super().__init__(_NO_GRID, tick_rate, seed, None)
        self.space = self.terrain
        self._changing = self.land
        self._level = hashlib.sha256(repr(tick_rate).encode() + self.land.origin()).digest()

    def _body(self) -> Body:
        names = view(np.array([self.book.enter(name) for name in side.NAMES]))
        return Body(
            self.actors, self.land, names, sum(1 << move for move in np.flatnonzero(_FALLING).tolist())
        )

    def _change_land(self, name: str, *values: Any) -> Any:
        return self.command(name, _NOBODY, *values)

    def _carry_out(self, name: str, slots: Ints, *values: Any) -> Any:
        if name in _ONLY_ON_A_GRID:
            raise TickfolkError(_ONLY_ON_A_GRID[name])
        if name in CHANGES:
            done = CHANGES[name](self.land, *values)
            if name == "add" and done:
                self._unbury(np.flatnonzero(self.columns["serial"]))
            return done
        if name == "drive":
            return self._throw(slots, *values)
        known = len(self.book.kinds)
        super()._carry_out(name, slots, *values)
        if name == "place":
            self.columns["flags"][slots] &= ~side.ALOFT
        elif name == "state":
            self._unbury(slots)
        if len(self.book.kinds) != known:
            self._prepare()
        return None

    def step(self) -> None:
        """Bodies move; the drowned go; the rules are tried; and those whom they set off, go off."""
        beat = self.beat
        for number in range(beat.start_tick(self.tick, len(self.book.kinds))):
            busy = beat.gather(number)
            beat.body.begin()
            for move, run in _KERNELS:
                if busy >> move & 1:
                    beat.senses.forget()
                    run(beat, move)
            beat.remove_sunk()
            beat.senses.forget()
            conditions.run(beat)
            blast.after_rules(beat, _BLAST)
        beat.senses.forget()
        self.tick += 1
        self.version += 1

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot)
        self._prepare()

    def fitted(self, kind: Kind, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
        placing.check_suits(kind, on_terrain=True)
        size = placing.body_of(kind)
        return placing.lifted(self.land, xs, ys, [size] * len(xs) if placing.starts_solid(kind) else None)

    def refitted(self, slots: Ints, xs: Ints, ys: Ints) -> tuple[Ints, Ints]:
        sizes = [
            size if solid else None
            for size, solid in zip(self._sizes(slots), self._solid(slots), strict=True)
        ]
        return placing.lifted(self.land, xs, ys, sizes)

    def explain(self, row: list[int]) -> tuple[float, float, str | None, tuple[int, int] | None]:
        spot, reason = divmod(row[core.EVENT_Z], 1 << side.REASON_BITS)
        x, y = (float(bodies.pixel(row[axis])) for axis in (core.EVENT_X, core.EVENT_Y))
        return x, y, side.REASONS[reason], self.terrain._at(spot - 1)

    def _sizes(self, slots: Ints) -> list[tuple[int, int]]:
        sizes = [placing.body_of(compiled.kind) for compiled in self.book.kinds]
        return [sizes[kind] for kind in self.columns["kind"][slots].tolist()]

    def _solid(self, slots: Ints) -> Any:
        return _FALLING[self.book.rules.states.arrays["move"][self.columns["state"][slots]]]

    def _prepare(self) -> None:
        """Walkers ask most often, so they come first."""
        for compiled in reversed(self.book.kinds):
            if any(isinstance(state, Falling) for state in compiled.kind._definition.states.values()):
                self.land.prepare(*placing.body_of(compiled.kind))

    def _throw(self, slots: Ints, vxs: Ints, vys: Ints) -> None:
        """The velocity is in pixels a second."""
        c = self.columns
        rates = self.book.rules.kinds.arrays["rate"][c["kind"][slots]]
        for column, speeds in (("goal_x", vxs), ("goal_y", vys)):
            c[column][slots] = np.sign(speeds) * (abs(speeds) // rates)
        c["heading"][slots[vxs != 0]] = np.where(vxs[vxs != 0] < 0, core.HALF_TURN, 0)
        c["flags"][slots] |= side.ALOFT

    def _unbury(self, slots: Ints) -> None:
        """Put those who are in land on top of it."""
        c, slots = self.columns, slots[self._solid(slots)]
        xs, ys = (((c[axis][slots] + core.HALF) >> core.SHIFT).tolist() for axis in "xy")
        for slot, x, y, size in zip(slots.tolist(), xs, ys, self._sizes(slots), strict=True):
            if (rise := self.land.solids.lift(x, y, *size, y + 1)) > 0:
                c["y"][slot] = (y - rise) * core.ONE
                c["moved_y"][slot] = 0
