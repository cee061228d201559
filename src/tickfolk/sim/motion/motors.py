"""Runs each batch's motor. Shots are the exception: they fly once all bodies have moved."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic, top_down
from tickfolk.sim.motion.side_walker import SideWalker


def move_bodies(ctx: StepContext, walker: SideWalker) -> None:
    for batch in range(ctx.batches):
        if ctx.states.motor[ctx.schedule.batch_state[batch]] == sim.SHOT:
            continue
        if ctx.space.side_view:
            on_terrain(ctx, walker, batch)
        else:
            on_grid(ctx, batch)
    ctx.index.invalidate(sim.MOVED)


def on_grid(ctx: StepContext, batch: int) -> None:
    """Under orders, a runner walks."""
    actors = ctx.actors
    state = ctx.schedule.batch_state[batch]
    runs = ctx.states.motor[state] == sim.RUNNER
    grounded = (
        ctx.states.traits[state] & sim.LYING != 0 or ctx.kinds.drill[ctx.states.kind[state]] != core.NONE
    )
    for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
        slot = ctx.schedule.by_state[i]
        if runs and actors.orders[slot] == sim.FREE:
            top_down.run(ctx, slot, state)
        elif actors.orders[slot] < sim.SEATED:
            top_down.walk(ctx, slot, state)
            if grounded:
                lift = actors.player.lift[actors.player_row[slot]]
                actors.z[slot] = ctx.grid.ground(actors.x[slot], actors.y[slot]) + lift


def on_terrain(ctx: StepContext, walker: SideWalker, batch: int) -> None:
    actors = ctx.actors
    state = ctx.schedule.batch_state[batch]
    motor = ctx.states.motor[state]
    dry = (ctx.terrain.deep - 1) * core.ONE
    if motor == sim.SIDE_WALKER:
        walker.begin(state)
    for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
        slot = ctx.schedule.by_state[i]
        if ctx.ordered and actors.orders[slot] >= sim.SEATED:
            continue
        x = actors.x[slot]
        y = actors.y[slot]
        if motor == sim.SIDE_WALKER:
            walker.step(slot)
        elif motor == sim.TUMBLER:
            ballistic.tumble(ctx, slot, state)
        elif motor == sim.DIGGER:
            ballistic.dig(ctx, slot, state)
        elif motor == sim.DRIFTER:
            ballistic.drift(ctx, slot, state)
        actors.moved_x[slot], actors.moved_y[slot] = actors.x[slot] - x, actors.y[slot] - y
        if motor >= sim.SIDE_WALKER and (
            actors.y[slot] > dry or max(abs(actors.x[slot]), -actors.y[slot]) > sim.MAX_POSITION
        ):
            ballistic.drown_if_sunk(ctx, slot, state)
