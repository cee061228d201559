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
    ballistic.pull(ctx, slot, state, ctx.states.gravity[state], 0 if grounded else ballistic.wind(ctx, state))
    if grounded and not slips(ctx, slot) and meet(ctx, slot, state, 0, 1):
        if not actors.flags[slot] & sim.ALOFT:
            return
        contact = body.walk(actors.velocity_x[slot], False) & land.BESIDE
    else:
        contact = body.glide(actors.velocity_x[slot], actors.velocity_y[slot], not grounded)
    ctx.surroundings.put(slot)
    if contact & land.ABOVE:
        meet(ctx, slot, state, 0, -1)
    if contact & land.BESIDE:
        meet(ctx, slot, state, 1 if actors.velocity_x[slot] > 0 else -1, 0)
    if contact & land.BELOW:
        meet(ctx, slot, state, 0, 1)


def slips(ctx: StepContext, slot: int) -> bool:
    """Off the tread of a slope that is too steep to roll down, if there is room."""
    body = ctx.body
    column, row = pixels.pixel(body.x), pixels.pixel(body.y)
    x, y = slopes.normal(body, column, row, 0, 1)
    way = 1 if x > 0 else -1
    if -y * land.STEEPEST >= abs(x) or ctx.actors.velocity_y[slot] < 0:
        return False
    while (
        body.holds(column, row)
        and not body.hit(column + way, row)
        and abs(column - pixels.pixel(body.x)) < slopes.REACH
    ):
        column += way
    if body.holds(column, row):
        return False
    body.x = column * core.ONE
    return True


def meet(ctx: StepContext, slot: int, state: int, right: int, down: int) -> bool:
    """With what lies to one side. Returns whether it stays against that."""
    actors, body = ctx.actors, ctx.body
    column, row = pixels.pixel(body.x), pixels.pixel(body.y)
    x, y = slopes.normal(body, column, row, right, down)
    if down > 0 and -y < LEVEL and body.hit(column + (1 if x > 0 else -1), row):  # it is wedged
        x, y = 0, -core.ONE
    speed, gentle = ballistic.speed_into(ctx, slot, x, y), GENTLE * ctx.states.gravity[state]
    if speed < 0 or (speed == 0 and gentle == 0):
        return speed > -ctx.states.gravity[state]
    bounce, friction = ctx.states.bounce[state], ctx.states.friction[state]
    if speed <= gentle:
        bounce, friction = 0, max(core.ONE - (core.ONE - friction) * USUAL_RATE // actors.rate(slot), 0)
    ballistic.rebound(ctx, slot, x, y, bounce, friction)
    slow = fixed.length(actors.velocity_x[slot], actors.velocity_y[slot]) < ctx.states.rest_below[state]
    if slow and down > 0 and -y >= LEVEL:
        actors.velocity_x[slot] = actors.velocity_y[slot] = 0
        actors.y[slot] = row * core.ONE
        actors.flags[slot] = actors.flags[slot] & ~sim.ALOFT | sim.LANDED | sim.IMPACT
        ballistic.strike(ctx, slot, sim.LAND_EVENT, sim.BY_GROUND, 0, 1, speed)
        return True
    if speed > gentle:
        actors.flags[slot] |= sim.IMPACT
        reason = sim.BY_WALL if abs(x) > abs(y) else sim.BY_GROUND if y < 0 else sim.BY_CEILING
        ballistic.strike(ctx, slot, sim.BOUNCE_EVENT, reason, right, down, speed)
    return speed <= gentle
