# cython: boundscheck=False
"""The one pass over all the slots that begins a substep. The schedule and the scratch have room for them all."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors


def wake(actors: Actors, schedule: stores.Schedule, scratch: stores.Scratch) -> int:
    """Clear all intents, fill in `awake` and `ordered`, and tally the states. Returns the length of `ordered`."""
    serials, states, orders, awake = actors.serial, actors.state, actors.orders, schedule.awake
    want_x, want_y = scratch.want_x, scratch.want_y
    used = actors.used
    for slot in range(used):
        want_x[slot] = 0
    for slot in range(used):
        want_y[slot] = 0
    count = ordered = tallied = wakes = 0
    state = core.NONE
    for slot in range(used):
        if serials[slot] == 0:
            continue
        if states[slot] != state:
            schedule.tally[max(state, 0)] += count - tallied
            state, tallied = states[slot], count
            wakes = actors.kinds.awake[actors.states.kind[state]]
        awake[count] = slot
        count += wakes
        if orders[slot] != sim.FREE and (wakes or orders[slot] >= sim.SEATED):
            schedule.ordered[ordered] = slot
            ordered += 1
    schedule.tally[max(state, 0)] += count - tallied
    return ordered
