"""Whether two bodies that meet in avoidance let each other through, and how one then moves."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import manners
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion.crowd import Crowd

# Shares of a second without headway, after which it squeezes: if it is hemmed in, and if not.
HEMMED_SHARE, HELD_SHARE = 6, 2


@nogil
def meet(
    crowd: Crowd, entry: int, other: int, errand: int, close: int, count: int, toward_x: int, toward_y: int
) -> int:
    """PASS, QUEUE or BARRIER, for a body in the way; or NONE if that depends on walls that are yet to be asked.

    `count` bodies are listed from `close` on. What it has met is noted in `scratch.met`.
    """
    ctx, actors, met = crowd.ctx, crowd.actors, crowd.ctx.scratch.met
    slot, whom, its = crowd.order.slot[entry], crowd.order.slot[other], crowd.get(other, sim.BODY_ERRAND)
    if errand == 0:
        outranked = crowd.get(other, sim.BODY_PUSH) > crowd.get(entry, sim.BODY_PUSH)
        return sim.QUEUE if outranked or manners.is_rival(actors, whom, slot) else sim.PASS
    squeezes = errand & sim.SQUEEZING != 0
    fellow = errand >> sim.MANNER_BITS == its >> sim.MANNER_BITS
    standing, mode = 0, crowd.get(entry, sim.BODY_MODE)
    if actors.route.manner[actors.route_row[whom]] & sim.PARKED:
        if not mode & (sim.IN_A_GAP | sim.IN_THE_OPEN):
            return core.NONE
        for i in range(close, close + count):
            x, y = manners.intent_of(ctx, crowd.order.slot[ctx.index.lists[i]])
            standing += x == 0 and y == 0
    relation = manners.relation(ctx, slot, whom, fellow, squeezes, standing, mode & sim.IN_A_GAP != 0)
    if relation == sim.QUEUE:
        if not errand & sim.CLOSING and errand & (sim.JAMMED | sim.SQUEEZING):
            relation = manners.in_a_jam(
                ctx, slot, whom, toward_x, toward_y, squeezes and its & sim.SQUEEZING != 0
            )
        met[slot] |= sim.SQUEEZING * (relation == sim.PASS)
        return (
            sim.PASS
            if relation == sim.PASS or (relation == sim.IGNORE and errand & sim.AT_A_GAP)
            else sim.QUEUE
        )
    if relation == sim.BARRIER:
        met[slot] |= sim.HINDERED | sim.OBSTRUCTED
        return sim.BARRIER
    passing = squeezes or its & sim.SQUEEZING != 0 or should_squeeze(ctx, slot, count)
    met[slot] |= sim.HINDERED | sim.SQUEEZING * passing
    return sim.PASS if passing else sim.QUEUE


@nogil
def should_squeeze(ctx: StepContext, slot: int, count: int) -> bool:
    actors = ctx.actors
    hemmed = count > 1 or actors.flags[slot] & sim.BLOCKED != 0
    return actors.route.held[actors.route_row[slot]] * (
        HEMMED_SHARE if hemmed else HELD_SHARE
    ) >= actors.rate(slot)


def slip(ctx: StepContext, slot: int, x: int, y: int, away_x: int, away_y: int) -> tuple[int, int]:
    """A move through friends: a little slower, and bent toward the gap that a push away from them points to.

    Not if it is short, as the last to a corner is, nor if it would bring a wall into the way.
    """
    actors = ctx.actors
    length, radius = fixed.length(x, y), actors.radius(slot)
    if length <= ctx.speed(slot) - (length >> 4) or actors.states.drives[actors.state[slot]]:
        return x, y
    aside = fixed.scale(x, away_y, length) - fixed.scale(y, away_x, length)
    aside = fixed.clamp(
        aside if aside or not (away_x or away_y) else length >> 3, -(length >> 1), length >> 1
    )
    bent_x = x - (x >> 2) - fixed.scale(y, aside, length)
    bent_y = y - (y >> 2) + fixed.scale(x, aside, length)
    from_x, from_y = actors.x[slot] + bent_x, actors.y[slot] + bent_y
    to_x, to_y = from_x + fixed.scale(x, radius, length), from_y + fixed.scale(y, radius, length)
    if ctx.walls(slot).passable(from_x, from_y, to_x, to_y, radius):
        return bent_x, bent_y
    return x - (x >> 2), y - (y >> 2)
