"""Resolves the damage queue. All its blows land at once, so two who strike together both hit."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import ballistic


def land(ctx: StepContext) -> None:
    """Take the health, and give the knocks, of the blows that are new in the queue. Nobody dies until `resolve`."""
    hits = ctx.hits
    for row in range(ctx.landed, hits.used):
        victim = hits.victim[row]
        if ctx.actors.flags[victim] & (sim.DEAD | sim.GONE):
            hits.amount[row] = 0
        elif hits.knock_x[row] != 0 or hits.knock_y[row] != 0:
            knock(ctx, victim, hits.knock_x[row], hits.knock_y[row])
        if hits.amount[row] > 0:
            wound(ctx, victim, hits.amount[row], hits.attacker[row])
    ctx.landed = hits.used


def resolve(ctx: StepContext) -> None:
    """Of a victim's blows, the heaviest has the kill or draws his anger; of equals, the nearest attacker's."""
    hits = ctx.hits
    if hits.used == 0:
        return
    land(ctx)
    ctx.scratch.reserve(ctx.actors.used)
    heaviest = ctx.scratch.winner
    for row in range(hits.used):
        heaviest[hits.victim[row]] = core.NONE
    for row in range(hits.used):
        victim = hits.victim[row]
        if hits.amount[row] > 0 and (heaviest[victim] == core.NONE or outweighs(ctx, row, heaviest[victim])):
            heaviest[victim] = row
    for row in range(hits.used):
        if heaviest[hits.victim[row]] == row:
            answer(ctx, hits.victim[row], hits.attacker[row], hits.cause[row])
    hits.used = ctx.landed = 0


def gives_to_blasts(ctx: StepContext, slot: int) -> bool:
    """A blast moves only a body that falls or walks."""
    state = ctx.actors.state[slot]
    motor = ctx.states.motor[state]
    return motor >= sim.SIDE_WALKER or (motor == sim.WALKER and ctx.states.speed[state] != 0)


def knock(ctx: StepContext, slot: int, vx: int, vy: int) -> None:
    """Add to a body's velocity. One that falls is thrown, and a walker or one that hangs in the air slides."""
    actors = ctx.actors
    motor = ctx.states.motor[actors.state[slot]]
    if actors.orders[slot] >= sim.SEATED or motor == sim.RUNNER or sim.ORBITER <= motor <= sim.SHOT:
        return
    if motor == sim.HANG and not ctx.space.side_view:
        return
    if motor >= sim.SIDE_WALKER:
        actors.let_go(slot)
        if not actors.flags[slot] & sim.ALOFT:
            ballistic.throw(ctx, slot, 0, 0)
            actors.report(slot, sim.FALL_EVENT, sim.BY_BLAST, core.NONE)
    elif not actors.flags[slot] & sim.KNOCKED:
        actors.flags[slot] = (actors.flags[slot] & ~sim.ALOFT) | sim.KNOCKED
        actors.velocity_x[slot] = actors.velocity_y[slot] = 0
    actors.velocity_x[slot] = fixed.clamp(actors.velocity_x[slot] + vx, -sim.MAX_POSITION, sim.MAX_POSITION)
    actors.velocity_y[slot] = fixed.clamp(actors.velocity_y[slot] + vy, -sim.MAX_POSITION, sim.MAX_POSITION)


def set_velocity(ctx: StepContext, slot: int, number: int, speed: int) -> None:
    """Along one axis, as a knock would leave it. A shot flies on by that velocity."""
    actors = ctx.actors
    vx, vy = actors.velocity(slot)
    if actors.flags[slot] & (sim.ALOFT | sim.KNOCKED):
        vx, vy = actors.velocity_x[slot], actors.velocity_y[slot]
    elif ctx.states.motor[actors.state[slot]] < sim.SHOT:
        vx = vy = 0
    vx, vy = speed if number == sim.VELOCITY_X else vx, speed if number == sim.VELOCITY_Y else vy
    if ctx.states.motor[actors.state[slot]] < sim.SHOT:
        actors.flags[slot] &= ~sim.KNOCKED
        knock(ctx, slot, vx, vy)
    elif actors.orders[slot] < sim.SEATED:
        ballistic.throw(ctx, slot, vx, vy)


def knock_many(ctx: StepContext, slots: Wides, vxs: Wides, vys: Wides) -> None:
    """In units a second."""
    for i in range(len(slots)):
        rate = ctx.actors.rate(slots[i])
        knock(ctx, slots[i], fixed.divide(vxs[i], rate), fixed.divide(vys[i], rate))


def wound(ctx: StepContext, victim: int, amount: int, attacker: int) -> None:
    """Until `resolve`, health may be below 0, so that a `heal` has to make up for all of the blow."""
    actors = ctx.actors
    actors.health[victim] = max(actors.health[victim] - amount, -sim.MOST_HEALTH)
    actors.flags[victim] = (actors.flags[victim] | sim.HIT) & ~sim.SETTLED
    actors.emit(victim, sim.HIT_EVENT, attacker, amount)
    if attacker != core.NONE and actors.player_row[victim]:
        fear = ctx.tables.drills.fear[ctx.kinds.drill[actors.kind[victim]]]
        actors.player.afraid_until[actors.player_row[victim]] = actors.clock(victim) + fear


def outweighs(ctx: StepContext, row: int, best: int) -> bool:
    hits = ctx.hits
    if hits.amount[row] != hits.amount[best] or min(hits.attacker[row], hits.attacker[best]) == core.NONE:
        return hits.amount[row] > hits.amount[best]
    distance = ctx.actors.distance(hits.victim[row], hits.attacker[row])
    least = ctx.actors.distance(hits.victim[row], hits.attacker[best])
    return ctx.senses.better(hits.attacker[row], distance, hits.attacker[best], least)


def answer(ctx: StepContext, victim: int, attacker: int, cause: int) -> None:
    """A death is noted here, and carried out at the end of the substep."""
    actors = ctx.actors
    if ctx.kinds.minds_attacker[actors.kind[victim]]:
        actors.memory.attacker[actors.memory_row[victim]] = actors.reference(attacker)
    if actors.health[victim] <= 0:
        actors.health[victim] = 0
        actors.flags[victim] |= sim.DYING | sim.DEAD
        actors.emit(victim, sim.DIE_EVENT, attacker, 0)
        if actors.player_row[victim]:
            actors.player.cause[actors.player_row[victim]] = cause
        row = ctx.dying.add_row()
        ctx.dying.slot[row], ctx.dying.other[row] = victim, attacker
        ctx.index.touch(victim)
    elif attacker != core.NONE and attacker != victim:
        target = actors.living(actors.target[victim])
        if target == core.NONE or actors.health[target] <= 0:
            actors.target[victim] = actors.reference(attacker)
