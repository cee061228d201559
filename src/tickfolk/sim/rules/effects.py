"""Carries out effects. Each sees what those before it did, but deaths, spawns and craters wait until all are done."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim import formulas
from tickfolk.sim.combat import damage
from tickfolk.sim.context import StepContext
from tickfolk.sim.rules import areas, jobs, numbers, spawning, statuses

LEAST_LIFT = 30 * core.ONE  # degrees, of a knock to one who stands on a terrain
WIDEST_CRATER = 4096 * core.ONE


def run_jobs(ctx: StepContext) -> None:
    """In order of the doers' ids, and each doer's in the order that they were queued."""
    queue = ctx.jobs
    if queue.used == 0:
        return
    ctx.broadcasts.used = 0
    ctx.turns.clear()
    for job in range(queue.used):
        ctx.turns.add((ctx.actors.serial[queue.slot[job]] - 1) * sim.MAX_QUEUE + job)
    ctx.turns.sort()
    for i in range(queue.used):
        job = ctx.turns.get(i) & (sim.MAX_QUEUE - 1)
        for _ in range(queue.times[job]):
            for effect in range(queue.first[job], queue.end[job]):
                carry_out(ctx, job, effect)
    queue.used = 0


def carry_out(ctx: StepContext, job: int, effect: int) -> None:
    effects = ctx.tables.effects
    to = effects.to[effect]
    doer = ctx.jobs.slot[job]
    if to == sim.OTHER:
        within = formulas.to_fixed(
            jobs.value(ctx, job, effects.within[effect], core.NONE, 0.0), sim.ANY_DISTANCE
        )
        for i in range(areas.find(ctx, job, effect, within)):
            other = ctx.recipient(i)
            share: float = 1.0
            if effects.falloff[effect] and within > 0:
                share = float(within - areas.to_edge(ctx, doer, other)) / float(within)
            if is_lucky(ctx, job, effect, other):
                apply(ctx, job, effect, other, share)
        return
    other = doer if to == sim.SELF else ctx.jobs.target[job] if to == sim.TARGET else core.NONE
    if to == sim.OWNER:
        other = (
            ctx.jobs.giver[job] if jobs.is_status(ctx, job) else ctx.actors.slot_of(ctx.actors.owner[doer])
        )
    if (
        (other != core.NONE or to == sim.WORLD)
        and (effects.if_[effect] == core.NONE or jobs.value(ctx, job, effects.if_[effect], other, 1.0) != 0)
        and is_lucky(ctx, job, effect, other)
    ):
        if to == sim.WORLD:
            apply_to_world(ctx, job, effect)
        else:
            apply(ctx, job, effect, other, 1.0)


def is_lucky(ctx: StepContext, job: int, effect: int, other: int) -> bool:
    chance = ctx.tables.effects.chance[effect]
    if chance == core.NONE:
        return True
    odds: float = jobs.value(ctx, job, chance, other, 1.0)
    return float(ctx.actors.draw(ctx.jobs.slot[job], core.LOW_31)) < odds * float(core.LOW_31)


def apply(ctx: StepContext, job: int, effect: int, other: int, share: float) -> None:
    """`share` is what a falloff leaves of its amount."""
    actors = ctx.actors
    effects = ctx.tables.effects
    verb = effects.verb[effect]
    if verb <= sim.DO_ADD:
        assign(ctx, job, effect, other, share)
        return
    amount: float = share * jobs.value(ctx, job, effects.amount[effect], other, 0.0)
    if verb == sim.DO_SPAWN:
        spawning.spawn(ctx, job, effect, other)
    elif verb == sim.DO_LEAVE:
        ctx.spawn_child(other, effects.kind[effect], actors.x[other], actors.y[other], actors.z[other])
    elif verb == sim.DO_EVENT:
        announce(ctx, job, effect, other, amount)
    elif verb == sim.DO_SIGNAL:
        signal(ctx, other, effects.name[effect])
    elif verb == sim.DO_CARVE:
        x, y = ctx.centre(other)
        ctx.carve(x, y, formulas.to_fixed(2 * amount, WIDEST_CRATER))
    elif not actors.flags[other] & (sim.DEAD | sim.GONE):
        apply_to_the_living(ctx, job, effect, other, amount)


def apply_to_the_living(ctx: StepContext, job: int, effect: int, other: int, amount: float) -> None:
    actors = ctx.actors
    effects = ctx.tables.effects
    verb = effects.verb[effect]
    actors.flags[other] &= ~sim.SETTLED
    if verb == sim.DO_HURT:
        harm = formulas.to_fixed(amount, sim.MOST_HEALTH)
        ctx.hurt(other, harm, jobs.credited(ctx, job), effects.cause[effect], jobs.power(ctx, job))
        damage.land(ctx)
    elif verb == sim.DO_HEAL:
        healed = min(
            actors.health[other] + formulas.to_fixed(amount, sim.MOST_HEALTH), actors.max_health(other)
        )
        actors.health[other] = max(actors.health[other], healed)
    elif verb == sim.DO_KNOCK:
        knock(ctx, job, other, fixed.times(core.ONE, amount / float(actors.rate(other)), sim.MAX_POSITION))
    elif verb == sim.DO_STATUS:
        give_status(ctx, job, effect, other)
    else:
        statuses.cure(ctx, other, effects.name[effect])


def apply_to_world(ctx: StepContext, job: int, effect: int) -> None:
    effects = ctx.tables.effects
    assignments = ctx.tables.assignments
    if effects.verb[effect] == sim.DO_EVENT:
        announce(
            ctx, job, effect, ctx.jobs.slot[job], jobs.value(ctx, job, effects.amount[effect], core.NONE, 0.0)
        )
    elif effects.verb[effect] == sim.DO_SIGNAL:
        signal_all(ctx, effects.name[effect])
    for row in range(effects.first_assignment[effect], effects.end_assignment[effect]):
        value: float = jobs.value(ctx, job, assignments.formula[row], core.NONE, 0.0)
        if effects.verb[effect] == sim.DO_ADD:
            value += ctx.formulas.of_world(assignments.number[row])
        numbers.set_global(ctx, assignments.number[row], value)


def assign(ctx: StepContext, job: int, effect: int, other: int, share: float) -> None:
    assignments = ctx.tables.assignments
    for row in range(ctx.tables.effects.first_assignment[effect], ctx.tables.effects.end_assignment[effect]):
        number = assignments.number[row]
        value: float = share * jobs.value(ctx, job, assignments.formula[row], other, 0.0)
        if ctx.tables.effects.verb[effect] == sim.DO_ADD:
            value += numbers.own_value(ctx, other, number)
        elif number == sim.HEALTH and formulas.to_fixed(value, sim.MOST_HEALTH) > 0:
            numbers.revive(ctx, other)
        numbers.assign(
            ctx, other, number, value, jobs.credited(ctx, job) if number == sim.HEALTH else core.NONE
        )
        if number == sim.HEALTH:
            damage.land(ctx)


def announce(ctx: StepContext, job: int, effect: int, other: int, amount: float) -> None:
    """The event is the recipient's. Its `other` is the doer, if that is another."""
    named = core.NONE if other == ctx.jobs.slot[job] else ctx.jobs.slot[job]
    ctx.actors.emit(
        other, ctx.tables.effects.name[effect], named, fixed.times(core.ONE, amount, sim.MOST_HEALTH)
    )


def signal(ctx: StepContext, slot: int, name: int) -> None:
    heard = ctx.kinds.signals[ctx.actors.kind[slot]]
    for bit in range(ctx.tables.length(heard)):
        if ctx.tables.item(heard, bit) == name:
            ctx.actors.signals[slot] |= 1 << bit
            ctx.actors.flags[slot] |= sim.SIGNALLED


def signal_all(ctx: StepContext, name: int) -> None:
    """Once for each name in a round of effects, however many send it."""
    for row in range(ctx.broadcasts.used):
        if ctx.broadcasts.key[row] == name:
            return
    row = ctx.broadcasts.add_row()
    ctx.broadcasts.key[row] = name
    for slot in range(ctx.actors.used):
        if ctx.actors.serial[slot] != 0 and not ctx.actors.flags[slot] & sim.DEAD:
            signal(ctx, slot, name)


def knock(ctx: StepContext, job: int, other: int, speed: int) -> None:
    """Away from the doer, or along the way of a shot that hit it. The doer goes away from its target, or back."""
    actors = ctx.actors
    doer = ctx.jobs.slot[job]
    target = ctx.jobs.target[job]
    if other == doer:
        heading = actors.heading[doer] if target == core.NONE else ctx.senses.aim(doer, target)
        heading += core.HALF_TURN
    elif other == target and ctx.states.motor[actors.state[doer]] == sim.SHOT:
        heading = actors.heading[doer]
    else:
        heading = ctx.senses.aim(doer, other)
    vx, vy = angles.along_x(heading, speed), angles.along_y(heading, speed)
    stands = ctx.states.motor[actors.state[other]] >= sim.SIDE_WALKER and not actors.flags[other] & sim.ALOFT
    if stands and -vy < angles.along_y(LEAST_LIFT, abs(speed)):  # or else it would land at once
        vx, vy = (
            angles.along_x(LEAST_LIFT, abs(speed) if vx >= 0 else -abs(speed)),
            -angles.along_y(LEAST_LIFT, abs(speed)),
        )
    damage.knock(ctx, other, vx, vy)


def give_status(ctx: StepContext, job: int, effect: int, other: int) -> None:
    effects = ctx.tables.effects
    modifiers = ctx.actors.modifiers
    most = max(formulas.to_whole(jobs.value(ctx, job, effects.stacks[effect], other, 1.0), sim.MAX_STACKS), 1)
    speed: float = jobs.value(ctx, job, effects.speed_scale[effect], other, 1.0)
    dealt: float = jobs.value(ctx, job, effects.damage_scale[effect], other, 1.0)
    taken: float = jobs.value(ctx, job, effects.harm_scale[effect], other, 1.0)
    cooldown: float = jobs.value(ctx, job, effects.cooldown_scale[effect], other, 1.0)
    power: float = jobs.power(ctx, job)
    at = statuses.begin(ctx, other, effects.name[effect], effects.for_[effect], effects.every[effect], most)
    if at == core.NONE:
        return
    stacks = statuses.get(ctx, at, sim.STATUS_STACKS)
    modifiers.real[at + sim.SPEED_SCALE * modifiers.capacity] = stacked(speed, stacks)
    modifiers.real[at + sim.DAMAGE_SCALE * modifiers.capacity] = stacked(dealt, stacks)
    modifiers.real[at + sim.HARM_SCALE * modifiers.capacity] = stacked(taken, stacks)
    modifiers.real[at + sim.COOLDOWN_SCALE * modifiers.capacity] = stacked(cooldown, stacks)
    modifiers.real[at + sim.STATUS_POWER * modifiers.capacity] = power
    statuses.put(ctx, at, sim.STATUS_SCRIPT, effects.script[effect])
    statuses.put(ctx, at, sim.STATUS_GIVER, ctx.actors.reference(jobs.credited(ctx, job)))


def stacked(scale: float, stacks: int) -> float:
    """A power by repeated products, which round alike everywhere."""
    product: float = 1.0
    for _ in range(stacks):
        product = numbers.as_scale(product * numbers.as_scale(scale))
    return product
