"""The game's own say in how actors move: a goal, a velocity, and the controls."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import attachments, ballistic


def send(ctx: StepContext, slot: int, x: int, y: int, nearest: bool) -> None:
    """An order for about the same place as the last only moves the goal, so that a game may give it in every tick."""
    actors, route = ctx.actors, ctx.actors.route
    row = actors.route_row[slot]
    shift = max(abs(x - route.ordered_x[row]), abs(y - route.ordered_y[row]))
    alike = 4 * shift <= max(abs(x - actors.x[slot]), abs(y - actors.y[slot]))
    if not (actors.orders[slot] == sim.SENT and alike and actors.begin_again(slot)):
        attachments.release(ctx, slot)
        actors.orders[slot] = sim.SENT
        actors.equip(slot)
        if actors.motor(slot) != ctx.states.motor[actors.state[slot]]:
            attachments.put_out(ctx, slot)
        row = actors.route_row[slot]
    route.goal_x[row] = route.ordered_x[row] = x
    route.goal_y[row] = route.ordered_y[row] = y
    kept = route.manner[row] & ~(sim.NEAREST | sim.PARKED | sim.GOAL_BENEATH)
    route.manner[row] = kept | sim.ORDERED | sim.NEAREST * nearest


def send_many(ctx: StepContext, slots: Wides, xs: Wides, ys: Wides, nearest: bool) -> None:
    for i in range(len(slots)):
        send(ctx, slots[i], xs[i], ys[i], nearest)


def drive(ctx: StepContext, slots: Wides, vxs: Wides, vys: Wides, always: bool) -> None:
    """In units a second. On a terrain it throws what falls. Unless `always`, the velocity it has changes nothing."""
    actors = ctx.actors
    for i in range(len(slots)):
        slot, vx, vy = slots[i], vxs[i], vys[i]
        rate, state = actors.rate(slot), actors.state[slot]
        own_x, own_y = actors.velocity(slot)
        if not always and vx == own_x * rate and vy == own_y * rate:
            continue
        if ctx.space.side_view and ctx.states.motor[state] != sim.WALKER and not is_straight_shot(ctx, state):
            if actors.orders[slot] != sim.FREE:
                attachments.release(ctx, slot)
            ballistic.throw(ctx, slot, fixed.divide(vx, rate), fixed.divide(vy, rate))
            vy *= ctx.states.motor[state] == sim.SHOT
        else:
            attachments.release(ctx, slot)
            actors.orders[slot] = sim.DRIVEN
            actors.flags[slot] &= ~sim.ALOFT
            row = input_row(ctx, slot)
            actors.input.drive_x[row], actors.input.drive_y[row] = rounded(vx, rate), rounded(vy, rate)
        if vx != 0 or vy != 0:
            actors.heading[slot] = angles.heading_of(vx, vy)


def is_straight_shot(ctx: StepContext, state: int) -> bool:
    return ctx.states.motor[state] == sim.SHOT and ctx.states.gravity[state] == 0 == ctx.states.wind[state]


def read_velocities(ctx: StepContext, slots: Wides, vxs: Wides, vys: Wides) -> None:
    """In units a second."""
    for i in range(len(slots)):
        vx, vy = ctx.actors.velocity(slots[i])
        vxs[i], vys[i] = vx * ctx.actors.rate(slots[i]), vy * ctx.actors.rate(slots[i])


def control(ctx: StepContext, slot: int, axes: Wides, buttons: int) -> None:
    """A gunner's release of `fire` goes to his gun, which may have its substeps at other times than he."""
    actors = ctx.actors
    keys = actors.input
    row = input_row(ctx, slot)
    keys.move_x[row], keys.move_y[row], keys.forward[row] = axes[0], axes[1], axes[2]
    keys.turn[row], keys.tilt[row], keys.aim[row] = axes[3], axes[4], axes[5]
    if buttons & ~keys.buttons[row] & sim.USE:
        actors.flags[slot] |= sim.USE_PRESSED
    if keys.buttons[row] & ~buttons & sim.FIRE:
        gun = actors.living(actors.bearer[slot]) if actors.orders[slot] == sim.SEATED else core.NONE
        actors.flags[slot if gun == core.NONE else gun] |= sim.FIRE_RELEASED
    keys.buttons[row] = buttons


def control_many(ctx: StepContext, slots: Wides, axes: Wides, buttons: int) -> None:
    for i in range(len(slots)):
        control(ctx, slots[i], axes, buttons)


def input_row(ctx: StepContext, slot: int) -> int:
    if ctx.actors.input_row[slot] == 0:
        ctx.actors.input_row[slot] = ctx.actors.input.claim()
    return ctx.actors.input_row[slot]


def rounded(speed: int, rate: int) -> int:
    return fixed.divide(speed + (rate >> 1 if speed > 0 else -(rate >> 1)), rate)
