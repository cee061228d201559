# cython: boundscheck=False
"""Sifts a batch for the few who need attention, so that the rest cost next to nothing.

Each lists their slots in `schedule.chosen` and returns how many. Indices are slots in use and their sparse rows;
`chosen` has room for all.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext

WAKING_FLAGS = sim.ARRIVED | sim.HIT | sim.IMPACT | sim.SIGNALLED | sim.SPENT | sim.NO_ROUTE


def stirring(ctx: StepContext, batch: int) -> int:
    """Those who may move on a grid, or have just done so."""
    slots, chosen, flags = ctx.schedule.by_state, ctx.schedule.chosen, ctx.actors.flags
    want_x, want_y, moved_x, moved_y = (
        ctx.scratch.want_x,
        ctx.scratch.want_y,
        ctx.actors.moved_x,
        ctx.actors.moved_y,
    )
    count = 0
    for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
        slot = slots[i]
        pushed = flags[slot] & (sim.JOSTLED | sim.KNOCKED | sim.BLOCKED)
        if want_x[slot] | want_y[slot] | moved_x[slot] | moved_y[slot] | pushed:
            chosen[count] = slot
            count += 1
    return count


def unshown(ctx: StepContext, batch: int, still: int) -> int:
    """Those of a batch with no will of its own to move who do not simply stand and show `still`."""
    slots, chosen, flags = ctx.schedule.by_state, ctx.schedule.chosen, ctx.actors.flags
    orders, actions = ctx.actors.orders, ctx.actors.action
    count = 0
    for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
        slot = slots[i]
        if (flags[slot] & (sim.ARRIVING | sim.MOVING | sim.ALOFT)) | orders[slot] | (actions[slot] ^ still):
            chosen[count] = slot
            count += 1
    return count


def due(ctx: StepContext, batch: int, now: int) -> int:
    """Those of whose statuses one pulses or ends."""
    slots, chosen = ctx.schedule.by_state, ctx.schedule.chosen
    rows, due_at = ctx.actors.modifiers_row, ctx.actors.modifiers.due_at
    count = 0
    for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
        chosen[count] = slots[i]
        count += due_at[rows[slots[i]]] <= now
    return count


def wakeful(ctx: StepContext, batch: int) -> int:
    """Those whose rules may hold: they have news, a timer is due, or numbers that their rules watch have changed.

    The others' flags for one tick are cleared.
    """
    slots, chosen = ctx.schedule.by_state, ctx.schedule.chosen
    flags, entered_at = ctx.actors.flags, ctx.actors.entered_at
    state = ctx.schedule.batch_state[batch]
    quiet_since = ctx.kinds.clock[ctx.states.kind[state]] - ctx.states.quiet_for[state]
    timed = ctx.states.quiet_for[state] != core.NEVER
    asleep = sim.SETTLED if ctx.states.watches[state] else 0
    count = 0
    for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
        slot = slots[i]
        chosen[count] = slot
        if flags[slot] & (WAKING_FLAGS | sim.ONE_TICK_FLAGS | asleep) != asleep or timed:
            if flags[slot] & (WAKING_FLAGS | asleep) != asleep or entered_at[slot] <= quiet_since:
                count += 1
            else:
                flags[slot] &= ~sim.ONE_TICK_FLAGS
    return count
