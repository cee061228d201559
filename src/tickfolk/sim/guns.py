"""Firing, for the moves that shoot."""

from __future__ import annotations

from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat


def fire(beat: Beat, slot: int, shot: int, muzzle: int) -> int:
    """Launch a kind along the actor's heading and tilt, from the setting at `muzzle`. Returns it, or NONE.

    A muzzle that pokes through a wall fires from this side of it.
    """
    actors = beat.actors
    x, y = beside(beat, slot, actors.heading[slot], muzzle)
    x, y = beat.walls.ray(actors.x[slot], actors.y[slot], x, y)
    actors.emit(slot, sim.SHOT_EVENT, core.NONE, 0)
    row = (actors.log.count - 1) * core.EVENT_WIDTH
    child = actors.offspring(slot, shot, x, y, actors.z[slot] + actors.setting(slot, muzzle + 2))
    if child != core.NONE:
        actors.tilt[child] = actors.tilt[slot]
        actors.log.rows[row + core.EVENT_OTHER_SLOT] = child
        actors.log.rows[row + core.EVENT_OTHER_SERIAL] = actors.serial[child]
    return child


def beside(beat: Beat, slot: int, heading: int, offset: int) -> tuple[int, int]:
    """The point at a setting of [forward, right, up] from an actor."""
    actors = beat.actors
    forward = actors.setting(slot, offset)
    right = actors.setting(slot, offset + 1)
    return (
        actors.x[slot] + angles.along_x(heading, forward) - angles.along_y(heading, right),
        actors.y[slot] + angles.along_y(heading, forward) + angles.along_x(heading, right),
    )
