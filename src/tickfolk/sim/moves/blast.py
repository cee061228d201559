"""Blow a crater in a Terrain, hurt and throw those near, and scatter shards: once for each stay in the state.

It goes off in the very beat in which a rule leads here. Unless the state has rules, the actor is then removed.
"""

from __future__ import annotations

from typing import ClassVar

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Amount, Angle, KindName, place
from tickfolk.sim.terrain import constants as side
from tickfolk.sim.terrain.body import Body
from tickfolk.sim.terrain.words import Count, Pixels, Rate, RateRange, Sideways


class Blast(Sideways, frozen=True, kw_only=True, tag="blast"):
    walks: ClassVar[bool] = False

    crater: Pixels = 0  # its diameter
    damage: Amount = 0  # at the middle; this and `knock` fall evenly to nothing at `reach`
    reach: Pixels | None = None  # half the crater, unless given
    knock: Rate = 0
    shard: KindName | None = None
    shards: Count = 1
    shard_speed: RateRange = (200, 300)
    shard_spread: Angle = 90  # the fan that they fly in, round straight up


CRATER = place(Blast, "crater")
DAMAGE = place(Blast, "damage")
REACH = place(Blast, "reach")
KNOCK = place(Blast, "knock")
SHARD = place(Blast, "shard")
SHARDS = place(Blast, "shards")
SHARD_SPEED = place(Blast, "shard_speed")
SHARD_SPREAD = place(Blast, "shard_spread")


def run(beat: Beat, move: int) -> None:
    """For those whom no rule brought here. `phase` is 1 once it has gone off."""
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        beat.body.take(slot)
        beat.body.finish(actors.rules.state_still_action[beat.body.state])
        reason = side.DEATH if actors.flags[slot] & sim.DEAD else side.TOLD
        if actors.phase[slot] == 0 and go_off(beat, slot, reason):
            actors.flags[slot] |= sim.SPENT


def after_rules(beat: Beat, move: int) -> None:
    actors = beat.actors
    blasts = 0
    for i in range(beat.count):
        if beat.verdict[i] < 0 or actors.rules.state_move[beat.verdict[i]] != move:
            continue
        slot = beat.awake[i]
        if actors.serial[slot] != 0 and actors.state[slot] == beat.verdict[i]:
            if blasts == 0:
                beat.senses.forget()
            blasts += 1
            if go_off(beat, slot, reason_for(beat, slot)):
                actors.remove(slot)
    for slot in range(actors.used if blasts else 0):
        if actors.flags[slot] & sim.DYING and actors.serial[slot] != 0:
            actors.die(slot)


def reason_for(beat: Beat, slot: int) -> int:
    """The why of the rule that has just held."""
    rules = beat.actors.rules
    rule = beat.cause[slot]
    reason = side.RULE
    for test in range(rules.rule_first_test[rule], rules.rule_end_test[rule]):
        if rules.test_code[test] == sim.IF_FLAG and rules.test_b[test] == sim.IMPACT:
            return beat.actors.way_x[slot]
        if rules.test_code[test] == sim.IF_SIGNAL:
            reason = side.SIGNAL
        elif rules.test_code[test] == sim.IF_AFTER:
            reason = side.FUSE
    return reason


def go_off(beat: Beat, slot: int, why: int) -> bool:
    """Returns whether that is the end of it."""
    actors = beat.actors
    body = beat.body
    body.take(slot)
    actors.phase[slot] = 1
    spot = (why >> side.REASON_BITS) - 1
    body.tell(side.EXPLODE, why & ((1 << side.REASON_BITS) - 1), spot, body.setting(DAMAGE))
    x = body.x
    y = body.y - (body.tall >> 1)
    if body.setting(CRATER) != 0:
        body.land.crater(x, y, body.setting(CRATER))
    strike(beat, slot, x * core.ONE, y * core.ONE)
    if actors.setting(slot, SHARD) != core.NONE:
        scatter(body, slot, x * core.ONE, y * core.ONE)
    state = actors.state[slot]
    return actors.rules.state_first_rule[state] == actors.rules.state_end_rule[state]


def strike(beat: Beat, slot: int, x: int, y: int) -> None:
    """Distances are to the middles of bodies, and land gives no shelter."""
    actors = beat.actors
    body = beat.body
    reach = actors.setting(slot, REACH) * core.ONE
    if reach < 0:
        reach = actors.setting(slot, CRATER) * core.HALF
    roster = beat.senses.roster(sim.ANYONE, core.NONE)
    for i in range(roster.gather(x - reach, y - reach, x + reach, y + reach + side.MAX_SIDE * core.HALF)):
        other = roster.found[i]
        if other == slot or not actors.tangible(other):
            continue
        body.take(other)
        dx = (body.x * core.ONE) - x
        dy = (body.y - (body.tall >> 1)) * core.ONE - y
        near = reach - fixed.length(dx, dy)
        if near <= 0:
            continue
        push = fixed.scale(near, actors.setting(slot, KNOCK), reach)
        if push != 0 and body.falling >> actors.rules.state_move[body.state] & 1:
            rates = actors.rules.kind_rate
            push = push * rates[actors.kind[slot]] // rates[actors.kind[other]]
            # Aimed a little upward, so that those level with the blast leave the ground.
            heading = angles.heading_of(dx, dy - (reach >> 2))
            if not actors.flags[other] & side.ALOFT:
                body.throw(0, 0)
                body.tell(side.FALL, side.BLAST, core.NONE, 0)
            actors.goal_x[other] += angles.along_x(heading, push)
            actors.goal_y[other] += angles.along_y(heading, push)
        actors.hurt(other, fixed.scale(near, actors.setting(slot, DAMAGE), reach), actors.culprit(slot))


def scatter(body: Body, slot: int, x: int, y: int) -> None:
    """Each shard has its own slice of the fan."""
    actors = body.actors
    count = actors.setting(slot, SHARDS)
    spread = actors.setting(slot, SHARD_SPREAD)
    kind = actors.setting(slot, SHARD)
    for number in range(count):
        heading = (
            (number * spread + actors.draw(slot, spread + 1)) // count - (spread >> 1) - core.QUARTER_TURN
        )
        speed = actors.draw_time(slot, SHARD_SPEED) * actors.rules.kind_rate[actors.kind[slot]]
        speed //= actors.rules.kind_rate[kind]
        shard = actors.offspring(slot, kind, x, y, 0)
        if shard != core.NONE:
            body.take(shard)
            body.rise_free()
            body.throw(angles.along_x(heading, speed), angles.along_y(heading, speed))
