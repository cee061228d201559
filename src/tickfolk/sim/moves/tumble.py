"""Fall, bounce and lie still on a Terrain, as a crate or a bomb does. Meeting land makes `impact` hold."""

from __future__ import annotations

from typing import ClassVar

from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.terrain import constants as side
from tickfolk.sim.terrain import flight
from tickfolk.sim.terrain.words import Falling


class Tumble(Falling, frozen=True, kw_only=True, tag="tumble"):
    walks: ClassVar[bool] = False


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    rules = actors.rules
    body = beat.body
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        body.take(slot)
        if actors.age[slot] == 0:
            body.rise_free()
        if not flight.footing(body) and flight.fly(body):
            actors.flags[slot] |= sim.IMPACT
        aloft = actors.flags[slot] & side.ALOFT
        action = rules.state_action[body.state] if aloft else rules.state_still_action[body.state]
        if body.finish(action) or flight.lost(body):
            body.drown()
