"""Shots in flight. The whole of each step is swept against walls, the ground and bodies as they move.

What a shot hits becomes its target. One that no rule then takes out of its state is removed.
"""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.combat import bounces
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic, driving
from tickfolk.sim.senses import senses

LEAST_HALF = core.ONE >> 3  # so that a point can hit a point
MOST_LEGS = 8  # between bounces, in one substep


def fly(ctx: StepContext, slot: int, state: int) -> None:
    """After a bounce it flies what is left of the step."""
    actors = ctx.actors
    if actors.age(slot) >= ctx.states.lifetime[state]:
        actors.flags[slot] |= sim.SPENT
        return
    if ctx.states.homing[state] and actors.orders[slot] == sim.FREE:
        home(ctx, slot, state)
    if actors.flags[slot] & sim.ALOFT or not driving.is_straight_shot(ctx, state):
        curve(ctx, slot, state)
    x, y = actors.x[slot], actors.y[slot]
    left = sim.WHOLE_STEP
    legs = 0
    while left > 0 and legs < MOST_LEGS:
        left = fly_straight(ctx, slot, state, left)
        legs += 1
    actors.moved_x[slot], actors.moved_y[slot] = actors.x[slot] - x, actors.y[slot] - y
    if ctx.space.side_view and not actors.flags[slot] & sim.SPENT:
        ballistic.drown_if_sunk(ctx, slot, state)


def curve(ctx: StepContext, slot: int, state: int) -> None:
    """One with gravity or wind keeps a velocity, and points along it."""
    actors = ctx.actors
    if not actors.flags[slot] & sim.ALOFT:
        send_along(ctx, slot, actors.speed(slot))
    if ctx.space.side_view:
        ballistic.pull(ctx, slot, state, ctx.states.gravity[state], ballistic.wind(ctx, state))
    point_along(ctx, slot)


def send_along(ctx: StepContext, slot: int, speed: int) -> None:
    heading = ctx.actors.heading[slot]
    ballistic.throw(ctx, slot, angles.along_x(heading, speed), angles.along_y(heading, speed))


def point_along(ctx: StepContext, slot: int) -> None:
    actors = ctx.actors
    if actors.velocity_x[slot] != 0 or actors.velocity_y[slot] != 0:
        actors.heading[slot] = angles.heading_of(actors.velocity_x[slot], actors.velocity_y[slot])


def home(ctx: StepContext, slot: int, state: int) -> None:
    actors = ctx.actors
    target = actors.living(actors.target[slot])
    if target == core.NONE or actors.has_pierced(slot, target):
        target = ctx.search.nearest_fresh(slot, ctx.states.homes_on[state])
        actors.target[slot] = actors.reference(target)
    if target != core.NONE:
        turn = angles.between(actors.heading[slot], ctx.senses.aim(slot, target))
        turn = fixed.clamp(turn, -ctx.states.homing[state], ctx.states.homing[state])
        actors.heading[slot] = (actors.heading[slot] + turn) % core.TURN
        if actors.flags[slot] & sim.ALOFT:
            send_along(ctx, slot, fixed.length(actors.velocity_x[slot], actors.velocity_y[slot]))


def fly_straight(ctx: StepContext, slot: int, state: int, left: int) -> int:
    """Fly a share of a step. Returns the share that is left after a bounce, or else 0."""
    actors = ctx.actors
    speed = part(actors.speed(slot), left)
    level = angles.along_x(actors.tilt[slot], speed)
    dx = angles.along_x(actors.heading[slot], level)
    dy = angles.along_y(actors.heading[slot], level)
    if actors.flags[slot] & sim.ALOFT:
        dx, dy = part(actors.velocity_x[slot], left), part(actors.velocity_y[slot], left)
    elif actors.orders[slot] != sim.FREE:
        dx, dy = part(ctx.scratch.want_x[slot], left), part(ctx.scratch.want_y[slot], left)
    dz = 0 if ctx.space.side_view else angles.along_y(actors.tilt[slot], speed)
    x, y, z = actors.x[slot], actors.y[slot], actors.z[slot]
    share = open_share(ctx, state, x, y, z, dx, dy, dz)
    for i in range(find_bodies(ctx, slot, state, x, y, dx, dy, dz, left, share, stops(ctx, slot, state))):
        early = ctx.ranks.get(i) >> sim.SLOT_BITS
        advance(ctx, slot, x + part(dx, early), y + part(dy, early), z + part(dz, early))
        if not hit(
            ctx,
            slot,
            state,
            ctx.recipient(ctx.ranks.get(i) & (sim.MAX_ACTORS - 1)),
        ):
            return 0
    advance(ctx, slot, x + part(dx, share), y + part(dy, share), z + part(dz, share))
    if share > sim.WHOLE_STEP:
        return 0
    grounded = (actors.z[slot] < LEAST_HALF and actors.tilt[slot] < 0) or share == ground_share(
        ctx, x, y, z, dx, dy, dz
    )
    if grounded or actors.flight.bounced[actors.flight_row[slot]] >= ctx.states.bounces[state]:
        end_flight(ctx, slot, sim.BY_GROUND if grounded else sim.BY_WALL)
        actors.emit(slot, sim.IMPACT_EVENT, core.NONE, 0)
        return 0
    bounces.bounce(ctx, slot, state, dx, dy)
    return left - part(left, share)


def advance(ctx: StepContext, slot: int, x: int, y: int, z: int) -> None:
    ctx.actors.x[slot], ctx.actors.y[slot], ctx.actors.z[slot] = x, y, max(z, 0)


def find_bodies(
    ctx: StepContext,
    slot: int,
    state: int,
    x: int,
    y: int,
    dx: int,
    dy: int,
    dz: int,
    left: int,
    share: int,
    only_first: bool,
) -> int:
    """Those that it meets within a `share` of a move. Returns how many.

    `ctx.recipients` lists them by reference. `ctx.ranks` has when each is met above its place there, earliest first.
    """
    actors = ctx.actors
    ctx.index.want_for(slot, ctx.states.hits[state], sim.SOLID)
    count = ctx.senses.gather_along(state, x, y, dx, dy, sim.MAX_ACTORS)
    if count == 0:
        return 0
    owner, z, first = actors.instigator(slot), actors.z[slot], core.NONE
    ctx.recipients.clear()
    ctx.ranks.clear()
    for i in range(count):
        other = ctx.index.found_slot(i)
        early = meeting(ctx, state, other, x, y, z, dx, dy, dz, left)
        if (
            ctx.senses.better(other, early, first, share)
            and other != owner
            and other != slot
            and can_hit(ctx, state, other)
            and not actors.has_pierced(slot, other)
        ):
            if only_first:
                first, share = other, early
                ctx.recipients.clear()
            ctx.recipients.add(actors.reference(other))
    ctx.recipients.sort()
    for i in range(ctx.recipients.count):
        early = meeting(ctx, state, ctx.recipient(i), x, y, z, dx, dy, dz, left)
        ctx.ranks.add(early << sim.SLOT_BITS | i)
    ctx.ranks.sort()
    return ctx.ranks.count


def meeting(
    ctx: StepContext, state: int, other: int, x: int, y: int, z: int, dx: int, dy: int, dz: int, left: int
) -> int:
    """The share of a move after which a shot is in a body, who makes what is `left` of his own; or NEVER."""
    back_x, back_y = ctx.senses.last_move(other)
    back_x, back_y = part(back_x, left), part(back_y, left)
    early, late = crossing(ctx, state, other, x + back_x, y + back_y, z, dx - back_x, dy - back_y, dz)
    return early if early <= late else core.NEVER


def part(step: int, share: int) -> int:
    return step if share >= sim.WHOLE_STEP else fixed.scale(share, step, sim.WHOLE_STEP)


def open_share(ctx: StepContext, state: int, x: int, y: int, z: int, dx: int, dy: int, dz: int) -> int:
    """How much of a step comes before a wall or the ground; more than WHOLE_STEP if neither is met."""
    share = fixed.scale(max(z, 0), sim.WHOLE_STEP, -dz) if dz < 0 and z + dz <= 0 else sim.WHOLE_STEP + 1
    share = min(share, ground_share(ctx, x, y, z, dx, dy, dz))
    if ctx.space.side_view:
        share = min(share, side_share(ctx, state, x, y, dx, dy))
    end_x, end_y = ctx.space.ray(x, y, x + dx, y + dy)
    if end_x == x + dx and end_y == y + dy:
        return share
    clear = fixed.scale(abs(end_x - x) + abs(end_y - y), sim.WHOLE_STEP, abs(dx) + abs(dy))
    height = ctx.states.wall_height[state]
    if height != core.NONE and min(z + part(dz, clear), z + dz) > height and ctx.grid.holds(x + dx, y + dy):
        return share
    return min(share, clear)


def side_share(ctx: StepContext, state: int, x: int, y: int, dx: int, dy: int) -> int:
    """The same for solid actors that it is not in; and for one that falls, for what holds only from above."""
    actors, states = ctx.actors, ctx.states
    falls, share = states.gravity[state] > 0 and dy > 0, sim.WHOLE_STEP + 1
    if falls and ctx.terrain.solids.has_tops:
        share = ctx.terrain.top_share(x, y, dx, dy, sim.WHOLE_STEP)
    if ctx.tables.has_solids:
        ctx.index.want(sim.ANYONE, core.NONE, sim.BEARS)
        for i in range(ctx.senses.gather_along(state, x, y, dx, dy, sim.MAX_ACTORS)):
            other = ctx.index.found_slot(i)
            body, middle = actors.state[other], ctx.senses.middle_y(other)
            early, late = senses.overlap(x - actors.x[other], dx, states.half_x[body], 0, sim.WHOLE_STEP)
            early, late = senses.overlap(y - middle, dy, states.half_y[body], early, late)
            from_above = falls and y < middle - states.half_y[body]
            if 0 < early <= late and (states.bears[body] == sim.ALL_ROUND or from_above):
                share = min(share, early)
    return share


def ground_share(ctx: StepContext, x: int, y: int, z: int, dx: int, dy: int, dz: int) -> int:
    """The same for high ground and decks, where those block."""
    if ctx.space.side_view or not ctx.grid.heights.hides:
        return sim.WHOLE_STEP + 1
    return min(int(ctx.grid.heights.clear_share(x, y, z, dx, dy, dz) * sim.WHOLE_STEP), sim.WHOLE_STEP + 1)


def can_hit(ctx: StepContext, state: int, other: int) -> bool:
    pushes = ctx.kinds.push
    return (
        not ctx.states.passes_lower[state] or pushes[ctx.actors.kind[other]] >= pushes[ctx.states.kind[state]]
    )


def crossing(
    ctx: StepContext, state: int, other: int, x: int, y: int, z: int, dx: int, dy: int, dz: int
) -> tuple[int, int]:
    """The shares of a step between which a shot is in a body's box. If it never is, the first is the greater."""
    actors = ctx.actors
    states = ctx.states
    body = actors.state[other]
    half = max(states.half_x[state] + states.half_x[body], LEAST_HALF)
    early, late = senses.overlap(x - actors.x[other], dx, half, 0, sim.WHOLE_STEP)
    half = max(states.half_y[state] + states.half_y[body], LEAST_HALF)
    early, late = senses.overlap(y - ctx.senses.middle_y(other), dy, half, early, late)
    half = states.tall[body] >> 1
    return senses.overlap(z - actors.z[other] - half, dz, max(half, LEAST_HALF), early, late)


def stops(ctx: StepContext, slot: int, state: int) -> bool:
    """Whether the next body that it hits is its last."""
    return ctx.actors.flight.pierced[ctx.actors.flight_row[slot]] >= ctx.states.pierce[state]


def hit(ctx: StepContext, slot: int, state: int, victim: int) -> bool:
    """Returns whether it pierces the body, and flies on."""
    actors = ctx.actors
    states = ctx.states
    owner = actors.instigator(slot)
    actors.emit(slot, sim.IMPACT_EVENT, victim, 0)
    safe = states.harmless_within[state]
    if safe == 0 or owner == slot or actors.distance(slot, owner) > safe:
        actors.target[slot] = actors.reference(victim)
        amount = ctx.damage_of(states.damage[state], slot, victim, victim)
        ctx.hurt(victim, amount, owner, states.cause[state], actors.scale(slot, sim.DAMAGE_SCALE))
        ctx.queue_effects(slot, states.first_hit[state], states.end_hit[state], victim)
    if stops(ctx, slot, state):
        end_flight(ctx, slot, sim.BY_BODY)
        return False
    flight = actors.flight
    row = actors.track_flight(slot)
    group = flight.pierced[row] % sim.MAX_GROUPS
    if group >= flight.groups:
        flight.repeat(min(2 * group + 1, states.pierce[state], sim.MAX_GROUPS))
    flight.wide[flight.at(group, 0, row)] = actors.reference(victim)
    flight.pierced[row] += 1
    return True


def end_flight(ctx: StepContext, slot: int, reason: int) -> None:
    ctx.actors.flags[slot] |= sim.IMPACT | sim.SPENT
    ctx.actors.reason[slot], ctx.actors.pixel[slot] = reason, core.NONE
