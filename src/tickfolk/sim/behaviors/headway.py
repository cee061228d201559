"""How one who is on his way notices that he is held up, and at last that he is stuck."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext

HEADWAY = 8  # full steps, which may be made bit by bit
STUCK_SECONDS = 5
JAM_SHARE = 2  # of a second, after which one of two who block each other goes first


@nogil
def note(ctx: StepContext, slot: int) -> bool:
    """Sets its last move against its new intent. `held` counts the substeps since it last made HEADWAY.

    True if there is news to `tell`: it has got stuck, or free.
    """
    actors = ctx.actors
    route = actors.route
    row = actors.route_row[slot]
    x, y = ctx.scratch.want_x[slot] >> sim.COARSE, ctx.scratch.want_y[slot] >> sim.COARSE
    wanted = x * x + y * y
    made = fixed.clamp(
        (actors.moved_x[slot] >> sim.COARSE) * x + (actors.moved_y[slot] >> sim.COARSE) * y, -wanted, wanted
    )
    gained = route.gained[row] + made * sim.FULL_STEP // max(wanted, 1)
    circling = route.manner[row] & sim.CIRCLING != 0
    if circling or (route.held[row] > 2 * HEADWAY and actors.flags[slot] & sim.DIRECT):
        route.waited[row] = min(route.waited[row] + 1, core.LOW_31 >> 8)
    if route.held[row] == 0:
        route.held_x[row], route.held_y[row] = actors.x[slot], actors.y[slot]
    if (gained >= HEADWAY * sim.FULL_STEP and has_left(ctx, slot)) or not ctx.going(slot):
        return actors.reset_headway(slot)
    route.gained[row] = fixed.clamp(gained, -sim.MOST_LOST, HEADWAY * sim.FULL_STEP)
    route.held[row] = min(route.held[row] + 1, core.LOW_31 >> 1)
    route.manner[row] |= sim.JAMMED * (route.held[row] * JAM_SHARE >= actors.rate(slot))
    return (
        (route.held[row] >= STUCK_SECONDS * actors.rate(slot))
        & (actors.flags[slot] & sim.STUCK == 0)
        & (not circling)
    )


def tell(ctx: StepContext, slot: int) -> None:
    ctx.actors.flags[slot] ^= sim.STUCK
    if ctx.actors.flags[slot] & sim.STUCK:
        ctx.actors.emit(slot, sim.STUCK_EVENT, core.NONE, 0)


@nogil
def has_left(ctx: StepContext, slot: int) -> bool:
    """The place where it was first held up. One who is sent to and fro gains each way, but gets nowhere."""
    actors, row = ctx.actors, ctx.actors.route_row[slot]
    way = abs(actors.x[slot] - actors.route.held_x[row]) + abs(actors.y[slot] - actors.route.held_y[row])
    return 4 * way >= 3 * HEADWAY * ctx.speed(slot)
