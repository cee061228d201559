"""A drilled actor's beat: the stage, fear, firing, the end of the run, movement and idling, in that order.

It comes after the moves have asked to go somewhere and before the bodies go, so it works with any move.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.drill import arms
from tickfolk.sim.drill import constants as drill
from tickfolk.sim.drill.runs import Runs


def run(runs: Runs, heard: int) -> int:
    """`heard` is how many of this tick's events were listened to before. Returns how many are now."""
    beat = runs.beat
    actors = runs.actors
    runs.bind()
    heard = listen(runs, heard)
    for i in range(beat.count):
        slot = beat.awake[i]
        if not runs.drilled(slot):
            continue
        runs.advance(slot)
        if actors.living(slot):
            live(runs, slot)
        else:
            halt(runs, slot)
            lie_dying(runs, slot)
        actors.flags[slot] &= ~sim.PINNED
        actors.action[slot] = runs.present(slot, drill.NAME)
        actors.stage[slot] = runs.stage[slot]
    return heard


def finish(runs: Runs, heard: int) -> int:
    """Once all have moved: lift those who are in the air, and listen as `run` does."""
    beat = runs.beat
    actors = runs.actors
    runs.bind()
    for i in range(beat.count):
        slot = beat.awake[i]
        if runs.drilled(slot):
            actors.z[slot] = beat.relief.surface(actors.x[slot], actors.y[slot]) + runs.lift[slot]
    return listen(runs, heard)


def listen(runs: Runs, heard: int) -> int:
    for event in range(heard, runs.actors.log.count):
        frighten(runs, event * core.EVENT_WIDTH)
    return runs.actors.log.count


def frighten(runs: Runs, row: int) -> None:
    rows = runs.actors.log.rows
    if rows[row + core.EVENT_NAME] == sim.HIT_EVENT and rows[row + core.EVENT_OTHER_SERIAL] != 0:
        slot = rows[row + core.EVENT_SLOT]
        if runs.actors.serial[slot] == rows[row + core.EVENT_SERIAL] and runs.drilled(slot):
            runs.fear[slot] = runs.number(slot, drill.FEAR)


def live(runs: Runs, slot: int) -> None:
    actors = runs.actors
    obey(runs, slot)
    moving = pace(runs, slot)
    aloft = hover(runs, slot, moving)
    duck(runs, slot, moving)
    arms.fire(runs, slot, moving)
    if runs.stage[slot] >= runs.present(slot, drill.COUNT) and not runs.holding(slot):
        end_run(runs, slot, going_run(runs, slot) if moving or aloft else runs.role(slot, drill.STAND))
    if moving or aloft:
        if not (runs.number(slot, drill.JUMP_JET) and runs.run[slot] == runs.role(slot, drill.FIRE)):
            runs.start(slot, going_run(runs, slot), False)
    elif runs.run[slot] == runs.role(slot, drill.GO) or runs.run[slot] == runs.number(slot, drill.HOVER):
        runs.start(slot, runs.role(slot, drill.STAND), False)
    if runs.number(slot, drill.JUMP_JET):
        arms.face(runs, slot, actors.living_target(slot))
    if runs.idle[slot] > 0:
        runs.idle[slot] -= 1
    if runs.idle[slot] == 0 and not moving:
        fidget(runs, slot)


def obey(runs: Runs, slot: int) -> None:
    """Force the action that a new state or the game asks for."""
    actors = runs.actors
    wanted = actors.rules.state_run[actors.state[slot]]
    asked = actors.action[slot]
    if wanted != runs.held[slot] or actors.age[slot] == 0:
        if wanted != runs.held[slot] and runs.holding(slot):
            then = runs.present(slot, drill.THEN)
            runs.start(slot, then if runs.playable(then) else runs.role(slot, drill.STAND), True)
        runs.held[slot] = wanted
        runs.start(slot, wanted, True)
    if actors.flags[slot] & sim.PINNED:
        known = runs.number(slot, drill.FIRST_RUN)
        while known < runs.number(slot, drill.END_RUN):
            if runs.numbers[known + drill.NAME] == asked:
                runs.start(slot, known, True)
            known += drill.RUN_WIDTH


def pace(runs: Runs, slot: int) -> bool:
    """Fit the move that was asked for to the posture. True if he moves."""
    actors = runs.actors
    if actors.want_x[slot] == 0 and actors.want_y[slot] == 0:
        return False
    if runs.posture[slot] == drill.DEPLOYED:
        runs.start(slot, runs.number(slot, drill.UNDEPLOY), False)
    if (
        runs.posture[slot] == drill.DEPLOYED
        or runs.run[slot] == runs.number(slot, drill.UNDEPLOY)
        or runs.present(slot, drill.ON_LANDING) != core.NONE
        or (runs.holding(slot) and runs.present(slot, drill.LOCKED))
    ):
        halt(runs, slot)
        return False
    usual = runs.number(slot, drill.SPEED)
    if runs.posture[slot] == drill.PRONE and usual > 0 and not actors.flags[slot] & sim.ARRIVING:
        prone = runs.number(slot, drill.PRONE_SPEED)
        dx = fixed.scale(prone, actors.want_x[slot], usual)
        dy = fixed.scale(prone, actors.want_y[slot], usual)
        if prone <= usual or not overshoots(runs, slot, fixed.length(dx, dy)):
            actors.want_x[slot] = dx
            actors.want_y[slot] = dy
    return True


def overshoots(runs: Runs, slot: int, step: int) -> bool:
    """Whether a step would carry him past his goal or his next corner."""
    actors = runs.actors
    x = actors.x[slot]
    y = actors.y[slot]
    to_goal = fixed.length(actors.goal_x[slot] - x, actors.goal_y[slot] - y)
    to_corner = fixed.length(actors.way_x[slot] - x, actors.way_y[slot] - y)
    return actors.orders[slot] != sim.DRIVEN and min(to_goal, to_corner) < step


def halt(runs: Runs, slot: int) -> None:
    runs.actors.want_x[slot] = runs.actors.want_y[slot] = 0
    runs.actors.flags[slot] &= ~sim.ARRIVING


def hover(runs: Runs, slot: int, moving: bool) -> bool:
    """A jump jet climbs while he moves or has a target, and all else sinks. True if his jets hold him up."""
    if not runs.number(slot, drill.JUMP_JET) or runs.present(slot, drill.ON_LANDING) != core.NONE:
        sink(runs, slot)
        return False
    if moving or runs.actors.living_target(slot) != core.NONE:
        runs.lift[slot] = min(
            runs.lift[slot] + runs.number(slot, drill.SPEED), runs.number(slot, drill.ALTITUDE)
        )
    else:
        sink(runs, slot)
    return runs.lift[slot] > 0


def sink(runs: Runs, slot: int) -> None:
    if runs.lift[slot] > 0:
        runs.lift[slot] = max(runs.lift[slot] - max(runs.number(slot, drill.SPEED), core.ONE), 0)
    if runs.lift[slot] > 0 or runs.present(slot, drill.ON_LANDING) == core.NONE:
        return
    if not runs.start(slot, runs.present(slot, drill.ON_LANDING), True) and not runs.actors.living(slot):
        arms.vanish(runs, slot)


def duck(runs: Runs, slot: int, moving: bool) -> None:
    if runs.fear[slot] > 0:
        runs.fear[slot] -= 1
    if runs.fear[slot] < runs.number(slot, drill.PRONE_FEAR):
        if runs.posture[slot] == drill.PRONE:
            runs.start(slot, runs.number(slot, drill.UP), False)
        return
    if runs.posture[slot] != drill.UPRIGHT or runs.number(slot, drill.JUMP_JET):
        return
    if runs.number(slot, drill.DUCKS_MOVING) or not (moving or runs.actors.orders[slot] == sim.SENT):
        runs.start(slot, runs.number(slot, drill.DOWN), False)


def going_run(runs: Runs, slot: int) -> int:
    actors = runs.actors
    if runs.number(slot, drill.JUMP_JET) and runs.posture[slot] == drill.UPRIGHT:
        speed = fixed.length(actors.want_x[slot], actors.want_y[slot])
        if 5 * speed <= drill.FLY_FIFTHS * runs.number(slot, drill.SPEED):
            return runs.number(slot, drill.HOVER)
    return runs.role(slot, drill.GO)


def end_run(runs: Runs, slot: int, usual: int) -> None:
    """A run loops because the start that should follow it is refused."""
    then = runs.present(slot, drill.THEN)
    if runs.present(slot, drill.FACE) != core.NONE:
        runs.actors.heading[slot] = runs.present(slot, drill.FACE)
    if then == drill.REMOVED:
        arms.vanish(runs, slot)
    else:
        runs.start(slot, then if runs.playable(then) else usual, True)


def fidget(runs: Runs, slot: int) -> None:
    actors = runs.actors
    if runs.run[slot] != runs.role(slot, drill.STAND) or runs.posture[slot] == drill.PRONE:
        return
    if runs.firing[slot] != core.NONE or actors.living_target(slot) != core.NONE:
        return
    runs.wind_idle(slot)
    draw = actors.draw(slot, drill.IDLE_DRAWS)
    if 0 < draw <= drill.LAST_FIDGET_DRAW:
        runs.start(slot, runs.role(slot, drill.FIDGET), False)
    elif draw > 0:
        if draw <= drill.LAST_TURNING_FIDGET_DRAW:
            runs.start(slot, runs.role(slot, drill.TURNING_FIDGET), False)
        actors.heading[slot] = actors.draw(slot, drill.COMPASS_POINTS) * (core.TURN // drill.COMPASS_POINTS)


def lie_dying(runs: Runs, slot: int) -> None:
    """One who is killed in this very beat begins his death in the next."""
    if runs.actors.flags[slot] & sim.DYING:
        return
    if runs.death[slot] == core.NONE:
        arms.die(runs, slot)
        return
    sink(runs, slot)
    if runs.present(slot, drill.ON_LANDING) != core.NONE:
        return
    if runs.stage[slot] < runs.present(slot, drill.COUNT):
        return
    if runs.start(slot, runs.present(slot, drill.THEN), True):
        return
    if runs.idle[slot] > 0:
        runs.idle[slot] -= 1
        runs.stage[slot] = runs.present(slot, drill.COUNT) - 1
        runs.wait[slot] = 1
    else:
        arms.vanish(runs, slot)
