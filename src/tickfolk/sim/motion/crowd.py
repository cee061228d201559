# cython: boundscheck=False
"""The bodies that avoidance works on: a row for each entry of the spatial index, and so in spatial order.

A row fills one line of the cache. Indices are entries and their slots.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed, pool, rng, widths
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
        for thread in range(core.MAX_THREADS):
            at = thread * APART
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
    def fetch_ahead(self, slot: int) -> None:
        if slot + sim.FETCH_AHEAD < self.actors.used:
            widths.prefetch(self.rows, self.order.rank[slot + sim.FETCH_AHEAD] * sim.BODY_WIDTH)

    @nogil
    def reach(self, entry: int) -> int:
        """Its radius, and as far as it looks ahead."""
        return self.get(entry, sim.BODY_RADIUS) + min(self.fastest, 2 * self.get(entry, sim.BODY_RADIUS))

    @nogil
    def put_two(self, entry: int, field: int, x: int, y: int) -> None:
        self.put(entry, field, x)
        self.put(entry, field + 1, y)

    @nogil
    def read_run(self, first: int, end: int, thread: int) -> None:
        """Slots of one state, with the same orders."""
        ctx, actors, scratch, states = self.ctx, self.actors, self.ctx.scratch, self.actors.states
        state, kind, orders = actors.state[first], states.kind[actors.state[first]], actors.orders[first]
        radius, push, now = states.radius[state], actors.kinds.push[kind], actors.kinds.clock[kind]
        awake, chases, routed = (
            actors.kinds.awake[kind],
            manners.chases(actors, first),
            manners.is_routed(actors, first),
        )
        mode = sim.GIVES_WAY * (actors.kinds.give_way[kind] > 0) | sim.REACTS * (
            awake & (orders != sim.SEATED)
        )
        sidesteps, stop = (
            not states.holds_course[state] and orders != sim.DRIVEN,
            states.stop_at[state] * SCATTER,
        )
        fastest, farthest = self.longest[thread * APART], self.longest[thread * APART + 1]
        for slot in range(first, end):
            self.fetch_ahead(slot)
            entry, errand = self.order.rank[slot], 0
            if entry == core.NONE:
                continue
            manner = self.manner_of(slot, radius, awake)
            if chases and actors.phase[slot] != sim.STARTING and not actors.flags[slot] & sim.NO_ROUTE:
                errand = (
                    ((actors.target[slot] >> sim.SLOT_BITS) + stop & GOALS) << sim.GOAL_SHIFT
                    | sim.CHASES
                    | manner
                )
            elif routed and not chases and not actors.flags[slot] & sim.NO_ROUTE:
                errand = self.goal_of(slot) << sim.GOAL_SHIFT | sim.GOES_TO | manner
            age = now - actors.entered_at[slot]
            steps = (
                self.spell(slot, age, errand)
                if sidesteps and age and not errand & (sim.SQUEEZING | sim.DETOURING)
                else 0
            )
            x, y, speed = scratch.want_x[slot], scratch.want_y[slot], ctx.speed(slot)
            last_x, last_y = actors.moved_x[slot], actors.moved_y[slot]
            if orders == sim.DRIVEN:
                speed = max(speed, fixed.length(x, y))
            fastest, farthest = max(fastest, abs(x), abs(y)), farthest | abs(last_x) | abs(last_y)
            if fastest | farthest > sim.LONGEST_STEP:
                x, y = shortened(x, y)
                last_x, last_y = shortened(last_x, last_y)
            self.put_two(entry, sim.BODY_X, fixed.wrapped(actors.x[slot]), fixed.wrapped(actors.y[slot]))
            self.put_two(entry, sim.BODY_LAST_X, last_x, last_y)
            self.put_two(entry, sim.BODY_RADIUS, radius, errand)
            self.put_two(entry, sim.BODY_PUSH, push, floor_of(ctx, slot) if self.storey else 0)
            self.put_two(entry, sim.BODY_MOVE_X, x, y)
            self.put_two(entry, sim.BODY_MODE, mode | steps, min(speed, sim.LONGEST_STEP))
        self.longest[thread * APART], self.longest[thread * APART + 1] = fastest, farthest

    @nogil
    def manner_of(self, slot: int, radius: int, awake: int) -> int:
        """As an errand has it. This also ends any squeeze, which avoidance takes up again."""
        route, row = self.actors.route, self.actors.route_row[slot]
        manner = route.manner[row] & sim.AT_A_GAP - 1
        if manner & (sim.JAMMED | sim.SQUEEZING):
            manner |= sim.AT_A_GAP * (manners.from_corner(self.actors, slot) < sim.CORNER_RADII * radius)
            route.manner[row] &= ~(sim.SQUEEZING * awake)
        return manner

    @nogil
    def goal_of(self, slot: int) -> int:
        route, row = self.actors.route, self.actors.route_row[slot]
        return rng.mix(rng.mix(route.goal_x[row]) + route.goal_y[row]) & GOALS

    @nogil
    def spell(self, slot: int, age: int, errand: int) -> int:
        """STEPS_LEFT or STEPS_RIGHT, each in a quarter of its spells; or else 0. It does so if a crowd holds it up.

        Without these spells, a pack that comes from one side stacks up there instead of flowing round. One who has
        met those who are at his goal keeps on round them, the way that he is going.
        """
        actors, scratch = self.actors, self.ctx.scratch
        choice = rng.mix(rng.mix((age + actors.stagger[slot]) >> SPELL_SHIFT) + actors.stagger[slot]) & 3
        if errand & sim.CIRCLING and actors.flags[slot] & sim.DIRECT:
            aside = (actors.moved_x[slot] >> sim.COARSE) * (scratch.want_y[slot] >> sim.COARSE)
            aside -= (actors.moved_y[slot] >> sim.COARSE) * (scratch.want_x[slot] >> sim.COARSE)
            choice = choice & 1 if aside == 0 else aside < 0
        return sim.STEPS_LEFT << choice & (sim.STEPS_LEFT | sim.STEPS_RIGHT)


@nogil
def read_bodies(crowd: Crowd, first: int, end: int, thread: int) -> None:
    while first < end:
        stop = first + 1
        if crowd.order.rank[first] != core.NONE:
            stop = crowd.actors.end_of_run(first, end)
            crowd.read_run(first, stop, thread)
        first = stop


@nogil
def shortened(x: int, y: int) -> tuple[int, int]:
    if max(abs(x), abs(y)) <= sim.LONGEST_STEP:
        return x, y
    length = fixed.length(x, y)
    return fixed.scale(x, sim.LONGEST_STEP, length), fixed.scale(y, sim.LONGEST_STEP, length)


@nogil
def floor_of(ctx: StepContext, slot: int) -> int:
    floor = ctx.floor(slot)
    return HIGHEST if floor == sim.ANY_DISTANCE else min(floor >> sim.COARSE, HIGHEST >> 2)


@nogil
def write_steps(crowd: Crowd, first: int, end: int, thread: int) -> None:
    actors, scratch = crowd.actors, crowd.ctx.scratch
    for slot in range(first, end):
        crowd.fetch_ahead(slot)
        entry = crowd.order.rank[slot]
        if entry != core.NONE and actors.kinds.awake[actors.kind[slot]]:
            jostled = crowd.get(entry, sim.BODY_MODE) & sim.JOSTLED
            actors.flags[slot] = actors.flags[slot] & ~sim.JOSTLED | jostled
            scratch.step_x[slot] = crowd.get(entry, sim.BODY_MOVE_X)
            scratch.step_y[slot] = crowd.get(entry, sim.BODY_MOVE_Y)
            if scratch.met[slot]:
                actors.route.manner[actors.route_row[slot]] |= scratch.met[slot]
                scratch.met[slot] = 0
