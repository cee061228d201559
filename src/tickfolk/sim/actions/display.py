"""Once bodies have moved: arrivals, and the action and stage of those who have no action player."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import pool
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim import scans
from tickfolk.sim.context import StepContext

PIECE = 1024


def show(ctx: StepContext, batch: int) -> None:
    states = ctx.states
    state = ctx.schedule.batch_state[batch]
    for i in range(scans.unusual(ctx, batch, sim.ARRIVING, 0)):
        arrive(ctx, ctx.schedule.chosen[i])
    stands = states.behavior[state] == sim.STAND and not states.coasts[state]
    if stands and states.stage_every[state] <= 0 and states.action[state] != core.NONE:
        count = scans.stirring(ctx, batch)
    else:
        count = scans.everyone(ctx, batch)
    if count:
        pool.share(show_chosen, ctx, count, PIECE)


@nogil
def show_chosen(ctx: StepContext, first: int, end: int, thread: int) -> None:
    actors = ctx.actors
    states = ctx.states
    slots, want_x, want_y = ctx.schedule.chosen, ctx.scratch.want_x, ctx.scratch.want_y
    state = actors.state[slots[first]]
    moving, still = states.action[state], states.still_action[state]
    rising, falling = states.rise_action[state], states.fall_action[state]
    every, stride = states.stage_every[state], states.stride[state]
    now = ctx.kinds.clock[states.kind[state]]
    coasts = states.coasts[state]
    climbs = states.climb_action[state] != core.NONE and ctx.terrain.solids.has_ladders
    stands = states.behavior[state] == sim.STAND and not coasts
    for i in range(first, end):
        slot = slots[i]
        going = want_x[slot] | want_y[slot] != 0
        flags = (actors.flags[slot] & ~(sim.MOVING | sim.AT_REST)) | (sim.MOVING if going else 0)
        actors.flags[slot] = flags
        if every > 0 and (now - actors.entered_at[slot] + 1) % every == 0:
            actors.stage[slot] = (actors.stage[slot] + 1) & (core.LOW_31 >> 1)
        action = moving if going or (coasts and actors.moved_x[slot] | actors.moved_y[slot]) else still
        if rising != core.NONE:  # in arithmetic, as branches here would be mispredicted
            flying = falling + (rising - falling) * (actors.velocity_y[slot] < 0)
            action += (flying - action) * (flags & sim.ALOFT != 0)
        if climbs and actors.stance.climbing[actors.stance_row[slot]]:
            action = states.climb_action[state] if going else states.hang_action[state]
        if ctx.ordered and actors.orders[slot] == sim.SEATED:
            action = sim.SIT
        if action != actors.action[slot] and not flags & sim.PINNED and moving != core.NONE:
            actors.begin_action(slot, action)
        if stride > 0:
            actors.stage[slot] = (now + 1) // stride & (core.LOW_31 >> 1)
        if stands and actors.orders[slot] == sim.FREE and not going and actors.action[slot] == still:
            actors.flags[slot] |= 0 if actors.moved_x[slot] | actors.moved_y[slot] else sim.AT_REST


def arrive(ctx: StepContext, slot: int) -> None:
    actors = ctx.actors
    state, row = actors.state[slot], actors.route_row[slot]
    sent = actors.orders[slot] == sim.SENT
    if ctx.has_ledges(slot) and not actors.flags[slot] & (sim.ALOFT | sim.KNOCKED):
        actors.velocity_x[slot] = actors.velocity_y[slot] = 0
    if sent:
        actors.order(slot, sim.FREE)
        if ctx.states.behavior[state] == sim.GO_TO and ctx.states.to[state] == sim.TO_ORDERED:
            actors.phase[slot] = sim.THERE
    if sent or ctx.states.behavior[state] == sim.GO_TO:
        actors.route.manner[row] |= sim.PARKED
        actors.route.parked_x[row], actors.route.parked_y[row] = actors.x[slot], actors.y[slot]
    actors.get_going(slot)
    actors.flags[slot] = (actors.flags[slot] & ~sim.ARRIVING) | sim.ARRIVED
    actors.emit(slot, sim.ARRIVE_EVENT, core.NONE, 0)
