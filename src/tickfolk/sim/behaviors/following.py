"""Takes an actor along its route: round the corners, wide of them in a throng, and on detours round barriers."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import headway, manners, side_following, ways
from tickfolk.sim.behaviors.routes import Routes

CORNER_WAIT = 3  # substeps within which one who is jostled near its corner plans again
SLOW = 12  # substeps without headway
WIDEN, NARROW = 4, 1  # a swerve, in each substep
GLANCE_EVERY = 16  # substeps; a power of two
DETOUR_SHARE = 5  # of a second, for which a barrier must hold it up before it looks for a way round
SHORT_DETOUR = 384  # points that such a search may try
LONG_DETOUR = 4096  # after a second of trying
LONGEST_PAUSE = 16  # seconds between two long ones
LONG_EVERY = 8  # substeps, of which only one has a long search
DETOUR_BUDGET = 512  # points, after which no further search begins in a substep


def walk(routes: Routes, slot: int) -> bool:
    """Intend this substep's move. True if it ends at the goal, or as near to it as the body can get."""
    actors = routes.actors
    route = routes.route
    row = actors.route_row[slot]
    flags = actors.flags[slot]
    if routes.ctx.space.side_view:
        return side_following.walk(routes.ctx, slot)
    manner = route.manner[row]
    route.manner[row] = manner & ~(sim.TAKEN | sim.OBSTRUCTED | sim.HINDERED)
    if flags & sim.NO_ROUTE or manner & sim.TAKEN:
        return not flags & sim.NO_ROUTE
    if manner & sim.OBSTRUCTED:
        get_round(routes, slot)
    elif glances(routes, slot) and not manners.chases(actors, slot):
        look_ahead(routes, slot)
    if actors.flags[slot] & sim.DIRECT:
        there = routes.ctx.approach(slot, route.goal_x[row], route.goal_y[row])
    else:
        there = follow(routes, slot)
    if keep_count(routes, slot, manner):
        headway.tell(routes.ctx, slot)
    return there


@nogil
def is_plain(routes: Routes, slot: int, state: int, chases: bool) -> bool:
    """Whether `walk` would only approach its `aim`, not reach that, and `keep_count`."""
    actors, route = routes.actors, routes.route
    row, flags = actors.route_row[slot], actors.flags[slot]
    if flags & sim.NO_ROUTE or route.manner[row] & (sim.TAKEN | sim.OBSTRUCTED):
        return False
    if (not chases or ways.left(actors, slot)) and glances(routes, slot):
        return False
    if flags & sim.DIRECT:
        return routes.left_to_go(slot) > routes.ctx.speed(slot)
    near = max(sim.CORNER_RADII * actors.states.radius[state], routes.ctx.speed(slot))
    return manners.from_corner(actors, slot) > near and not actors.states.drives[state]


@nogil
def aim(routes: Routes, slot: int) -> tuple[int, int]:
    route, row = routes.route, routes.actors.route_row[slot]
    if routes.actors.flags[slot] & sim.DIRECT:
        return route.goal_x[row], route.goal_y[row]
    if swerves(routes, slot):
        return swerve(routes, slot)
    return route.corner_x[row], route.corner_y[row]


@nogil
def keep_count(routes: Routes, slot: int, manner: int) -> bool:
    """Of its headway, given the `manner` that avoidance left. True if there is news."""
    actors = routes.actors
    held = routes.route.held[actors.route_row[slot]]
    if manner & (sim.CLOSING | sim.HINDERED) == sim.CLOSING:  # it only waits its turn in the pack
        return held != 0 and actors.reset_headway(slot)
    return actors.flags[slot] & (sim.JOSTLED | sim.BLOCKED) | held != 0 and headway.note(routes.ctx, slot)


@nogil
def glances(routes: Routes, slot: int) -> bool:
    """Whether it is its turn to look about."""
    actors = routes.actors
    return (actors.kinds.clock[actors.kind[slot]] + actors.stagger[slot]) & GLANCE_EVERY - 1 == 0


def follow(routes: Routes, slot: int) -> bool:
    """Toward its next corner. True if it stands as near to its goal as its body fits."""
    actors, route = routes.actors, routes.route
    row = actors.route_row[slot]
    away, state = manners.from_corner(actors, slot), actors.state[slot]
    if away <= sim.CORNER_RADII * actors.states.radius[state] or actors.states.drives[state]:
        if near_corner(routes, slot, away):
            return True
        if actors.flags[slot] & sim.NO_ROUTE:
            return False
    elif swerves(routes, slot):
        if not (ways.left(actors, slot) and glances(routes, slot) and is_round(routes, slot)):
            x, y = swerve(routes, slot)
            routes.ctx.approach(slot, x, y)
            return False
        advance(routes, slot)
    if routes.ctx.approach(slot, route.corner_x[row], route.corner_y[row]):
        if actors.flags[slot] & sim.DIRECT:
            return True
        if ways.left(actors, slot):
            turn_corner(routes, slot)
        else:
            route.replan_at[row] = 0
    return False


@nogil
def swerves(routes: Routes, slot: int) -> bool:
    """While a crowd slows it, it aims ever wider of its corner. So a throng rounds that abreast, not in file."""
    route, row = routes.route, routes.actors.route_row[slot]
    turns = (route.manner[row] & sim.DETOURING == 0) & (
        route.manner[row] & (sim.TURNS_LEFT | sim.TURNS_RIGHT) != 0
    )
    return turns & ((route.held[row] > SLOW) | (route.swerve[row] != 0))


@nogil
def swerve(routes: Routes, slot: int) -> tuple[int, int]:
    """The point that it then aims at."""
    actors, route, row = routes.actors, routes.route, routes.actors.route_row[slot]
    change = -WIDEN if actors.flags[slot] & sim.BLOCKED else WIDEN if route.held[row] > SLOW else -NARROW
    route.swerve[row] = fixed.clamp(route.swerve[row] + change, 0, sim.MOST_SWERVE)
    wide = route.swerve[row] if route.manner[row] & sim.TURNS_LEFT else -route.swerve[row]
    x, y = route.corner_x[row], route.corner_y[row]
    return x - (y - actors.y[slot]) * wide // sim.FULL_STEP, y + (x - actors.x[slot]) * wide // sim.FULL_STEP


def is_round(routes: Routes, slot: int) -> bool:
    """Whether it can go straight to the corner after its next, and be no slower for it."""
    actors, speeds, row = routes.actors, routes.ctx.grid.speeds, routes.actors.route_row[slot]
    x, y = actors.x[slot], actors.y[slot]
    via_x, via_y = routes.route.corner_x[row], routes.route.corner_y[row]
    to_x, to_y = ways.peek(actors, slot)
    if not sees_next(routes, slot):
        return False
    by_the_corner = speeds.time(x, y, via_x, via_y) + speeds.time(via_x, via_y, to_x, to_y)
    return speeds.time(x, y, to_x, to_y) <= by_the_corner


def near_corner(routes: Routes, slot: int, away: int) -> bool:
    """Takes up the next leg if it may. In a crowd few get to stand on the corner; most are carried past it."""
    actors, route = routes.actors, routes.route
    row, radius = actors.route_row[slot], actors.radius(slot)
    near = radius >> 1 if route.manner[row] & sim.DETOURING else sim.CORNER_RADII * radius
    cuts = (actors.flags[slot] & sim.JOSTLED != 0 and away < near) or (
        actors.states.drives[actors.state[slot]] != 0 and away < routes.ctx.speed(slot)
    )
    if ways.left(actors, slot):
        if away == 0 or (cuts and sees_next(routes, slot)):
            advance(routes, slot)
    elif away == 0:
        return routes.plan(slot)
    elif cuts:
        route.replan_at[row] = min(route.replan_at[row], actors.clock(slot) + 1 + CORNER_WAIT)
    return False


def sees_next(routes: Routes, slot: int) -> bool:
    x, y = ways.peek(routes.actors, slot)
    return routes.ctx.walls(slot).passable(
        routes.actors.x[slot], routes.actors.y[slot], x, y, routes.actors.radius(slot)
    )


def turn_corner(routes: Routes, slot: int) -> None:
    """It spends the rest of its step on the next leg, unless something may keep it from getting onto that."""
    actors, scratch = routes.actors, routes.ctx.scratch
    if actors.flags[slot] & (sim.JOSTLED | sim.BLOCKED) or actors.states.drives[actors.state[slot]]:
        return
    x, y = actors.x[slot] + scratch.want_x[slot], actors.y[slot] + scratch.want_y[slot]
    next_x, next_y = ways.peek(actors, slot)
    rest = routes.ctx.speed(slot) - fixed.length(scratch.want_x[slot], scratch.want_y[slot])
    leg = fixed.length(next_x - x, next_y - y)
    if 0 < rest < leg:
        x, y = x + fixed.scale(rest, next_x - x, leg), y + fixed.scale(rest, next_y - y, leg)
        if routes.ctx.walls(slot).passable(actors.x[slot], actors.y[slot], x, y, actors.radius(slot)):
            scratch.want_x[slot], scratch.want_y[slot] = x - actors.x[slot], y - actors.y[slot]
            advance(routes, slot)


def look_ahead(routes: Routes, slot: int) -> None:
    """It makes a detour round barriers that it can see coming. A chaser's way changes too soon."""
    actors, route, row = routes.actors, routes.route, routes.actors.route_row[slot]
    if (
        routes.ctx.states.traits[actors.state[slot]] & sim.KEEPS_APART
        and 2 * routes.detours.spent < DETOUR_BUDGET
        and actors.clock(slot) >= route.detour_at[row]
        and routes.detours.is_needed(slot, route.corner_x[row], route.corner_y[row])
    ):
        detour(routes, slot, SHORT_DETOUR, False, actors.rate(slot) >> 1)


def get_round(routes: Routes, slot: int) -> None:
    """For one whom a barrier holds up. The longer that lasts, the harder he tries and the less often."""
    actors, route = routes.actors, routes.route
    row, rate = actors.route_row[slot], actors.rate(slot)
    held = route.held[row]
    if held * DETOUR_SHARE < rate or actors.clock(slot) < route.detour_at[row]:
        return
    if held < (4 * rate if manners.chases(actors, slot) else rate):
        if routes.detours.spent < DETOUR_BUDGET:
            detour(routes, slot, SHORT_DETOUR, True, rate >> 1)
    elif actors.clock(slot) % LONG_EVERY == 0:
        other = routes.neediest
        if other == core.NONE or routes.ctx.senses.better(
            slot, held, other, route.held[actors.route_row[other]]
        ):
            routes.neediest = slot


def search_far(routes: Routes) -> None:
    """Once all have walked, the one long search of the substep goes to whoever has failed for the shortest time."""
    actors, slot = routes.actors, routes.neediest
    routes.neediest = core.NONE
    if slot != core.NONE:
        pause = min(routes.route.held[actors.route_row[slot]], LONGEST_PAUSE * actors.rate(slot))
        detour(routes, slot, LONG_DETOUR, True, pause)


def detour(routes: Routes, slot: int, most: int, partly: bool, pause: int) -> None:
    """It keeps to one that is found for twice as long as that should take."""
    actors, route, detours = routes.actors, routes.route, routes.detours
    row, rate, now = actors.route_row[slot], actors.rate(slot), actors.clock(slot)
    route.detour_at[row] = now + 1 + pause
    count = routes.finder.find(slot, route.goal_x[row], route.goal_y[row], sim.WAY_CORNERS)
    if count:
        size = actors.radius(slot)
        if most == LONG_DETOUR and route.held[row] < 3 * rate:
            size = max(size, min(4 * size, routes.ctx.grid.walls.cell >> 2))
        count = detours.find(slot, routes.finder.points, count, size, most, partly)
    if count == 0:
        return
    way = 0
    x, y = actors.x[slot], actors.y[slot]
    for at in range(0, 2 * count, 2):
        way += fixed.length(detours.points[at] - x, detours.points[at + 1] - y)
        x, y = detours.points[at], detours.points[at + 1]
    route.corner_x[row], route.corner_y[row] = detours.points[0], detours.points[1]
    ways.keep(actors, slot, detours.points, 1, count)
    route.manner[row] = route.manner[row] & ~sim.CLOSING | sim.DETOURING
    route.replan_at[row] = now + rate + min(2 * way // max(routes.ctx.speed(slot), 1), core.LOW_31)
    actors.flags[slot] &= ~sim.DIRECT


def advance(routes: Routes, slot: int) -> None:
    """Takes up the next leg of those that it holds."""
    actors, route, row = routes.actors, routes.route, routes.actors.route_row[slot]
    x, y = ways.pop(actors, slot)
    route.corner_x[row], route.corner_y[row] = x, y
    if ways.left(actors, slot):
        x, y = ways.peek(actors, slot)
    elif x == route.goal_x[row] and y == route.goal_y[row]:
        actors.flags[slot] |= sim.DIRECT
    routes.note_turn(slot, x, y)
