"""A tumbler that meets one of its `hits`."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.combat import shots
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic
from tickfolk.space.terrain import body as pixels


def bump(ctx: StepContext, slot: int, state: int) -> None:
    """Once all have moved, it goes back to the first body that it entered, and bounces."""
    actors = ctx.actors
    dx, dy = actors.moved_x[slot], actors.moved_y[slot]
    x, y = actors.x[slot] - dx, actors.y[slot] - dy
    if (dx == 0 and dy == 0) or actors.flags[slot] & sim.GONE or actors.orders[slot] >= sim.SEATED:
        return
    middle = y + ctx.states.middle_y[state]
    for i in range(
        shots.find_bodies(ctx, slot, state, x, middle, dx, dy, 0, sim.WHOLE_STEP, sim.WHOLE_STEP, False)
    ):
        early, other = (
            ctx.ranks.get(i) >> sim.SLOT_BITS,
            ctx.recipient(ctx.ranks.get(i) & (sim.MAX_ACTORS - 1)),
        )
        if early > 0 and other != actors.slot_of(actors.owner[slot]):
            meet_body(ctx, slot, state, other, x + shots.part(dx, early), y + shots.part(dy, early))
            return


def meet_body(ctx: StepContext, slot: int, state: int, other: int, x: int, y: int) -> None:
    """It never comes to rest on one: too slow to bounce, it goes on through."""
    actors, body = ctx.actors, ctx.body
    ctx.surroundings.begin(state)
    apart_x, half_x, apart_y, half_y = ctx.senses.apart(slot, other)
    apart_x, apart_y = apart_x + x - actors.x[slot], apart_y + y - actors.y[slot]
    beside = abs(apart_x) - half_x > abs(apart_y) - half_y
    right, down = (
        fixed.clamp(apart_x, -1, 1) * beside * core.ONE,
        fixed.clamp(apart_y, -1, 1) * (not beside) * core.ONE,
    )
    speed = ballistic.speed_into(ctx, slot, right, down)
    if speed > 0 and actors.flags[slot] & sim.ALOFT:
        if not body.hit(pixels.pixel(x), pixels.pixel(y)):
            actors.moved_x[slot] += x - actors.x[slot]
            actors.moved_y[slot] += y - actors.y[slot]
            actors.x[slot], actors.y[slot] = x, y
        ballistic.rebound(ctx, slot, right, down, ctx.states.bounce[state], ctx.states.friction[state])
    actors.flags[slot] |= sim.IMPACT
    actors.target[slot] = actors.reference(other)
    actors.reason[slot], actors.pixel[slot], actors.impact_speed[slot] = sim.BY_BODY, core.NONE, max(speed, 0)
    actors.emit(slot, sim.IMPACT_EVENT, other, max(speed, 0) * actors.rate(slot))
