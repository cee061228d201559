"""The motors of a Grid: the walker, which slides along walls, and the runner, which goes over cliffs."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import vehicles
from tickfolk.space import constants as space
from tickfolk.space.grid.walls import Walls

DRAG = 8  # a knock dies down by this share of its speed a second


def walk(ctx: StepContext, slot: int, state: int) -> None:
    actors = ctx.actors
    dx, dy, flags = step_of(ctx, slot, state)
    if ctx.states.drives[state] and (dx != 0 or dy != 0):
        dx, dy = vehicles.steer(ctx, slot, dx, dy)
    if flags & sim.KNOCKED:
        dx += actors.velocity_x[slot]
        dy += actors.velocity_y[slot]
        if not slow_down(ctx, slot):
            flags &= ~sim.KNOCKED
    x = actors.x[slot]
    y = actors.y[slot]
    if dx != 0 or dy != 0:
        walls: Walls = ctx.walls(slot) if ctx.states.footing[state] or flags & sim.BENEATH else ctx.grid.walls
        x, y = walls.move_and_slide(x, y, dx, dy, ctx.states.radius[state])
        if x != actors.x[slot] + dx or y != actors.y[slot] + dy:
            flags |= sim.BLOCKED
            if ctx.states.behavior[state] == sim.DASH and actors.orders[slot] == sim.FREE:
                flags |= sim.IMPACT
                x, y = stop_short(ctx, slot, dx, dy, x - actors.x[slot], y - actors.y[slot])
        if not ctx.grid.heights.flat:
            flags = flags & ~sim.BENEATH | sim.BENEATH * walls.beneath
            actors.z[slot] = ctx.grid.ground(x, y, space.BENEATH * walls.beneath)
    put(ctx, slot, x, y, flags)


@nogil
def walk_freely(ctx: StepContext, slot: int, state: int) -> bool:
    """The same for one with the usual footing on flat ground. False, with nothing done, unless its way is clear."""
    dx, dy, flags = step_of(ctx, slot, state)
    x, y = ctx.actors.x[slot], ctx.actors.y[slot]
    if flags & (sim.KNOCKED | sim.BENEATH) or not ctx.grid.walls.is_free(
        x, y, dx, dy, ctx.states.radius[state]
    ):
        return False
    put(ctx, slot, x + dx, y + dy, flags)
    return True


@nogil
def step_of(ctx: StepContext, slot: int, state: int) -> tuple[int, int, int]:
    """Its intent, or what avoidance made of that; and the flags with which it sets out."""
    scratch = ctx.scratch
    flags = ctx.actors.flags[slot] & ~(sim.BLOCKED | sim.AT_REST)
    if flags & sim.DEAD or not ctx.states.traits[state] & sim.KEEPS_APART:
        flags &= ~sim.JOSTLED  # left from when it took part in avoidance
    jostled = flags & sim.JOSTLED != 0  # in arithmetic, as a branch would be mispredicted
    dx = scratch.want_x[slot] + (scratch.step_x[slot] - scratch.want_x[slot]) * jostled
    return dx, scratch.want_y[slot] + (scratch.step_y[slot] - scratch.want_y[slot]) * jostled, flags


@nogil
def put(ctx: StepContext, slot: int, x: int, y: int, flags: int) -> None:
    actors = ctx.actors
    actors.moved_x[slot], actors.moved_y[slot] = x - actors.x[slot], y - actors.y[slot]
    actors.x[slot], actors.y[slot], actors.flags[slot] = x, y, flags


def stop_short(ctx: StepContext, slot: int, dx: int, dy: int, made_x: int, made_y: int) -> tuple[int, int]:
    """Where a move met the wall, given how far it went by sliding."""
    actors = ctx.actors
    if made_x != dx and dx != 0:
        made_y = fixed.scale(min(abs(made_x), abs(dx)), dy, abs(dx))
    elif dy != 0:
        made_x = fixed.scale(min(abs(made_y), abs(dy)), dx, abs(dy))
    actors.reason[slot], actors.pixel[slot] = sim.BY_WALL, core.NONE
    x, y = ctx.walls(slot).move_and_slide(actors.x[slot], actors.y[slot], made_x, made_y, actors.radius(slot))
    return x, y


def slow_down(ctx: StepContext, slot: int) -> bool:
    """False once it has come to rest, at under a unit a second."""
    actors = ctx.actors
    rate = actors.rate(slot)
    vx = fixed.divide(actors.velocity_x[slot] * max(rate - DRAG, 0), rate)
    vy = fixed.divide(actors.velocity_y[slot] * max(rate - DRAG, 0), rate)
    sliding = max(abs(vx), abs(vy)) * rate >= core.ONE
    actors.velocity_x[slot], actors.velocity_y[slot] = vx * sliding, vy * sliding
    return sliding


def run(ctx: StepContext, slot: int, state: int) -> None:
    """He keeps to the ground, unless that is far below him: then he is at the height of a deck, and may fall."""
    actors = ctx.actors
    heights = ctx.grid.heights
    actors.moved_x[slot], actors.moved_y[slot] = ctx.scratch.want_x[slot], ctx.scratch.want_y[slot]
    actors.x[slot] += actors.moved_x[slot]
    actors.y[slot] += actors.moved_y[slot]
    here = 0 if heights.flat and actors.z[slot] == 0 else heights.cell_at(actors.x[slot], actors.y[slot])
    ground = heights.ground(here)
    if actors.moved_x[slot] != 0 or actors.moved_y[slot] != 0:
        actors.z[slot] = (
            ground if actors.z[slot] <= ground + ctx.states.climb[state] else ground + heights.deck
        )
        beneath = heights.bridged(here) and actors.z[slot] == ground
        actors.flags[slot] = actors.flags[slot] & ~sim.BENEATH | sim.BENEATH * beneath
    if (
        actors.phase[slot] == sim.GOING
        and not heights.flat
        and actors.z[slot] >= ground + heights.deck
        and not heights.sheltered(here)
        and actors.age(slot) != 0
    ):
        actors.phase[slot] = sim.FALLING
        actors.route.fall_speed[actors.route_row[slot]] = 0
        if ctx.states.fall_action[state] != core.NONE:
            actors.flags[slot] |= sim.PINNED
            actors.begin_action(slot, ctx.states.fall_action[state])
    if actors.phase[slot] == sim.FALLING:
        fall(ctx, slot, state, ground, heights.land[here] == ctx.states.land[state])


def fall(ctx: StepContext, slot: int, state: int, ground: int, splashes: bool) -> None:
    actors = ctx.actors
    row = actors.route_row[slot]
    speed = actors.route.fall_speed[row]
    actors.z[slot] = max(actors.z[slot] - speed, ground)
    actors.route.fall_speed[row] = min(speed + ctx.states.gravity[state], ctx.states.fastest_fall[state])
    if actors.z[slot] == ground:
        actors.phase[slot] = sim.THERE
        actors.flags[slot] |= sim.ARRIVING
        if splashes and ctx.states.splash[state] != core.NONE:
            height = ground + ctx.states.splash_height[state]
            ctx.spawn_child(slot, ctx.states.splash[state], actors.x[slot], actors.y[slot], height)
