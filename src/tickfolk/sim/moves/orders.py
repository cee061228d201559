"""Carries out what the game has told actors to do, in place of their states' moves."""

from __future__ import annotations

from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.moves import man_gun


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
        elif actors.orders[slot] == sim.SEATED and not man_gun.holds(beat, slot):
            actors.order(slot, sim.FREE)
