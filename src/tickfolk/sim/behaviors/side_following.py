"""Takes an actor along its route on a Terrain, one leg at a time: a walk, a climb or a leap."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import headway, manners, side_detours
from tickfolk.sim.behaviors.side_finder import SideFinder
from tickfolk.sim.context import StepContext
from tickfolk.space.navigation.ledges import leaps
from tickfolk.space.navigation.ledges.router import LedgeRouter
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.body import Body


def ask(ctx: StepContext, finder: SideFinder, slot: int) -> None:
    """Plans if it is time to, before `walk`."""
    actors, route, stance = ctx.actors, ctx.actors.route, ctx.actors.stance
    row, own, now = actors.route_row[slot], actors.stance_row[slot], actors.clock(slot)
    if not ctx.has_ledges(slot):
        plan_straight(ctx, slot)
    elif actors.flags[slot] & (sim.ALOFT | sim.KNOCKED):
        route.replan_at[row] = now + 2
    elif now >= route.replan_at[row] or needs_plan(ctx, slot):
        if now >= stance.waits_until[own]:
            plan(ctx, finder, slot)
        elif route.replan_at[row] == 0 or needs_plan(ctx, slot):
            stance.leg[own] = land.NO_LEG
        else:  # it skips a turn, or all would plan at the end of the pause
            route.replan_at[row] = now + actors.replan_period(slot)


def walk(ctx: StepContext, slot: int) -> bool:
    """Intend this substep's move. True if it ends at the goal, or on the ground below that."""
    actors, route, stance = ctx.actors, ctx.actors.route, ctx.actors.stance
    row, own = actors.route_row[slot], actors.stance_row[slot]
    if actors.flags[slot] & sim.NO_ROUTE:
        return False
    if not ctx.has_ledges(slot):
        floats = ctx.states.motor[actors.state[slot]] == sim.WALKER
        return floats and ctx.approach(slot, route.goal_x[row], route.goal_y[row])
    if actors.flags[slot] & (sim.ALOFT | sim.KNOCKED):
        ctx.scratch.want_x[slot] = stance.leap_speed[own] * (stance.leg[own] >= land.JUMP)
        return False
    there = go_on(ctx, slot)
    if (actors.flags[slot] & sim.BLOCKED or route.held[row]) and headway.note(ctx, slot):
        headway.tell(ctx, slot)
    return there


def plan_straight(ctx: StepContext, slot: int) -> None:
    """One who floats knows no way round land. An animal or a tumbler has none at all, and goes on as he was."""
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    flags, now = actors.flags[slot], actors.clock(slot)
    period = actors.replan_period(slot)
    if ctx.states.motor[actors.state[slot]] != sim.WALKER:
        actors.order(slot, sim.FREE)
        actors.emit(slot, sim.NO_ROUTE_EVENT, core.NONE, 0)
    elif (
        flags & sim.BLOCKED and actors.moved_x[slot] == 0 == actors.moved_y[slot] and route.replan_at[row]
    ) or (ctx.speed(slot) == 0 and actors.orders[slot] == sim.SENT):
        actors.lose_route(slot)
        route.replan_at[row] = now + period
    elif now >= route.replan_at[row]:
        if (
            not flags & sim.NO_ROUTE
            or route.replan_at[row] == 0
            or ctx.is_clear(slot, route.goal_x[row], route.goal_y[row])
        ):
            actors.flags[slot] = flags & ~sim.NO_ROUTE | sim.DIRECT
        route.replan_at[row] = now + period


def needs_plan(ctx: StepContext, slot: int) -> bool:
    """Its leg is over, or cannot go on. One who chases goes on from its end as soon as his target has moved."""
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    leg, flags = actors.stance.leg[actors.stance_row[slot]], actors.flags[slot]
    if flags & sim.NO_ROUTE:
        return False
    if leg == land.NO_LEG or leg >= land.JUMP or (flags & sim.BLOCKED and route.held[row] == 0):
        return True
    if actors.x[slot] != route.corner_x[row] or (leg == land.CLIMB and actors.y[slot] != route.corner_y[row]):
        return False
    return not flags & sim.DIRECT or (
        manners.chases(actors, slot) and pixels.pixel(route.goal_x[row]) != pixels.pixel(route.corner_x[row])
    )


def plan(ctx: StepContext, finder: SideFinder, slot: int) -> None:
    actors, route = ctx.actors, ctx.actors.route
    row, own = actors.route_row[slot], actors.stance_row[slot]
    column, feet = pixels.pixel(actors.x[slot]), pixels.pixel(actors.y[slot])
    placed = finder.take(slot)
    router: LedgeRouter = finder.router
    seeks_water = actors.orders[slot] == sim.FREE and ctx.states.behavior[actors.state[slot]] == sim.SEEK_LAND
    seeks_water = seeks_water and actors.phase[slot] == sim.GOING
    router.aim(
        pixels.pixel(route.goal_x[row]), core.NEVER if seeks_water else pixels.pixel(route.goal_y[row])
    )
    leg = router.next_leg(finder.column, finder.row) if placed else core.NONE
    to_column, to_row = column, feet
    if leg != core.NONE:
        to_column, to_row = router.corner_column, router.corner_row
    route.corner_x[row], route.corner_y[row] = to_column * core.ONE, to_row * core.ONE
    actors.flags[slot] &= ~sim.DIRECT
    if leg != core.NONE and has_arrived(router, to_column, to_row):
        actors.flags[slot] |= sim.DIRECT
    if not (router.body.holds(column, feet) or ctx.surroundings.stands(slot)):
        actors.stance.climbing[own] = router.body.on_ladder(column, feet)
        if not actors.stance.climbing[own]:  # it is about to fall
            actors.stance.leg[own], route.replan_at[row] = land.NO_LEG, actors.clock(slot) + 1
            return
    if ctx.tables.has_solids and router.has_goal:
        leg = side_detours.among_solids(ctx, finder, slot, leg)
    if leg == core.NONE or (
        ctx.speed(slot) == 0 and actors.orders[slot] == sim.SENT and not has_arrived(router, column, feet)
    ):
        actors.stance.leg[own] = land.NO_LEG
        actors.lose_route(slot)
    else:
        take_leg(ctx, slot, leg, router.tries.speed)
        actors.flags[slot] &= ~sim.NO_ROUTE
    lasts = not (manners.chases(actors, slot) or actors.flags[slot] & (sim.NO_ROUTE | sim.BLOCKED))
    period = actors.rate(slot) if lasts else actors.replan_period(slot)
    route.replan_at[row] = actors.clock(slot) + period - (actors.stagger[slot] + actors.clock(slot)) % period


def has_arrived(router: LedgeRouter, column: int, row: int) -> bool:
    return column == router.goal_column and row == router.goal_row


def take_leg(ctx: StepContext, slot: int, leg: int, speed: int) -> None:
    stance, own = ctx.actors.stance, ctx.actors.stance_row[slot]
    stance.leg[own] = leaps.leg_of(leg)
    if stance.leg[own] >= land.JUMP:
        stance.leap_speed[own], stance.leap_delay[own] = (
            leaps.way_of(leg) * speed,
            leaps.part_of(leg, land.DELAY_AT),
        )
        stance.leap_steps[own], stance.leap_grab[own] = (
            leaps.part_of(leg, land.STEPS_AT),
            leaps.part_of(leg, land.GRAB_AT),
        )


def go_on(ctx: StepContext, slot: int) -> bool:
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    leg, speed = actors.stance.leg[actors.stance_row[slot]], ctx.speed(slot)
    if leg == land.NO_LEG:
        return False
    dx = route.corner_x[row] - actors.x[slot]
    dy = route.corner_y[row] - actors.y[slot] if leg == land.CLIMB else 0
    if leg >= land.JUMP:
        dx = actors.stance.leap_speed[actors.stance_row[slot]]
        actors.flags[slot] |= sim.JUMP * (speed != 0)
    ctx.scratch.want_x[slot], ctx.scratch.want_y[slot] = (
        fixed.clamp(dx, -speed, speed),
        fixed.clamp(dy, -speed, speed),
    )
    if abs(dx) >= core.HALF:
        actors.face(slot, dx)
    if leg >= land.JUMP or not actors.flags[slot] & sim.DIRECT or max(abs(dx), abs(dy)) > speed:
        return False
    return not actors.flags[slot] & sim.BLOCKED or dx == 0 == dy


def landing(ctx: StepContext, finder: SideFinder, slot: int) -> tuple[int, int]:
    """Where one who is in the air will come down or take hold, if nothing meets him."""
    actors, stance, own = ctx.actors, ctx.actors.stance, ctx.actors.stance_row[slot]
    body: Body = finder.router.body
    body.x, body.y, body.vy = actors.x[slot], actors.y[slot], actors.velocity_y[slot]
    if stance.leg[own] < land.JUMP:
        return finder.router.tries.fly_on(actors.velocity_x[slot], 0, core.LOW_31, 0)
    delay, grab = stance.leap_delay[own] - stance.flown[own], stance.leap_grab[own] - stance.flown[own]
    return finder.router.tries.fly_on(stance.leap_speed[own], delay, stance.leap_steps[own], grab)
