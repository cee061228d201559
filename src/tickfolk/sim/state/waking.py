# cython: boundscheck=False
"""The one pass over all the slots that begins a substep. The schedule and the scratch have room for them all."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Narrow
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
    count = ordered = tallied = wakes = end = 0
    state = core.NONE
    while end < used:
        first, end = end, min(end + sim.RUN, used)
        if end - first == sim.RUN and all_rest_in(actors, first, state):
            for i in range(sim.RUN):
                awake[count + i] = first + i
            count += wakes * sim.RUN
            continue
        for slot in range(first, end):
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


def sort_by_state(actors: Actors, schedule: stores.Schedule, count: int) -> None:
    """From `awake` into `by_state`, where `tally` has the first place of each state. Neighbours mostly share one."""
    states, awake, by_state, tally = actors.state, schedule.awake, schedule.by_state, schedule.tally
    state = 0
    place = tally[0]
    for i in range(count):
        if states[awake[i]] != state:
            tally[state], state = place, states[awake[i]]
            place = tally[state]
        by_state[place] = awake[i]
        place += 1


def all_rest_in(actors: Actors, first: int, state: Narrow) -> bool:
    """Whether a run of slots hold actors who are at rest in one state. It takes vector instructions."""
    if not actors.flags[first] & sim.AT_REST:
        return False
    differs: Narrow = 0
    shared: Narrow = -1
    for i in range(sim.RUN):
        differs |= actors.state[first + i] ^ state
        shared &= actors.flags[first + i]
    return differs == 0 and shared & sim.AT_REST != 0
