"""The `spawn` effect: how many, which way and where."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim import formulas
from tickfolk.sim.combat import weapons
from tickfolk.sim.context import StepContext
from tickfolk.sim.rules import jobs
from tickfolk.space import constants as space

STEPS_BACK = 32  # at most, from a point where a body does not fit


def spawn(ctx: StepContext, job: int, effect: int, other: int) -> None:
    """Queue a fan of them where `other` stands. All but `count` and `spread` is worked out anew for each."""
    effects = ctx.tables.effects
    count = formulas.to_whole(jobs.value(ctx, job, effects.count[effect], other, 1.0), sim.MAX_SPAWNS + 1)
    spread = formulas.to_fixed(jobs.value(ctx, job, effects.spread[effect], other, 0.0), core.TURN)
    if ctx.spawned + count > sim.MAX_SPAWNS:
        ctx.overrun(sim.TOO_MANY_SPAWNS, ctx.actors.state[ctx.jobs.slot[job]])
        return
    ctx.spawned += count
    for number in range(count):
        if spread == core.TURN:
            turn = number * spread // count
        else:
            turn = number * spread // (count - 1) - (spread >> 1) if count > 1 else 0
        spawn_one(ctx, job, effect, other, turn)


def spawn_one(ctx: StepContext, job: int, effect: int, other: int, turn: int) -> None:
    actors = ctx.actors
    effects = ctx.tables.effects
    spawns = ctx.spawns
    kind = effects.kind[effect]
    state = ctx.kinds.start[kind]
    x = actors.x[other]
    motor = ctx.states.motor[state]
    is_thrown = motor == sim.SHOT or (motor == sim.TUMBLER and effects.speed[effect] != core.NONE)
    y = ctx.senses.middle_y(other) if is_thrown else actors.y[other]
    target = ctx.jobs.target[job]
    if effects.speed[effect] == core.NONE:
        speed = weapons.first_speed(ctx, kind, other, owner_for(ctx, job, effect), target)
    else:
        speed = formulas.to_fixed(jobs.value(ctx, job, effects.speed[effect], other, 0.0), sim.MAX_POSITION)
    away = fixed.times(core.ONE, jobs.value(ctx, job, effects.distance[effect], other, 0.0), sim.MAX_POSITION)
    heading = (aim(ctx, job, effect, other, speed, away) + turn) % core.TURN
    footing = ctx.states.footing[state] | actors.footing(other) & space.BENEATH
    if away != 0:
        x, y = landing(ctx, state, footing, x, y, heading, away)
    z = ctx.space.ground(x, y, footing) if ctx.states.solid[state] else actors.z[other]
    row = ctx.spawn_child(ctx.jobs.slot[job], kind, x, y, z)
    spawns.heading[row] = heading
    if effects.aims_at[effect] != core.NONE and target != core.NONE and ctx.states.motor[state] == sim.SHOT:
        spawns.tilt[row] = weapons.tilt_to(ctx, target, max(actors.distance(other, target) - away, 1), z)
    inherit(ctx, job, effect, row)
    if effects.speed[effect] != core.NONE:
        spawns.direction[row] = heading
        spawns.speed[row] = spawns.own_speed[row] = (speed + (ctx.kinds.rate[kind] >> 1)) // ctx.kinds.rate[
            kind
        ]
    spawns.first_given[row] = ctx.given.used
    for assignment in range(effects.first_assignment[effect], effects.end_assignment[effect]):
        given = ctx.given.add_row()
        ctx.given.number[given] = ctx.tables.assignments.number[assignment]
        ctx.given.value[given] = jobs.value(ctx, job, ctx.tables.assignments.formula[assignment], other, 0.0)
    spawns.end_given[row] = ctx.given.used


def parent_of(ctx: StepContext, job: int) -> int:
    """The doer; or in a status its giver, while that exists."""
    return ctx.jobs.giver[job] if ctx.jobs.giver[job] >= 0 else ctx.jobs.slot[job]


def owner_for(ctx: StepContext, job: int, effect: int) -> int:
    owner = ctx.actors.slot_of(ctx.actors.owner[parent_of(ctx, job)])
    if not ctx.tables.effects.owned[effect]:
        return core.NONE
    return parent_of(ctx, job) if owner == core.NONE else owner


def inherit(ctx: StepContext, job: int, effect: int, row: int) -> None:
    actors = ctx.actors
    effects = ctx.tables.effects
    spawns = ctx.spawns
    parent = parent_of(ctx, job)
    spawns.team[row] = actors.team[parent] if effects.team[effect] == core.NONE else effects.team[effect]
    spawns.owner[row] = actors.reference(owner_for(ctx, job, effect))
    spawns.power[row] = jobs.power(ctx, job)
    spawns.maker[row] = actors.reference(parent)
    if effects.aims_at[effect] != core.NONE:
        spawns.target[row] = actors.reference(ctx.jobs.target[job])


def aim(ctx: StepContext, job: int, effect: int, other: int, speed: int, away: int) -> int:
    """With no target, or one on the very spot, it is the doer's heading."""
    effects = ctx.tables.effects
    target = ctx.jobs.target[job]
    if effects.aim[effect] != core.NONE:
        return formulas.to_heading(jobs.value(ctx, job, effects.aim[effect], other, 0.0))
    if effects.aims_at[effect] != core.NONE and target != core.NONE:
        x, y = ctx.actors.x[other], ctx.senses.middle_y(other)
        to_x, to_y = weapons.meeting_point(
            ctx, target, x, y, speed * (effects.aims_at[effect] == sim.AIM_LEAD), away
        )
        kind = effects.kind[effect]
        to_x, to_y = weapons.loft(ctx, ctx.kinds.start[kind], x, y, to_x, to_y, speed // ctx.kinds.rate[kind])
        if to_x != x or to_y != y:
            return angles.heading_of(to_x - x, to_y - y)
    return ctx.actors.heading[ctx.jobs.slot[job]]


def landing(
    ctx: StepContext, state: int, footing: int, x: int, y: int, heading: int, away: int
) -> tuple[int, int]:
    """A shot starts on this side of any wall. A body goes to the farthest point of the line at which it fits."""
    motor = ctx.states.motor[state]
    radius = ctx.states.radius[state]
    step = max(abs(away) // STEPS_BACK + 1, radius)
    left = abs(away)
    while left > 0:
        way = left if away > 0 else -left
        to_x = fixed.clamp(x + angles.along_x(heading, way), -sim.MAX_POSITION, sim.MAX_POSITION)
        to_y = fixed.clamp(y + angles.along_y(heading, way), -sim.MAX_POSITION, sim.MAX_POSITION)
        if motor == sim.SHOT:
            to_x, to_y = ctx.space.ray(x, y, to_x, to_y)
        elif motor != sim.ORBITER and not ctx.space.side_view:
            to_x, to_y = ctx.space.settle(to_x, to_y, radius, ctx.states.height[state], footing)
        elif ctx.states.traits[state] & sim.SOLID or ctx.states.solid[state]:
            to_x, to_y = ctx.space.admit(
                to_x + core.HALF, to_y + core.HALF, radius, ctx.states.height[state], footing, True
            )
        if to_x != core.NEVER:
            return to_x, to_y
        left -= step
    return x, y
