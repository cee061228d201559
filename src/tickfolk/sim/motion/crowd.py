# cython: boundscheck=False
"""The bodies that avoidance works on: a row for each entry of the spatial index, and so in spatial order.

A row fills one line of the cache. Indices are entries and their slots.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed, pool, rng
from tickfolk.core.columns import Narrows, Wides, aligned
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import manners
from tickfolk.sim.context import StepContext
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors

GOALS = core.LOW_31 >> sim.GOAL_SHIFT
SCATTER = 40503  # an odd factor
SPELL_SHIFT = 5  # a spell is 32 substeps
PIECE = 512
APART = 16  # between two threads' places in `longest`
HIGHEST = core.LOW_31  # of floors


class Crowd:
    """The fields are the BODY_ constants. An errand is the same for all who have one goal.

    `fastest` is the longest intent along an axis, and `farthest` the same for last moves. `storey` is 0 on one level.
    """

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.order: stores.Sorting = ctx.index.tree.order
        self.rows: Narrows = aligned(0, "i")
        self.longest: Wides = aligned(core.MAX_THREADS * APART, "q")  # as each thread has found them
        self.fastest = self.farthest = self.storey = 0

    def read(self) -> None:
        ctx = self.ctx
        if ctx.index.tree.size * sim.BODY_WIDTH > len(self.rows):
            self.make_room()
        self.storey = (
            min(ctx.storey >> sim.COARSE, HIGHEST >> 1) + 1
            if ctx.grid.walls.layered or ctx.tables.has_flyers
            else 0
        )
        pool.share(read_bodies, self, self.actors.used, PIECE)
        self.fastest = self.farthest = 0
        for at in range(0, core.MAX_THREADS * APART, APART):
            self.fastest = min(max(self.fastest, self.longest[at]), sim.LONGEST_STEP)
            self.farthest = max(self.farthest, self.longest[at + 1])
            self.longest[at] = self.longest[at + 1] = 0

    def make_room(self) -> None:
        self.rows = aligned(self.ctx.index.tree.size * 5 // 4 * sim.BODY_WIDTH, "i")

    def write(self) -> None:
        """Gives the actors the steps that their bodies have chosen."""
        pool.share(write_steps, self, self.actors.used, PIECE)

    @nogil
    def get(self, entry: int, field: int) -> int:
        return self.rows[entry * sim.BODY_WIDTH + field]

    @nogil
    def put(self, entry: int, field: int, value: int) -> None:
        self.rows[entry * sim.BODY_WIDTH + field] = value

    @nogil
    def reach(self, entry: int) -> int:
        """Its radius, and as far as it looks ahead."""
        return self.get(entry, sim.BODY_RADIUS) + min(self.fastest, 2 * self.get(entry, sim.BODY_RADIUS))

    @nogil
    def put_move(self, entry: int, field: int, x: int, y: int) -> None:
        if (x + sim.LONGEST_STEP | y + sim.LONGEST_STEP) & -2 * sim.LONGEST_STEP:
            length = fixed.length(x, y)
            x, y = fixed.scale(x, sim.LONGEST_STEP, length), fixed.scale(y, sim.LONGEST_STEP, length)
        self.put(entry, field, x)
        self.put(entry, field + 1, y)

    @nogil
    def errand_of(self, slot: int) -> int:
        """It also ends any squeeze, which avoidance takes up again."""
        actors, route = self.actors, self.actors.route
        row, orders = actors.route_row[slot], actors.orders[slot]
        manner = route.manner[row] & sim.AT_A_GAP - 1
        if manner & (sim.JAMMED | sim.SQUEEZING):
            away = max(abs(route.corner_x[row] - actors.x[slot]), abs(route.corner_y[row] - actors.y[slot]))
            manner |= sim.AT_A_GAP * (away < sim.CORNER_RADII * actors.radius(slot))
            route.manner[row] &= ~(sim.SQUEEZING * actors.kinds.awake[actors.kind[slot]])
        if actors.flags[slot] & sim.NO_ROUTE:
            return 0
        state = actors.state[slot]
        if orders == sim.FREE and actors.states.behavior[state] == sim.CHASE:
            goal = (actors.target[slot] >> sim.SLOT_BITS) + actors.states.stop_at[state] * SCATTER & GOALS
            return 0 if actors.phase[slot] == sim.STARTING else goal << sim.GOAL_SHIFT | sim.CHASES | manner
        if not manners.is_routed(actors, slot):
            return 0
        goal = rng.mix(rng.mix(route.goal_x[row]) + route.goal_y[row]) & GOALS
        return goal << sim.GOAL_SHIFT | sim.GOES_TO | manner

    @nogil
    def spell(self, slot: int, errand: int) -> int:
        """STEPS_LEFT or STEPS_RIGHT, each in a quarter of its spells; or else 0. It does so if a crowd holds it up.

        Without these spells, a pack that comes from one side stacks up there instead of flowing round. One who has
        met those who are at his goal keeps on round them, the way that he is going.
        """
        actors, scratch = self.actors, self.ctx.scratch
        age = actors.age(slot)
        if (
            age == 0
            or errand & (sim.SQUEEZING | sim.DETOURING)
            or actors.states.holds_course[actors.state[slot]]
            or actors.orders[slot] == sim.DRIVEN
        ):
            return 0
        choice = rng.mix(rng.mix((age + actors.stagger[slot]) >> SPELL_SHIFT) + actors.stagger[slot]) & 3
        if errand & sim.CIRCLING and actors.flags[slot] & sim.DIRECT:
            aside = (actors.moved_x[slot] >> sim.COARSE) * (scratch.want_y[slot] >> sim.COARSE)
            aside -= (actors.moved_y[slot] >> sim.COARSE) * (scratch.want_x[slot] >> sim.COARSE)
            choice = choice & 1 if aside == 0 else aside < 0
        return sim.STEPS_LEFT << choice & (sim.STEPS_LEFT | sim.STEPS_RIGHT)


@nogil
def read_bodies(crowd: Crowd, first: int, end: int, thread: int) -> None:
    ctx, actors, scratch = crowd.ctx, crowd.actors, crowd.ctx.scratch
    fastest, farthest = crowd.longest[thread * APART], crowd.longest[thread * APART + 1]
    for slot in range(first, end):
        entry, kind = crowd.order.rank[slot], actors.kind[slot]
        if entry == core.NONE:
            continue
        errand = crowd.errand_of(slot) if actors.route_row[slot] else 0
        mode = crowd.spell(slot, errand) | sim.GIVES_WAY * (actors.kinds.give_way[kind] > 0)
        mode |= sim.REACTS * (actors.kinds.awake[kind] & (actors.orders[slot] != sim.SEATED))
        x, y, speed = scratch.want_x[slot], scratch.want_y[slot], ctx.speed(slot)
        if actors.orders[slot] == sim.DRIVEN:
            speed = max(speed, fixed.length(x, y))
        fastest = max(fastest, abs(x), abs(y))
        farthest |= abs(actors.moved_x[slot]) | abs(actors.moved_y[slot])
        crowd.put(entry, sim.BODY_X, fixed.wrapped(actors.x[slot]))
        crowd.put(entry, sim.BODY_Y, fixed.wrapped(actors.y[slot]))
        crowd.put_move(entry, sim.BODY_LAST_X, actors.moved_x[slot], actors.moved_y[slot])
        crowd.put(entry, sim.BODY_RADIUS, actors.radius(slot))
        crowd.put(entry, sim.BODY_ERRAND, errand)
        crowd.put(entry, sim.BODY_PUSH, actors.kinds.push[kind])
        crowd.put(entry, sim.BODY_FLOOR, floor_of(ctx, slot) if crowd.storey else 0)
        crowd.put_move(entry, sim.BODY_MOVE_X, x, y)
        crowd.put(entry, sim.BODY_MODE, mode)
        crowd.put(entry, sim.BODY_SPEED, min(speed, sim.LONGEST_STEP))
    crowd.longest[thread * APART], crowd.longest[thread * APART + 1] = fastest, farthest


@nogil
def floor_of(ctx: StepContext, slot: int) -> int:
    floor = ctx.floor(slot)
    return HIGHEST if floor == sim.ANY_DISTANCE else min(floor >> sim.COARSE, HIGHEST >> 2)


@nogil
def write_steps(crowd: Crowd, first: int, end: int, thread: int) -> None:
    actors, scratch = crowd.actors, crowd.ctx.scratch
    for slot in range(first, end):
        entry = crowd.order.rank[slot]
        if entry != core.NONE and actors.kinds.awake[actors.kind[slot]]:
            jostled = crowd.get(entry, sim.BODY_MODE) & sim.JOSTLED
            actors.flags[slot] = actors.flags[slot] & ~sim.JOSTLED | jostled
            scratch.step_x[slot] = crowd.get(entry, sim.BODY_MOVE_X)
            scratch.step_y[slot] = crowd.get(entry, sim.BODY_MOVE_Y)
            if scratch.met[slot]:
                actors.route.manner[actors.route_row[slot]] |= scratch.met[slot]
                scratch.met[slot] = 0
