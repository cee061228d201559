"""Walk straight to a spot picked at random, rest there, and pick another."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Length, State, TimeRange, place


class Wander(State, frozen=True, kw_only=True, tag="wander"):
    range: Length = 128  # a walk is from a quarter of this to all of it
    leash: Length | None = None  # it stays this near to where it was spawned
    rest: TimeRange = "0s"


RANGE = place(Wander, "range")
LEASH = place(Wander, "leash")
REST = place(Wander, "rest")
STARTING = 0
RESTING = 1
WALKING = 2
TRIES = 3  # spots tried in one beat


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] == STARTING:  # part of a rest, so that a crowd does not set off as one
            actors.timer[slot] = actors.draw(slot, actors.setting(slot, REST) + 1)
            actors.phase[slot] = RESTING
        if actors.timer[slot] > 0 and actors.phase[slot] == RESTING:
            actors.timer[slot] -= 1
        elif actors.phase[slot] == WALKING or set_off(beat, slot):
            actors.timer[slot] -= 1
            arrived = actors.approach(slot, actors.goal_x[slot], actors.goal_y[slot])
            if arrived or actors.timer[slot] <= 0:
                actors.flags[slot] |= sim.ARRIVING
                actors.phase[slot] = RESTING
                actors.timer[slot] = actors.draw_time(slot, REST)


def set_off(beat: Beat, slot: int) -> bool:
    """Pick a spot with a clear way to it. The walk is given up if it takes twice as long as it should."""
    actors = beat.actors
    x = actors.x[slot]
    y = actors.y[slot]
    longest = actors.setting(slot, RANGE)
    leash = actors.setting(slot, LEASH)
    for attempt in range(TRIES):
        heading = actors.draw(slot, core.TURN)
        distance = (longest - actors.draw(slot, longest - (longest >> 2) + 1)) >> attempt
        goal_x = x + angles.along_x(heading, distance)
        goal_y = y + angles.along_y(heading, distance)
        if leash != core.NONE:
            away = fixed.length(goal_x - actors.home_x[slot], goal_y - actors.home_y[slot])
            if away > max(leash, fixed.length(x - actors.home_x[slot], y - actors.home_y[slot])):
                continue
        if beat.walls.passable(x, y, goal_x, goal_y, actors.radius(slot)):
            actors.goal_x[slot] = goal_x
            actors.goal_y[slot] = goal_y
            actors.phase[slot] = WALKING
            actors.timer[slot] = min(2 * distance // max(actors.speed(slot), 1) + 2, core.LOW_31)
            return True
    return False
