# cython: boundscheck=False
"""Most who are on their way have nothing to decide: they need no plan, and are near no corner and no goal.

Any thread takes their step, and their behaviours then pass them over. Indices are slots.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import pool
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import following, manners, pursuit
from tickfolk.sim.behaviors.routes import Routes

PIECE = 256


def run(routes: Routes) -> None:
    """Fills in `scratch.cruise`."""
    pool.share(cruise_all, routes, routes.actors.used, PIECE)


@nogil
def cruise_all(routes: Routes, first: int, end: int, thread: int) -> None:
    """In short loops, in which the processor works on several actors at once."""
    ctx, actors, route, scratch = routes.ctx, routes.actors, routes.route, routes.ctx.scratch
    for slot in range(first, end):
        scratch.cruise[slot] = sim.DECIDES
    run = first
    while run < end and not ctx.space.side_view:
        stop = run + 1
        if actors.serial[run] != 0:
            stop = actors.end_of_run(run, end)
            if manners.is_routed(actors, run) and actors.kinds.awake[actors.kind[run]]:
                take_aim(routes, run, stop)
        run = stop
    for slot in range(first, end):
        if scratch.cruise[slot] == sim.CRUISES:
            ctx.approach(slot, scratch.want_x[slot], scratch.want_y[slot])
    for slot in range(first, end):
        if scratch.cruise[slot] == sim.CRUISES:
            manner = route.manner[actors.route_row[slot]]
            route.manner[actors.route_row[slot]] = manner & ~sim.HINDERED
            scratch.cruise[slot] += following.keep_count(routes, slot, manner)


@nogil
def take_aim(routes: Routes, first: int, end: int) -> None:
    """For slots of one state with the same orders. Those who cruise are left with their aim in place of an intent.

    Their orders or their behaviour would only have them walk on. A chaser's goal follows its target.
    """
    ctx, actors, route, states = routes.ctx, routes.actors, routes.route, routes.actors.states
    state, now, free = actors.state[first], actors.clock(first), actors.orders[first] == sim.FREE
    chases, near = manners.chases(actors, first), sim.CORNER_RADII * states.radius[state]
    if free and states.behavior[state] == sim.WALK_TO:
        return
    margin = max(states.reached_within[state], near) if free and not chases else core.NONE
    known, target = 0, core.NONE
    for slot in range(first, end):
        row = actors.route_row[slot]
        if actors.serial[slot] == 0 or now >= route.replan_at[row]:
            continue
        if free and (actors.phase[slot] != sim.GOING or actors.flags[slot] & sim.TARGET_DIED):
            continue
        if chases:
            if actors.target[slot] != known:
                known, target = actors.target[slot], actors.living(actors.target[slot])
            if target == core.NONE or pursuit.is_close(ctx, slot, state):
                continue
            if not states.shuts[actors.state[target]]:
                route.goal_x[row], route.goal_y[row] = actors.x[target], actors.y[target]
        if margin != core.NONE and routes.left_to_go(slot) <= margin:
            continue
        if actors.flags[slot] & sim.BLOCKED and routes.wants_a_plan(slot):
            continue
        if following.is_plain(routes, slot, state, chases):
            ctx.scratch.cruise[slot] = sim.CRUISES
            ctx.scratch.want_x[slot], ctx.scratch.want_y[slot] = following.aim(routes, slot)
