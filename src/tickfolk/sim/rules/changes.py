"""Changes of state."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import manners
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import attachments, driving
from tickfolk.sim.rules import effects, statuses, timed


def change_states(ctx: StepContext) -> None:
    """All `exit` effects, all the changes, all `enter` effects, and then what acts `at_once`.

    The changes go by slot, and deaths as they came. That decides which slots are used next, which old replays rely on.
    """
    actors = ctx.actors
    queue = ctx.changes
    for row in range(queue.used):
        slot = queue.slot[row]
        if queue.rule[row] >= 0 and queue.other[row] != core.NONE:
            ctx.senses.note(slot, queue.other[row])
        state = actors.state[slot]
        if ctx.states.first_exit[state] != ctx.states.end_exit[state] and not actors.flags[slot] & sim.GONE:
            ctx.queue_effects(
                slot, ctx.states.first_exit[state], ctx.states.end_exit[state], target_in(ctx, row)
            )
    effects.run_jobs(ctx)
    ctx.changers.clear()
    for row in range(queue.used):
        ctx.changers.add((0 if queue.rule[row] == sim.DIED else queue.slot[row]) * sim.MAX_QUEUE + row)
    ctx.changers.sort()
    for i in range(queue.used):
        change(ctx, ctx.changers.get(i) & (sim.MAX_QUEUE - 1))
    effects.run_jobs(ctx)
    for i in range(queue.used):
        row = ctx.changers.get(i) & (sim.MAX_QUEUE - 1)
        slot = queue.slot[row]
        if queue.rule[row] == sim.DIED and actors.flags[slot] & sim.DEAD:
            statuses.end_due(ctx, slot, sim.FOREVER)
        elif queue.rule[row] >= 0 and ctx.states.at_once[actors.state[slot]]:
            timed.when_due(ctx, slot, actors.state[slot])
    queue.used = 0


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
    ctx.built_changed |= ctx.states.shuts[state] != ctx.states.shuts[actors.state[slot]]
    again = (
        actors.state[slot] == state and actors.orders[slot] == sim.FREE and manners.is_routed(actors, slot)
    )
    change_motor(ctx, slot, state)
    actors.state[slot] = state
    actors.entered_at[slot] = actors.clock(slot)
    actors.state_roll[slot] = actors.draw(slot, core.ONE)
    actors.flags[slot] &= ~(sim.PINNED | sim.ACTED | sim.MOVING | sim.SETTLED | sim.AT_REST)
    if actors.modifiers_row[slot]:
        actors.modifiers.own_speed[actors.modifiers_row[slot]] = core.NONE
    if actors.flight_row[slot]:
        actors.flight.pierced[actors.flight_row[slot]] = actors.flight.bounced[actors.flight_row[slot]] = 0
    if reason != core.NONE:
        actors.reason[slot], actors.pixel[slot] = reason, core.NONE
    if not (again and actors.begin_again(slot)) and (
        actors.orders[slot] != sim.CARRIED
        or not ctx.states.traits[state] & sim.LYING
        or actors.flags[slot] & sim.DEAD
    ):
        attachments.release(ctx, slot)
    attachments.put_clear(ctx, slot)
    if ctx.states.action[state] != core.NONE or actors.action_starts[slot] == 0:
        going = actors.moved_x[slot] != 0 or actors.moved_y[slot] != 0
        actors.begin_action(slot, ctx.states.action[state] if going else ctx.states.still_action[state])
    ctx.index.touch(slot)
    ctx.queue_effects(slot, ctx.states.first_effect[state], ctx.states.first_timed[state], target)


def change_motor(ctx: StepContext, slot: int, state: int) -> None:
    """A velocity that it has been given goes on in the next state, if that one's motor can keep it."""
    actors = ctx.actors
    before, motor = ctx.states.motor[actors.state[slot]], ctx.states.motor[state]
    if actors.flags[slot] & sim.KNOCKED and motor >= sim.SIDE_WALKER:
        actors.flags[slot] = (actors.flags[slot] & ~sim.KNOCKED) | sim.ALOFT
    elif motor == sim.RUNNER or sim.ORBITER <= motor <= sim.SHOT:
        actors.flags[slot] &= ~sim.KNOCKED
    if motor == sim.WALKER or driving.is_straight_shot(ctx, state):
        actors.flags[slot] &= ~sim.ALOFT
    if actors.flags[slot] & sim.DEAD:
        actors.let_go(slot)
    if (before == sim.PLATFORMER) != (motor == sim.PLATFORMER):
        actors.let_go(slot)
        if not actors.flags[slot] & (sim.ALOFT | sim.KNOCKED):
            actors.velocity_x[slot] = actors.velocity_y[slot] = 0
