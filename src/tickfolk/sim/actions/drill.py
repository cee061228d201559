"""A drill's substep: the stage, fear, firing, the end of the action, movement and idling, in that order.

`before_moving` fits the behaviour's intent to the posture, and `after_moving` does the rest. So a drill works
with any behaviour.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.actions import arms
from tickfolk.sim.actions.player import ActionPlayer

FLY_FIFTHS = 4  # of full speed, above which a jump jet flies rather than hovers
COMPASS_POINTS = 8
# An idle draw of 0 does nothing. The next three fidget, three more fidget and turn, and the rest only turn.
IDLE_DRAWS = 11
LAST_FIDGET_DRAW = 3
LAST_TURNING_FIDGET_DRAW = 6


def before_moving(p: ActionPlayer, batch: int) -> None:
    for i in range(p.ctx.schedule.batch_first[batch], p.ctx.schedule.batch_first[batch + 1]):
        p.take(p.ctx.schedule.by_state[i])
        p.advance()
        if p.actors.flags[p.slot] & sim.DEAD:
            halt(p)
            lie_dying(p)
            continue
        obey(p)
        moving = p.ctx.going(p.slot) and fit_to_posture(p)
        hover(p, moving)
        duck(p, moving)


def after_moving(p: ActionPlayer, batch: int) -> None:
    actors = p.actors
    for i in range(p.ctx.schedule.batch_first[batch], p.ctx.schedule.batch_first[batch + 1]):
        p.take(p.ctx.schedule.by_state[i])
        if not actors.flags[p.slot] & (sim.DEAD | sim.GONE):
            act(p, actors.flags[p.slot] & sim.MOVING != 0)
        actors.flags[p.slot] &= ~sim.PINNED
        actors.action[p.slot] = p.actions.name[p.playing()]
        actors.stage[p.slot] = p.rows.stage[p.row]


def act(p: ActionPlayer, moving: bool) -> None:
    jets = p.drills.jump_jet[p.drill] != 0
    going = moving or (jets and p.rows.lift[p.row] > 0 and p.landing() == core.NONE)
    arms.fire(p, moving)
    if p.ended() and not p.held():
        end_action(p, going_action(p) if going else p.role(sim.STANDS))
    if going:
        if not (jets and p.playing() == p.role(sim.FIRES)):
            p.start(going_action(p), False)
    elif p.playing() == p.role(sim.GOES) or p.playing() == p.drills.hover[p.drill]:
        p.start(p.role(sim.STANDS), False)
    if jets:
        arms.face(p, p.actors.living(p.actors.target[p.slot]))
    if 0 <= p.rows.fidget_at[p.row] <= p.now and not moving:
        fidget(p)


def obey(p: ActionPlayer) -> None:
    """Force the action that a new state or the game asks for."""
    actors = p.actors
    wanted = p.ctx.states.plays[actors.state[p.slot]]
    asked = actors.action[p.slot]
    if wanted != p.rows.held[p.row] or actors.entered_at[p.slot] == p.now:
        if wanted != p.rows.held[p.row] and p.held():
            p.start_next(p.role(sim.STANDS))
        p.rows.held[p.row] = wanted
        p.start(wanted, True)
    if actors.flags[p.slot] & sim.PINNED:
        for action in range(p.drills.first_action[p.drill], p.drills.end_action[p.drill]):
            if p.actions.name[action] == asked:
                p.start(action, True)


def fit_to_posture(p: ActionPlayer) -> bool:
    """Fit the intended move to the posture. True if he moves."""
    scratch = p.ctx.scratch
    if p.rows.posture[p.row] == sim.DEPLOYED:
        p.start(p.drills.undeploy[p.drill], False)
    if (
        p.rows.posture[p.row] == sim.DEPLOYED
        or p.playing() == p.drills.undeploy[p.drill]
        or p.landing() != core.NONE
        or (p.held() and p.actions.locked[p.playing()])
    ):
        halt(p)
        return False
    usual = p.drills.speed[p.drill]
    if p.rows.posture[p.row] == sim.PRONE and usual > 0 and not p.actors.flags[p.slot] & sim.ARRIVING:
        prone = p.drills.prone_speed[p.drill]
        dx = fixed.clamp(
            fixed.scale(prone, scratch.want_x[p.slot], usual), -sim.MAX_POSITION, sim.MAX_POSITION
        )
        dy = fixed.clamp(
            fixed.scale(prone, scratch.want_y[p.slot], usual), -sim.MAX_POSITION, sim.MAX_POSITION
        )
        if prone <= usual or not overshoots(p, fixed.length(dx, dy)):
            scratch.want_x[p.slot], scratch.want_y[p.slot] = dx, dy
    return True


def overshoots(p: ActionPlayer, step: int) -> bool:
    """Whether a step would carry him past his goal or his next corner."""
    actors = p.actors
    row = actors.route_row[p.slot]
    to_goal = fixed.length(
        actors.route.goal_x[row] - actors.x[p.slot], actors.route.goal_y[row] - actors.y[p.slot]
    )
    to_corner = fixed.length(
        actors.route.corner_x[row] - actors.x[p.slot], actors.route.corner_y[row] - actors.y[p.slot]
    )
    return actors.orders[p.slot] != sim.DRIVEN and min(to_goal, to_corner) < step


def halt(p: ActionPlayer) -> None:
    p.ctx.scratch.want_x[p.slot] = p.ctx.scratch.want_y[p.slot] = 0
    p.actors.flags[p.slot] &= ~(sim.ARRIVING | sim.JUMP)


def hover(p: ActionPlayer, moving: bool) -> None:
    """A jump jet climbs while he moves or has a target, and all else sinks."""
    jets = p.drills.jump_jet[p.drill] != 0 and p.landing() == core.NONE
    if jets and (moving or p.actors.living(p.actors.target[p.slot]) != core.NONE):
        p.rows.lift[p.row] = min(p.rows.lift[p.row] + p.drills.speed[p.drill], p.drills.altitude[p.drill])
    else:
        sink(p)


def sink(p: ActionPlayer) -> None:
    if p.rows.lift[p.row] > 0:
        p.rows.lift[p.row] = max(p.rows.lift[p.row] - max(p.drills.speed[p.drill], core.ONE), 0)
    if p.rows.lift[p.row] > 0 or p.landing() == core.NONE:
        return
    if not p.start(p.landing(), True) and p.actors.flags[p.slot] & sim.DEAD:
        arms.vanish(p)


def duck(p: ActionPlayer, moving: bool) -> None:
    if p.rows.afraid_until[p.row] - p.now <= p.drills.prone_fear[p.drill]:
        if p.rows.posture[p.row] == sim.PRONE:
            p.start(p.drills.up[p.drill], False)
    elif (
        p.rows.posture[p.row] == sim.UPRIGHT
        and not p.drills.jump_jet[p.drill]
        and (p.drills.ducks_moving[p.drill] or not (moving or p.actors.orders[p.slot] == sim.SENT))
    ):
        p.start(p.drills.down[p.drill], False)


def going_action(p: ActionPlayer) -> int:
    if p.drills.jump_jet[p.drill] and p.rows.posture[p.row] == sim.UPRIGHT:
        speed = fixed.length(p.ctx.scratch.want_x[p.slot], p.ctx.scratch.want_y[p.slot])
        if 5 * speed <= FLY_FIFTHS * p.drills.speed[p.drill]:
            return p.drills.hover[p.drill]
    return p.role(sim.GOES)


def end_action(p: ActionPlayer, usual: int) -> None:
    """An action loops because the start that should follow it is refused."""
    if p.actions.face[p.playing()] != core.NONE:
        p.actors.heading[p.slot] = p.actions.face[p.playing()]
    if p.actions.then[p.playing()] == sim.REMOVE:
        arms.vanish(p)
    else:
        p.start_next(usual)


def fidget(p: ActionPlayer) -> None:
    actors = p.actors
    if p.playing() != p.role(sim.STANDS) or p.rows.posture[p.row] == sim.PRONE:
        return
    if p.rows.firing[p.row] != core.NONE or actors.living(actors.target[p.slot]) != core.NONE:
        return
    p.wind_fidget(p.now)
    draw = actors.draw(p.slot, IDLE_DRAWS)
    if 0 < draw <= LAST_FIDGET_DRAW:
        p.start(p.role(sim.FIDGETS), False)
    elif draw > 0:
        if draw <= LAST_TURNING_FIDGET_DRAW:
            p.start(p.role(sim.FIDGETS_TURNING), False)
        actors.heading[p.slot] = actors.draw(p.slot, COMPASS_POINTS) * (core.TURN // COMPASS_POINTS)


def lie_dying(p: ActionPlayer) -> None:
    death = p.rows.death[p.row]
    if death == core.NONE:
        arms.die(p)
        return
    sink(p)
    if p.landing() != core.NONE or not p.ended() or p.start(p.actions.then[p.playing()], True):
        return
    if p.rows.vanish_at[p.row] == core.NONE:
        p.rows.vanish_at[p.row] = p.now + p.ctx.tables.deaths.linger[death]
    if p.now < p.rows.vanish_at[p.row]:
        p.rows.stage[p.row] = p.actions.count[p.playing()] - 1
        p.rows.next_stage_at[p.row] = p.now + 1
    else:
        arms.vanish(p)
