"""The effects that `strike`, `blast` and `trail` are lowered to. They land with the shots, before rules are judged."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.combat import damage
from tickfolk.sim.context import StepContext

UPWARD = 4  # a knock is aimed as if from this share of the reach lower


def when_due(ctx: StepContext, slot: int, state: int) -> None:
    """A state's timed effects come once, after its `delay`; or in every substep, if it `repeats`."""
    actors = ctx.actors
    if actors.flags[slot] & (sim.ACTED | sim.GONE) or actors.age(slot) < ctx.states.delay[state]:
        return
    if not ctx.states.repeats[state]:
        actors.flags[slot] |= sim.ACTED
    for effect in range(ctx.states.first_timed[state], ctx.states.end_effect[state]):
        carry_out(ctx, slot, effect)


def carry_out(ctx: StepContext, slot: int, effect: int) -> None:
    actors = ctx.actors
    effects = ctx.tables.effects
    verb = effects.verb[effect]
    x, y = ctx.centre(slot)
    if verb == sim.DO_TRAIL:
        x += actors.facing(slot) * effects.forward[effect] * core.ONE
        ctx.spawn_child(slot, effects.kind[effect], x, y - effects.up[effect] * core.ONE, actors.z[slot])
    elif verb == sim.DO_STRIKE:
        strike(ctx, slot, effects.amount[effect], effects.reach[effect])
    elif verb == sim.DO_EXPLODE:
        row = actors.report(slot, sim.EXPLODE_EVENT, actors.reason[slot], actors.pixel[slot])
        actors.log.rows[row + core.EVENT_VALUE] = ctx.damage_of(
            effects.amount[effect], slot, sim.OWN, core.NONE
        )
    elif verb == sim.DO_CRATER:
        ctx.carve(x, y, effects.reach[effect])
    elif verb == sim.DO_BLAST:
        hurt_area(ctx, slot, effect, x, y)
    elif verb == sim.DO_SCATTER:
        scatter(ctx, slot, effect, x, y)
    elif verb == sim.DO_VANISH:
        ctx.vanish(slot)


def strike(ctx: StepContext, slot: int, formula: int, reach: int) -> None:
    """With a reach, the target must have been within it at some time in this substep, and be in sight."""
    actors = ctx.actors
    target = actors.living(actors.target[slot])
    if target == core.NONE or actors.orders[slot] == sim.SEATED:
        return
    if reach == core.NONE or (
        ctx.senses.met(slot, target, reach) != core.NONE
        and ctx.senses.in_sight(slot, target, core.HALF_TURN)
        and ctx.senses.on_one_level(slot, target)
    ):
        amount = ctx.damage_of(formula, slot, target, target)
        actors.emit(slot, sim.STRIKE_EVENT, target, amount)
        ctx.hurt(target, amount, actors.instigator(slot), core.NONE, actors.scale(slot, sim.DAMAGE_SCALE))


def hurt_area(ctx: StepContext, slot: int, effect: int, x: int, y: int) -> None:
    """Damage and knock fall evenly to nothing at the reach, by the middles of bodies. Nothing gives shelter."""
    actors = ctx.actors
    effects = ctx.tables.effects
    reach = effects.reach[effect]
    wide = reach + core.ONE
    ctx.index.want(sim.ANYONE, core.NONE, sim.SOLID)
    count = ctx.index.gather(x - wide, y - wide, x + wide, y + wide, sim.MAX_ACTORS)
    ctx.recipients.clear()  # since an expression may search too
    for i in range(count):
        ctx.recipients.add(actors.reference(ctx.index.found_slot(i)))
    for i in range(count):
        other = ctx.recipient(i)
        dx, dy = ctx.centre(other)
        dx, dy = dx - x, dy - y
        inside = reach - fixed.length(dx, dy)
        if other == slot or inside <= 0:
            continue
        amount = fixed.scale(inside, ctx.damage_of(effects.amount[effect], slot, sim.OWN, other), reach)
        row = ctx.hurt(
            other, amount, actors.instigator(slot), sim.BY_BLAST, actors.scale(slot, sim.DAMAGE_SCALE)
        )
        if not damage.gives_to_blasts(ctx, other):
            continue
        push = fixed.scale(inside, effects.knock[effect], reach) * actors.rate(slot) // actors.rate(other)
        # From the side it is aimed a little upward, so that those level with the blast leave the ground.
        heading = angles.heading_of(dx, dy - (reach // UPWARD if ctx.space.side_view else 0))
        ctx.hits.knock_x[row], ctx.hits.knock_y[row] = (
            angles.along_x(heading, push),
            angles.along_y(heading, push),
        )


def scatter(ctx: StepContext, slot: int, effect: int, x: int, y: int) -> None:
    """Each shard has its own slice of a fan: round straight up from the side, and round the heading from above."""
    actors = ctx.actors
    effects = ctx.tables.effects
    count, spread, kind = effects.shards[effect], effects.shard_spread[effect], effects.kind[effect]
    first = (-core.QUARTER_TURN if ctx.space.side_view else actors.heading[slot]) - (spread >> 1)
    for number in range(count):
        row = ctx.spawn_child(slot, kind, x, y, actors.z[slot])
        ctx.spawns.direction[row] = (
            first + (number * spread + actors.draw(slot, spread + 1)) // count
        ) % core.TURN
        speed = actors.draw_between(slot, effects.shard_speed_least[effect], effects.shard_speed_most[effect])
        ctx.spawns.speed[row] = speed * actors.rate(slot) // ctx.kinds.rate[kind]
