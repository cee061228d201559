"""Runs orders and behaviours in two passes, with the answers to route requests between them."""

from __future__ import annotations

from tickfolk.core import angles
from tickfolk.sim import constants as sim
from tickfolk.sim import scans
from tickfolk.sim.behaviors import (
    controls,
    cruising,
    following,
    handling,
    headway,
    places,
    pursuit,
    seek_land,
)
from tickfolk.sim.behaviors.routes import Routes
from tickfolk.sim.context import StepContext


def write_intents(ctx: StepContext, routes: Routes) -> None:
    actors = ctx.actors
    routed = ctx.ordered != 0
    for batch in range(ctx.batches):
        routed |= sim.GO_TO <= ctx.states.behavior[ctx.schedule.batch_state[batch]] <= sim.TRACK
    if routed:
        cruising.run(routes)
    for i in range(ctx.ordered):
        slot = ctx.schedule.ordered[i]
        if actors.orders[slot] == sim.SENT and ctx.scratch.cruise[slot] == sim.DECIDES:
            places.plan_order(ctx, routes, slot)
    for batch in range(ctx.batches):
        if sim.GO_TO <= ctx.states.behavior[ctx.schedule.batch_state[batch]] <= sim.TRACK:
            plan(ctx, routes, batch)
    routes.answer()
    for i in range(ctx.ordered):
        obey(ctx, routes, ctx.schedule.ordered[i])
    for batch in range(ctx.batches):
        if ctx.states.behavior[ctx.schedule.batch_state[batch]] == sim.STEER:
            controls.steer_all(ctx, batch)
        elif ctx.states.behavior[ctx.schedule.batch_state[batch]] != sim.STAND:
            behave(ctx, routes, batch)
    following.search_far(routes)


def obey(ctx: StepContext, routes: Routes, slot: int) -> None:
    actors = ctx.actors
    if actors.orders[slot] == sim.DRIVEN:
        ctx.scratch.want_x[slot] = actors.input.drive_x[actors.input_row[slot]]
        ctx.scratch.want_y[slot] = actors.input.drive_y[actors.input_row[slot]]
    elif ctx.scratch.cruise[slot] == sim.HAS_NEWS:
        headway.tell(ctx, slot)
    elif (
        ctx.scratch.cruise[slot] == sim.DECIDES
        and actors.orders[slot] == sim.SENT
        and following.walk(routes, slot)
    ):
        actors.flags[slot] |= sim.ARRIVING


def plan(ctx: StepContext, routes: Routes, batch: int) -> None:
    state = ctx.schedule.batch_state[batch]
    behavior = ctx.states.behavior[state]
    now = ctx.kinds.clock[ctx.states.kind[state]]
    for i in range(scans.deciding(ctx, batch)):
        slot = ctx.schedule.chosen[i]
        if ctx.scratch.cruise[slot] != sim.DECIDES or ctx.actors.orders[slot] != sim.FREE:
            continue
        if behavior == sim.CHASE:
            pursuit.plan_chase(ctx, routes, slot, state, now)
        elif behavior == sim.TRACK:
            pursuit.plan_track(ctx, routes, slot, now)
        elif behavior == sim.PATROL:
            places.plan_patrol(ctx, routes, slot, state, now)
        else:
            places.plan_trip(ctx, routes, slot, state)


def behave(ctx: StepContext, routes: Routes, batch: int) -> None:
    """Orders stand in for a behaviour. FACE goes on beneath them, except in a seat."""
    state = ctx.schedule.batch_state[batch]
    behavior = ctx.states.behavior[state]
    now = ctx.kinds.clock[ctx.states.kind[state]]
    allowed = sim.SENT if behavior >= sim.STEER else sim.FREE
    routed = sim.GO_TO <= behavior <= sim.TRACK
    first, end = ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]
    for i in range(scans.deciding(ctx, batch) if routed else end - first):
        slot = ctx.schedule.chosen[i] if routed else ctx.schedule.by_state[first + i]
        if ctx.ordered and ctx.actors.orders[slot] > allowed:
            continue
        if routed and ctx.scratch.cruise[slot] == sim.HAS_NEWS:
            headway.tell(ctx, slot)
        elif behavior == sim.ROAM or (behavior == sim.DASH and ctx.states.motor[state] == sim.PLATFORMER):
            speed = ctx.speed(slot)
            ctx.scratch.want_x[slot] = ctx.actors.facing(slot) * speed
        elif behavior == sim.DASH:
            speed = ctx.speed(slot)
            ctx.scratch.want_x[slot] = angles.along_x(ctx.actors.heading[slot], speed)
            ctx.scratch.want_y[slot] = angles.along_y(ctx.actors.heading[slot], speed)
        elif behavior == sim.WANDER:
            places.wander(ctx, routes, slot, state, now)
        elif behavior == sim.CHASE:
            pursuit.chase(ctx, routes, slot, state)
        elif behavior == sim.SEEK_LAND and ctx.space.side_view:
            seek_land.run_to_water(ctx, routes, slot, state)
        elif behavior == sim.SEEK_LAND:
            seek_land.run_to(ctx, slot, state)
        elif behavior == sim.GO_TO or behavior == sim.WALK_TO:
            places.make_trip(ctx, routes, slot, state)
        elif behavior == sim.PATROL:
            places.patrol(ctx, routes, slot, state)
        elif behavior == sim.TRACK:
            pursuit.track(ctx, routes, slot, state)
        elif behavior == sim.FLEE:
            pursuit.flee(ctx, routes, slot, state, now)
        elif behavior == sim.FACE:
            pursuit.face(ctx, slot, state)
        elif behavior == sim.MAN_GUN:
            controls.man_gun(ctx, slot, state)
        elif behavior == sim.WAIT_FOR:
            handling.wait_for(ctx, slot, state)
        elif behavior == sim.PICK_UP:
            handling.pick_up(ctx, slot, state)
        elif behavior == sim.PUT_DOWN:
            handling.put_down(ctx, slot, state)
