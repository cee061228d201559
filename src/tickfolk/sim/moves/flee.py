"""Run from the target: toward the clear spot, of those a short dash away, that is farthest from it."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Length, State, place


class Flee(State, frozen=True, kw_only=True, tag="flee"):
    dash: Length = 96


DASH = place(Flee, "dash")
DIRECTIONS = 16
SHORTENINGS = 3  # a dash that meets a wall is tried again at half the length


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        target = beat.senses.target(slot)
        if target == core.NONE:
            continue
        if actors.replan[slot] > 0:
            actors.replan[slot] -= 1
        else:
            actors.replan[slot] = actors.rules.kind_rate[actors.kind[slot]] // sim.REPLANS_A_SECOND
            choose(beat, slot, target)
        if not actors.flags[slot] & sim.NO_ROUTE and actors.approach(
            slot, actors.goal_x[slot], actors.goal_y[slot]
        ):
            actors.replan[slot] = 0


def choose(beat: Beat, slot: int, target: int) -> None:
    """Cornered, with no spot better than its own, it has no route."""
    actors = beat.actors
    x = actors.x[slot]
    y = actors.y[slot]
    away = angles.heading_of(x - actors.x[target], y - actors.y[target])
    now = best = actors.distance(slot, target)
    for direction in range(DIRECTIONS):
        heading = away + direction * core.TURN // DIRECTIONS
        for shortening in range(SHORTENINGS):
            dash = actors.setting(slot, DASH) >> shortening
            goal_x = x + angles.along_x(heading, dash)
            goal_y = y + angles.along_y(heading, dash)
            distance = fixed.length(goal_x - actors.x[target], goal_y - actors.y[target])
            if distance > best and beat.walls.passable(x, y, goal_x, goal_y, actors.radius(slot)):
                best = distance
                actors.goal_x[slot] = goal_x
                actors.goal_y[slot] = goal_y
    if best == now:
        actors.lose_route(slot)
    else:
        actors.flags[slot] &= ~sim.NO_ROUTE
