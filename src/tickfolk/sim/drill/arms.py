"""A drilled actor's shots and deaths."""

from __future__ import annotations

from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.drill import constants as drill
from tickfolk.sim.drill.runs import Runs


def fire(runs: Runs, slot: int, moving: bool) -> None:
    """Begin to fire if he can. The shot leaves when the stage equals its run's, whatever is playing by then."""
    actors = runs.actors
    if runs.firing[slot] == core.NONE and not take_aim(runs, slot, moving):
        return
    weapon = runs.firing[slot]
    run = firing_run(runs, slot, weapon)
    if runs.stage[slot] != (0 if run == core.NONE else runs.numbers[run + drill.SHOT_STAGE]):
        return
    runs.firing[slot] = core.NONE
    target = in_range(runs, slot, weapon)
    if target != core.NONE or actors.rules.state_weapon[actors.state[slot]] == core.NONE:
        shoot(runs, slot, weapon, target)
    else:
        runs.start(slot, runs.role(slot, drill.STAND), False)


def take_aim(runs: Runs, slot: int, moving: bool) -> bool:
    """In a state that engages he needs a target. In any other, the fire button is enough."""
    actors = runs.actors
    weapon = actors.rules.state_weapon[actors.state[slot]]
    if weapon != core.NONE:
        scan(runs, slot, weapon)
    elif actors.buttons[slot] & (sim.FIRE | sim.FIRE_RELEASED):
        weapon = runs.number(slot, drill.WEAPON)
    if weapon == core.NONE or actors.reload[slot] > 0:
        return False
    target = in_range(runs, slot, weapon)
    if target == core.NONE and actors.rules.state_weapon[actors.state[slot]] != core.NONE:
        return False
    run = firing_run(runs, slot, weapon)
    if run == runs.run[slot] or runs.locked(slot) or (moving and not runs.number(slot, drill.JUMP_JET)):
        return False
    runs.start(slot, run, False)
    runs.firing[slot] = weapon
    face(runs, slot, target)
    return True


def scan(runs: Runs, slot: int, weapon: int) -> None:
    """Now and then, one whose target is out of reach takes the nearest in sight, or none."""
    actors = runs.actors
    if actors.age[slot] != 0 and (actors.age[slot] + actors.serial[slot]) % drill.SCAN_BEATS != 0:
        return
    if in_range(runs, slot, weapon) == core.NONE:
        who = actors.rules.kind_targets[actors.kind[slot]]
        found = runs.beat.senses.nearest(slot, who, runs.numbers[weapon + drill.RANGE], core.HALF_TURN)
        if found != core.NONE:
            runs.beat.senses.note(slot, found)
        elif actors.living_target(slot) != core.NONE:
            actors.target[slot] = core.NONE


def in_range(runs: Runs, slot: int, weapon: int) -> int:
    """The target, if it can be hit; or else NONE."""
    target = runs.actors.living_target(slot)
    if target == core.NONE or runs.actors.distance(slot, target) > runs.numbers[weapon + drill.RANGE]:
        return core.NONE
    return target if runs.beat.senses.in_sight(slot, target, core.HALF_TURN) else core.NONE


def firing_run(runs: Runs, slot: int, weapon: int) -> int:
    run = runs.role(slot, runs.numbers[weapon + drill.ROLE])
    return run if runs.playable(run) else runs.role(slot, drill.FIRE)


def face(runs: Runs, slot: int, target: int) -> None:
    actors = runs.actors
    if target != core.NONE:
        actors.heading[slot] = angles.heading_of(
            actors.x[target] - actors.x[slot], actors.y[target] - actors.y[slot]
        )


def shoot(runs: Runs, slot: int, weapon: int, target: int) -> None:
    """The target, which may be NONE, is hit at once."""
    actors = runs.actors
    actors.reload[slot] = runs.numbers[weapon + drill.RELOAD]
    shot = core.NONE
    if runs.numbers[weapon + drill.SHOT] != core.NONE:
        heading = actors.heading[slot]
        forward = runs.numbers[weapon + drill.FORWARD]
        right = runs.numbers[weapon + drill.RIGHT]
        x = actors.x[slot] + angles.along_x(heading, forward) - angles.along_y(heading, right)
        y = actors.y[slot] + angles.along_y(heading, forward) + angles.along_x(heading, right)
        z = actors.z[slot] + runs.numbers[weapon + drill.HEIGHT]
        shot = runs.spawn(slot, runs.numbers[weapon + drill.SHOT], x, y, z)
    actors.emit(slot, sim.SHOT_EVENT, shot, 0)
    if target == core.NONE:
        return
    actors.hurt(target, runs.numbers[weapon + drill.DAMAGE], slot)
    if not actors.living(target):
        runs.cause[target] = runs.numbers[weapon + drill.CAUSE]
        runs.cause_holder[target] = actors.serial[target]
    if runs.numbers[weapon + drill.IMPACT] != core.NONE:
        z = actors.z[target] + (actors.rules.kind_height[actors.kind[target]] >> 1)
        runs.spawn(slot, runs.numbers[weapon + drill.IMPACT], actors.x[target], actors.y[target], z)


def die(runs: Runs, slot: int) -> None:
    """Begin the first death that fits the cause and the posture."""
    cause = runs.number(slot, drill.USUAL_CAUSE)
    if runs.cause_holder[slot] == runs.actors.serial[slot]:
        cause = runs.cause[slot]
    posture = drill.FLYING if runs.lift[slot] > 0 else runs.posture[slot]
    death = runs.number(slot, drill.FIRST_DEATH)
    runs.held[slot] = runs.firing[slot] = core.NONE
    for _ in range(runs.number(slot, drill.DEATHS)):
        if fits(runs.numbers[death + drill.DEATH_CAUSE], cause) and fits(
            runs.numbers[death + drill.DEATH_POSTURE], posture
        ):
            run = runs.numbers[death + drill.DEATH_RUN]
            runs.death[slot] = death
            runs.idle[slot] = runs.numbers[death + drill.LINGER]
            if runs.start(slot, run, True) or run == runs.run[slot]:
                return
            break
        death += drill.DEATH_WIDTH + runs.numbers[death + drill.REMAINS]
    if runs.number(slot, drill.DEATHS):
        vanish(runs, slot)


def fits(wanted: int, actual: int) -> bool:
    return wanted == core.NONE or wanted == actual


def vanish(runs: Runs, slot: int) -> None:
    actors = runs.actors
    death = runs.death[slot]
    actors.flags[slot] |= sim.SPENT
    if death != core.NONE and runs.numbers[death + drill.REMAINS]:
        kind = runs.numbers[
            death + drill.DEATH_WIDTH + actors.draw(slot, runs.numbers[death + drill.REMAINS])
        ]
        runs.spawn(slot, kind, actors.x[slot], actors.y[slot], actors.z[slot])
