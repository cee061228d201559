"""The motor that circles an owner. An orbiter's heading is its bearing from that owner."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim import formulas
from tickfolk.sim.context import StepContext


def circle_all(ctx: StepContext) -> None:
    """All work out their moves before any is made, since one may circle another."""
    for batch in range(ctx.batches):
        if ctx.states.motor[ctx.schedule.batch_state[batch]] == sim.ORBITER:
            for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
                plan(ctx, ctx.schedule.by_state[i], ctx.schedule.batch_state[batch])
    for batch in range(ctx.batches):
        if ctx.states.motor[ctx.schedule.batch_state[batch]] == sim.ORBITER:
            for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
                move(ctx, ctx.schedule.by_state[i])


def plan(ctx: StepContext, slot: int, state: int) -> None:
    """With no living owner, it is spent."""
    actors = ctx.actors
    owner = actors.living(actors.owner[slot])
    ctx.scratch.step_x[slot] = ctx.scratch.step_y[slot] = 0
    if owner == core.NONE:
        actors.flags[slot] |= sim.SPENT
        return
    turn = fixed.times(ctx.states.turn[state], actors.scale(slot, sim.SPEED_SCALE), sim.MAX_VARIABLE)
    heading = actors.heading[slot] = (actors.heading[slot] + turn) % core.TURN
    away = formulas.to_fixed(
        ctx.formulas.value(ctx.states.distance[state], slot, sim.OWN, core.NONE), sim.MAX_POSITION
    )
    x = actors.x[owner] + angles.along_x(heading, away)
    y = ctx.senses.middle_y(owner) + angles.along_y(heading, away) - ctx.states.middle_y[state]
    ctx.scratch.step_x[slot] = fixed.clamp(x, -sim.MAX_POSITION, sim.MAX_POSITION) - actors.x[slot]
    ctx.scratch.step_y[slot] = fixed.clamp(y, -sim.MAX_POSITION, sim.MAX_POSITION) - actors.y[slot]
    actors.z[slot] = actors.z[owner]


def move(ctx: StepContext, slot: int) -> None:
    """Its first move is a jump onto the circle, which touches nothing on the way."""
    actors = ctx.actors
    dx, dy = ctx.scratch.step_x[slot], ctx.scratch.step_y[slot]
    actors.x[slot] += dx
    actors.y[slot] += dy
    swept = actors.age(slot) > 0
    actors.moved_x[slot], actors.moved_y[slot] = dx * swept, dy * swept
