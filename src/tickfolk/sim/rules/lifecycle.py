"""The end of a substep or a command, and the commands that need one between their actors."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import side_finder
from tickfolk.sim.combat import damage
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import edits
from tickfolk.sim.rules import births, changes, effects, statuses


def settle(ctx: StepContext) -> None:
    """Empty every queue. Only here, and in the game's own spawns, do the actors' columns grow."""
    work_off(ctx)
    for row in range(ctx.leaving.used):
        ctx.actors.remove(ctx.leaving.slot[row])
        ctx.index.touch(ctx.leaving.slot[row])
    ctx.leaving.used = 0
    if ctx.built_changed:
        edits.follow_buildings(ctx, False)
    if ctx.land_changed:
        side_finder.pause_plans(ctx)


def work_off(ctx: StepContext) -> None:
    """Deaths and spawns have effects of their own. Spawns and revivals can go on for ever, so they are counted."""
    generation = ctx.rounds = 0
    ctx.revived = False
    while ctx.is_unsettled():
        effects.run_jobs(ctx)
        statuses.expire_all(ctx)
        changes.change_states(ctx)
        ctx.apply_changes()
        damage.resolve(ctx)
        if ctx.dying.used:
            bury(ctx)
            ctx.rounds += ctx.revived
            ctx.revived = False
        elif ctx.spawns.used:
            generation += 1
            if generation > sim.MAX_CHAIN:
                ctx.overrun(sim.TOO_LONG_A_CHAIN, ctx.kinds.start[ctx.spawns.kind[0]])
                ctx.spawns.used = 0
            births.spawn_generation(ctx)


def bury(ctx: StepContext) -> None:
    for row in range(ctx.dying.used):
        slot = ctx.dying.slot[row]
        ctx.actors.flags[slot] &= ~sim.DYING
        ctx.built_changed |= ctx.states.shuts[ctx.actors.state[slot]] != 0
        death = ctx.kinds.death[ctx.actors.kind[slot]]
        ctx.change(slot, sim.REMOVE if death == core.NONE else death, sim.DIED, ctx.dying.other[row])
    ctx.dying.used = 0


def spawn_many(
    ctx: StepContext, slots: Wides, kind: int, xs: Wides, ys: Wides, headings: Wides, team: int, owners: Wides
) -> None:
    """Fills in `slots`. What the `spawn` of a first state leaves gets the id after its maker's."""
    actors = ctx.actors
    actors.reserve_more(len(slots))
    if ctx.kinds.has_route[kind]:
        actors.route.reserve_more(len(slots))
    for i in range(len(slots)):
        z = ctx.space.ground(xs[i], ys[i], 0)
        owner = owners[i]
        inherits = team == core.NONE and ctx.kinds.team[kind] == core.NONE and owner != core.NONE
        side = actors.team[owner] if inherits else team
        slots[i] = births.spawn(ctx, kind, xs[i], ys[i], z, headings[i], side, actors.reference(owner), 0)
        if owner != core.NONE:
            births.empower(ctx, slots[i], actors.scale(owner, sim.DAMAGE_SCALE))
        if ctx.states.leaves_one[ctx.kinds.start[kind]]:
            work_off(ctx)


def hurt_many(
    ctx: StepContext, slots: Wides, amounts: Wides, attacker: int, cause: int, power: float
) -> None:
    for i in range(len(slots)):
        ctx.hurt(slots[i], amounts[i], attacker, cause, power)
        damage.resolve(ctx)


def queue_many(ctx: StepContext, slots: Wides, first: int, end: int) -> None:
    for i in range(len(slots)):
        ctx.queue_effects(slots[i], first, end, ctx.actors.living(ctx.actors.target[slots[i]]))
