"""Follow the target by the shortest way, wherever it goes."""

from __future__ import annotations

from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Length, State, Switch, place


class Chase(State, frozen=True, kw_only=True, tag="chase"):
    stop_at: Length = 0  # it stands and faces a target that is this near, with a clear way between
    nearest: Switch = False  # it keeps changing to the nearest of those that its kind targets


STOP_AT = place(Chase, "stop_at")
NEAREST = place(Chase, "nearest")
LOST = 0
FOLLOWING = 1
THERE = 2


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if (
            actors.replan[slot] == 0
            and actors.setting(slot, NEAREST)
            and actors.living_target(slot) != core.NONE
        ):
            beat.senses.retarget(slot)
        target = beat.senses.target(slot)
        if target == core.NONE:
            actors.phase[slot] = LOST
            continue
        if actors.phase[slot] == LOST or actors.flags[slot] & sim.TARGET_DIED:
            actors.phase[slot] = FOLLOWING
            actors.replan[slot] = 0
        actors.goal_x[slot] = actors.x[target]
        actors.goal_y[slot] = actors.y[target]
        beat.routes.ask(slot)
    beat.routes.answer()
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] == LOST:
            continue
        there = close_enough(beat, slot) or beat.routes.walk(slot)
        if there and actors.phase[slot] != THERE:
            actors.flags[slot] |= sim.ARRIVING
        actors.phase[slot] = THERE if there else FOLLOWING


def close_enough(beat: Beat, slot: int) -> bool:
    actors = beat.actors
    stop_at = actors.setting(slot, STOP_AT)
    target = actors.target[slot]
    if stop_at == 0 or not actors.flags[slot] & sim.DIRECT or actors.distance(slot, target) > stop_at:
        return False
    actors.turn_to(
        slot, angles.heading_of(actors.x[target] - actors.x[slot], actors.y[target] - actors.y[slot])
    )
    return True
