"""A body that `drives` moves only along its heading."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import manners
from tickfolk.sim.context import StepContext
from tickfolk.space.grid.walls import Walls

WIDEST = 75 * core.ONE  # with more of a turn to make, it turns on the spot
NUDGE = core.ONE >> 2  # one that stands ignores a weaker push
WIDEST_IN_A_CROWD = 30 * core.ONE


def steer(ctx: StepContext, slot: int, dx: int, dy: int) -> tuple[int, int]:
    """Turns toward a move, as far as the walls would let that be made. Returns the move that it makes instead.

    It slows so that what it is making for stays outside its turning circle. It backs up only if it is told to, or
    is pushed that way while it stands.
    """
    actors = ctx.actors
    walls: Walls = ctx.walls(slot)
    x, y, radius = actors.x[slot], actors.y[slot], actors.radius(slot)
    end_x, end_y = walls.move_and_slide(x, y, dx, dy, radius)
    if end_x == x and end_y == y:
        return dx, dy
    dx, dy = end_x - x, end_y - y
    if max(abs(dx), abs(dy)) < NUDGE and not ctx.going(slot):
        return 0, 0
    heading = angles.heading_of(dx, dy)
    backs = abs(angles.between(actors.heading[slot], heading)) > core.QUARTER_TURN and (
        not ctx.going(slot) or actors.input.forward[actors.input_row[slot]] < 0
    )
    off = actors.rotate(slot, (heading + backs * core.HALF_TURN) % core.TURN)
    if off == 0:
        return dx, dy
    if off > (WIDEST_IN_A_CROWD if actors.flags[slot] & sim.JOSTLED else WIDEST):
        return 0, 0
    speed = angles.along_x(off, fixed.length(dx, dy))
    to_go = way_to_go(ctx, slot)
    if to_go:
        turn = actors.kinds.turn[actors.kind[slot]]
        speed = min(speed, fixed.scale(min(turn, 4 * off), to_go, 4 * off))
    speed = -speed if backs else speed
    dx, dy = angles.along_x(actors.heading[slot], speed), angles.along_y(actors.heading[slot], speed)
    if walls.passable(x, y, x + dx, y + dy, radius):
        return dx, dy
    return 0, 0


def way_to_go(ctx: StepContext, slot: int) -> int:
    """To the point that it is making for; or 0 if there is none."""
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    routed = manners.is_routed(actors, slot)
    if routed and not actors.flags[slot] & sim.DIRECT:
        return fixed.length(route.corner_x[row] - actors.x[slot], route.corner_y[row] - actors.y[slot])
    if routed or (
        actors.orders[slot] == sim.FREE and sim.WANDER <= ctx.states.behavior[actors.state[slot]] <= sim.FLEE
    ):
        return fixed.length(route.goal_x[row] - actors.x[slot], route.goal_y[row] - actors.y[slot])
    return 0
