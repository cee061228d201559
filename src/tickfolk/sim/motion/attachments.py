"""One actor borne by another: a gunner by his gun's seat, or a ware by its porter."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import controls
from tickfolk.sim.context import StepContext


def put_clear(ctx: StepContext, slot: int) -> None:
    if ctx.states.solid[ctx.actors.state[slot]]:
        put_out(ctx, slot)


def put_out(ctx: StepContext, slot: int) -> None:
    """Of any wall or land that it is in. With no room near, it stays."""
    actors = ctx.actors
    state = actors.state[slot]
    if actors.orders[slot] != sim.CARRIED:
        x, y = ctx.space.settle(
            actors.x[slot],
            actors.y[slot],
            ctx.states.radius[state],
            ctx.states.height[state],
            actors.footing(slot),
        )
        if x != core.NEVER and (x != actors.x[slot] or y != actors.y[slot]):
            set_down(ctx, slot, x, y)
            actors.moved_x[slot] = actors.moved_y[slot] = 0


def set_down(ctx: StepContext, slot: int, x: int, y: int) -> None:
    """On the ground at a point. If it is under a bridge it stays so, for as long as one is there."""
    actors = ctx.actors
    if actors.flags[slot] & sim.BENEATH and not ctx.space.is_bridged(x, y, actors.radius(slot)):
        actors.flags[slot] &= ~sim.BENEATH
    actors.x[slot], actors.y[slot], actors.z[slot] = x, y, ctx.space.ground(x, y, actors.footing(slot))
    ctx.index.touch(slot)


def share_level(ctx: StepContext, slot: int, other: int) -> None:
    ctx.actors.flags[slot] = ctx.actors.flags[slot] & ~sim.BENEATH | ctx.actors.flags[other] & sim.BENEATH


def release(ctx: StepContext, slot: int) -> None:
    """End its orders. A ware comes to lie on the ground."""
    actors = ctx.actors
    carried = actors.orders[slot] == sim.CARRIED
    actors.order(slot, sim.FREE)
    if carried:
        actors.target[slot] = actors.moved_x[slot] = actors.moved_y[slot] = 0
        set_down(ctx, slot, actors.x[slot], actors.y[slot])
        put_out(ctx, slot)
    ctx.index.touch(slot)


def check_links(ctx: StepContext) -> None:
    """Free those whose bearer is dead or holds them no more, and gunners who press `use`."""
    actors = ctx.actors
    for i in range(ctx.ordered):
        slot = ctx.schedule.ordered[i]
        if actors.orders[slot] < sim.SEATED:
            continue
        bearer = actors.living(actors.bearer[slot])
        if bearer == core.NONE or (actors.orders[slot] == sim.SEATED and not seats(ctx, bearer, slot)):
            release(ctx, slot)
        elif actors.orders[slot] == sim.SEATED and actors.flags[slot] & sim.USE_PRESSED:
            release(ctx, slot)
            actors.flags[slot] &= ~(sim.USE_PRESSED | sim.FIRE_RELEASED)
            actors.heading[slot], actors.tilt[slot] = actors.home_heading[bearer], 0


def seats(ctx: StepContext, gun: int, gunner: int) -> bool:
    actors = ctx.actors
    rider = actors.slot_of(actors.holds.rider[actors.holds_row[gun]])
    return rider == gunner and sim.SEATING <= actors.phase[gun] <= sim.MANNED


def settle_claims(ctx: StepContext) -> None:
    """Of several who want the same gunner or ware, the nearest has it. One who is being seated gets nothing."""
    actors = ctx.actors
    claims = ctx.claims
    winner = ctx.scratch.winner
    for row in range(claims.used):
        winner[claims.claimant[row]] = core.NONE
    for row in range(claims.used):
        winner[claims.claimed[row]] = claims.claimant[row]
    for row in range(claims.used):
        slot = claims.claimant[row]
        other = claims.claimed[row]
        if ctx.senses.better(
            slot, actors.distance(slot, other), winner[other], actors.distance(winner[other], other)
        ):
            winner[other] = slot
    for row in range(claims.used):
        slot = claims.claimant[row]
        if winner[claims.claimed[row]] == slot and winner[slot] == core.NONE:
            grant(ctx, slot, claims.claimed[row])
    claims.used = 0


def grant(ctx: StepContext, slot: int, other: int) -> None:
    actors = ctx.actors
    state = actors.state[slot]
    if ctx.states.behavior[state] == sim.MAN_GUN:
        attach(ctx, other, slot, sim.SEATED)
        actors.holds.rider[actors.holds_row[slot]] = actors.target[slot] = actors.reference(other)
        actors.phase[slot] = sim.SEATING
        controls.point_gun(ctx, slot, 0, 0)
        actors.emit(slot, sim.MOUNT_EVENT, other, 0)
    elif ctx.states.behavior[state] == sim.PICK_UP:
        attach(ctx, other, slot, sim.CARRIED)
        actors.holds.ware[actors.holds_row[slot]] = actors.reference(other)
        actors.target[other] = actors.reference(slot)
        actors.phase[slot] = sim.THERE
        actors.flags[slot] = (actors.flags[slot] & ~sim.NO_ROUTE) | sim.ARRIVED
    else:
        heading = actors.heading[slot]
        if ctx.space.side_view:
            heading = 0 if actors.facing(slot) > 0 else core.HALF_TURN
        x, y, _ = ctx.beside(slot, heading, actors.radius(slot), 0, 0)
        actors.x[other], actors.y[other] = x, y
        release(ctx, other)
        if ctx.states.use_up[state]:
            ctx.remove(other)


def attach(ctx: StepContext, slot: int, bearer: int, orders: int) -> None:
    actors = ctx.actors
    ctx.schedule.ordered[ctx.ordered] = slot  # it may be listed already, which does no harm from here on
    ctx.ordered += 1
    actors.order(slot, orders)
    actors.bearer[slot] = actors.reference(bearer)
    actors.let_go(slot)
    actors.flags[slot] &= ~(sim.ALOFT | sim.KNOCKED | sim.ARRIVING | sim.TRIGGER)
    actors.velocity_x[slot] = actors.velocity_y[slot] = ctx.scratch.want_x[slot] = ctx.scratch.want_y[
        slot
    ] = 0
    ctx.index.touch(slot)


def follow_bearers(ctx: StepContext) -> None:
    """Gunners first, since they may carry wares."""
    for orders in range(sim.SEATED, sim.CARRIED + 1):
        for i in range(ctx.ordered):
            slot = ctx.schedule.ordered[i]
            if ctx.actors.orders[slot] == orders:
                bearer = ctx.actors.slot_of(ctx.actors.bearer[slot])
                if orders == sim.SEATED:
                    sit(ctx, slot, bearer)
                else:
                    ride(ctx, slot, bearer)


def sit(ctx: StepContext, slot: int, gun: int) -> None:
    """The seat turns with the gun."""
    actors = ctx.actors
    states = ctx.states
    seat = actors.state[gun]
    up = states.seat_up[seat] if ctx.space.side_view else 0
    x, y, _ = ctx.beside(gun, actors.heading[gun], states.seat_forward[seat], states.seat_right[seat], up)
    share_level(ctx, slot, gun)
    x, y = ctx.space.settle(
        x, y, actors.radius(slot), states.height[actors.state[slot]], actors.footing(slot)
    )
    if x != core.NEVER:
        set_down(ctx, slot, x, y)
    actors.heading[slot] = actors.heading[gun]
    actors.moved_x[slot] = actors.moved_y[slot] = 0


def ride(ctx: StepContext, slot: int, bearer: int) -> None:
    """On top of the bearer."""
    actors = ctx.actors
    share_level(ctx, slot, bearer)
    _, y, z = ctx.space.offset(0, 0, 0, ctx.states.height[actors.state[bearer]])
    actors.x[slot], actors.y[slot], actors.z[slot] = (
        actors.x[bearer],
        actors.y[bearer] + y,
        actors.z[bearer] + z,
    )
    actors.moved_x[slot], actors.moved_y[slot] = actors.moved_x[bearer], actors.moved_y[bearer]
