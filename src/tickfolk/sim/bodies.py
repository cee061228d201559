"""Makes the moves that were asked for, along the walls, and shows each actor as moving or still."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat


def run(beat: Beat) -> None:
    actors = beat.actors
    rules = actors.rules
    for i in range(beat.count):
        slot = beat.awake[i]
        state = actors.state[slot]
        flags = actors.flags[slot] & ~sim.BLOCKED
        going = actors.want_x[slot] != 0 or actors.want_y[slot] != 0
        if not rules.state_airborne[state] and not glide(beat, slot):
            flags |= sim.BLOCKED
        if flags & sim.ARRIVING:
            flags = (flags & ~sim.ARRIVING) | sim.ARRIVED
            if actors.orders[slot] == sim.SENT:
                actors.order(slot, sim.FREE)
            actors.emit(slot, sim.ARRIVE_EVENT, core.NONE, 0)
        actors.flags[slot] = flags
        every = rules.state_stage_every[state]
        if every > 0 and (actors.age[slot] + 1) % every == 0:
            actors.stage[slot] = (actors.stage[slot] + 1) & (core.LOW_31 >> 1)
        action = rules.state_action[state] if going else rules.state_still_action[state]
        if actors.orders[slot] == sim.SEATED:
            action = sim.SIT
        if (
            action != actors.action[slot]
            and not flags & sim.PINNED
            and rules.state_action[state] != core.NONE
        ):
            actors.begin_action(slot, action)
        if actors.reload[slot] | actors.yielding[slot]:
            actors.reload[slot] = max(actors.reload[slot] - 1, 0)
            actors.yielding[slot] = max(actors.yielding[slot] - 1, 0)
    beat.senses.forget()


def glide(beat: Beat, slot: int) -> bool:
    """Move one body. False if a wall changed the move."""
    actors = beat.actors
    dx = actors.want_x[slot]
    dy = actors.want_y[slot]
    if actors.flags[slot] & sim.JOSTLED:
        dx = actors.moved_x[slot]
        dy = actors.moved_y[slot]
    x = actors.x[slot]
    y = actors.y[slot]
    if dx != 0 or dy != 0:
        x, y = beat.walls.move_and_slide(x, y, dx, dy, actors.radius(slot))
        if not beat.relief.flat:
            actors.z[slot] = beat.relief.surface(x, y)
    actors.moved_x[slot] = x - actors.x[slot]
    actors.moved_y[slot] = y - actors.y[slot]
    actors.x[slot] = x
    actors.y[slot] = y
    return actors.moved_x[slot] == dx and actors.moved_y[slot] == dy
