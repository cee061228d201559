# cython: boundscheck=False
"""Behaviours that obey `Actor.control`: a body's own, and a mounted gun's, which obeys its gunner.

Indices are slots in use, their sparse rows and their states.
"""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext


def steer_all(ctx: StepContext, batch: int) -> None:
    """It goes on beneath orders, except in a seat."""
    state = ctx.schedule.batch_state[batch]
    for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
        slot = ctx.schedule.by_state[i]
        if ctx.ordered == 0 or ctx.actors.orders[slot] <= sim.SENT:
            steer(ctx, slot, state)


def steer(ctx: StepContext, slot: int, state: int) -> None:
    actors = ctx.actors
    keys = actors.input
    row = actors.input_row[slot]
    falls = ctx.states.motor[state] >= sim.SIDE_WALKER
    if falls:
        steer_sideways(ctx, slot, state)
    elif keys.turn[row] and not keys.buttons[row] & sim.AIM:
        turn = fixed.divide(keys.turn[row] * ctx.states.turn_speed[state], core.ONE)
        actors.heading[slot] = (actors.heading[slot] + turn) % core.TURN
    elif (keys.move_x[row] or keys.move_y[row]) and not (
        keys.forward[row] or keys.buttons[row] & sim.AIM or ctx.states.drives[state]
    ):
        actors.turn_to(slot, angles.heading_of(keys.move_x[row], keys.move_y[row]))
    if keys.buttons[row] & sim.AIM and ctx.states.turn_speed[state] != core.NONE:
        actors.turn_to(slot, keys.aim[row])
    if not falls and (keys.move_x[row] or keys.move_y[row] or keys.forward[row]):
        actors.order(slot, sim.FREE)  # the keys take over from a `go_to`
        # Diagonals are no faster than straight lines, and a stick pushed half way gives half the speed.
        dx = keys.move_x[row] + angles.along_x(actors.heading[slot], keys.forward[row])
        dy = keys.move_y[row] + angles.along_y(actors.heading[slot], keys.forward[row])
        full = max(fixed.length(dx, dy), core.ONE)
        ctx.scratch.want_x[slot] = fixed.scale(dx, ctx.speed(slot), full)
        ctx.scratch.want_y[slot] = fixed.scale(dy, ctx.speed(slot), full)
    if actors.flags[slot] & sim.FIRE_RELEASED or (
        ctx.states.automatic[state] > 0 and keys.buttons[row] & sim.FIRE
    ):
        actors.flags[slot] |= sim.TRIGGER


def steer_sideways(ctx: StepContext, slot: int, state: int) -> None:
    """Left and right walk. A platformer climbs by up and down, and jumps by a press; an animal, by up or `use`."""
    actors = ctx.actors
    keys = actors.input
    row = actors.input_row[slot]
    across, down, pressed = keys.move_x[row], keys.move_y[row], actors.flags[slot] & sim.USE_PRESSED != 0
    is_animal = ctx.states.motor[state] == sim.SIDE_WALKER
    if ctx.ordered and actors.orders[slot] != sim.FREE:
        if not (across or down or pressed):
            return
        actors.order(slot, sim.FREE)  # the keys take over from a `go_to`
        actors.flags[slot] &= ~(sim.JUMP | sim.ARRIVING)
        actors.stance.leg[actors.stance_row[slot]] = 0
    speed = actors.speed(slot) if actors.modifiers_row[slot] else ctx.states.speed[state]
    if across and not (is_animal and actors.flags[slot] & sim.ALOFT):
        actors.face(slot, across)
    ctx.scratch.want_x[slot] = (abs(across) * speed >> core.SHIFT) * (1 if across > 0 else -1)
    ctx.scratch.want_y[slot] = (
        0 if is_animal or abs(down) < core.HALF else fixed.divide(down * speed, core.ONE)
    )
    if pressed or (is_animal and (down < -core.HALF or keys.buttons[row] & sim.USE)):
        actors.flags[slot] |= sim.JUMP


def man_gun(ctx: StepContext, gun: int, state: int) -> None:
    """It offers its seat, waits until the keys that brought the gunner are let go, and then obeys them."""
    actors = ctx.actors
    keys = actors.input
    gunner = actors.living(actors.holds.rider[actors.holds_row[gun]])
    if actors.phase[gun] == sim.STARTING:
        who = ctx.kinds.targets[actors.kind[gun]]
        gunner = ctx.search.nearest(gun, who, sim.CAN_SIT, ctx.states.seat_within[state], core.HALF_TURN)
        if gunner != core.NONE:
            ctx.claim(gun, gunner)
    elif actors.phase[gun] == sim.VACATED:
        if gunner == core.NONE or actors.distance(gun, gunner) >= ctx.states.rearm_beyond[state]:
            actors.phase[gun] = sim.STARTING
    elif gunner == core.NONE or actors.slot_of(actors.bearer[gunner]) != gun:
        actors.phase[gun] = sim.VACATED
        actors.emit(gun, sim.DISMOUNT_EVENT, gunner, 0)
    elif actors.phase[gun] == sim.MANNED:
        obey(ctx, gun, state, actors.input_row[gunner])
    else:
        row = actors.input_row[gunner]
        axes = keys.move_x[row] | keys.move_y[row] | keys.forward[row] | keys.turn[row] | keys.tilt[row]
        if not axes and not keys.buttons[row] & (sim.FIRE | sim.USE):
            actors.phase[gun] = sim.MANNED


def obey(ctx: StepContext, gun: int, state: int, row: int) -> None:
    actors = ctx.actors
    keys = actors.input
    speed = ctx.states.aim_speed[state]
    pan = angles.between(actors.home_heading[gun], actors.heading[gun])
    if keys.turn[row]:
        pan += fixed.divide(keys.turn[row] * speed, core.ONE)
    elif keys.buttons[row] & sim.AIM:
        pan += fixed.clamp(angles.between(actors.heading[gun], keys.aim[row]), -speed, speed)
    point_gun(ctx, gun, pan, actors.tilt[gun] + fixed.divide(keys.tilt[row] * speed, core.ONE))
    if actors.flags[gun] & sim.FIRE_RELEASED:
        actors.flags[gun] |= sim.TRIGGER


def point_gun(ctx: StepContext, gun: int, pan: int, tilt: int) -> None:
    """Within its limits."""
    actors = ctx.actors
    states = ctx.states
    state = actors.state[gun]
    if states.pan_most[state] - states.pan_least[state] < core.TURN:
        pan = fixed.clamp(pan, states.pan_least[state], states.pan_most[state])
    actors.heading[gun] = (actors.home_heading[gun] + pan) % core.TURN
    actors.tilt[gun] = fixed.clamp(tilt, states.tilt_least[state], states.tilt_most[state])
