"""The game's own searches for living actors."""

from __future__ import annotations

from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.columns import Reals
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.state.actors import Actors


class Query:
    """`kind` and `team` are names, or NONE for any. A search returns slots, by default in order of id."""

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.kind = self.team = core.NONE
        self.state: Any = None
        self.state_names: Any = None
        self.ctx.recipients.clear()

    def consider(self, slot: int) -> None:
        actors = self.actors
        if (
            (self.kind == core.NONE or self.kind == actors.kinds.name[actors.kind[slot]])
            and (self.team == core.NONE or self.team == actors.team[slot])
            and (self.state is None or self.state == self.state_names[actors.state[slot]])
        ):
            self.ctx.recipients.add(actors.reference(slot))

    def everywhere(self) -> object:
        for slot in range(self.actors.used):
            if self.actors.serial[slot] != 0 and not self.actors.flags[slot] & sim.DEAD:
                self.consider(slot)
        return self.slots()

    def inside(self, left: int, top: int, right: int, bottom: int) -> object:
        self.gather(left, top, right, bottom, core.NONE)
        return self.slots()

    def near(self, x: int, y: int, reach: int) -> object:
        """The nearest first."""
        found, ranks = self.ctx.recipients, self.ctx.ranks
        self.gather(x - reach, y - reach, x + reach, y + reach, reach)
        found.sort()
        if reach >= 1 << sim.COARSE + 20 or found.count > sim.RUN:
            return self.by_distance(x, y)
        ranks.clear()
        for i in range(found.count):  # exact, as the squares have under 57 bits
            slot = self.ctx.recipient(i)
            dx, dy = self.actors.x[slot] - x, self.actors.y[slot] - y
            ranks.add((dx * dx + dy * dy) * sim.RUN + i)
        ranks.sort()
        for i in range(found.count):
            ranks.keys.key[i] = self.ctx.recipient(ranks.get(i) % sim.RUN)
        return ranks.keys.arrays["key"][: found.count].copy()

    def by_distance(self, x: int, y: int) -> object:
        squares: Reals = np.empty(self.ctx.recipients.count).data  # type: ignore[assignment]
        for i in range(len(squares)):
            squares[i] = self.square(self.ctx.recipient(i), x, y)
        return self.slots()[np.argsort(squares, kind="stable")]  # type: ignore[index]

    def square(self, slot: int, x: int, y: int) -> float:
        """Products and sums round alike on every machine, where hypot does not."""
        dx: float = float(self.actors.x[slot] - x)
        dy: float = float(self.actors.y[slot] - y)
        return dx * dx + dy * dy

    def gather(self, left: int, top: int, right: int, bottom: int, reach: int) -> None:
        """With a `reach`, only those within it of the middle."""
        actors, index = self.actors, self.ctx.index
        index.want(sim.ANYONE, core.NONE, 0)
        for i in range(index.gather(left, top, right, bottom, sim.MAX_ACTORS)):
            slot = index.found_slot(i)
            if (
                left <= actors.x[slot] <= right
                and top <= actors.y[slot] <= bottom
                and (
                    reach == core.NONE or self.square(slot, left + reach, top + reach) <= float(reach) * reach
                )
            ):
                self.consider(slot)

    def slots(self) -> object:
        found = self.ctx.recipients
        found.sort()
        return found.keys.arrays["key"][: found.count] & sim.MAX_ACTORS - 1
