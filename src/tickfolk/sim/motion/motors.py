"""Runs each batch's motor. Orbiters and shots are the exceptions: they move once all bodies have moved."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import pool
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim import formulas, scans
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import top_down
from tickfolk.sim.motion.side_motors import SideMotors

PIECE = 512


def set_speeds(ctx: StepContext) -> None:
    """For the states whose `speed` is an expression."""
    lanes = ctx.formulas.lanes
    for batch in range(ctx.batches):
        state = ctx.schedule.batch_state[batch]
        first = ctx.schedule.batch_first[batch]
        while ctx.states.speed_formula[state] != core.NONE and first < ctx.schedule.batch_first[batch + 1]:
            count = min(ctx.schedule.batch_first[batch + 1] - first, sim.LANES)
            for i in range(count):
                lanes.slot[i], lanes.target[i] = ctx.schedule.by_state[first + i], sim.OWN
            ctx.formulas.run(ctx.states.speed_formula[state], count)
            for i in range(count):
                speed: float = ctx.formulas.stack[i] / float(ctx.kinds.rate[ctx.states.kind[state]])
                row = ctx.actors.modify(lanes.slot[i])
                ctx.actors.modifiers.own_speed[row] = formulas.to_fixed(speed, sim.MAX_POSITION)
            first += count


def move_bodies(ctx: StepContext, side: SideMotors) -> None:
    if ctx.tables.has_solids:
        side.move_solids()
    for batch in range(ctx.batches):
        if sim.ORBITER <= ctx.states.motor[ctx.schedule.batch_state[batch]] <= sim.SHOT:
            continue
        if ctx.space.side_view:
            side.move_batch(batch)
        elif ctx.states.motor[ctx.schedule.batch_state[batch]] != sim.HANG:
            on_grid(ctx, batch)


def on_grid(ctx: StepContext, batch: int) -> None:
    """Under orders, a runner walks."""
    actors = ctx.actors
    state = ctx.schedule.batch_state[batch]
    runs = ctx.states.motor[state] == sim.RUNNER
    grounded = (
        ctx.states.traits[state] & sim.LYING != 0 or ctx.kinds.drill[ctx.states.kind[state]] != core.NONE
    )
    count = (
        scans.stirring(ctx, batch)
        if ctx.states.behavior[state] == sim.STAND and not grounded
        else scans.everyone(ctx, batch)
    )
    if (
        count
        and ctx.grid.heights.flat
        and not (runs or grounded or ctx.states.drives[state] or ctx.states.footing[state])
    ):
        pool.share(walk_freely, ctx, count, PIECE)
        count = scans.remaining(ctx, count)
    for i in range(count):
        slot = ctx.schedule.chosen[i]
        if runs and actors.orders[slot] == sim.FREE:
            top_down.run(ctx, slot, state)
        elif actors.orders[slot] < sim.SEATED:
            top_down.walk(ctx, slot, state)
            if grounded:
                lift = actors.player.lift[actors.player_row[slot]]
                actors.z[slot] = ctx.grid.ground(actors.x[slot], actors.y[slot], actors.footing(slot)) + lift


@nogil
def walk_freely(ctx: StepContext, first: int, end: int, thread: int) -> None:
    chosen, state = ctx.schedule.chosen, ctx.actors.state[ctx.schedule.chosen[first]]
    for i in range(first, end):
        slot = chosen[i]
        if ctx.actors.orders[slot] >= sim.SEATED or top_down.walk_freely(ctx, slot, state):
            chosen[i] = core.NONE
