"""Where an actor means to go, worked out without changing the world."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import pursuit, side_following
from tickfolk.sim.simulation import Simulation
from tickfolk.space.terrain.body import pixel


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
    goal = actors.route.goal_x[row], actors.route.goal_y[row]
    if s.space.side_view:
        return _by_ledges(s, slot, *goal) if s.ctx.has_ledges(slot) else [goal]
    with s.lock:
        count = routes.finder.find(slot, *goal, 0)
        found = list(routes.finder.points[: 2 * count])
    points = [(actors.x[slot], actors.y[slot])]
    points += [point for point in zip(found[2::2], found[3::2], strict=True) if point != points[0]]
    node = actors.route.node[row] if going and behavior == sim.TRACK else core.NONE
    while (node := pursuit.node_after(s.ctx, routes, slot, node)) != core.NONE:
        points.append((routes.network(slot).x[node], routes.network(slot).y[node]))
    return points[1:]


def _by_ledges(s: Simulation, slot: int, x: int, y: int) -> list[tuple[int, int]]:
    """In the air, it goes on from where it will come down."""
    actors, finder = s.actors, s.pipeline.routes.side
    aloft = bool(actors.flags[slot] & sim.ALOFT)
    with s.lock:
        finder.take(slot)
        router, column, row = finder.router, finder.column, finder.row
        if aloft:
            column, row = side_following.landing(s.ctx, finder, slot)
        router.aim(pixel(x), pixel(y))
        points = [] if column == core.NEVER else router.route(column, row)[not aloft :]
    return [(column * core.ONE, row * core.ONE) for column, row in points]
