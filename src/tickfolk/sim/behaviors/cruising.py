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
        if (
            actors.serial[slot] != 0
            and manners.is_routed(actors, slot)
            and actors.kinds.awake[actors.kind[slot]]
            and not ctx.space.side_view
            and keeps_its_plan(routes, slot)
            and following.is_plain(routes, slot)
        ):
            scratch.cruise[slot] = sim.CRUISES
            scratch.want_x[slot], scratch.want_y[slot] = following.aim(routes, slot)
    for slot in range(first, end):
        if scratch.cruise[slot] == sim.CRUISES:
            ctx.approach(slot, scratch.want_x[slot], scratch.want_y[slot])
    for slot in range(first, end):
        if scratch.cruise[slot] == sim.CRUISES:
            manner = route.manner[actors.route_row[slot]]
            route.manner[actors.route_row[slot]] = manner & ~sim.HINDERED
            scratch.cruise[slot] += following.keep_count(routes, slot, manner)


@nogil
def keeps_its_plan(routes: Routes, slot: int) -> bool:
    """Whether its orders or its behaviour would only have it walk on. A chaser's goal follows its target."""
    actors, route, states = routes.actors, routes.route, routes.actors.states
    state, row = actors.state[slot], actors.route_row[slot]
    if actors.orders[slot] == sim.FREE:
        if actors.phase[slot] != sim.GOING or actors.flags[slot] & sim.TARGET_DIED:
            return False
        if states.behavior[state] == sim.CHASE:
            target = actors.living(actors.target[slot])
            if (
                target == core.NONE
                or actors.clock(slot) >= route.replan_at[row]
                or pursuit.is_close(routes.ctx, slot, state)
            ):
                return False
            if not states.shuts[actors.state[target]]:
                route.goal_x[row], route.goal_y[row] = actors.x[target], actors.y[target]
        elif states.behavior[state] == sim.WALK_TO or routes.left_to_go(slot) <= max(
            states.reached_within[state], sim.CORNER_RADII * states.radius[state]
        ):
            return False
    return not routes.wants_a_plan(slot)
