"""Makes the actors that the game or the queue of spawns asks for."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.combat import damage, shots
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic, driving, edits
from tickfolk.sim.rules import changes, numbers
from tickfolk.space import constants as space


def spawn(
    ctx: StepContext, kind: int, x: int, y: int, z: int, heading: int, team: int, owner: int, target: int
) -> int:
    """Its `enter` effects are only queued, so that the caller can give it more first."""
    slot = ctx.actors.add(kind, x, y, z, heading, team)
    ctx.actors.owner[slot], ctx.actors.target[slot] = owner, target
    ctx.actors.state[slot] = ctx.kinds.start[kind]
    ctx.built_changed |= ctx.states.shuts[ctx.kinds.start[kind]] != 0
    if is_beneath(ctx, slot):
        ctx.actors.flags[slot] |= sim.BENEATH
    changes.enter(ctx, slot, ctx.kinds.start[kind], sim.BY_TOLD, ctx.actors.living(target))
    return slot


def is_beneath(ctx: StepContext, slot: int) -> bool:
    """Whether a walker who has just been made, perhaps by one under a bridge, is nearer its ground than its deck."""
    actors = ctx.actors
    x, y = actors.x[slot], actors.y[slot]
    if (
        not ctx.space.is_bridged(x, y, actors.radius(slot))
        or ctx.states.motor[actors.state[slot]] == sim.HANG
    ):
        return False
    under, over = ctx.space.ground(x, y, space.BENEATH), ctx.space.ground(x, y, 0)
    if under != over:
        return 2 * actors.z[slot] < under + over
    return not ctx.walls(slot).fits(x, y, actors.radius(slot))


def empower(ctx: StepContext, slot: int, power: float) -> None:
    if power != 1:
        numbers.assign(ctx, slot, sim.DAMAGE_SCALE, power, core.NONE)


def spawn_generation(ctx: StepContext) -> None:
    for row in range(ctx.spawns.used):
        if ctx.actors.used - ctx.actors.free_count < sim.MAX_ACTORS:
            if has_room(ctx, row):
                spawn_queued(ctx, row)
        else:
            ctx.overrun(sim.TOO_MANY_ACTORS, ctx.kinds.start[ctx.spawns.kind[row]])
    ctx.spawns.used = ctx.given.used = 0


def has_room(ctx: StepContext, row: int) -> bool:
    """A building must fit just where it is to go up, and stands on the ground or the deck there."""
    spawns, state = ctx.spawns, ctx.kinds.start[ctx.spawns.kind[row]]
    footing, x, y = ctx.states.footing[state], spawns.x[row], spawns.y[row]
    if not footing & space.FOUNDED:
        return True
    if ctx.built_changed:
        edits.follow_buildings(ctx, False)
    spawns.z[row] = ctx.space.ground(x, y, footing)
    return ctx.grid.walls_for(footing).fits(x, y, ctx.states.radius[state])


def spawn_queued(ctx: StepContext, row: int) -> None:
    actors = ctx.actors
    spawns = ctx.spawns
    slot = spawn(
        ctx,
        spawns.kind[row],
        spawns.x[row],
        spawns.y[row],
        spawns.z[row],
        spawns.heading[row],
        spawns.team[row],
        spawns.owner[row],
        spawns.target[row],
    )
    state = actors.state[slot]
    actors.tilt[slot] = spawns.tilt[row]
    if spawns.event[row] != core.NONE:
        actors.name_other(spawns.event[row], slot)
    empower(ctx, slot, spawns.power[row])
    for given in range(spawns.first_given[row], spawns.end_given[row]):
        numbers.begin_with(ctx, slot, ctx.given.number[given], ctx.given.value[given])
    if (
        ctx.states.motor[state] == sim.SHOT
        and spawns.maker[row] != 0
        and spawns.maker[row] != spawns.owner[row]
    ):
        flight = actors.track_flight(slot)
        actors.flight.maker[flight] = spawns.maker[row]
    if spawns.direction[row] != core.NONE:
        launch(ctx, slot, spawns.direction[row], spawns.speed[row], spawns.own_speed[row])


def launch_many(ctx: StepContext, slots: Wides, vxs: Wides, vys: Wides) -> None:
    """For some of one kind, in units a second. A shot flies that way by itself, so it can still home and bounce."""
    actors = ctx.actors
    straight = len(slots) != 0 and driving.is_straight_shot(ctx, actors.state[slots[0]])
    if not straight:
        driving.drive(ctx, slots, vxs, vys, True)
    for i in range(len(slots) * straight):
        slot = slots[i]
        speed = min(driving.rounded(fixed.length(vxs[i], vys[i]), actors.rate(slot)), sim.MAX_POSITION)
        launch(ctx, slot, angles.heading_of(vxs[i], vys[i]) if speed else actors.heading[slot], 0, speed)


def launch(ctx: StepContext, slot: int, direction: int, speed: int, own_speed: int) -> None:
    """A shot or a dash goes that way, at `own_speed` unless that is NONE. Any other body is thrown."""
    actors = ctx.actors
    state = actors.state[slot]
    vx, vy = angles.along_x(direction, speed), angles.along_y(direction, speed)
    if ctx.states.motor[state] == sim.SHOT or ctx.states.behavior[state] == sim.DASH:
        actors.heading[slot] = direction
        if own_speed != core.NONE:
            row = actors.modify(slot)
            actors.modifiers.own_speed[row] = own_speed
        if ctx.states.motor[state] == sim.SHOT and not driving.is_straight_shot(ctx, state):
            shots.send_along(ctx, slot, actors.speed(slot))
    elif ctx.states.motor[state] >= sim.SIDE_WALKER or (
        ctx.space.side_view and own_speed == core.NONE and ctx.states.motor[state] != sim.WALKER
    ):
        ballistic.throw(ctx, slot, vx, vy)
    else:
        actors.heading[slot] = direction
        if own_speed != core.NONE or damage.gives_to_blasts(ctx, slot):
            damage.knock(ctx, slot, vx, vy)
