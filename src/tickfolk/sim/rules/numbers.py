"""Writes the numbers of actors and of the world."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.columns import Reals, Wides
from tickfolk.sim import constants as sim
from tickfolk.sim import formulas
from tickfolk.sim.combat import damage
from tickfolk.sim.context import StepContext
from tickfolk.sim.rules import statuses


def own_value(ctx: StepContext, slot: int, number: int) -> float:
    """As an expression reads it, but a scale without those of its statuses, and health with any overkill."""
    modifiers = ctx.actors.modifiers
    if number < sim.HEALTH:
        return modifiers.real[number * modifiers.capacity + ctx.actors.modifiers_row[slot]]
    return formulas.real(ctx.actors.health[slot]) if number == sim.HEALTH else ctx.formulas.read(slot, number)


def assign(ctx: StepContext, slot: int, number: int, value: float, by: int) -> None:
    """Each is kept within its range. Health of 0 kills, whatever the `harm_scale`, and the dead stay dead."""
    actors = ctx.actors
    actors.flags[slot] &= ~sim.SETTLED
    if number >= sim.VARIABLES:
        if actors.variables_row[slot] == 0:
            actors.variables_row[slot] = actors.variables.claim()
        column = ctx.tables.names.column[number - sim.VARIABLES]
        actors.variables.real[column * actors.variables.capacity + actors.variables_row[slot]] = stored(value)
    elif number < sim.HEALTH:
        row = actors.modify(slot)
        actors.modifiers.real[number * actors.modifiers.capacity + row] = as_scale(value)
    elif number == sim.HEADING:
        actors.heading[slot] = formulas.to_heading(value)
    elif number >= sim.VELOCITY_X:
        speed = fixed.times(core.ONE, value / float(actors.rate(slot)), sim.MAX_POSITION)
        damage.set_velocity(ctx, slot, number, speed)
    elif number == sim.MAX_HEALTH:
        row = actors.modify(slot)
        actors.modifiers.max_health[row] = max(formulas.to_fixed(value, sim.MOST_HEALTH), 1)
        actors.health[slot] = min(actors.health[slot], actors.modifiers.max_health[row])
    elif not actors.flags[slot] & sim.DEAD:
        health = formulas.to_fixed(value, sim.MOST_HEALTH)
        if health > 0:
            actors.health[slot] = health
        else:
            ctx.queue_hit(slot, actors.health[slot], by, core.NONE)


def revive(ctx: StepContext, slot: int) -> None:
    """A corpse lives again, in the state that it lies in. The caller gives it health."""
    actors = ctx.actors
    if actors.flags[slot] & (sim.DEAD | sim.DYING | sim.GONE) != sim.DEAD:
        return
    if ctx.rounds >= sim.MAX_CHAIN:
        ctx.overrun(sim.TOO_MANY_LIVES, actors.state[slot])
        return
    actors.flags[slot] &= ~sim.DEAD
    actors.restart_player(slot)
    statuses.end_due(ctx, slot, sim.FOREVER)
    ctx.revived = True
    ctx.built_changed |= ctx.states.shuts[actors.state[slot]] != 0
    ctx.index.touch(slot)


def begin_with(ctx: StepContext, slot: int, number: int, value: float) -> None:
    """For one who has just been spawned: a `max_health` fills him up to it."""
    full = ctx.actors.health[slot] == ctx.actors.max_health(slot)
    assign(ctx, slot, number, value, core.NONE)
    if full and number == sim.MAX_HEALTH:
        ctx.actors.health[slot] = ctx.actors.max_health(slot)


def assign_many(ctx: StepContext, slots: Wides, number: int, values: Reals, fresh: bool) -> None:
    for i in range(len(slots)):
        if fresh:
            begin_with(ctx, slots[i], number, values[i])
        else:
            assign(ctx, slots[i], number, values[i], core.NONE)


def set_global(ctx: StepContext, name: int, value: float) -> None:
    while ctx.actors.globals.used <= name:
        ctx.actors.globals.claim()
    ctx.actors.globals.value[name] = stored(value)


def stored(value: float) -> float:
    """Adding 0 makes -0 into 0, so that equal numbers hash alike."""
    return min(max(value, -float(sim.MAX_VARIABLE)), float(sim.MAX_VARIABLE)) + 0.0


def as_scale(value: float) -> float:
    return min(max(value, 0.0), float(sim.MAX_SCALE)) + 0.0
