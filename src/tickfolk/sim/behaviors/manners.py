"""How one who is on his way treats a body that is in it."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed, rng
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.state.actors import Actors

FIXTURE_SECONDS = 2  # for which it tries to get round a friend that can never move, before it goes through
PRESS_SHIFT = 2  # that share is a quarter
PATIENCE = 7  # substeps of waiting for each step by which an actor will stop short of its goal
HALT_SECONDS, HELD_WEIGHT = 4, 4  # so long a halt counts so much more, where it cannot flow round
ROOMY = 4  # standing bodies close by, with which there is yet room among them
TURN_SECONDS = 8  # after which it is drawn anew who goes first, so that no dance goes on for ever


@nogil
def is_routed(actors: Actors, slot: int) -> bool:
    """Whether its orders or its behaviour take it to a goal."""
    behavior = actors.states.behavior[actors.state[slot]]
    return actors.orders[slot] == sim.SENT or (
        actors.orders[slot] == sim.FREE and sim.GO_TO <= behavior <= sim.TRACK
    )


@nogil
def chases(actors: Actors, slot: int) -> bool:
    return actors.orders[slot] == sim.FREE and actors.states.behavior[actors.state[slot]] == sim.CHASE


@nogil
def is_rival(actors: Actors, slot: int, other: int) -> bool:
    """An enemy, or one of a higher `push`: it can never be passed through."""
    if actors.team[other] != core.NONE and actors.team[other] != actors.team[slot]:
        return True
    return actors.kinds.push[actors.kind[other]] > actors.kinds.push[actors.kind[slot]]


@nogil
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


@nogil
def intent_of(ctx: StepContext, slot: int) -> tuple[int, int]:
    """For one whose kind does not have this substep, its last move stands in."""
    actors = ctx.actors
    if actors.kinds.awake[actors.kind[slot]]:
        return ctx.scratch.want_x[slot], ctx.scratch.want_y[slot]
    if actors.flags[slot] & sim.MOVING:
        return actors.moved_x[slot] | 1, actors.moved_y[slot]
    return 0, 0


@nogil
def relation(
    ctx: StepContext, slot: int, other: int, fellow: bool, squeezing: bool, standing: int, in_a_gap: bool
) -> int:
    """BARRIER; QUEUE, for one to wait behind; or PASS, for a friend to squeeze past.

    A `fellow` has the same goal, and so many are `standing` close by, if the other is parked. It may settle here
    for where it is, which is noted in `scratch.met`.
    """
    actors = ctx.actors
    dx, dy = intent_of(ctx, other)
    barrier = is_barrier(actors, slot, other, squeezing)
    if dx == 0 and dy == 0:
        if not chases(actors, slot) and is_parked_at_goal(actors, slot, other):
            return join_parked(ctx, slot, is_rival(actors, slot, other) or standing > ROOMY, in_a_gap)
        if chases(actors, slot) and stands_at_target(ctx, slot, other, barrier):
            return sim.QUEUE
        if not chases(actors, slot) and yield_goal(ctx, slot, other, barrier):
            return sim.QUEUE
    if barrier:
        return sim.BARRIER
    if (fellow and (dx != 0 or dy != 0)) or (
        chases(actors, slot) and actors.target[slot] == actors.reference(other)
    ):
        return sim.QUEUE
    along = (dx >> sim.COARSE) * (ctx.scratch.want_x[slot] >> sim.COARSE)
    along += (dy >> sim.COARSE) * (ctx.scratch.want_y[slot] >> sim.COARSE)
    return sim.QUEUE if along > 0 and not gives_up_on(actors, slot, other) else sim.PASS


@nogil
def gives_up_on(actors: Actors, slot: int, other: int) -> bool:
    """A friend who faces the same way but gets nowhere is passed, unless the two wait for the same place."""
    route, row, its = actors.route, actors.route_row[slot], actors.route_row[other]
    if not is_routed(actors, other):
        return route.held[row] >= actors.rate(slot)
    if chases(actors, slot) and chases(actors, other) and actors.target[slot] == actors.target[other]:
        return actors.states.stop_at[actors.state[slot]] < actors.states.stop_at[actors.state[other]]
    apart = max(
        abs(route.corner_x[row] - route.corner_x[its]), abs(route.corner_y[row] - route.corner_y[its])
    )
    turns_off = not actors.flags[slot] & sim.DIRECT and apart > sim.CORNER_RADII * actors.radius(slot)
    return turns_off and actors.flags[other] & sim.STUCK != 0


@nogil
def stands_at_target(ctx: StepContext, slot: int, other: int, barrier: bool) -> bool:
    """Whether a friend is already where a chaser on its last leg would be."""
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    target = actors.living(actors.target[slot])
    beside = max(ctx.states.stop_at[actors.state[slot]], 0 if target == core.NONE else actors.radius(target))
    near = from_goal(actors, slot, other) <= beside + 2 * (actors.radius(slot) + actors.radius(other))
    return near and not barrier and route.manner[row] & sim.CLOSING != 0


@nogil
def from_corner(actors: Actors, slot: int) -> int:
    """Along the axis on which its next corner is farther."""
    route, row = actors.route, actors.route_row[slot]
    return max(abs(route.corner_x[row] - actors.x[slot]), abs(route.corner_y[row] - actors.y[slot]))


@nogil
def from_goal(actors: Actors, slot: int, whom: int) -> int:
    row = actors.route_row[slot]
    return fixed.length(actors.route.goal_x[row] - actors.x[whom], actors.route.goal_y[row] - actors.y[whom])


@nogil
def yield_goal(ctx: StepContext, slot: int, other: int, barrier: bool) -> bool:
    """False unless a body stands on its goal. It then settles beside that, about as near as it can get."""
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    radius, both = actors.radius(slot), actors.radius(slot) + actors.radius(other)
    apart = from_goal(actors, slot, other)
    if not actors.flags[slot] & sim.DIRECT or apart >= (both if barrier else both - (radius >> 1)):
        return False
    near = from_goal(actors, slot, slot) <= both + radius or 2 * apart < actors.radius(other)
    ctx.scratch.met[slot] |= sim.TAKEN * (near or route.held[row] >= actors.rate(slot))
    return True


@nogil
def is_parked_at_goal(actors: Actors, slot: int, other: int) -> bool:
    """Whether another has arrived at the same goal, and is still about where it did."""
    route, row, its = actors.route, actors.route_row[slot], actors.route_row[other]
    if not route.manner[its] & sim.PARKED:
        return False
    both = actors.radius(slot) + actors.radius(other)
    between = fixed.length(route.goal_x[its] - route.goal_x[row], route.goal_y[its] - route.goal_y[row])
    strayed = fixed.length(route.parked_x[its] - actors.x[other], route.parked_y[its] - actors.y[other])
    return 4 * between < 3 * both and strayed < sim.CORNER_RADII * both


@nogil
def join_parked(ctx: StepContext, slot: int, full: bool, in_a_gap: bool) -> int:
    """Of many sent to one point, the later ones flow round those who are there, and settle once they have waited.

    One who has yet to get into the open, as through a door, passes them instead, unless the place is `full`.
    """
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    radius, left = actors.radius(slot), from_goal(actors, slot, slot)
    hemmed = not actors.flags[slot] & sim.DIRECT or in_a_gap
    if hemmed and not full and left > 2 * radius:
        return sim.PASS
    halted = hemmed and route.held[row] >= HALT_SECONDS * actors.rate(slot)
    waited = min(route.waited[row] + halted * HELD_WEIGHT * route.held[row], core.LOW_31 >> 8)
    ctx.scratch.met[slot] |= sim.CIRCLING | sim.TAKEN * (
        left <= 2 * radius + waited * actors.speed(slot) // PATIENCE
    )
    return sim.QUEUE


def is_in_a_gap(ctx: StepContext, slot: int) -> bool:
    actors = ctx.actors
    return not ctx.walls(slot).fits(actors.x[slot], actors.y[slot], sim.CORNER_RADII * actors.radius(slot))


@nogil
def in_a_jam(ctx: StepContext, slot: int, other: int, toward_x: int, toward_y: int, squeezing: bool) -> int:
    """What one in its queue is to it once it is held up. It IGNOREs a friend who presses on it from behind.

    Of two who are face to face, on one spot, or squeezing abreast, one goes first, and may PASS the other.
    """
    actors = ctx.actors
    if not is_routed(actors, other) or is_rival(actors, slot, other):
        return sim.QUEUE
    if steps_onto_corner(ctx, slot):
        return sim.IGNORE
    row, rate = actors.route_row[slot], actors.rate(slot)
    if actors.route.held[row] >= HALT_SECONDS * rate and from_goal(actors, slot, slot) < actors.radius(slot):
        ctx.scratch.met[slot] |= sim.TAKEN  # its body covers its goal, which is the best that it can do
    if actors.x[slot] != actors.x[other] or actors.y[slot] != actors.y[other]:
        pressed, pressing = presses(ctx, other, -toward_x, -toward_y), presses(ctx, slot, toward_x, toward_y)
        if not pressed and (pressing or not squeezing):
            return sim.QUEUE
        if pressed and not pressing:
            return sim.IGNORE
    turn = actors.clock(slot) // (TURN_SECONDS * rate)
    mine, its = rng.mix(actors.stagger[slot] + turn), rng.mix(actors.stagger[other] + turn)
    return sim.PASS if ctx.senses.better(slot, mine, other, its) else sim.QUEUE


@nogil
def steps_onto_corner(ctx: StepContext, slot: int) -> bool:
    """So short a step is undone by the least push, and it would never get to turn."""
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    x, y = actors.x[slot] + ctx.scratch.want_x[slot], actors.y[slot] + ctx.scratch.want_y[slot]
    return x == route.corner_x[row] and y == route.corner_y[row] and not actors.flags[slot] & sim.DIRECT


@nogil
def presses(ctx: StepContext, slot: int, toward_x: int, toward_y: int) -> bool:
    """Whether a fair share of its intent lies along a unit vector."""
    dx, dy = intent_of(ctx, slot)
    return (dx * toward_x + dy * toward_y) >> (core.SHIFT - PRESS_SHIFT) > max(abs(dx), abs(dy))
