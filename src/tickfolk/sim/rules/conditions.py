"""Judges each actor's rules on the world as it stands. Only its own target, memory and random stream change."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext

WAKING_FLAGS = sim.ARRIVED | sim.HIT | sim.IMPACT | sim.SIGNALLED | sim.SPENT | sim.NO_ROUTE


def watch(ctx: StepContext, slot: int, state: int) -> None:
    """What rules need remembered, whatever else they ask: a target, and when each `lost_for` last saw it."""
    actors = ctx.actors
    tests = ctx.tables.tests
    target = ctx.senses.target(slot) if ctx.states.keeps_target[state] else actors.living(actors.target[slot])
    if target == core.NONE or not ctx.states.sightings[state]:
        return
    first = ctx.tables.rules.first_test[ctx.states.first_rule[state]]
    for test in range(first, ctx.tables.rules.end_test[ctx.states.end_rule[state] - 1]):
        if (
            tests.code[test] == sim.IF_LOST
            and actors.distance(slot, target) <= tests.within[test]
            and ctx.senses.in_sight(slot, target, tests.half_cone[test])
        ):
            ctx.senses.note(slot, target)
            actors.memory.wide[sighting(ctx, slot, test)] = actors.clock(slot)


def sighting(ctx: StepContext, slot: int, test: int) -> int:
    return ctx.tables.tests.b[test] * ctx.actors.memory.capacity + ctx.actors.memory_row[slot]


def judge_all(ctx: StepContext) -> None:
    """Queue a verdict for each whose rule holds, or who is spent. One with no news sleeps until a timer is due."""
    actors = ctx.actors
    awake, states, flags, entered_at = ctx.schedule.awake, actors.state, actors.flags, actors.entered_at
    state = quiet_since = core.NONE
    for i in range(ctx.awake):
        slot = awake[i]
        if states[slot] != state:
            state = states[slot]
            quiet_since = ctx.kinds.clock[ctx.states.kind[state]] - ctx.states.quiet_for[state]
        if flags[slot] & WAKING_FLAGS or entered_at[slot] <= quiet_since:
            ctx.noticed = core.NONE
            rule = core.NONE if flags[slot] & (sim.DYING | sim.GONE) else first_that_holds(ctx, slot, state)
            if rule != core.NONE or flags[slot] & sim.SPENT:
                row = ctx.verdicts.add_row()
                ctx.verdicts.slot[row], ctx.verdicts.rule[row], ctx.verdicts.noticed[row] = (
                    slot,
                    rule,
                    ctx.noticed,
                )
            actors.signals[slot] = 0
        flags[slot] &= ~sim.ONE_TICK_FLAGS


def first_that_holds(ctx: StepContext, slot: int, state: int) -> int:
    """Whom it sensed is left in `ctx.noticed`."""
    for rule in range(ctx.states.first_rule[state], ctx.states.end_rule[state]):
        test = ctx.tables.rules.first_test[rule]
        end = ctx.tables.rules.end_test[rule]
        ctx.noticed = core.NONE
        while test < end and holds(ctx, slot, test):
            test += 1
        if test == end:
            return rule
    ctx.noticed = core.NONE
    return core.NONE


def holds(ctx: StepContext, slot: int, test: int) -> bool:
    actors = ctx.actors
    tests = ctx.tables.tests
    code = tests.code[test]
    a = tests.a[test]
    if code == sim.IF_AFTER:
        return actors.age(slot) >= actors.rolled(slot, a, tests.b[test])
    if code == sim.IF_EVERY:
        return actors.age(slot) % a == 0
    if code == sim.IF_FLAG:
        return actors.flags[slot] & a == tests.b[test]
    if code == sim.IF_SIGNAL:
        return actors.signals[slot] & a != 0
    if code == sim.IF_HEALTH_BELOW:
        return actors.health[slot] < a
    if code == sim.IF_HEALTH_ABOVE:
        return actors.health[slot] > a
    if code == sim.IF_CHANCE:
        return actors.draw(slot, core.LOW_31) < a
    if code == sim.IF_LOST:
        return (
            actors.clock(slot) - max(actors.memory.wide[sighting(ctx, slot, test)], actors.entered_at[slot])
            >= a
        )
    if code == sim.IF_TOUCHED:
        ctx.noticed = ctx.senses.touching(slot, a)
        return ctx.noticed != core.NONE
    if code == sim.IF_NEAR or code == sim.IF_SEES:
        ctx.noticed = ctx.senses.nearest(
            slot, a, 0, tests.within[test], tests.half_cone[test] if code == sim.IF_SEES else core.NONE
        )
        return ctx.noticed != core.NONE
    target = actors.living(actors.target[slot])
    if code == sim.IF_TARGET_DEAD:
        return (
            (actors.target[slot] != 0 and target == core.NONE) or actors.flags[slot] & sim.TARGET_DIED != 0
        ) == (a != 0)
    if ctx.noticed != core.NONE:
        target = ctx.noticed
    if target == core.NONE:
        return code == sim.IF_FARTHER
    return actors.distance(slot, target) < a if code == sim.IF_NEARER else actors.distance(slot, target) > a
