# cython: boundscheck=False
"""Sifts a batch for the few who need attention, so that the rest cost next to nothing.

Each lists their slots in `schedule.chosen` and returns how many. Indices are slots and their sparse rows;
`chosen` has room for all. A free slot keeps a valid kind, and row 0 of `modifiers`.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Narrow
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext


def everyone(ctx: StepContext, batch: int) -> int:
    slots, chosen, first = ctx.schedule.by_state, ctx.schedule.chosen, ctx.schedule.batch_first[batch]
    count = ctx.schedule.batch_first[batch + 1] - first
    for i in range(count):
        chosen[i] = slots[first + i]
    return count


def remaining(ctx: StepContext, count: int) -> int:
    """Of so many chosen, those whom a pass has not struck out with NONE."""
    chosen = ctx.schedule.chosen
    kept = 0
    for i in range(count):
        chosen[kept] = chosen[i]
        kept += chosen[i] != core.NONE
    return kept


def stirring(ctx: StepContext, batch: int) -> int:
    """Those of a batch with no will of its own to move who are not at rest, or may be about to lose it."""
    return unusual(ctx, batch, sim.AT_REST | sim.STIRRING_FLAGS, sim.AT_REST)


def unusual(ctx: StepContext, batch: int, mask: int, usual: int) -> int:
    """Those whose flags differ from `usual` within a mask."""
    slots, chosen, flags = ctx.schedule.by_state, ctx.schedule.chosen, ctx.actors.flags
    count = 0
    first, end = ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]
    while first < end:
        stop = min(first + sim.RUN, end)
        if slots[stop - 1] - slots[first] != sim.RUN - 1 or differences(ctx, slots[first], usual) & mask:
            for i in range(first, stop):
                slot = slots[i]
                chosen[count] = slot
                count += flags[slot] & mask != usual
        first = stop
    return count


def differences(ctx: StepContext, first: int, usual: Narrow) -> int:
    """The flags in which any of a run of slots differs. It takes vector instructions."""
    differs: Narrow = 0
    for i in range(sim.RUN):
        differs |= ctx.actors.flags[first + i] ^ usual
    return differs


def deciding(ctx: StepContext, batch: int) -> int:
    """Those of a batch who do not just cruise."""
    slots, chosen, cruise = ctx.schedule.by_state, ctx.schedule.chosen, ctx.scratch.cruise
    count = 0
    for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
        chosen[count] = slots[i]
        count += cruise[slots[i]] != sim.CRUISES
    return count


def foresee(ctx: StepContext) -> None:
    """Fill `ctx.due_soon` with those of whose statuses one pulses or ends in the next few substeps."""
    actors = ctx.actors
    ctx.due_soon.reserve(actors.used)
    rows, due_at, soon = actors.modifiers_row, actors.modifiers.due_at, ctx.due_soon.slot
    count = 0
    for slot in range(actors.used):
        soon[count] = slot
        count += due_at[rows[slot]] < ctx.kinds.clock[actors.kind[slot]] + sim.FORESIGHT
    ctx.due_soon.used, ctx.foreseen = count, sim.FORESIGHT


def due(ctx: StepContext) -> int:
    """Those of any batch of whose statuses one pulses or ends."""
    actors = ctx.actors
    rows, due_at, chosen = actors.modifiers_row, actors.modifiers.due_at, ctx.schedule.chosen
    if ctx.foreseen == 0:
        foresee(ctx)
    ctx.foreseen -= 1
    count = 0
    for i in range(ctx.due_soon.used):
        slot = ctx.due_soon.slot[i]
        kind = actors.kind[slot]
        chosen[count] = slot
        count += (due_at[rows[slot]] <= ctx.kinds.clock[kind]) & ctx.kinds.awake[kind]
    return count


def wakeful(ctx: StepContext, batch: int) -> int:
    """Those whose rules may hold: they have news, a timer is due, or numbers that their rules watch have changed.

    The others' flags for one tick are cleared.
    """
    slots, chosen = ctx.schedule.by_state, ctx.schedule.chosen
    flags, entered_at = ctx.actors.flags, ctx.actors.entered_at
    state = ctx.schedule.batch_state[batch]
    quiet_since = ctx.kinds.clock[ctx.states.kind[state]] - ctx.states.quiet_for[state]
    asleep = sim.SETTLED if ctx.states.watches[state] else 0
    first, end = ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]
    if ctx.states.quiet_for[state] == core.NEVER:
        slots, first = chosen, 0
        end = unusual(ctx, batch, sim.WAKING_FLAGS | sim.ONE_TICK_FLAGS | asleep, asleep)
    count = 0
    for i in range(first, end):
        slot = slots[i]
        chosen[count] = slot
        if flags[slot] & (sim.WAKING_FLAGS | asleep) != asleep or entered_at[slot] <= quiet_since:
            count += 1
        else:
            flags[slot] &= ~sim.ONE_TICK_FLAGS
    return count
