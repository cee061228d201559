"""Carries out what the game has told actors to do, in place of their states' moves."""

from __future__ import annotations

from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.orders[slot] == sim.SENT:
            beat.routes.ask(slot)
    beat.routes.answer()
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.orders[slot] == sim.DRIVEN:
            actors.want_x[slot] = actors.goal_x[slot]
            actors.want_y[slot] = actors.goal_y[slot]
        elif actors.orders[slot] == sim.SENT and beat.routes.walk(slot):
            actors.flags[slot] |= sim.ARRIVING
        elif actors.orders[slot] == sim.SEATED and not gun_holds(beat, slot):
            actors.order(slot, sim.FREE)


def gun_holds(beat: Beat, slot: int) -> bool:
    """Whether the gun that seated an actor is still there, and still in that state. See `man_gun`."""
    actors = beat.actors
    gun = actors.goal_x[slot]
    return actors.serial[gun] == actors.goal_y[slot] and actors.state[gun] == actors.timer[slot]
