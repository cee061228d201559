"""Shots in flight. The whole of each step is swept against walls, the ground and bodies as they move.

What a shot hits becomes its target. One that no rule then takes out of its state is removed.
"""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic
from tickfolk.sim.senses import senses

LEAST_HALF = core.ONE >> 3  # so that a point can hit a point


def fly(ctx: StepContext, slot: int, state: int) -> None:
    actors = ctx.actors
    if actors.age(slot) >= ctx.states.lifetime[state]:
        actors.flags[slot] |= sim.SPENT
        return
    speed = ctx.states.speed[state]
    level = angles.along_x(actors.tilt[slot], speed)
    dx = angles.along_x(actors.heading[slot], level)
    dy = angles.along_y(actors.heading[slot], level)
    if actors.orders[slot] != sim.FREE:
        dx, dy = ctx.scratch.want_x[slot], ctx.scratch.want_y[slot]
    dz = 0 if ctx.space.side_view else angles.along_y(actors.tilt[slot], speed)
    x, y, z = actors.x[slot], actors.y[slot], actors.z[slot]
    owner = actors.instigator(slot)
    share = open_share(ctx, state, x, y, z, dx, dy, dz)
    victim = core.NONE
    ctx.index.want(sim.ANYONE, core.NONE, sim.SOLID)
    for i in range(ctx.senses.gather_along(state, x, y, dx, dy)):
        other = ctx.index.found_slot(i)
        if other != owner and can_hit(ctx, state, other):
            back_x, back_y = ctx.senses.last_move(other)
            early, late = crossing(ctx, state, other, x + back_x, y + back_y, z, dx - back_x, dy - back_y, dz)
            if early <= late and ctx.senses.better(other, early, victim, share):
                victim, share = other, early
    actors.moved_x[slot], actors.moved_y[slot] = part(dx, share), part(dy, share)
    actors.x[slot], actors.y[slot] = x + actors.moved_x[slot], y + actors.moved_y[slot]
    actors.z[slot] = max(z + part(dz, share), 0)
    if share <= sim.WHOLE_STEP:
        impact(ctx, slot, state, victim, owner)
    elif ctx.space.side_view:
        ballistic.drown_if_sunk(ctx, slot, state)


def part(step: int, share: int) -> int:
    return fixed.scale(min(share, sim.WHOLE_STEP), step, sim.WHOLE_STEP)


def open_share(ctx: StepContext, state: int, x: int, y: int, z: int, dx: int, dy: int, dz: int) -> int:
    """How much of a step comes before a wall or the ground; more than WHOLE_STEP if neither is met."""
    share = fixed.scale(max(z, 0), sim.WHOLE_STEP, -dz) if dz < 0 and z + dz <= 0 else sim.WHOLE_STEP + 1
    end_x, end_y = ctx.space.ray(x, y, x + dx, y + dy)
    if end_x == x + dx and end_y == y + dy:
        return share
    clear = fixed.scale(abs(end_x - x) + abs(end_y - y), sim.WHOLE_STEP, abs(dx) + abs(dy))
    height = ctx.states.wall_height[state]
    if height != core.NONE and min(z + part(dz, clear), z + dz) > height and ctx.grid.holds(x + dx, y + dy):
        return share
    return min(share, clear)


def can_hit(ctx: StepContext, state: int, other: int) -> bool:
    pushes = ctx.kinds.push
    return (
        not ctx.states.passes_lower[state] or pushes[ctx.actors.kind[other]] >= pushes[ctx.states.kind[state]]
    )


def crossing(
    ctx: StepContext, state: int, other: int, x: int, y: int, z: int, dx: int, dy: int, dz: int
) -> tuple[int, int]:
    """The shares of a step between which a shot is in a body's box. If it never is, the first is the greater."""
    actors = ctx.actors
    states = ctx.states
    body = actors.state[other]
    half = max(states.half_x[state] + states.half_x[body], LEAST_HALF)
    early, late = senses.overlap(x - actors.x[other], dx, half, 0, sim.WHOLE_STEP)
    half = max(states.half_y[state] + states.half_y[body], LEAST_HALF)
    early, late = senses.overlap(y - ctx.senses.middle_y(other), dy, half, early, late)
    half = states.tall[body] >> 1
    return senses.overlap(z - actors.z[other] - half, dz, max(half, LEAST_HALF), early, late)


def impact(ctx: StepContext, slot: int, state: int, victim: int, owner: int) -> None:
    actors = ctx.actors
    actors.flags[slot] |= sim.IMPACT | sim.SPENT
    actors.reason[slot] = sim.BY_BODY if victim != core.NONE else sim.BY_WALL
    actors.pixel[slot] = core.NONE
    if victim == core.NONE and actors.z[slot] < LEAST_HALF and actors.tilt[slot] < 0:
        actors.reason[slot] = sim.BY_GROUND
    actors.emit(slot, sim.IMPACT_EVENT, victim, 0)
    safe = ctx.states.harmless_within[state]
    if victim != core.NONE and (safe == 0 or owner == slot or actors.distance(slot, owner) > safe):
        actors.target[slot] = actors.reference(victim)
        ctx.hurt(victim, ctx.states.damage[state], owner, core.NONE)
