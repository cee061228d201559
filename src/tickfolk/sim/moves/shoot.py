"""Turn to the target, and fire whenever aimed and loaded."""

from __future__ import annotations

from typing import ClassVar

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import guns
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Angle, KindName, Offset, State, Switch, Time, place


class Shoot(State, frozen=True, kw_only=True, tag="shoot"):
    walks: ClassVar[bool] = False
    under_orders: ClassVar[bool] = True

    shot: KindName
    reload: Time = "500ms"  # counts on through other states
    muzzle: Offset = (0, 0, 0)
    aim_within: Angle = 2
    lead: Switch = False  # aim at where a target that keeps its course will be


SHOT = place(Shoot, "shot")
RELOAD = place(Shoot, "reload")
MUZZLE = place(Shoot, "muzzle")
AIM_WITHIN = place(Shoot, "aim_within")
LEAD = place(Shoot, "lead")
LEAD_ROUNDS = 8  # each round cuts the error by the ratio of the target's speed to the shot's
LONGEST_LEAD = 10  # seconds


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        target = beat.senses.target(slot)
        if target == core.NONE:
            continue
        x, y = meeting_point(beat, slot, target)
        off = actors.turn_to(slot, angles.heading_of(x - actors.x[slot], y - actors.y[slot]))
        if off <= actors.setting(slot, AIM_WITHIN) and actors.reload[slot] == 0:
            actors.reload[slot] = actors.setting(slot, RELOAD)
            child = guns.fire(beat, slot, actors.setting(slot, SHOT), MUZZLE)
            if child != core.NONE and off == 0 and actors.setting(slot, MUZZLE + 1) != 0:
                actors.heading[child] = angles.heading_of(x - actors.x[child], y - actors.y[child])
            if actors.age[slot] > 0:
                actors.begin_action(slot, actors.action[slot])


def meeting_point(beat: Beat, slot: int, target: int) -> tuple[int, int]:
    actors = beat.actors
    rules = actors.rules
    x = actors.x[target]
    y = actors.y[target]
    shot = actors.setting(slot, SHOT)
    shot_speed = rules.state_speed[rules.kind_start[shot]] * rules.kind_rate[shot]
    if not actors.setting(slot, LEAD) or shot_speed == 0:
        return x, y
    rate = rules.kind_rate[actors.kind[target]]
    for _ in range(LEAD_ROUNDS):
        way = max(fixed.length(x - actors.x[slot], y - actors.y[slot]) - actors.setting(slot, MUZZLE), 0)
        seconds = min(way * core.ONE // shot_speed, LONGEST_LEAD * core.ONE)
        # A shot first flies in the beat after it is fired, by when the target has moved once more.
        x = (
            actors.x[target]
            + actors.moved_x[target]
            + (actors.moved_x[target] * rate * seconds >> core.SHIFT)
        )
        y = (
            actors.y[target]
            + actors.moved_y[target]
            + (actors.moved_y[target] * rate * seconds >> core.SHIFT)
        )
    return x, y
