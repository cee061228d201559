"""Walk from point to point for ever. After another state it goes on to the point that it was making for."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Path, State, Switch, TimeRange, place


class Patrol(State, frozen=True, kw_only=True, tag="patrol"):
    points: Path = ((0, 0),)  # from where it was spawned; an actor's own patrol takes their place
    back_and_forth: Switch = False
    rest: TimeRange = "0s"


POINTS = place(Patrol, "points")
BACK_AND_FORTH = place(Patrol, "back_and_forth")
REST = place(Patrol, "rest")
RESTING = 0
WALKING = 1


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] == RESTING:
            actors.timer[slot] -= 1
            if actors.timer[slot] < 0:
                set_off(beat, slot)
        if actors.phase[slot] == WALKING:
            beat.routes.ask(slot)
    beat.routes.answer()
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] != WALKING:
            continue
        lost = actors.flags[slot] & sim.NO_ROUTE != 0
        if lost or beat.routes.walk(slot) or crowded_out(beat, slot):
            actors.path_step[slot] += 1
            actors.phase[slot] = RESTING
            actors.timer[slot] = max(actors.draw_time(slot, REST), actors.replan[slot] if lost else 0)
            moving = actors.want_x[slot] != 0 or actors.want_y[slot] != 0
            if moving:
                actors.flags[slot] |= sim.ARRIVING


def crowded_out(beat: Beat, slot: int) -> bool:
    """Someone is in the way, and the point is within two bodies' width."""
    actors = beat.actors
    left = max(abs(actors.goal_x[slot] - actors.x[slot]), abs(actors.goal_y[slot] - actors.y[slot]))
    return actors.flags[slot] & sim.JOSTLED != 0 and left < sim.CORNER_RADII * actors.radius(slot)


def set_off(beat: Beat, slot: int) -> None:
    actors = beat.actors
    own = actors.path[slot] != core.NONE
    path = actors.path[slot] if own else actors.setting(slot, POINTS)
    count = actors.rules.path[path]
    lap = 2 * count - 2 if actors.setting(slot, BACK_AND_FORTH) and count > 1 else count
    step = actors.path_step[slot] % lap
    actors.path_step[slot] = step
    point = path + 1 + 2 * (step if step < count else lap - step)
    x = actors.rules.path[point] + (0 if own else actors.home_x[slot])
    y = actors.rules.path[point + 1] + (0 if own else actors.home_y[slot])
    beat.routes.send(slot, x, y)
    actors.phase[slot] = WALKING
