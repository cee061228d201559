"""Statuses: their beginning, their pulses and their end. Each is a group of the bearer's row in `modifiers`."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim import scans
from tickfolk.sim.context import StepContext


def begin(ctx: StepContext, slot: int, name: int, lasts: int, every: int, most_stacks: int) -> int:
    """Times are in nanoseconds, or NONE. Given again, it gains a stack and lasts anew, but its pulses keep their beat.

    Returns the place of its first field, for the caller to fill in the rest; or NONE if there is no room.
    """
    actors = ctx.actors
    modifiers = actors.modifiers
    row = actors.modify(slot)
    group = actors.find_status(slot, name)
    if group == sim.MAX_STATUSES:
        ctx.overrun(sim.TOO_MANY_STATUSES, actors.state[slot])
        return core.NONE
    modifiers.repeat(group + 1)
    actors.flags[slot] &= ~sim.SETTLED
    at = modifiers.at(group, 0, row)
    put(ctx, at, sim.STATUS_NAME, name)
    put(ctx, at, sim.STATUS_STACKS, min(get(ctx, at, sim.STATUS_STACKS) + 1, most_stacks))
    put(ctx, at, sim.STATUS_UNTIL, moment_after(ctx, slot, lasts))
    put(ctx, at, sim.STATUS_EVERY, max(every, 0))
    pulse_at = moment_after(ctx, slot, every)
    put(
        ctx,
        at,
        sim.STATUS_PULSE_AT,
        pulse_at if every == core.NONE else min(pulse_at, get(ctx, at, sim.STATUS_PULSE_AT)),
    )
    schedule(ctx, row)
    if modifiers.due_at[row] <= actors.clock(slot) + ctx.foreseen:
        expect(ctx, slot)
    return at


def expect(ctx: StepContext, slot: int) -> None:
    """Add one to `due_soon`, or have that made anew if it is as long as it may be."""
    if ctx.due_soon.used < ctx.actors.used:
        row = ctx.due_soon.add_row()
        ctx.due_soon.slot[row] = slot
    else:
        ctx.foreseen = 0


def get(ctx: StepContext, at: int, field: int) -> int:
    return ctx.actors.modifiers.wide[at + field * ctx.actors.modifiers.capacity]


def put(ctx: StepContext, at: int, field: int, value: int) -> None:
    ctx.actors.modifiers.wide[at + field * ctx.actors.modifiers.capacity] = value


def moment_after(ctx: StepContext, slot: int, nanoseconds: int) -> int:
    """To the nearest substep, and at least the next."""
    if nanoseconds == core.NONE:
        return sim.FOREVER
    substeps = (nanoseconds * ctx.actors.rate(slot) + (sim.NANOSECONDS >> 1)) // sim.NANOSECONDS
    return ctx.actors.clock(slot) + max(substeps, 1)


def schedule(ctx: StepContext, row: int) -> None:
    modifiers = ctx.actors.modifiers
    due_at = sim.FOREVER
    for group in range(modifiers.groups):
        at = modifiers.at(group, 0, row)
        due_at = min(due_at, get(ctx, at, sim.STATUS_UNTIL), get(ctx, at, sim.STATUS_PULSE_AT))
    modifiers.due_at[row] = due_at


def cure(ctx: StepContext, slot: int, name: int) -> None:
    if ctx.actors.stacks(slot, name):
        end(ctx, ctx.actors.modifiers_row[slot], ctx.actors.find_status(slot, name))
        schedule(ctx, ctx.actors.modifiers_row[slot])


def end(ctx: StepContext, row: int, group: int) -> None:
    """Those after it close the gap."""
    modifiers = ctx.actors.modifiers
    last = modifiers.fixed + (modifiers.groups - 1) * sim.STATUS_WIDTH
    for column in range(modifiers.fixed + group * sim.STATUS_WIDTH, last + sim.STATUS_WIDTH):
        at = column * modifiers.capacity + row
        if column < last:
            modifiers.wide[at] = modifiers.wide[at + sim.STATUS_WIDTH * modifiers.capacity]
        else:
            modifiers.wide[at] = modifiers.wide_defaults[column]


def end_due(ctx: StepContext, slot: int, now: int) -> None:
    """Those whose time is up at a moment. At FOREVER, that is all."""
    modifiers = ctx.actors.modifiers
    row = ctx.actors.modifiers_row[slot]
    for group in range(modifiers.groups - 1, -1, -1):
        at = modifiers.at(group, 0, row)
        if get(ctx, at, sim.STATUS_NAME) != core.NONE and get(ctx, at, sim.STATUS_UNTIL) <= now:
            end(ctx, row, group)
            ctx.actors.flags[slot] &= ~sim.SETTLED
    if row:
        schedule(ctx, row)


def pulse_all(ctx: StepContext) -> None:
    """Queue the effects that are due, and list for `expire_all` the bearers of statuses that end."""
    if ctx.actors.modifiers.groups == 0:
        return
    for i in range(scans.due(ctx)):
        pulse(ctx, ctx.schedule.chosen[i], ctx.actors.clock(ctx.schedule.chosen[i]))


def pulse(ctx: StepContext, slot: int, now: int) -> None:
    actors = ctx.actors
    modifiers = actors.modifiers
    scripts = ctx.tables.scripts
    if actors.flags[slot] & (sim.DEAD | sim.GONE):
        return
    for group in range(modifiers.groups):
        at = modifiers.at(group, 0, actors.modifiers_row[slot])
        if get(ctx, at, sim.STATUS_PULSE_AT) <= now:
            put(ctx, at, sim.STATUS_PULSE_AT, moment_after(ctx, slot, get(ctx, at, sim.STATUS_EVERY)))
            script = ctx.tables.find_script(get(ctx, at, sim.STATUS_SCRIPT))
            if script < scripts.used and scripts.key[script] == get(ctx, at, sim.STATUS_SCRIPT):
                giver = actors.slot_of(get(ctx, at, sim.STATUS_GIVER))
                job = ctx.queue_effects(slot, scripts.first_effect[script], scripts.end_effect[script], giver)
                if job != core.NONE:
                    ctx.jobs.giver[job], ctx.jobs.times[job] = giver, get(ctx, at, sim.STATUS_STACKS)
                    ctx.jobs.power[job] = modifiers.real[at + sim.STATUS_POWER * modifiers.capacity]
    schedule(ctx, actors.modifiers_row[slot])
    if modifiers.due_at[actors.modifiers_row[slot]] <= now:
        row = ctx.due.add_row()
        ctx.due.slot[row] = slot


def expire_all(ctx: StepContext) -> None:
    """After the substep's effects, so that one which is given again in its last substep has no gap."""
    for row in range(ctx.due.used):
        end_due(ctx, ctx.due.slot[row], ctx.actors.clock(ctx.due.slot[row]))
    ctx.due.used = 0
