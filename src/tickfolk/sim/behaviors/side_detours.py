"""Routes know only the land. One who meets a solid actor, or stands on one, looks for a leap that gets him on."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors.side_finder import SideFinder
from tickfolk.sim.context import StepContext
from tickfolk.space.navigation.ledges import leaps
from tickfolk.space.navigation.ledges.leaps import Leaps
from tickfolk.space.navigation.ledges.router import LedgeRouter
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain import footholds

LEAP_SECONDS = 2  # for which the solids that a leap may meet are foreseen


def among_solids(ctx: StepContext, finder: SideFinder, slot: int, leg: int) -> int:
    """The leg to take in place of the one that the land alone calls for; or NONE."""
    actors, body, route, row = ctx.actors, ctx.body, ctx.actors.route, ctx.actors.route_row[slot]
    router: LedgeRouter = finder.router
    column, feet = pixels.pixel(actors.x[slot]), pixels.pixel(actors.y[slot])
    off_land = finder.column != column or finder.row != feet
    leaves = leg != core.NONE and leaps.leg_of(leg) >= land.JUMP
    if not (off_land or leaves or actors.flags[slot] & sim.BLOCKED):
        return leg
    ctx.surroundings.begin(actors.state[slot])
    reach = router.tries.speed * actors.rate(slot) * LEAP_SECONDS + router.tries.rise * core.ONE
    body.x, body.y = actors.x[slot], actors.y[slot]
    ctx.surroundings.gather(body, slot, reach, reach, core.NONE)
    if body.count == 0:
        return leg
    tries = Leaps(body, router.tries.speed, router.tries.longest)
    least = cost_below(router, column, feet)
    above_goal = (
        off_land
        and actors.flags[slot] & sim.DIRECT != 0
        and body.holds(router.goal_column, feet)
        and pixels.pixel(route.goal_y[row]) - feet > body.tall
        and not body.hit(router.goal_column, router.goal_row)
    )
    if above_goal:
        return get_down(ctx, router, tries, slot)
    if leaves and not off_land:
        to_column, to_row = tries.replay(leg, column, feet)
        if cost_below(router, to_column, to_row) < least:
            return leg
    elif (
        leg != core.NONE
        and leaps.leg_of(leg) == land.WALK
        and (
            body.step(column, feet, leaps.way_of(leg)) < body.deepest
            or route.corner_x[row] == column * core.ONE
        )
    ):
        return leg
    best = best_leap(router, tries, column, feet, least, False)
    return best if best != core.NONE or off_land or leaves else leg


def get_down(ctx: StepContext, router: LedgeRouter, tries: Leaps, slot: int) -> int:
    """Off a solid, for a goal on the land below. With no leap from where it is, it walks on until there is one."""
    actors, row = ctx.actors, ctx.actors.route_row[slot]
    column, feet, way = pixels.pixel(actors.x[slot]), pixels.pixel(actors.y[slot]), actors.facing(slot)
    actors.flags[slot] &= ~sim.DIRECT
    best = best_leap(router, tries, column, feet, core.NEVER, True)
    if best != core.NONE:
        return best
    if ctx.body.step(column, feet, way) >= land.WALL:
        way = -way
    actors.route.corner_x[row] = (column + way * sim.MAX_SIDE) * core.ONE
    return leaps.plan_of(land.WALK, way)


def best_leap(router: LedgeRouter, tries: Leaps, column: int, row: int, least: int, onto_land: bool) -> int:
    """Of those that end at less than a cost; or NONE."""
    tries.begin(column, row)
    tries.try_all()
    best = core.NONE
    for landing in range(tries.count):
        at = landing * land.LANDING
        column, row = tries.found[at + 2], tries.found[at + 3]
        cost = cost_below(router, column, row)
        if cost < least and not (onto_land and row != core.NEVER and not router.body.holds(column, row)):
            best, least = tries.found[at], cost
    return best


def cost_below(router: LedgeRouter, column: int, row: int) -> int:
    """From the land below a point to the goal itself, or NEVER."""
    if row == core.NEVER:
        return 0 if router.goal_row == core.NEVER and router.graph.wet else core.NEVER
    column, row = footholds.locate(router.body, column, row)
    if column == core.NEVER:
        return core.NEVER
    if router.straight(column, row) != core.NONE:
        return abs(router.goal_column - column) - 2 * land.NODE_GAP - 1
    return router.cost(column, row)
