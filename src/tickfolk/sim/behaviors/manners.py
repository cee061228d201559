"""How one who is on his way treats a body that is in it, and how he notices that he is held up."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.state.actors import Actors

HEADWAY = 8  # full steps, which may be made bit by bit
STUCK_SECONDS = 5
FIXTURE_SECONDS = 2  # for which it tries to get round a friend that can never move, before it goes through
JAM_SHARE = 2  # of a second, after which one of two who block each other goes first
PRESS_SHIFT = 2  # that share is a quarter
PATIENCE = 7  # substeps of waiting for each step by which an actor will stop short of its goal
HELD_WEIGHT = 4


def is_routed(actors: Actors, slot: int) -> bool:
    """Whether its orders or its behaviour take it to a goal."""
    behavior = actors.states.behavior[actors.state[slot]]
    return actors.orders[slot] == sim.SENT or (
        actors.orders[slot] == sim.FREE and sim.GO_TO <= behavior <= sim.TRACK
    )


def chases(actors: Actors, slot: int) -> bool:
    return actors.orders[slot] == sim.FREE and actors.states.behavior[actors.state[slot]] == sim.CHASE


def is_rival(actors: Actors, slot: int, other: int) -> bool:
    """An enemy, or one of a higher `push`: it can never be passed through."""
    if actors.team[other] != core.NONE and actors.team[other] != actors.team[slot]:
        return True
    return actors.kinds.push[actors.kind[other]] > actors.kinds.push[actors.kind[slot]]


def is_barrier(actors: Actors, slot: int, other: int, squeezing: bool) -> bool:
    """Whether it has to go round a body that holds it up. A chaser's target is none."""
    if chases(actors, slot) and actors.target[slot] == actors.reference(other):
        return False
    if is_rival(actors, slot, other):
        return True
    if actors.kinds.mobile[actors.kind[other]]:
        return False
    inside = (
        squeezing
        and actors.distance(slot, other) < actors.radius(other) + actors.radius(slot) - sim.TOUCH_SLACK
    )
    return not inside and actors.route.held[actors.route_row[slot]] < FIXTURE_SECONDS * actors.rate(slot)


def intent_of(ctx: StepContext, slot: int) -> tuple[int, int]:
    """For one whose kind does not have this substep, its last move stands in."""
    actors = ctx.actors
    if actors.kinds.awake[actors.kind[slot]]:
        return ctx.scratch.want_x[slot], ctx.scratch.want_y[slot]
    if actors.flags[slot] & sim.MOVING:
        return actors.moved_x[slot] | 1, actors.moved_y[slot]
    return 0, 0


def relation(ctx: StepContext, slot: int, other: int, fellow: bool, squeezing: bool) -> int:
    """BARRIER; QUEUE, for one to wait behind; or PASS, for a friend to squeeze past. A `fellow` has the same goal."""
    actors = ctx.actors
    row = actors.route_row[slot]
    dx, dy = intent_of(ctx, other)
    barrier = is_barrier(actors, slot, other, squeezing)
    if dx == 0 and dy == 0 and holds_goal(ctx, slot, other, barrier):
        return sim.QUEUE
    if barrier:
        return sim.BARRIER
    if (
        (fellow and (dx != 0 or dy != 0))
        or is_rival(actors, slot, other)
        or (chases(actors, slot) and actors.target[slot] == actors.reference(other))
    ):
        return sim.QUEUE
    along = (dx >> sim.COARSE) * (ctx.scratch.want_x[slot] >> sim.COARSE)
    along += (dy >> sim.COARSE) * (ctx.scratch.want_y[slot] >> sim.COARSE)
    if along <= 0:
        return sim.PASS
    return sim.QUEUE if is_routed(actors, other) or actors.route.held[row] < actors.rate(slot) else sim.PASS


def holds_goal(ctx: StepContext, slot: int, other: int, barrier: bool) -> bool:
    """Whether one who stands has taken the goal, or a place beside it. If so, the actor may settle for where it is."""
    actors = ctx.actors
    route = actors.route
    row, its = actors.route_row[slot], actors.route_row[other]
    radius, both = actors.radius(slot), actors.radius(slot) + actors.radius(other)
    apart = fixed.length(route.goal_x[row] - actors.x[other], route.goal_y[row] - actors.y[other])
    if chases(actors, slot):
        target = actors.living(actors.target[slot])
        beside = max(
            ctx.states.stop_at[actors.state[slot]], 0 if target == core.NONE else actors.radius(target)
        )
        return not barrier and route.manner[row] & sim.CLOSING != 0 and apart <= beside + 2 * both
    left = fixed.length(route.goal_x[row] - actors.x[slot], route.goal_y[row] - actors.y[slot])
    between = fixed.length(route.goal_x[its] - route.goal_x[row], route.goal_y[its] - route.goal_y[row])
    if route.manner[its] & sim.PARKED and 4 * between < 3 * both:
        route.manner[row] |= sim.CIRCLING
        settles = left <= 2 * radius + waited_for(ctx, slot) * actors.speed(slot) // PATIENCE
    elif actors.flags[slot] & sim.DIRECT and apart < (both if barrier else both - (radius >> 1)):
        settles = (
            left <= both + radius or 2 * apart < actors.radius(other) or route.held[row] >= actors.rate(slot)
        )
    else:
        return False
    route.manner[row] |= sim.TAKEN * settles
    return True


def waited_for(ctx: StepContext, slot: int) -> int:
    """Of many sent to one point, the later ones settle for the edge of those who are there, once they have waited.

    In the open it takes time to flow round them. Beside a wall it is likely in a queue, where a halt counts more.
    """
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    queues = not ctx.walls(slot).fits(actors.x[slot], actors.y[slot], sim.CORNER_RADII * actors.radius(slot))
    return min(route.waited[row] + queues * HELD_WEIGHT * route.held[row], core.LOW_31 >> 8)


def in_a_jam(ctx: StepContext, slot: int, other: int, toward_x: int, toward_y: int) -> int:
    """What one in its queue is to it once it is held up. It IGNOREs a friend who presses on it from behind.

    Of two who are face to face or on one spot, the same one always goes first, and may PASS the other.
    """
    actors = ctx.actors
    if not is_routed(actors, other) or is_rival(actors, slot, other):
        return sim.QUEUE
    if actors.x[slot] != actors.x[other] or actors.y[slot] != actors.y[other]:
        if not presses(ctx, other, -toward_x, -toward_y):
            return sim.QUEUE
        if not presses(ctx, slot, toward_x, toward_y):
            return sim.IGNORE
    return (
        sim.PASS if ctx.senses.better(slot, actors.stagger[slot], other, actors.stagger[other]) else sim.QUEUE
    )


def presses(ctx: StepContext, slot: int, toward_x: int, toward_y: int) -> bool:
    """Whether a fair share of its intent lies along a unit vector."""
    dx, dy = intent_of(ctx, slot)
    return (dx * toward_x + dy * toward_y) >> (core.SHIFT - PRESS_SHIFT) > max(abs(dx), abs(dy))


def note_headway(ctx: StepContext, slot: int) -> None:
    """Sets its last move against its new intent. `held` counts the substeps since it last made HEADWAY."""
    actors = ctx.actors
    route = actors.route
    row = actors.route_row[slot]
    x, y = ctx.scratch.want_x[slot] >> sim.COARSE, ctx.scratch.want_y[slot] >> sim.COARSE
    wanted = x * x + y * y
    made = fixed.clamp(
        (actors.moved_x[slot] >> sim.COARSE) * x + (actors.moved_y[slot] >> sim.COARSE) * y, -wanted, wanted
    )
    gained = route.gained[row] + made * sim.FULL_STEP // max(wanted, 1)
    circling = route.manner[row] & sim.CIRCLING != 0
    if circling or (route.held[row] > 2 * HEADWAY and actors.flags[slot] & sim.DIRECT):
        route.waited[row] = min(route.waited[row] + 1, core.LOW_31 >> 8)
    if route.held[row] == 0:
        route.held_x[row], route.held_y[row] = actors.x[slot], actors.y[slot]
    if (gained >= HEADWAY * sim.FULL_STEP and has_left(ctx, slot)) or not ctx.going(slot):
        actors.get_going(slot)
        return
    route.gained[row] = fixed.clamp(gained, -sim.MOST_LOST, HEADWAY * sim.FULL_STEP)
    route.held[row] = min(route.held[row] + 1, core.LOW_31 >> 1)
    route.manner[row] |= sim.JAMMED * (route.held[row] * JAM_SHARE >= actors.rate(slot))
    if route.held[row] >= STUCK_SECONDS * actors.rate(slot) and not (
        actors.flags[slot] & sim.STUCK or circling
    ):
        actors.flags[slot] |= sim.STUCK
        actors.emit(slot, sim.STUCK_EVENT, core.NONE, 0)


def has_left(ctx: StepContext, slot: int) -> bool:
    """The place where it was first held up. One who is sent to and fro gains each way, but gets nowhere."""
    actors, row = ctx.actors, ctx.actors.route_row[slot]
    way = abs(actors.x[slot] - actors.route.held_x[row]) + abs(actors.y[slot] - actors.route.held_y[row])
    return 4 * way >= 3 * HEADWAY * ctx.speed(slot)
