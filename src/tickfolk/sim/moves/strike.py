"""Face the target and hit it, once for each stay in the state."""

from __future__ import annotations

from typing import ClassVar

from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Amount, Length, State, Time, place


class Strike(State, frozen=True, kw_only=True, tag="strike"):
    walks: ClassVar[bool] = False
    under_orders: ClassVar[bool] = True

    damage: Amount
    delay: Time = "0s"  # from entering the state to the blow
    reach: Length | None = None  # between the bodies; if given, a target beyond it or behind a wall is missed


DAMAGE = place(Strike, "damage")
DELAY = place(Strike, "delay")
REACH = place(Strike, "reach")


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        reach = actors.setting(slot, REACH)
        seeking = reach != core.NONE and actors.age[slot] == 0
        target = beat.senses.target(slot) if seeking else actors.living_target(slot)
        if target == core.NONE or actors.age[slot] > actors.setting(slot, DELAY):
            continue
        actors.turn_to(
            slot, angles.heading_of(actors.x[target] - actors.x[slot], actors.y[target] - actors.y[slot])
        )
        if actors.age[slot] == actors.setting(slot, DELAY) and (
            reach == core.NONE
            or (actors.gap(slot, target) <= reach and beat.senses.in_sight(slot, target, core.HALF_TURN))
        ):
            actors.emit(slot, sim.STRIKE_EVENT, target, actors.setting(slot, DAMAGE))
            actors.hurt(target, actors.setting(slot, DAMAGE), actors.culprit(slot))
