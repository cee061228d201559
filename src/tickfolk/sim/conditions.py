"""Tries each actor's rules, and carries out what they say.

All are judged before any changes state, so two who meet see each other as they were.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat


def run(beat: Beat) -> None:
    actors = beat.actors
    for i in range(beat.count):
        slot = beat.awake[i]
        actors.age[slot] = actors.age[slot] % (core.LOW_31 - 1) + 1
        verdict = core.NONE if actors.flags[slot] & sim.DYING else judge(beat, slot)
        beat.verdict[i] = sim.REMOVE if verdict == core.NONE and actors.flags[slot] & sim.SPENT else verdict
        actors.flags[slot] &= ~sim.NEWS
        actors.signals[slot] = 0
        actors.buttons[slot] &= ~(sim.FIRE_RELEASED | sim.USE_PRESSED)
    for i in range(beat.count):
        if beat.verdict[i] == sim.REMOVE:
            actors.remove(beat.awake[i])
        elif beat.verdict[i] != core.NONE:
            actors.enter(beat.awake[i], beat.verdict[i])
    for slot in range(actors.used):
        if actors.flags[slot] & sim.DYING and actors.serial[slot] != 0:
            actors.die(slot)


def judge(beat: Beat, slot: int) -> int:
    """The outcome of the first rule that holds, or NONE."""
    actors = beat.actors
    rules = actors.rules
    state = actors.state[slot]
    if rules.state_first_rule[state] == rules.state_end_rule[state]:
        return core.NONE
    actors.unseen[slot] = min(actors.unseen[slot] + 1, core.LOW_31 - 1)
    for rule in range(rules.state_first_rule[state], rules.state_end_rule[state]):
        test = rules.rule_first_test[rule]
        end = rules.rule_end_test[rule]
        beat.noticed = core.NONE
        while test < end and holds(beat, slot, test):
            test += 1
        if test == end:
            if beat.noticed != core.NONE:
                beat.senses.note(slot, beat.noticed)
            beat.cause[slot] = rule
            return rules.rule_go[rule]
    return core.NONE


def holds(beat: Beat, slot: int, test: int) -> bool:
    actors = beat.actors
    code = actors.rules.test_code[test]
    a = actors.rules.test_a[test]
    b = actors.rules.test_b[test]
    if code == sim.IF_AFTER:
        return actors.age[slot] >= a and actors.age[slot] >= actors.lucky_time(slot, a, b)
    if code == sim.IF_EVERY:
        return actors.age[slot] % a == 0
    if code == sim.IF_FLAG:
        return actors.flags[slot] & a == b
    if code == sim.IF_SIGNAL:
        return actors.signals[slot] & a != 0
    if code == sim.IF_HEALTH_BELOW:
        return actors.health[slot] < a
    if code == sim.IF_HEALTH_ABOVE:
        return actors.health[slot] > a
    if code == sim.IF_CHANCE:
        return actors.draw(slot, core.LOW_31) < a
    return senses(beat, slot, code, a, b, actors.rules.test_c[test])


def senses(beat: Beat, slot: int, code: int, a: int, within: int, half_cone: int) -> bool:
    """The conditions about others. One who is noticed becomes the target only if the whole rule holds."""
    actors = beat.actors
    if code == sim.IF_TOUCHED:
        beat.noticed = beat.senses.touching(slot, a)
        return beat.noticed != core.NONE
    if code == sim.IF_NEAR or code == sim.IF_SEES:
        beat.noticed = beat.senses.nearest(slot, a, within, half_cone if code == sim.IF_SEES else core.NONE)
        return beat.noticed != core.NONE
    if code == sim.IF_TARGET_DEAD:
        lost = actors.target[slot] != core.NONE and actors.living_target(slot) == core.NONE
        return (lost or actors.flags[slot] & sim.TARGET_DIED != 0) == (a != 0)
    if code == sim.IF_LOST:
        target = actors.living_target(slot)
        near = target != core.NONE and actors.distance(slot, target) <= within
        if near and beat.senses.in_sight(slot, target, half_cone):
            beat.senses.note(slot, target)
            actors.unseen[slot] = 0
        return actors.unseen[slot] >= max(a, 1)
    target = beat.senses.target(slot) if beat.noticed == core.NONE else beat.noticed
    if target == core.NONE:
        return code == sim.IF_FARTHER
    return actors.distance(slot, target) < a if code == sim.IF_NEARER else actors.distance(slot, target) > a
