"""The end of a substep, or of a command: effects, changes of state, deaths, spawns and removals."""

from __future__ import annotations

from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.combat import damage
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import attachments, ballistic
from tickfolk.sim.rules import effects, numbers, statuses, timed


def change_states(ctx: StepContext) -> None:
    """All `exit` effects, all the changes, all `enter` effects, and then what acts `at_once`.

    The changes go by slot, and deaths as they came. That decides which slots are used next, which old replays rely on.
    """
    actors = ctx.actors
    changes = ctx.changes
    for row in range(changes.used):
        slot = changes.slot[row]
        if changes.rule[row] >= 0 and changes.other[row] != core.NONE:
            ctx.senses.note(slot, changes.other[row])
        state = actors.state[slot]
        if ctx.states.first_exit[state] != ctx.states.end_exit[state] and not actors.flags[slot] & sim.GONE:
            ctx.queue_effects(
                slot, ctx.states.first_exit[state], ctx.states.end_exit[state], target_in(ctx, row)
            )
    effects.run_jobs(ctx)
    ctx.changers.clear()
    for row in range(changes.used):
        ctx.changers.add((0 if changes.rule[row] == sim.DIED else changes.slot[row]) * sim.MAX_QUEUE + row)
    ctx.changers.sort()
    for i in range(changes.used):
        change(ctx, ctx.changers.get(i) & (sim.MAX_QUEUE - 1))
    effects.run_jobs(ctx)
    for i in range(changes.used):
        row = ctx.changers.get(i) & (sim.MAX_QUEUE - 1)
        slot = changes.slot[row]
        if changes.rule[row] == sim.DIED and actors.flags[slot] & sim.DEAD:
            statuses.end_due(ctx, slot, sim.FOREVER)
        elif changes.rule[row] >= 0 and ctx.states.at_once[actors.state[slot]]:
            timed.when_due(ctx, slot, actors.state[slot])
    changes.used = 0


def target_in(ctx: StepContext, row: int) -> int:
    """For the effects of a change. In a death it is the killer, if there is one."""
    other = ctx.changes.other[row]
    if other != core.NONE or ctx.changes.rule[row] == sim.DIED:
        return other
    return ctx.actors.living(ctx.actors.target[ctx.changes.slot[row]])


def change(ctx: StepContext, row: int) -> None:
    slot, state, rule = ctx.changes.slot[row], ctx.changes.state[row], ctx.changes.rule[row]
    if state == sim.REMOVE:
        ctx.remove(slot)
    elif not ctx.actors.flags[slot] & sim.GONE:
        remember(ctx, slot, state, rule)
        reason = (
            ctx.tables.rules.reason[rule] if rule >= 0 else sim.BY_DEATH if rule == sim.DIED else sim.BY_TOLD
        )
        enter(ctx, slot, state, reason, target_in(ctx, row))


def remember(ctx: StepContext, slot: int, state: int, rule: int) -> None:
    actors = ctx.actors
    history = actors.history
    if actors.history_row[slot] == 0:
        history.repeat(sim.REMEMBERED)
        actors.history_row[slot] = history.claim()
    row = actors.history_row[slot]
    at = history.at(history.count[row] % sim.REMEMBERED, 0, row)
    history.wide[at] = ctx.shown_tick
    history.wide[at + history.capacity] = (
        (rule - sim.DIED) << sim.STATE_BITS | actors.state[slot]
    ) << sim.STATE_BITS | state
    history.count[row] += 1


def enter(ctx: StepContext, slot: int, state: int, reason: int, target: int) -> None:
    """Begin a state afresh, which ends any orders; but a ware stays in hand. A reason of NONE keeps the last."""
    actors = ctx.actors
    actors.state[slot] = state
    actors.entered_at[slot] = actors.clock(slot)
    actors.state_roll[slot] = actors.draw(slot, core.ONE)
    actors.flags[slot] &= ~(sim.PINNED | sim.ACTED | sim.MOVING | sim.SETTLED)
    if actors.flags[slot] & sim.KNOCKED and ctx.states.motor[state] >= sim.SIDE_WALKER:
        actors.flags[slot] = (actors.flags[slot] & ~sim.KNOCKED) | sim.ALOFT
    if actors.modifiers_row[slot]:
        actors.modifiers.own_speed[actors.modifiers_row[slot]] = core.NONE
    if actors.flight_row[slot]:
        actors.flight.pierced[actors.flight_row[slot]] = actors.flight.bounced[actors.flight_row[slot]] = 0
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
    ctx.queue_effects(slot, ctx.states.first_effect[state], ctx.states.first_timed[state], target)


def spawn(
    ctx: StepContext, kind: int, x: int, y: int, z: int, heading: int, team: int, owner: int, target: int
) -> int:
    """Its `enter` effects are only queued, so that the caller can give it more first."""
    slot = ctx.actors.add(kind, x, y, z, heading, team)
    ctx.actors.owner[slot], ctx.actors.target[slot] = owner, target
    enter(ctx, slot, ctx.kinds.start[kind], sim.BY_TOLD, ctx.actors.living(target))
    ctx.index.invalidate(sim.UNSORTED)
    return slot


def spawn_many(
    ctx: StepContext, slots: Wides, kind: int, xs: Wides, ys: Wides, headings: Wides, team: int, owners: Wides
) -> None:
    """Fills in `slots`. What the `spawn` of a first state leaves gets the id after its maker's."""
    actors = ctx.actors
    actors.reserve_more(len(slots))
    if ctx.kinds.has_route[kind]:
        actors.route.reserve_more(len(slots))
    for i in range(len(slots)):
        z = ctx.space.ground(xs[i], ys[i])
        owner = owners[i]
        inherits = team == core.NONE and ctx.kinds.team[kind] == core.NONE and owner != core.NONE
        side = actors.team[owner] if inherits else team
        slots[i] = spawn(ctx, kind, xs[i], ys[i], z, headings[i], side, actors.reference(owner), 0)
        if owner != core.NONE:
            empower(ctx, slots[i], actors.scale(owner, sim.DAMAGE_SCALE))
        if ctx.states.leaves_one[ctx.kinds.start[kind]]:
            work_off(ctx)


def empower(ctx: StepContext, slot: int, power: float) -> None:
    if power != 1:
        numbers.assign(ctx, slot, sim.DAMAGE_SCALE, power, core.NONE)


def hurt_many(ctx: StepContext, slots: Wides, amounts: Wides, attacker: int, cause: int) -> None:
    power: float = 1.0 if attacker == core.NONE else ctx.actors.scale(attacker, sim.DAMAGE_SCALE)
    for i in range(len(slots)):
        ctx.hurt(slots[i], amounts[i], attacker, cause, power)
        damage.resolve(ctx)


def queue_many(ctx: StepContext, slots: Wides, first: int, end: int) -> None:
    for i in range(len(slots)):
        ctx.queue_effects(slots[i], first, end, ctx.actors.living(ctx.actors.target[slots[i]]))


def settle(ctx: StepContext) -> None:
    """Empty every queue. Only here, and in the game's own spawns, do the actors' columns grow."""
    work_off(ctx)
    for row in range(ctx.leaving.used):
        ctx.actors.remove(ctx.leaving.slot[row])
    if ctx.leaving.used:
        ctx.index.invalidate(sim.UNSORTED)
    ctx.leaving.used = 0


def work_off(ctx: StepContext) -> None:
    """Deaths and spawns have effects of their own. Spawns and revivals can go on for ever, so they are counted."""
    generation = ctx.rounds = 0
    ctx.revived = False
    while ctx.is_unsettled():
        effects.run_jobs(ctx)
        statuses.expire_all(ctx)
        change_states(ctx)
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
            spawn_generation(ctx)


def bury(ctx: StepContext) -> None:
    for row in range(ctx.dying.used):
        slot = ctx.dying.slot[row]
        ctx.actors.flags[slot] &= ~sim.DYING
        death = ctx.kinds.death[ctx.actors.kind[slot]]
        ctx.change(slot, sim.REMOVE if death == core.NONE else death, sim.DIED, ctx.dying.other[row])
    ctx.dying.used = 0
    ctx.index.invalidate(sim.MOVED)


def spawn_generation(ctx: StepContext) -> None:
    for row in range(ctx.spawns.used):
        if ctx.actors.used - ctx.actors.free_count < sim.MAX_ACTORS:
            spawn_queued(ctx, row)
        else:
            ctx.overrun(sim.TOO_MANY_ACTORS, ctx.kinds.start[ctx.spawns.kind[row]])
    ctx.spawns.used = ctx.given.used = 0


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
        spawns.target[row],
    )
    state = actors.state[slot]
    actors.tilt[slot] = spawns.tilt[row]
    if spawns.event[row] != core.NONE:
        actors.name_other(spawns.event[row], slot)
    empower(ctx, slot, spawns.power[row])
    for given in range(spawns.first_given[row], spawns.end_given[row]):
        numbers.begin_with(ctx, slot, ctx.given.number[given], ctx.given.value[given])
    if (
        ctx.states.motor[state] == sim.SHOT
        and spawns.maker[row] != 0
        and spawns.maker[row] != spawns.owner[row]
    ):
        flight = actors.track_flight(slot)
        actors.flight.maker[flight] = spawns.maker[row]
    if spawns.direction[row] != core.NONE:
        launch(ctx, slot, spawns.direction[row], spawns.speed[row], spawns.own_speed[row])


def launch(ctx: StepContext, slot: int, direction: int, speed: int, own_speed: int) -> None:
    """A shot or a dash goes that way, at `own_speed` unless that is NONE. Any other body is thrown."""
    actors = ctx.actors
    state = actors.state[slot]
    vx, vy = angles.along_x(direction, speed), angles.along_y(direction, speed)
    if ctx.states.motor[state] == sim.SHOT or ctx.states.behavior[state] == sim.DASH:
        actors.heading[slot] = direction
        if own_speed != core.NONE:
            row = actors.modify(slot)
            actors.modifiers.own_speed[row] = own_speed
    elif ctx.space.side_view and (own_speed == core.NONE or ctx.states.motor[state] >= sim.SIDE_WALKER):
        ballistic.throw(ctx, slot, vx, vy)
    else:
        actors.heading[slot] = direction
        if own_speed != core.NONE or damage.gives_to_blasts(ctx, slot):
            damage.knock(ctx, slot, vx, vy)
