"""A tumbler with `rest_below`: it bounces off the true slope of what it meets, and rolls until it is slow."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain import slopes

GENTLE = 3  # substeps of its gravity: a slower contact is no bounce
USUAL_RATE = 60  # contacts a second, while it rolls
LEVEL = 2 * core.ONE // 3  # the least upward part of the normal of a slope on which it can rest


def roll(ctx: StepContext, slot: int, state: int) -> None:
    """One substep, on the ground or in the air."""
    actors, body = ctx.actors, ctx.body
    grounded = body.stands()
    wind = 0 if grounded and actors.velocity_y[slot] >= 0 else ballistic.wind(ctx, state)
    ballistic.pull(ctx, slot, state, ctx.states.gravity[state], wind)
    if grounded and keeps_to_ground(ctx, slot, state):
        if not actors.flags[slot] & sim.ALOFT:
            return
        contact, rest = land.BELOW, actors.velocity_x[slot]
        while contact == land.BELOW and rest != 0:  # pixel by pixel, so that it drops into any hole
            contact = body.walk(fixed.clamp(rest, -core.ONE, core.ONE), False)
            rest -= fixed.clamp(rest, -core.ONE, core.ONE)
        contact &= land.BESIDE
    else:
        contact = body.glide(actors.velocity_x[slot], actors.velocity_y[slot], not grounded)
        if contact & land.BELOW and not grounded:
            # Gravity counts for only as far as it fell, or each bounce would gain by it.
            unspent = min(actors.velocity_y[slot] - (body.y - actors.y[slot]), actors.velocity_y[slot] - 1)
            most = min(ctx.states.gravity[state], actors.velocity_y[slot] - 1)
            actors.velocity_y[slot] -= fixed.scale(max(unspent, 0), most, actors.velocity_y[slot])
    ctx.surroundings.put(slot)
    if contact & land.ABOVE:
        meet(ctx, slot, state, 0, -1)
    if contact & land.BESIDE:
        meet(ctx, slot, state, 1 if actors.velocity_x[slot] > 0 else -1, 0)
    if contact & land.BELOW:
        meet(ctx, slot, state, 0, 1)


def keeps_to_ground(ctx: StepContext, slot: int, state: int) -> bool:
    """A tread with no way down from it is level, whatever lies round it. Off one too steep to roll down, it slips."""
    body = ctx.body
    column, row = pixels.pixel(body.x), pixels.pixel(body.y)
    x, y = slopes.normal(body, column, row, 0, 1)
    way, end = 1 if x > 0 else -1, column + (slopes.REACH if x > 0 else -slopes.REACH)
    while x != 0 and column != end and body.holds(column, row) and not body.hit(column + way, row):
        column += way
    is_steep = -y * land.STEEPEST < abs(x)
    if y >= 0 or (body.holds(column, row) and (is_steep or column != end)):
        x, y = 0, -core.ONE
    elif is_steep:
        if ctx.actors.velocity_y[slot] > 0:
            body.x, body.y = column * core.ONE, (row + 1) * core.ONE
        return False
    return rebound(ctx, slot, state, 0, 1, x, y)


def meet(ctx: StepContext, slot: int, state: int, right: int, down: int) -> None:
    """With what lies to one side."""
    x, y = slopes.normal(ctx.body, pixels.pixel(ctx.body.x), pixels.pixel(ctx.body.y), right, down)
    rebound(ctx, slot, state, right, down, x, y)


def rebound(ctx: StepContext, slot: int, state: int, right: int, down: int, x: int, y: int) -> bool:
    """Off a face with that normal. Returns whether it stays against it."""
    actors, body = ctx.actors, ctx.body
    speed, gentle = ballistic.speed_into(ctx, slot, x, y), GENTLE * ctx.states.gravity[state]
    if speed < 0 or (speed == 0 and gentle == 0):
        return speed > -ctx.states.gravity[state]
    bounce, friction = ctx.states.bounce[state], ctx.states.friction[state]
    if speed <= gentle:
        bounce, friction = 0, max(core.ONE - (core.ONE - friction) * USUAL_RATE // actors.rate(slot), 0)
    ballistic.rebound(ctx, slot, x, y, bounce, friction)
    gained = ballistic.kept(ctx.states.gravity[state], abs(x))  # down the slope, in this very substep
    slow = (
        fixed.length(actors.velocity_x[slot], actors.velocity_y[slot])
        <= ctx.states.rest_below[state] + gained
    )
    if slow and down > 0 and -y >= LEVEL:
        actors.velocity_x[slot] = actors.velocity_y[slot] = 0
        actors.y[slot] = ctx.terrain.snap(body.y)
        actors.flags[slot] = actors.flags[slot] & ~sim.ALOFT | sim.LANDED | sim.IMPACT
        ballistic.strike(ctx, slot, sim.LAND_EVENT, sim.BY_GROUND, 0, 1, speed)
        return True
    if speed > gentle:
        actors.flags[slot] |= sim.IMPACT
        reason = sim.BY_WALL if abs(x) > abs(y) else sim.BY_GROUND if y < 0 else sim.BY_CEILING
        ballistic.strike(ctx, slot, sim.BOUNCE_EVENT, reason, right, down, speed)
    return speed <= gentle
