"""Judges each actor's rules on the world as it stands. Only its own target, memory, timers and random stream change.

The actors of a state are judged together, in lanes: each test of a rule thins out those who passed the one before.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim import scans
from tickfolk.sim.context import StepContext


def watch(ctx: StepContext, slot: int, state: int) -> None:
    """What rules need remembered, whatever else they ask: a target, and when each `lost_for` last saw it."""
    actors = ctx.actors
    tests = ctx.tables.tests
    target = ctx.search.target(slot) if ctx.states.keeps_target[state] else actors.living(actors.target[slot])
    if target == core.NONE or not ctx.states.sightings[state] or ctx.senses.is_hidden(target):
        return
    first = ctx.tables.rules.first_test[ctx.states.first_rule[state]]
    for test in range(first, ctx.tables.rules.end_test[ctx.states.end_rule[state] - 1]):
        if (
            tests.code[test] == sim.IF_LOST
            and actors.distance(slot, target) <= tests.within[test]
            and ctx.senses.in_sight(slot, target, tests.half_cone[test])
        ):
            ctx.senses.note(slot, target)
            actors.memory.wide[actors.memory.at(tests.b[test], 0, actors.memory_row[slot])] = actors.clock(
                slot
            )


def judge(ctx: StepContext, batch: int) -> None:
    """Queue the effects and changes of the rules that hold."""
    count = 0
    for i in range(scans.wakeful(ctx, batch)):
        slot = ctx.schedule.chosen[i]
        if ctx.actors.flags[slot] & (sim.DYING | sim.GONE):
            conclude(ctx, slot, ctx.actors.flags[slot] & sim.SPENT != 0)
        else:
            ctx.formulas.lanes.pool[count] = slot
            count += 1
        if count == sim.LANES:
            try_rules(ctx, ctx.schedule.batch_state[batch], count)
            count = 0
    if count:
        try_rules(ctx, ctx.schedule.batch_state[batch], count)


def conclude(ctx: StepContext, slot: int, removed: bool) -> None:
    if removed:
        ctx.change(slot, sim.REMOVE, sim.TOLD, core.NONE)
    ctx.actors.signals[slot] = 0
    ctx.actors.flags[slot] &= ~(sim.ONE_TICK_FLAGS | sim.RESTLESS)


def try_rules(ctx: StepContext, state: int, count: int) -> None:
    """For those in the pool. One who is spent is removed, unless a rule takes him out of the state."""
    actors = ctx.actors
    lanes = ctx.formulas.lanes
    rules = ctx.tables.rules
    for rule in range(ctx.states.first_rule[state], ctx.states.end_rule[state]):
        held = ctx.formulas.fill_lanes(count, sim.SETTLED if rules.watched[rule] else 0)
        test = rules.first_test[rule]
        while held and test < rules.end_test[rule]:
            held = thin_out(ctx, test, held)
            test += 1
            for i in range(held if test - rules.first_test[rule] == rules.watched[rule] else 0):
                actors.flags[lanes.slot[i]] |= sim.RESTLESS
        for i in range(held):
            follow(ctx, rule, lanes.slot[i], lanes.target[i])
        if held and rules.go[rule] != core.NONE:
            count = take_from_pool(ctx, held, count)
    settled = sim.SETTLED if ctx.states.watches[state] else 0
    for i in range(count):
        slot = lanes.pool[i]
        flags = actors.flags[slot]
        actors.flags[slot] = flags ^ sim.RESTLESS if flags & sim.RESTLESS else flags | settled
        if flags & sim.ONE_TICK_FLAGS:
            conclude(ctx, slot, flags & sim.SPENT != 0)


def take_from_pool(ctx: StepContext, held: int, count: int) -> int:
    """Those in the lanes, which are in the pool's order. Returns how many are left."""
    lanes = ctx.formulas.lanes
    left = 0
    for i in range(count):
        if i - left < held and lanes.pool[i] == lanes.slot[i - left]:
            conclude(ctx, lanes.pool[i], False)
        else:
            lanes.pool[left] = lanes.pool[i]
            left += 1
    return left


def thin_out(ctx: StepContext, test: int, count: int) -> int:
    """Keep the lanes that pass a test. Returns how many they are."""
    formulas = ctx.formulas
    lanes = formulas.lanes
    actors = ctx.actors
    code = ctx.tables.tests.code[test]
    left = 0
    if code == sim.IF_FORMULA:
        left = formulas.keep_if(ctx.tables.tests.a[test], count)
    elif code == sim.IF_READY:  # it comes before any test that senses a target
        now = actors.clock(lanes.slot[0])
        column = actors.cooldowns.at(ctx.tables.tests.a[test], 0, 0)
        for i in range(count):
            lanes.slot[left] = lanes.slot[i]
            left += actors.cooldowns.wide[column + actors.cooldowns_row[lanes.slot[i]]] <= now
    else:
        for i in range(count):
            ctx.noticed = lanes.target[i]
            if holds(ctx, lanes.slot[i], test):
                lanes.slot[left], lanes.target[left] = lanes.slot[i], ctx.noticed
                left += 1
    return left


def follow(ctx: StepContext, rule: int, slot: int, noticed: int) -> None:
    actors = ctx.actors
    rules = ctx.tables.rules
    if rules.timer[rule] != core.NONE:
        at = actors.cooldowns.at(rules.timer[rule], 0, actors.cooldowns_row[slot])
        actors.cooldowns.wide[at] = actors.after_cooldown(slot, rules.cooldown[rule])
    target = actors.living(actors.target[slot]) if noticed == sim.OWN else noticed
    ctx.queue_effects(slot, rules.first_effect[rule], rules.end_effect[rule], target)
    state = rules.go[rule]
    if state == sim.DRAWN:
        drawn = actors.draw(slot, core.LOW_31)
        choice = 0
        while ctx.tables.item(rules.choices[rule], choice + 1) <= drawn:
            choice += 2
        state = ctx.tables.item(rules.choices[rule], choice)
    if state != core.NONE:
        ctx.change(slot, state, rule, noticed if rules.senses[rule] else core.NONE)
    elif rules.senses[rule] and actors.memory_row[slot] and noticed == actors.living(actors.target[slot]):
        ctx.senses.note(slot, noticed)


def holds(ctx: StepContext, slot: int, test: int) -> bool:
    """Whom it senses is left in `ctx.noticed`, which is OWN at first. `thin_out` tests formulas and cooldowns."""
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
        return unseen_for(ctx, slot, test) >= a
    if code == sim.IF_INSIDE:
        return inside(ctx, a, actors.x[slot], ctx.senses.middle_y(slot))
    if code == sim.IF_ATTACKER:
        ctx.noticed = actors.slot_of(actors.memory.attacker[actors.memory_row[slot]])
        return True
    if code == sim.IF_TOUCHED:
        ctx.noticed = ctx.search.touching(slot, a)
        return ctx.noticed != core.NONE
    if code == sim.IF_NEAR or code == sim.IF_SEES:
        ctx.noticed = ctx.search.nearest(
            slot, a, 0, tests.within[test], tests.half_cone[test] if code == sim.IF_SEES else core.NONE
        )
        return ctx.noticed != core.NONE
    target = actors.living(actors.target[slot])
    if code == sim.IF_TARGET_DEAD:
        return (
            (actors.target[slot] != 0 and target == core.NONE) or actors.flags[slot] & sim.TARGET_DIED != 0
        ) == (a != 0)
    if ctx.noticed != sim.OWN:
        target = ctx.noticed
    if target == core.NONE:
        return code == sim.IF_FARTHER
    return actors.distance(slot, target) < a if code == sim.IF_NEARER else actors.distance(slot, target) > a


def unseen_for(ctx: StepContext, slot: int, test: int) -> int:
    actors = ctx.actors
    seen = actors.memory.wide[actors.memory.at(ctx.tables.tests.b[test], 0, actors.memory_row[slot])]
    return actors.clock(slot) - max(seen, actors.entered_at[slot])


def inside(ctx: StepContext, zone: int, x: int, y: int) -> bool:
    """The crossing test, for each polygon. Left and top edges are inside, and right and bottom ones outside."""
    edges = ctx.tables.edges
    crossings = 0
    for edge in range(ctx.tables.names.first_edge[zone], ctx.tables.names.end_edge[zone]):
        if (edges.y[edge] > y) != (edges.end_y[edge] > y):
            tall = (edges.end_y[edge] - edges.y[edge]) >> sim.COARSE
            across = ((edges.end_x[edge] - edges.x[edge]) >> sim.COARSE) * ((y - edges.y[edge]) >> sim.COARSE)
            across -= ((x - edges.x[edge]) >> sim.COARSE) * tall
            crossings += across > 0 if tall > 0 else across < 0
        if edges.closes[edge] and crossings & 1:
            return True
    return False
