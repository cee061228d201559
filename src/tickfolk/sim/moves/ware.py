"""Lie on the ground until a worker picks this up, and then go where he goes."""

from __future__ import annotations

from typing import ClassVar

from tickfolk.core import constants as core
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import State


class Ware(State, frozen=True, kw_only=True, tag="ware"):
    walks: ClassVar[bool] = False
    has_goal: ClassVar[bool] = False
    airborne: ClassVar[bool] = True


# No other move has these phases, so they also tell a ware from other actors. Its `target` is its bearer.
LYING = -101
CARRIED = -102


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        bearer = actors.living_target(slot) if actors.phase[slot] == CARRIED else core.NONE
        if bearer == core.NONE:
            actors.phase[slot] = LYING
            actors.z[slot] = actors.moved_x[slot] = actors.moved_y[slot] = 0
            continue
        actors.x[slot] = actors.x[bearer]
        actors.y[slot] = actors.y[bearer]
        actors.z[slot] = actors.z[bearer] + actors.rules.kind_height[actors.kind[bearer]]
        actors.moved_x[slot] = actors.moved_x[bearer]
        actors.moved_y[slot] = actors.moved_y[bearer]
    beat.senses.forget()
