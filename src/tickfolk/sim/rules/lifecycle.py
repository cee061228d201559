"""The end of a substep, or of a command: changes of state, deaths, spawns and removals."""

from __future__ import annotations

from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.combat import damage
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import attachments, ballistic
from tickfolk.sim.rules import effects


def follow_verdicts(ctx: StepContext) -> None:
    """All change state first. Then those whose new state acts `at_once` do so."""
    actors = ctx.actors
    verdicts = ctx.verdicts
    rules = ctx.tables.rules
    for row in range(verdicts.used):
        if verdicts.noticed[row] != core.NONE:
            ctx.senses.note(verdicts.slot[row], verdicts.noticed[row])
    for row in range(verdicts.used):
        slot = verdicts.slot[row]
        rule = verdicts.rule[row]
        if rule == core.NONE or rules.go[rule] == sim.REMOVE:
            ctx.remove(slot)
        else:
            enter(ctx, slot, rules.go[rule], rules.reason[rule])
    for row in range(verdicts.used):
        if ctx.states.at_once[actors.state[verdicts.slot[row]]]:
            effects.when_due(ctx, verdicts.slot[row], actors.state[verdicts.slot[row]])
    verdicts.used = 0


def enter(ctx: StepContext, slot: int, state: int, reason: int) -> None:
    """Begin a state afresh, which ends any orders; but a ware stays in hand. A reason of NONE keeps the last."""
    actors = ctx.actors
    actors.state[slot] = state
    actors.entered_at[slot] = actors.clock(slot)
    actors.state_roll[slot] = actors.draw(slot, core.ONE)
    actors.flags[slot] &= ~(sim.PINNED | sim.ACTED | sim.MOVING)
    if reason != core.NONE:
        actors.reason[slot], actors.pixel[slot] = reason, core.NONE
    if (
        actors.orders[slot] != sim.CARRIED
        or not ctx.states.traits[state] & sim.LYING
        or actors.flags[slot] & sim.DEAD
    ):
        attachments.release(ctx, slot)
    attachments.put_clear(ctx, slot)
    if ctx.states.action[state] != core.NONE or actors.action_starts[slot] == 0:
        going = actors.moved_x[slot] != 0 or actors.moved_y[slot] != 0
        actors.begin_action(slot, ctx.states.action[state] if going else ctx.states.still_action[state])
    ctx.index.invalidate(sim.MOVED)
    effects.on_entering(ctx, slot, state)


def spawn(ctx: StepContext, kind: int, x: int, y: int, z: int, heading: int, team: int, owner: int) -> int:
    slot = ctx.actors.add(kind, x, y, z, heading, team)
    ctx.actors.owner[slot] = owner
    enter(ctx, slot, ctx.kinds.start[kind], sim.BY_TOLD)
    ctx.index.invalidate(sim.UNSORTED)
    return slot


def spawn_many(
    ctx: StepContext, slots: Wides, kind: int, xs: Wides, ys: Wides, headings: Wides, team: int
) -> None:
    """Fills in `slots`."""
    ctx.actors.reserve_more(len(slots))
    if ctx.kinds.has_route[kind]:
        ctx.actors.route.reserve_more(len(slots))
    for i in range(len(slots)):
        slots[i] = spawn(ctx, kind, xs[i], ys[i], ctx.space.ground(xs[i], ys[i]), headings[i], team, 0)
        settle(ctx)


def hurt_many(ctx: StepContext, slots: Wides, amounts: Wides, attacker: int, cause: int) -> None:
    for i in range(len(slots)):
        ctx.hurt(slots[i], amounts[i], attacker, cause)
        damage.resolve(ctx)


def settle(ctx: StepContext) -> None:
    """Empty every queue. Only here, and in the game's own spawns, do the actors' columns grow."""
    actors = ctx.actors
    ctx.apply_changes()
    if ctx.hits.used:
        damage.resolve(ctx)
    for row in range(ctx.dying.used):
        slot = ctx.dying.slot[row]
        actors.flags[slot] &= ~sim.DYING
        if ctx.kinds.death[actors.kind[slot]] == core.NONE:
            ctx.remove(slot)
        elif not actors.flags[slot] & sim.GONE:
            enter(ctx, slot, ctx.kinds.death[actors.kind[slot]], sim.BY_DEATH)
    row = 0
    while row < ctx.spawns.used:  # a child's first state may add to the queue
        if actors.used - actors.free_count < sim.MAX_ACTORS:
            spawn_queued(ctx, row)
        else:
            ctx.full = True
        row += 1
    for row in range(ctx.leaving.used):
        actors.remove(ctx.leaving.slot[row])
    if ctx.leaving.used or ctx.dying.used:
        ctx.index.invalidate(sim.UNSORTED)
    ctx.dying.used = ctx.spawns.used = ctx.leaving.used = 0


def spawn_queued(ctx: StepContext, row: int) -> None:
    actors = ctx.actors
    spawns = ctx.spawns
    slot = spawn(
        ctx,
        spawns.kind[row],
        spawns.x[row],
        spawns.y[row],
        spawns.z[row],
        spawns.heading[row],
        spawns.team[row],
        spawns.owner[row],
    )
    actors.tilt[slot] = spawns.tilt[row]
    if spawns.event[row] != core.NONE:
        actors.name_other(spawns.event[row], slot)
    direction = spawns.direction[row]
    if direction == core.NONE:
        return
    vx, vy = angles.along_x(direction, spawns.speed[row]), angles.along_y(direction, spawns.speed[row])
    if ctx.states.motor[actors.state[slot]] == sim.SHOT:
        actors.heading[slot] = direction
    elif ctx.space.side_view:
        ballistic.throw(ctx, slot, vx, vy)
    else:
        actors.heading[slot] = direction
        damage.knock(ctx, slot, vx, vy)
