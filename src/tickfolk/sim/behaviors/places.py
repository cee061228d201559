"""Going to places: `wander`, `go_to`, `walk_to` and `patrol`."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import following
from tickfolk.sim.behaviors.routes import Routes
from tickfolk.sim.context import StepContext
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import footholds

TRIES = 3  # spots that a wanderer tries in one substep


def wander(ctx: StepContext, routes: Routes, slot: int, state: int, now: int) -> None:
    actors = ctx.actors
    route = actors.route
    row = actors.route_row[slot]
    if actors.phase[slot] == sim.STARTING:  # part of a rest, so that a crowd does not set off as one
        route.phase_until[row] = now + actors.draw(slot, ctx.states.rest_least[state] + 1)
        actors.phase[slot] = sim.RESTING
    if actors.phase[slot] == sim.RESTING and (
        now < route.phase_until[row] or not pick_spot(ctx, routes, slot, state)
    ):
        return
    if ctx.has_ledges(slot):
        there = routes.follow_ledges(slot) or actors.flags[slot] & (sim.NO_ROUTE | sim.STUCK) != 0
    else:
        there = ctx.approach(slot, route.goal_x[row], route.goal_y[row]) or now >= route.phase_until[row]
    if there:
        actors.flags[slot] |= sim.ARRIVING
        rest(ctx, slot, state)


def rest(ctx: StepContext, slot: int, state: int) -> None:
    actors = ctx.actors
    time = actors.draw_between(slot, ctx.states.rest_least[state], ctx.states.rest_most[state])
    actors.phase[slot] = sim.RESTING
    actors.route.phase_until[actors.route_row[slot]] = actors.clock(slot) + 1 + time


def pick_spot(ctx: StepContext, routes: Routes, slot: int, state: int) -> bool:
    """One with a clear way to it, on which it gives up after twice the time; or on ledges, the nearest with a route."""
    actors = ctx.actors
    x = actors.x[slot]
    y = actors.y[slot]
    longest = ctx.states.range[state]
    leash = ctx.states.leash[state]
    on_ledges = ctx.has_ledges(slot)
    if on_ledges and (
        actors.flags[slot] & sim.ALOFT or not routes.is_due(slot) or not routes.side.take(slot)
    ):
        return False
    for attempt in range(TRIES):
        heading = actors.draw(slot, core.TURN)
        distance = (longest - actors.draw(slot, longest - (longest >> 2) + 1)) >> attempt
        goal_x = x + angles.along_x(heading, distance)
        goal_y = y + angles.along_y(heading, distance)
        if on_ledges:
            goal_x, goal_y = routes.side.best_within(longest, goal_x, goal_y, 1)
        if leash != core.NONE:
            away = fixed.length(goal_x - actors.home_x[slot], goal_y - actors.home_y[slot])
            if away > max(leash, fixed.length(x - actors.home_x[slot], y - actors.home_y[slot])):
                continue
        if on_ledges or ctx.is_clear(slot, goal_x, goal_y):
            row = actors.route_row[slot]
            actors.route.replan_at[row] *= not on_ledges
            actors.route.goal_x[row], actors.route.goal_y[row] = goal_x, goal_y
            actors.route.phase_until[row] = actors.clock(slot) + 2 * distance // max(ctx.speed(slot), 1) + 1
            actors.phase[slot] = sim.GOING
            return True
    return False


def plan_order(ctx: StepContext, routes: Routes, slot: int) -> None:
    route, row = ctx.actors.route, ctx.actors.route_row[slot]
    if route.manner[row] & sim.NEAREST:
        routes.ask_nearest(slot, route.ordered_x[row], route.ordered_y[row])
    else:
        routes.ask(slot)


def plan_trip(ctx: StepContext, routes: Routes, slot: int, state: int) -> None:
    """For `go_to` and `walk_to`. A building that it last saw is walked up to."""
    actors = ctx.actors
    errand = ctx.states.behavior[state] == sim.WALK_TO
    if actors.phase[slot] == sim.STARTING:
        actors.phase[slot] = sim.GOING
        x, y = stand_by(ctx, slot, state) if errand else destination(ctx, slot, state)
        if errand and not ctx.space.side_view and ctx.grid.is_built(x, y, 0):
            x, y, _ = routes.finder.nearest(slot, x, y)
        routes.send(slot, x, y, 0)
    if actors.phase[slot] != sim.GOING:
        return
    if not errand and routes.is_due(slot):
        x, y = destination(ctx, slot, state)
        to, manner = ctx.states.to[state], actors.route.manner[actors.route_row[slot]]
        if (
            ctx.states.nearest[state]
            or (to == sim.TO_ORDERED and manner & sim.NEAREST)
            or (to == sim.TO_LAST_SEEN and not ctx.space.side_view and ctx.grid.is_built(x, y, 0))
        ):
            routes.ask_nearest(slot, x, y)
            return
    routes.ask(slot)


def make_trip(ctx: StepContext, routes: Routes, slot: int, state: int) -> None:
    actors = ctx.actors
    errand = ctx.states.behavior[state] == sim.WALK_TO
    if actors.phase[slot] == sim.GOING and (
        following.walk(routes, slot) or (errand and near_place(ctx, slot, state))
    ):
        actors.phase[slot] = sim.THERE
        actors.flags[slot] |= sim.ARRIVING
        if errand:
            x, y = place_of(ctx, slot, state)
            if x != actors.x[slot] or y != actors.y[slot]:
                actors.turn_to(slot, angles.heading_of(x - actors.x[slot], y - actors.y[slot]))


def destination(ctx: StepContext, slot: int, state: int) -> tuple[int, int]:
    actors = ctx.actors
    if ctx.states.to[state] == sim.TO_POINT:
        return ctx.states.to_x[state], ctx.states.to_y[state]
    if ctx.states.to[state] == sim.TO_ORDERED:
        row = actors.route_row[slot]
        if actors.route.manner[row] & sim.ORDERED:
            return actors.route.ordered_x[row], actors.route.ordered_y[row]
        return actors.x[slot], actors.y[slot]
    if ctx.states.to[state] == sim.TO_LAST_SEEN and actors.flags[slot] & sim.SEEN:
        return actors.memory.seen_x[actors.memory_row[slot]], actors.memory.seen_y[actors.memory_row[slot]]
    return actors.home_x[slot], actors.home_y[slot]


def stand_by(ctx: StepContext, slot: int, state: int) -> tuple[int, int]:
    """A place where no one can stand, such as a tree, is worked from the side that he comes from."""
    actors = ctx.actors
    radius = actors.radius(slot)
    x, y = place_of(ctx, slot, state)
    if ctx.space.side_view or ctx.walls(slot).fits(x, y, radius):
        return x, y
    side = angles.heading_of(actors.x[slot] - x, actors.y[slot] - y)
    near_x = x + angles.along_x(side, ctx.states.within[state])
    near_y = y + angles.along_y(side, ctx.states.within[state])
    near_x, near_y = ctx.walls(slot).settle(near_x, near_y, radius, ctx.grid.walls.cell + radius)
    if near_x == core.NONE:
        return x, y
    return near_x, near_y


def near_place(ctx: StepContext, slot: int, state: int) -> bool:
    """After this substep's move it is within reach; or within two bodies' width, with someone in the way."""
    actors = ctx.actors
    x, y = place_of(ctx, slot, state)
    dx = x - actors.x[slot] - ctx.scratch.want_x[slot]
    dy = y - actors.y[slot] - ctx.scratch.want_y[slot]
    slack = sim.CORNER_RADII * actors.radius(slot) if actors.flags[slot] & sim.JOSTLED else 0
    return fixed.length(dx, dy) <= ctx.states.within[state] + slack


def place_of(ctx: StepContext, slot: int, state: int) -> tuple[int, int]:
    """Where the place of an errand is: on ledges, on the ground. A number past the last goes round to the first."""
    x, y = ctx.actors.home_x[slot], ctx.actors.home_y[slot]
    if ctx.states.place[state] != core.NONE:
        x, y = point_of(ctx, slot, ctx.states.places[state], ctx.states.place[state])
    if ctx.has_ledges(slot):
        ctx.surroundings.begin(state)
        column, row = footholds.locate(ctx.body, pixels.pixel(x), pixels.pixel(y))
        if column != core.NEVER:
            return column * core.ONE, row * core.ONE
    return x, y


def points_in(ctx: StepContext, slot: int, path: int) -> int:
    own = ctx.actors.route.path[ctx.actors.route_row[slot]]
    return (ctx.tables.length(path) if own == core.NONE else ctx.actors.paths.number[own]) >> 1


def point_of(ctx: StepContext, slot: int, path: int, number: int) -> tuple[int, int]:
    """A point of the actor's own patrol, or else of its state's path, which is measured from its home."""
    actors = ctx.actors
    own = actors.route.path[actors.route_row[slot]]
    item = 2 * (number % points_in(ctx, slot, path))
    if own != core.NONE:
        return actors.paths.number[own + 1 + item], actors.paths.number[own + 2 + item]
    return actors.home_x[slot] + ctx.tables.item(path, item), actors.home_y[slot] + ctx.tables.item(
        path, item + 1
    )


def plan_patrol(ctx: StepContext, routes: Routes, slot: int, state: int, now: int) -> None:
    """After another state, it goes on to the point that it was making for."""
    actors = ctx.actors
    row = actors.route_row[slot]
    if actors.phase[slot] != sim.GOING:
        if actors.phase[slot] == sim.RESTING and now < actors.route.phase_until[row]:
            return
        count = points_in(ctx, slot, ctx.states.points[state])
        lap = 2 * count - 2 if ctx.states.back_and_forth[state] and count > 1 else count
        step = actors.route.path_step[row] % lap
        actors.route.path_step[row] = step
        x, y = point_of(ctx, slot, ctx.states.points[state], step if step < count else lap - step)
        routes.send(slot, x, y, 0)
        actors.phase[slot] = sim.GOING
    routes.ask(slot)


def patrol(ctx: StepContext, routes: Routes, slot: int, state: int) -> None:
    """A point with no route is skipped, and so is one that others crowd round."""
    actors = ctx.actors
    if actors.phase[slot] != sim.GOING:
        return
    lost = actors.flags[slot] & sim.NO_ROUTE
    crowded = actors.flags[slot] & sim.JOSTLED and routes.left_to_go(slot) < sim.CORNER_RADII * actors.radius(
        slot
    )
    row = actors.route_row[slot]
    taken = actors.route.manner[row] & sim.TAKEN
    if lost or following.walk(routes, slot) or crowded:
        actors.route.path_step[row] += 1
        rest(ctx, slot, state)
        if lost:
            actors.route.phase_until[row] = max(actors.route.phase_until[row], actors.route.replan_at[row])
        if ctx.going(slot) or taken:
            actors.flags[slot] |= sim.ARRIVING
