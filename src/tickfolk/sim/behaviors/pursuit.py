"""Behaviours that have a target: `chase`, `track`, `flee`, and facing it for a strike."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import following
from tickfolk.sim.behaviors.routes import Routes
from tickfolk.sim.context import StepContext
from tickfolk.space.terrain import constants as land

DIRECTIONS = 16  # in which one who flees looks
SHORTENINGS = 3  # a dash that meets a wall is tried again at half the length


def plan_chase(ctx: StepContext, routes: Routes, slot: int, state: int, now: int) -> None:
    actors = ctx.actors
    route = actors.route
    row = actors.route_row[slot]
    target = actors.living(actors.target[slot])
    if target == core.NONE or (
        now >= route.replan_at[row] and picks_again(ctx, slot, state, now) and routes.is_due(slot)
    ):
        target = pick_target(ctx, routes, slot, target)
    if target == core.NONE:
        actors.phase[slot] = sim.STARTING
        actors.get_going(slot)
        return
    is_new = actors.phase[slot] == sim.STARTING or actors.flags[slot] & sim.TARGET_DIED != 0
    if actors.flags[target] & sim.ALOFT and not is_new and ctx.has_ledges(slot) and ctx.has_ledges(target):
        routes.ask(slot)  # for where he last stood
        return
    if is_new:
        actors.phase[slot] = sim.GOING
        if actors.flags[slot] & sim.TARGET_DIED or not route.manner[row] & sim.DETOURING:
            route.replan_at[row] = 0
    if now >= route.replan_at[row]:
        x, y, tag = goal_for(ctx, routes, slot, target)
        routes.aim(slot, x, y, tag)
    elif not ctx.states.shuts[actors.state[target]]:
        route.goal_x[row], route.goal_y[row] = actors.x[target], actors.y[target]
    routes.ask(slot)


def picks_again(ctx: StepContext, slot: int, state: int, now: int) -> bool:
    """With no route to one that it picked itself, it looks for another once a second."""
    actors = ctx.actors
    if not actors.flags[slot] & sim.NO_ROUTE:
        return ctx.states.nearest[state] != 0
    rate = actors.rate(slot)
    turn = (now + actors.stagger[slot]) % rate <= rate // sim.REPLANS_A_SECOND
    its_own = actors.route.picked[actors.route_row[slot]] == actors.target[slot]
    return turn and (ctx.states.nearest[state] != 0 or its_own)


def goal_for(ctx: StepContext, routes: Routes, slot: int, target: int) -> tuple[int, int, int]:
    """Where it makes for, with a tag as a goal has."""
    actors = ctx.actors
    if ctx.states.shuts[actors.state[target]]:
        return routes.finder.reach_of(slot).beside(target)
    return actors.x[target], actors.y[target], actors.flags[target] & sim.BENEATH


def pick_target(ctx: StepContext, routes: Routes, slot: int, present: int) -> int:
    """The nearest of its `targets`, by preference one that it can get to. With none, it keeps the `present` one."""
    actors = ctx.actors
    if present == core.NONE and actors.target[slot] != 0:
        actors.flags[slot] |= sim.TARGET_DIED
    target = ctx.search.nearest(slot, ctx.kinds.targets[actors.kind[slot]], 0, sim.ANY_DISTANCE, core.NONE)
    if target == core.NONE:
        return present
    if not ctx.search.has_no_choice():
        target = ctx.search.nearest_in_reach(slot, target, routes.reach_of(slot))
    actors.target[slot] = actors.route.picked[actors.route_row[slot]] = actors.reference(target)
    return target


def chase(ctx: StepContext, routes: Routes, slot: int, state: int) -> None:
    actors = ctx.actors
    if actors.phase[slot] == sim.STARTING:
        return
    there = is_close(ctx, slot, state)
    if there:
        actors.turn_to(slot, actors.bearing(slot, actors.slot_of(actors.target[slot])))
    else:
        there = following.walk(routes, slot)
    if there and actors.phase[slot] != sim.THERE:
        actors.flags[slot] |= sim.ARRIVING
    actors.phase[slot] = sim.THERE if there else sim.GOING


@nogil
def is_close(ctx: StepContext, slot: int, state: int) -> bool:
    """Within its `stop_at` of its target, with nothing between."""
    actors = ctx.actors
    if ctx.states.stop_at[state] == 0 or not actors.flags[slot] & sim.DIRECT:
        return False
    return actors.distance(slot, actors.slot_of(actors.target[slot])) <= ctx.states.stop_at[state]


def plan_track(ctx: StepContext, routes: Routes, slot: int, now: int) -> None:
    """With no waypoints, it makes for where the target stands now."""
    actors = ctx.actors
    row = actors.route_row[slot]
    if actors.phase[slot] == sim.STARTING and now >= actors.route.replan_at[row]:
        target = actors.living(actors.target[slot])
        if target == core.NONE:
            target = pick_target(ctx, routes, slot, target)
        if target != core.NONE and routes.waypoints is None:
            actors.phase[slot] = sim.GOING
            x, y, tag = goal_for(ctx, routes, slot, target)
            routes.send(slot, x, y, tag)
        elif target == core.NONE or not join_network(ctx, routes, slot, target):
            actors.lose_route(slot)
            actors.route.replan_at[row] = now + 1 + actors.rate(slot) // sim.REPLANS_A_SECOND
    if actors.phase[slot] == sim.GOING:
        routes.ask(slot)


def join_network(ctx: StepContext, routes: Routes, slot: int, target: int) -> bool:
    """The start node is skipped when the next can be walked to."""
    actors = ctx.actors
    nodes = routes.network(slot)
    start = nodes.start_node(actors.x[slot], actors.y[slot])
    end = nodes.target_node(actors.x[target], actors.y[target])
    if start == core.NONE or end == core.NONE:
        return False
    first = start if start == end else nodes.next_node(start, start, end)
    if first == core.NONE:
        return False
    if not ctx.walls(slot).passable(
        actors.x[slot], actors.y[slot], nodes.x[first], nodes.y[first], actors.radius(slot)
    ):
        first = start
    row = actors.route_row[slot]
    actors.phase[slot] = sim.GOING
    actors.route.start_node[row], actors.route.node[row], actors.route.end_node[row] = start, first, end
    routes.send(slot, nodes.x[first], nodes.y[first], 0)
    return True


def track(ctx: StepContext, routes: Routes, slot: int, state: int) -> None:
    """At each node it pauses for the substep."""
    actors = ctx.actors
    route = actors.route
    row = actors.route_row[slot]
    if actors.phase[slot] != sim.GOING:
        return
    left = fixed.length(route.goal_x[row] - actors.x[slot], route.goal_y[row] - actors.y[slot])
    if left > ctx.states.reached_within[state] and not following.walk(routes, slot):
        if actors.flags[slot] & sim.NO_ROUTE:  # a door has shut across it
            actors.phase[slot] = sim.STARTING
        return
    node = node_after(ctx, routes, slot, route.node[row])
    if node == core.NONE:
        actors.phase[slot] = sim.THERE
        actors.flags[slot] |= sim.ARRIVING
    else:
        nodes = routes.network(slot)
        route.node[row] = node
        routes.send(slot, nodes.x[node], nodes.y[node], 0)


def node_after(ctx: StepContext, routes: Routes, slot: int, node: int) -> int:
    """On the actor's way along the waypoints; or NONE."""
    route = ctx.actors.route
    row = ctx.actors.route_row[slot]
    if min(node, route.start_node[row], route.end_node[row]) == core.NONE or node == route.end_node[row]:
        return core.NONE
    return routes.network(slot).next_node(route.start_node[row], node, route.end_node[row])


def flee(ctx: StepContext, routes: Routes, slot: int, state: int, now: int) -> None:
    actors = ctx.actors
    route = actors.route
    row = actors.route_row[slot]
    target = ctx.search.target(slot)
    if target == core.NONE:
        return
    if ctx.has_ledges(slot):
        flee_by_ledges(ctx, routes, slot, target, ctx.states.dash[state])
        return
    if now >= route.replan_at[row]:
        route.replan_at[row] = now + 1 + actors.rate(slot) // sim.REPLANS_A_SECOND
        pick_refuge(ctx, slot, target, ctx.states.dash[state])
    if not actors.flags[slot] & sim.NO_ROUTE and ctx.approach(slot, route.goal_x[row], route.goal_y[row]):
        route.replan_at[row] = 0


def flee_by_ledges(ctx: StepContext, routes: Routes, slot: int, target: int, dash: int) -> None:
    """To the place within a dash that is farthest from the target. It keeps to one while that is the farther."""
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    x, y, present = actors.x[target], actors.y[target], actors.distance(slot, target)
    good = fixed.length(route.goal_x[row] - x, route.goal_y[row] - y) > present
    if actors.phase[slot] != sim.GOING or not good or actors.flags[slot] & sim.NO_ROUTE:
        if not routes.is_due(slot) and actors.phase[slot] != sim.GOING:
            return
        if routes.is_due(slot) and routes.side.take(slot):
            to_x, to_y = routes.side.best_within(max(dash, land.NODE_GAP * core.ONE), x, y, -1)
            if fixed.length(to_x - x, to_y - y) <= present + core.ONE:
                actors.phase[slot] = sim.RESTING
                actors.lose_route(slot)
                route.replan_at[row] = actors.clock(slot) + 1 + actors.rate(slot) // sim.REPLANS_A_SECOND
                return
            actors.phase[slot] = sim.GOING
            routes.send(slot, to_x, to_y, 0)
    if actors.phase[slot] == sim.GOING and routes.follow_ledges(slot):
        actors.phase[slot], route.replan_at[row] = sim.RESTING, 0


def pick_refuge(ctx: StepContext, slot: int, target: int, dash: int) -> None:
    """The clear spot that is farthest from the target. Cornered, with none better than its own, it has no route."""
    actors = ctx.actors
    row = actors.route_row[slot]
    x = actors.x[slot]
    y = actors.y[slot]
    away = actors.bearing(target, slot)
    present = best = actors.distance(slot, target)
    for direction in range(DIRECTIONS):
        heading = away + direction * core.TURN // DIRECTIONS
        for shortening in range(SHORTENINGS):
            goal_x = x + angles.along_x(heading, dash >> shortening)
            goal_y = y + angles.along_y(heading, dash >> shortening)
            distance = fixed.length(goal_x - actors.x[target], goal_y - actors.y[target])
            if distance > best and ctx.is_clear(slot, goal_x, goal_y):
                best = distance
                actors.route.goal_x[row], actors.route.goal_y[row] = goal_x, goal_y
    if best == present:
        actors.lose_route(slot)
    else:
        actors.flags[slot] &= ~sim.NO_ROUTE


def face(ctx: StepContext, slot: int, state: int) -> None:
    """Until its state's blow. One with a reach picks a target at the start."""
    actors = ctx.actors
    seeking = ctx.states.seeks[state] != 0 and actors.age(slot) == 0
    target = ctx.search.target(slot) if seeking else actors.living(actors.target[slot])
    if target != core.NONE and actors.age(slot) <= ctx.states.delay[state]:
        actors.turn_to(slot, actors.bearing(slot, target))
