"""Waiting for a ware, picking it up and putting it down. Success counts as `arrived`, and failure as `no_route`."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import places
from tickfolk.sim.context import StepContext

GLANCE = 8  # substeps between two looks at the place


def wait_for(ctx: StepContext, slot: int, state: int) -> None:
    if ctx.actors.age(slot) % GLANCE == 0:
        x, y = places.place_of(ctx, slot, state)
        within = ctx.states.within[state]
        if ctx.search.nearest_to(x, y, slot, wanted(ctx, state), sim.LYING, within, core.NONE) != core.NONE:
            ctx.actors.flags[slot] |= sim.ARRIVED


def pick_up(ctx: StepContext, slot: int, state: int) -> None:
    actors = ctx.actors
    if actors.phase[slot] == sim.THERE:
        return
    ware = in_hand(ctx, slot)
    if ware == core.NONE:
        ware = ctx.search.nearest(
            slot, wanted(ctx, state), sim.LYING, ctx.states.within[state], core.HALF_TURN
        )
    if ware != core.NONE:
        ctx.claim(slot, ware)
    elif actors.age(slot) > 0:  # one that another puts down in this very substep gets its chance
        actors.flags[slot] |= sim.NO_ROUTE


def put_down(ctx: StepContext, slot: int, state: int) -> None:
    actors = ctx.actors
    length = actors.rolled(slot, ctx.states.least[state], ctx.states.most[state])
    if actors.phase[slot] != sim.THERE and actors.age(slot) + 1 >= length:
        actors.phase[slot] = sim.THERE
        actors.flags[slot] |= sim.ARRIVED
        if in_hand(ctx, slot) != core.NONE:
            ctx.claim(slot, in_hand(ctx, slot))


def wanted(ctx: StepContext, state: int) -> int:
    return sim.ANYONE if ctx.states.ware[state] == core.NONE else ctx.states.ware[state]


def in_hand(ctx: StepContext, slot: int) -> int:
    actors = ctx.actors
    ware = actors.living(actors.holds.ware[actors.holds_row[slot]])
    return ware if ware != core.NONE and actors.slot_of(actors.bearer[ware]) == slot else core.NONE
