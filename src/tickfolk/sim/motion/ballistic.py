"""Bodies in the air of a Terrain. Every pixel of the way is tested, and a bounce never gains speed.

What moves a body here needs `ctx.surroundings` to have taken it.
"""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import constants as land

CLEARANCE = 2  # pixels round a digger, for rounding
FASTEST_DRIFT = 256 * core.ONE  # times its usual speed
DIG_TIME = 8  # substeps for which a digger stays slow after the last land that it took


@nogil
def throw(ctx: StepContext, slot: int, vx: int, vy: int) -> None:
    ctx.actors.velocity_x[slot], ctx.actors.velocity_y[slot] = vx, vy
    ctx.actors.flags[slot] = ctx.actors.flags[slot] & ~sim.KNOCKED | sim.ALOFT
    ctx.actors.let_go(slot)


def jump(ctx: StepContext, slot: int, state: int, angle: int) -> None:
    """At an angle forward of straight up."""
    speed = ctx.actors.draw_between(
        slot, ctx.states.jump_speed_least[state], ctx.states.jump_speed_most[state]
    )
    throw(ctx, slot, ctx.actors.facing(slot) * angles.along_y(angle, speed), -angles.along_x(angle, speed))


def obstacle(ctx: StepContext, slot: int, right: int, down: int) -> int:
    """The pixel of land that the body would meet if it were shifted so; or NONE."""
    state = ctx.actors.state[slot]
    half = ctx.states.half_x[state] >> core.SHIFT
    x = pixels.pixel(ctx.actors.x[slot]) + right
    y = pixels.pixel(ctx.actors.y[slot]) + down
    top = y + (2 * ctx.states.middle_y[state] >> core.SHIFT)
    return ctx.terrain.solids.first(x - half, top, x + half, y, ctx.actors.facing(slot))


def stands(ctx: StepContext, slot: int) -> bool:
    """If the land under it has gone, it starts to fall from rest."""
    if ctx.actors.flags[slot] & sim.ALOFT:
        return False
    if ctx.body.stands():
        return True
    throw(ctx, slot, 0, 0)
    ctx.actors.report(slot, sim.FALL_EVENT, sim.BY_NO_GROUND, core.NONE)
    return False


def face_drift(ctx: StepContext, slot: int) -> None:
    """One that is flying backwards turns round."""
    actors = ctx.actors
    if actors.flags[slot] & sim.ALOFT and actors.velocity_x[slot] * actors.facing(slot) < 0:
        actors.face(slot, -actors.facing(slot))
        actors.report(slot, sim.TURN_EVENT, sim.BY_DRIFT, core.NONE)


@nogil
def wind(ctx: StepContext, state: int) -> int:
    """What it adds to a velocity in each substep."""
    if ctx.states.wind[state] == 0:
        return 0
    rate = ctx.kinds.rate[ctx.states.kind[state]]
    return fixed.divide(ctx.terrain.wind * ctx.states.wind[state], rate * rate * core.ONE)


@nogil
def pull(ctx: StepContext, slot: int, state: int, down: int, right: int) -> None:
    most = ctx.states.top_speed[state]
    ctx.actors.velocity_x[slot] = min(max(ctx.actors.velocity_x[slot] + right, -most), most)
    ctx.actors.velocity_y[slot] = min(max(ctx.actors.velocity_y[slot] + down, -most), most)


def move(ctx: StepContext, slot: int, dx: int, dy: int) -> int:
    body = ctx.body
    body.x, body.y = ctx.actors.x[slot], ctx.actors.y[slot]
    contact = body.sweep(dx, dy)
    ctx.actors.x[slot], ctx.actors.y[slot] = body.x, body.y
    return contact


def fly(ctx: StepContext, slot: int, state: int) -> bool:
    """One substep in the air. Returns whether it met land."""
    pull(ctx, slot, state, ctx.states.gravity[state], wind(ctx, state))
    contact = move(ctx, slot, ctx.actors.velocity_x[slot], ctx.actors.velocity_y[slot])
    if contact != 0:
        land_or_bounce(ctx, slot, state, contact)
    return contact != 0


def land_or_bounce(ctx: StepContext, slot: int, state: int, contact: int) -> None:
    """It lands if it is held up and not rising."""
    actors = ctx.actors
    vx = actors.velocity_x[slot]
    vy = actors.velocity_y[slot]
    if vy >= 0 and ctx.body.stands():
        actors.y[slot] = ctx.terrain.snap(actors.y[slot])
        actors.flags[slot] = actors.flags[slot] & ~sim.ALOFT | sim.LANDED
        strike(ctx, slot, sim.LAND_EVENT, sim.BY_GROUND, 0, 1, vy)
    elif contact != land.BESIDE:
        throw(ctx, slot, kept(vx, ctx.states.friction[state]), -kept(vy, ctx.states.bounce[state]))
        strike(ctx, slot, sim.BOUNCE_EVENT, sim.BY_CEILING, 0, -1, abs(vy))
    else:
        way = 1 if vx > 0 else -1
        throw(ctx, slot, -kept(vx, ctx.states.bounce[state]), kept(vy, ctx.states.friction[state]))
        strike(ctx, slot, sim.BOUNCE_EVENT, sim.BY_WALL, way, 0, abs(vx))
        if way != actors.facing(slot) and actors.draw(slot, core.ONE) < ctx.states.turn_chance[state]:
            actors.face(slot, way)
            actors.report(slot, sim.TURN_EVENT, sim.BY_REBOUND, actors.pixel[slot])


def strike(ctx: StepContext, slot: int, name: int, reason: int, right: int, down: int, speed: int) -> None:
    """Reports a landing or a bounce on what lies to one side."""
    report_impact(ctx, slot, name, reason, obstacle(ctx, slot, right, down), speed)


def report_impact(ctx: StepContext, slot: int, name: int, reason: int, pixel: int, speed: int) -> None:
    actors = ctx.actors
    actors.impact_speed[slot] = speed
    row = actors.report(slot, name, reason, pixel)
    actors.log.rows[row + core.EVENT_VALUE] = speed * actors.rate(slot)


def speed_into(ctx: StepContext, slot: int, x: int, y: int) -> int:
    """Against a unit vector."""
    return -fixed.divide(ctx.actors.velocity_x[slot] * x + ctx.actors.velocity_y[slot] * y, core.ONE)


def rebound(ctx: StepContext, slot: int, x: int, y: int, bounce: int, friction: int) -> None:
    """Off a face with that normal. It keeps those shares of its velocity against the face, and along it."""
    actors, speed = ctx.actors, speed_into(ctx, slot, x, y)
    back = kept(speed, bounce)
    actors.velocity_x[slot] = kept(actors.velocity_x[slot] + kept(speed, x), friction) + kept(back, x)
    actors.velocity_y[slot] = kept(actors.velocity_y[slot] + kept(speed, y), friction) + kept(back, y)


def kept(speed: int, share: int) -> int:
    return fixed.divide(speed * share, core.ONE)


def dig(ctx: StepContext, slot: int, state: int) -> None:
    """It hops, and dives into the land that it meets."""
    actors = ctx.actors
    row = actors.route_row[slot]
    if actors.age(slot) == 0:
        actors.route.phase_until[row] = 0
        face_drift(ctx, slot)
        if stands(ctx, slot):
            jump(ctx, slot, state, ctx.states.jump_angle[state])
            actors.report(slot, sim.HOP_EVENT, sim.BY_DIG, core.NONE)
    if actors.clock(slot) < actors.route.phase_until[row]:
        dug = burrow(ctx, slot, state)
    else:
        pull(ctx, slot, state, ctx.states.gravity[state], 0)
        dug = move(ctx, slot, actors.velocity_x[slot], actors.velocity_y[slot]) != 0
    if dug:
        actors.route.phase_until[row] = actors.clock(slot) + 1 + DIG_TIME


def burrow(ctx: StepContext, slot: int, state: int) -> bool:
    """Time runs slow, so that the arc is the one it would fly but the speed is the state's. True if it took land."""
    actors = ctx.actors
    speed = actors.speed(slot)
    usual = max(fixed.length(actors.velocity_x[slot], actors.velocity_y[slot]), speed, 1)
    dx = fixed.scale(actors.velocity_x[slot], speed, usual)
    dy = fixed.scale(actors.velocity_y[slot], speed, usual)
    pull(ctx, slot, state, fixed.scale(speed, ctx.states.gravity[state], usual), 0)
    x = pixels.pixel(actors.x[slot] + dx)
    y = pixels.pixel(actors.y[slot] + dy)
    above = ctx.states.half_y[state] >> core.SHIFT
    corner = fixed.length(ctx.states.half_x[state] >> core.SHIFT, above) + (speed >> core.SHIFT) + CLEARANCE
    taken = ctx.take_land(
        x * core.ONE, (y - above) * core.ONE, max(ctx.states.tunnel[state], 2 * corner * core.ONE)
    )
    if move(ctx, slot, dx, dy) != 0:
        actors.reason[slot] = sim.BY_WALL
        actors.pixel[slot] = obstacle(
            ctx, slot, x - pixels.pixel(actors.x[slot]), y - pixels.pixel(actors.y[slot])
        )
        throw(ctx, slot, 0, 0)
        actors.flags[slot] |= sim.IMPACT
    return taken


def drift(ctx: StepContext, slot: int, state: int) -> None:
    """With the wind, through land and water alike."""
    actors = ctx.actors
    share = core.ONE - (ctx.states.scatter[state] * actors.state_roll[slot] >> core.SHIFT)
    share = fixed.times(share, actors.scale(slot, sim.SPEED_SCALE), FASTEST_DRIFT)
    dx = fixed.divide(
        ctx.terrain.wind * (ctx.states.wind[state] * share >> core.SHIFT), actors.rate(slot) * core.ONE
    )
    actors.x[slot] = fixed.clamp(actors.x[slot] + dx, -sim.MAX_POSITION, sim.MAX_POSITION)
    actors.y[slot] = max(actors.y[slot] - (ctx.states.rise[state] * share >> core.SHIFT), -sim.MAX_POSITION)


def drown_if_sunk(ctx: StepContext, slot: int, state: int) -> None:
    """The end of a body whose middle is under water, or that is lost in the air around the map."""
    actors = ctx.actors
    x, y = ctx.centre(slot)
    surface = ctx.space.sunk(y)
    if surface == core.NEVER and max(abs(x), abs(actors.y[slot])) <= sim.MAX_POSITION:
        return
    ctx.remove(slot)
    wet = surface != core.NEVER and ctx.terrain.wet
    actors.report(slot, sim.DROWN_EVENT, sim.BY_WATER if wet else sim.BY_OFF_MAP, core.NONE)
    if wet and ctx.states.splash[state] != core.NONE:
        ctx.spawn_child(slot, ctx.states.splash[state], actors.x[slot], surface, 0)
