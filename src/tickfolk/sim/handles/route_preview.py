"""Where an actor means to go, worked out without changing the world."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import pursuit
from tickfolk.sim.simulation import Simulation


def route_of(s: Simulation, slot: int) -> list[tuple[int, int]]:
    """The corners on the way to its goal, then any waypoints beyond that."""
    actors, routes = s.actors, s.pipeline.routes
    behavior, row = actors.states.behavior[actors.state[slot]], actors.route_row[slot]
    going = (
        actors.orders[slot] == sim.FREE
        and actors.flags[slot] & sim.MOVING
        and sim.WANDER <= behavior <= sim.FLEE
    )
    if not going and actors.orders[slot] != sim.SENT:
        return []
    goal, radius = (actors.route.goal_x[row], actors.route.goal_y[row]), actors.radius(slot)
    if s.space.side_view:
        return [goal]
    router, points = routes.router(radius), [(actors.x[slot], actors.y[slot])]
    while (leg := router.first_leg(*points[-1], *goal)) not in points and leg[0] != core.NONE:
        points.append(leg)
    node = actors.route.node[row] if going and behavior == sim.TRACK else core.NONE
    while (node := pursuit.node_after(s.ctx, routes, slot, node)) != core.NONE:
        points.append((routes.network(radius).x[node], routes.network(radius).y[node]))
    return points[1:]
