"""A way round bodies that stand and cannot be passed: A* on a lattice about the actor, then pulled taut."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.columns import Narrows, Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import manners
from tickfolk.sim.context import StepContext
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation import heap

SIDE = 127  # points of the lattice
AHEAD = 24  # steps of the lattice along its route, at which it makes for the route again
MOST_BODIES = 256  # that one leg is tested against
SLACK_SHIFT = 4  # it may come nearer to a body by this share of touching
# The estimate is raised by this share, which makes the search quicker and the way a little longer.
GREED_SHIFT = 2


class Detours:
    """`find` leaves x, y, x, y... in `points`, and adds the points of the lattice that it tried to `spent`."""

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.barriers = stores.Discs()
        self.heap: heap.Heap = heap.Heap(0)
        self.cost: Wides = arrays.longs([])  # 0 until it is reached, and NONE once it is done
        self.before: Narrows = arrays.ints([])
        self.beneath: Narrows = arrays.ints([])
        self.touched: Narrows = arrays.ints([])
        self.points: Wides = arrays.longs(np.zeros(2 * (sim.WAY_CORNERS + 1)))
        self.slot = self.step = self.left = self.top = self.to_x = self.to_y = self.touches = self.spent = 0

    def is_needed(self, slot: int, x: int, y: int) -> bool:
        """Whether two barriers or more stand a little way ahead on its line to a point. One is stepped round."""
        actors = self.actors
        self.slot, self.step = slot, step_for(actors.radius(slot), self.ctx.grid.walls.cell)
        self.points[0], self.points[1], self.points[2], self.points[3] = actors.x[slot], actors.y[slot], x, y
        x, y = along(self.points, 2, AHEAD * self.step >> 1)
        self.ctx.index.want(sim.ANYONE, core.NONE, sim.KEEPS_APART | sim.STILL)
        self.gather(
            min(actors.x[slot], x), min(actors.y[slot], y), max(actors.x[slot], x), max(actors.y[slot], y)
        )
        return self.barriers.used > 1 and self.meets(actors.x[slot], actors.y[slot], x, y, 2)

    def find(self, slot: int, route: Wides, count: int, size: int, most: int, partly: bool) -> int:
        """Back to its `route` of `count` points, or if need be and `partly` nearer to that.

        Returns how many corners that takes, or 0. With a `size` above its radius it looks farther, less finely.
        """
        actors = self.actors
        self.slot, self.step = slot, step_for(size, self.ctx.grid.walls.cell)
        self.left = (actors.x[slot] // self.step - (SIDE >> 1)) * self.step
        self.top = (actors.y[slot] // self.step - (SIDE >> 1)) * self.step
        self.ctx.index.want(sim.ANYONE, core.NONE, sim.KEEPS_APART)
        self.pick_end(route, count)
        self.clear()
        x, y, centre = actors.x[slot], actors.y[slot], (SIDE >> 1) * SIDE + (SIDE >> 1)
        self.spread(core.NONE, centre, x, y, actors.flags[slot] & sim.BENEATH != 0, 1)
        nearest, least = core.NONE, self.estimate(x, y) - 2 * self.step
        for _ in range(most):
            if self.heap.size == 0:
                break
            point = self.heap.pop()
            self.spent += 1
            x, y, cost = self.x_of(point), self.y_of(point), self.cost[point]
            self.cost[point] = core.NONE
            away = self.estimate(x, y)
            if partly and away < least and self.is_open(x, y, self.beneath[point] != 0, self.to_x, self.to_y):
                nearest, least = point, away
            self.spread(point, point, x, y, self.beneath[point] != 0, cost)
            if away <= 2 * self.step and self.is_clear(x, y, self.beneath[point] != 0, self.to_x, self.to_y):
                return self.pull_taut(point, True)
        return 0 if nearest == core.NONE else self.pull_taut(nearest, False)

    def clear(self) -> None:
        if len(self.cost) == 0:
            self.heap.reserve(SIDE * SIDE)
            self.cost, self.before = (
                arrays.grown(self.cost, SIDE * SIDE),
                arrays.grown(self.before, SIDE * SIDE),
            )
            self.beneath, self.touched = (
                arrays.grown(self.beneath, SIDE * SIDE),
                arrays.grown(self.touched, SIDE * SIDE),
            )
        for i in range(self.touches):
            self.cost[self.touched[i]] = 0
        self.touches = 0
        self.heap.clear()

    def x_of(self, point: int) -> int:
        return self.left + point % SIDE * self.step

    def y_of(self, point: int) -> int:
        return self.top + point // SIDE * self.step

    def estimate(self, x: int, y: int) -> int:
        return fixed.length(self.to_x - x, self.to_y - y)

    def pick_end(self, route: Wides, count: int) -> None:
        """The first point of the route from AHEAD on that no barrier covers."""
        way = AHEAD * self.step
        for _ in range(AHEAD):
            self.to_x, self.to_y = along(route, count, way)
            self.gather(self.to_x, self.to_y, self.to_x, self.to_y)
            if self.barriers.used == 0:
                break
            way += self.step

    def spread(self, point: int, centre: int, x: int, y: int, beneath: bool, cost: int) -> None:
        """From a point, or from the actor, to the lattice round `centre`."""
        if not (0 < centre % SIDE < SIDE - 1 and SIDE < centre < SIDE * (SIDE - 1)):
            return
        middle_x, middle_y = self.x_of(centre), self.y_of(centre)
        self.gather(middle_x - self.step, middle_y - self.step, middle_x + self.step, middle_y + self.step)
        walls: Walls = self.walls_at(beneath)
        for down in range(-1, 2):
            for across in range(-1, 2):
                other = centre + down * SIDE + across
                if self.cost[other] == core.NONE:
                    continue
                to_x, to_y = middle_x + across * self.step, middle_y + down * self.step
                total = cost + fixed.length(to_x - x, to_y - y)
                if (
                    (self.cost[other] == 0 or total < self.cost[other])
                    and not self.meets(x, y, to_x, to_y, 1)
                    and walls.passable(x, y, to_x, to_y, self.actors.radius(self.slot))
                ):
                    self.reach(other, point, total, walls.beneath)

    def reach(self, point: int, before: int, cost: int, beneath: bool) -> None:
        if self.cost[point] == 0:
            self.touched[self.touches] = point
            self.touches += 1
        self.cost[point], self.before[point], self.beneath[point] = cost, before, beneath
        away = self.estimate(self.x_of(point), self.y_of(point))
        self.heap.push(point, cost + away + (away >> GREED_SHIFT))

    def walls_at(self, beneath: bool) -> Walls:
        footing = self.ctx.states.footing[self.actors.state[self.slot]]
        return self.ctx.grid.walls_for(footing | beneath * space.BENEATH)

    def gather(self, left: int, top: int, right: int, bottom: int) -> None:
        """The barriers that stand where the body could touch them from within a box."""
        ctx, actors, barriers, slot = self.ctx, self.actors, self.barriers, self.slot
        radius, push = actors.radius(slot), actors.kinds.push[actors.kind[slot]]
        barriers.used = 0
        for i in range(
            ctx.index.gather(left - radius, top - radius, right + radius, bottom + radius, MOST_BODIES)
        ):
            other = ctx.index.found_slot(i)
            if (
                other != slot
                and actors.kinds.push[actors.kind[other]] >= push
                and manners.is_barrier(actors, slot, other, False)
                and abs(ctx.floor(other) - ctx.floor(slot)) <= ctx.storey
            ):
                row = barriers.add_row()
                barriers.x[row], barriers.y[row] = actors.x[other], actors.y[other]
                barriers.radius[row] = radius + actors.radius(other)

    def meets(self, x: int, y: int, to_x: int, to_y: int, count: int) -> bool:
        """Whether a leg meets so many of those gathered. It may lead away from one that the body overlaps."""
        barriers = self.barriers
        dx: float = float(to_x - x)
        dy: float = float(to_y - y)
        for row in range(barriers.used):
            off_x: float = float(barriers.x[row] - x)
            off_y: float = float(barriers.y[row] - y)
            toward: float = off_x * dx + off_y * dy
            if toward > 0:
                share: float = min(toward / (dx * dx + dy * dy), 1.0)
                off_x, off_y = off_x - share * dx, off_y - share * dy
                least: float = float(barriers.radius[row] - (barriers.radius[row] >> SLACK_SHIFT))
                count -= off_x * off_x + off_y * off_y < least * least
                if count == 0:
                    return True
        return False

    def is_open(self, x: int, y: int, beneath: bool, to_x: int, to_y: int) -> bool:
        return self.walls_at(beneath).passable(x, y, to_x, to_y, self.actors.radius(self.slot))

    def is_clear(self, x: int, y: int, beneath: bool, to_x: int, to_y: int) -> bool:
        self.gather(min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y))
        return not self.meets(x, y, to_x, to_y, 1) and self.is_open(x, y, beneath, to_x, to_y)

    def pull_taut(self, last: int, whole: bool) -> int:
        """The first corners of the way to a point, and if it is `whole` of the step from there to the end."""
        actors = self.actors
        point = core.NONE
        while last != core.NONE:  # the list is turned round
            before = self.before[last]
            self.before[last], point, last = point, last, before
        x, y, beneath = actors.x[self.slot], actors.y[self.slot], actors.flags[self.slot] & sim.BENEATH != 0
        count = 0
        while point != core.NONE and count <= sim.WAY_CORNERS:
            after = self.before[point]
            to_x = self.to_x if after == core.NONE else self.x_of(after)
            to_y = self.to_y if after == core.NONE else self.y_of(after)
            if (after == core.NONE and not whole) or not self.is_clear(x, y, beneath, to_x, to_y):
                x, y, beneath = self.x_of(point), self.y_of(point), self.beneath[point] != 0
                self.points[2 * count], self.points[2 * count + 1] = x, y
                count += 1
            point = after
        if whole and count <= sim.WAY_CORNERS:
            self.points[2 * count], self.points[2 * count + 1] = self.to_x, self.to_y
            count += 1
        return count


def step_for(radius: int, cell: int) -> int:
    """About a body's radius. The lattice has the middle of every corridor, unless the body is wider than two cells."""
    step = cell >> 1
    while step > 2 * radius and step > core.ONE:
        step >>= 1
    while 2 * step <= radius:
        step *= 2
    return step


def along(points: Wides, count: int, way: int) -> tuple[int, int]:
    """The point that lies so far along x, y, x, y...; or the last."""
    for at in range(0, 2 * count - 2, 2):
        dx, dy = points[at + 2] - points[at], points[at + 3] - points[at + 1]
        length = fixed.length(dx, dy)
        if way < length:
            return points[at] + fixed.scale(way, dx, length), points[at + 1] + fixed.scale(way, dy, length)
        way -= length
    return points[2 * count - 2], points[2 * count - 1]
