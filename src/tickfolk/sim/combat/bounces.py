"""A shot that meets a wall or land, and flies on."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import slopes

FEELER = core.ONE >> 2  # how far a shot that has met a wall feels for it along each axis


def bounce(ctx: StepContext, slot: int, state: int, dx: int, dy: int) -> None:
    """It is mirrored in the face that it has met, and keeps its speed."""
    actors = ctx.actors
    x, y = slope_met(ctx, slot, state, dx, dy) if ctx.space.side_view else wall_met(ctx, slot, dx, dy)
    vx, vy = (
        angles.along_x(actors.heading[slot], actors.speed(slot)),
        angles.along_y(actors.heading[slot], actors.speed(slot)),
    )
    row = actors.input_row[slot]
    if actors.flags[slot] & sim.ALOFT:
        vx, vy = actors.velocity_x[slot], actors.velocity_y[slot]
        actors.velocity_x[slot], actors.velocity_y[slot] = mirrored(vx, vy, x, y)
    elif actors.orders[slot] != sim.FREE:
        vx, vy = ctx.scratch.want_x[slot], ctx.scratch.want_y[slot]
        ctx.scratch.want_x[slot], ctx.scratch.want_y[slot] = mirrored(vx, vy, x, y)
        drive_x, drive_y = mirrored(actors.input.drive_x[row], actors.input.drive_y[row], x, y)
        actors.input.drive_x[row], actors.input.drive_y[row] = drive_x, drive_y
    if x == 0 == y:
        actors.heading[slot] = (actors.heading[slot] + core.HALF_TURN) % core.TURN
    else:
        actors.heading[slot] = (
            2 * angles.heading_of(x, y) + core.HALF_TURN - actors.heading[slot]
        ) % core.TURN
    row = actors.track_flight(slot)
    actors.flight.bounced[row] += 1
    speed = fixed.length(vx, vy) if x == 0 == y else abs(vx * x + vy * y) >> core.SHIFT
    ballistic.report_impact(ctx, slot, sim.BOUNCE_EVENT, sim.BY_WALL, core.NONE, speed)


def mirrored(vx: int, vy: int, x: int, y: int) -> tuple[int, int]:
    """In a face with that normal. With none, it is turned back."""
    if x == 0 == y:
        return -vx, -vy
    twice = 2 * fixed.divide(vx * x + vy * y, core.ONE)
    return vx - ballistic.kept(twice, x), vy - ballistic.kept(twice, y)


def wall_met(ctx: StepContext, slot: int, dx: int, dy: int) -> tuple[int, int]:
    """Its normal. In a corner, or at the very tip of one, there is none."""
    x, y = ctx.actors.x[slot], ctx.actors.y[slot]
    to_x, to_y = x + fixed.clamp(dx, -1, 1) * FEELER, y + fixed.clamp(dy, -1, 1) * FEELER
    end_x, _ = ctx.space.ray(x, y, to_x, y)
    _, end_y = ctx.space.ray(x, y, x, to_y)
    if (end_x == to_x) == (end_y == to_y):
        return 0, 0
    return core.ONE * (end_x != to_x), core.ONE * (end_y != to_y)


def slope_met(ctx: StepContext, slot: int, state: int, dx: int, dy: int) -> tuple[int, int]:
    """The same on a Terrain. It feels from a little way back, as it may be on the very face of a solid."""
    body, right, down = ctx.body, fixed.clamp(dx, -1, 1), fixed.clamp(dy, -1, 1)
    ctx.surroundings.begin(state)
    body.x, body.y = ctx.actors.x[slot], ctx.actors.y[slot]
    if ctx.tables.has_solids:
        if not body.in_land(
            pixels.pixel(body.x - right * core.HALF), pixels.pixel(body.y - down * core.HALF)
        ):
            body.x, body.y = body.x - right * core.HALF, body.y - down * core.HALF
        ctx.surroundings.gather(body, slot, core.ONE, core.ONE, core.NONE)
    column, row = pixels.pixel(body.x), pixels.pixel(body.y)
    beside = right != 0 and body.hit(column + right, row)
    if not beside and not (down != 0 and slopes.is_against(body, column, row, 0, down)):
        return 0, 0
    x, y = slopes.normal(body, column, row, right * beside, down * (not beside))
    if dx * x + dy * y >= 0:
        return -right * beside * core.ONE, -down * (not beside) * core.ONE
    if x != 0 != y and not body.hit(
        pixels.pixel(body.x + x), pixels.pixel(body.y + y)
    ):  # clear of the next stair
        ctx.actors.x[slot], ctx.actors.y[slot] = body.x + x, body.y + y
    return x, y
