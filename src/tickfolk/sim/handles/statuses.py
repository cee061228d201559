"""Reads an actor's statuses, and carries them and its numbers to an actor of another world."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.simulation import Simulation


def _fields(s: Simulation, slot: int) -> list[list[int]]:
    """Of each status, in the order of the STATUS_ constants."""
    store = s.actors.modifiers
    groups = store.blocks[0][store.fixed :, s.actors.modifiers_row[slot]].reshape(-1, sim.STATUS_WIDTH)
    return [fields for fields in groups.tolist() if fields[sim.STATUS_NAME] != core.NONE]


def seconds_left(s: Simulation, slot: int) -> dict[str, float]:
    now, rate = s.actors.clock(slot), s.actors.rate(slot)
    return {
        s.compiler.names.texts[fields[sim.STATUS_NAME]]: math.inf
        if until == sim.FOREVER
        else (until - now) / rate
        for fields in _fields(s, slot)
        for until in [fields[sim.STATUS_UNTIL]]
    }


def commands_for(s: Simulation, slot: int) -> list[tuple[Any, ...]]:
    """The values of a `status` command for each. Its giver stays behind."""

    def nanoseconds(moment: int) -> int:
        left = (moment - s.actors.clock(slot)) * sim.NANOSECONDS // s.actors.rate(slot)
        return core.NONE if moment == sim.FOREVER else min(max(left, 0), sim.LONGEST_TIME)

    return [
        (
            s.compiler.names.texts[fields[sim.STATUS_NAME]],
            s.compiler.scripts.known.get(fields[sim.STATUS_SCRIPT]),
            fields[sim.STATUS_STACKS],
            nanoseconds(fields[sim.STATUS_UNTIL]),
            nanoseconds(fields[sim.STATUS_PULSE_AT]),
            fields[sim.STATUS_EVERY],
            *np.array([*fields[: len(sim.SCALES)], fields[sim.STATUS_POWER]]).view(np.float64).tolist(),
        )
        for fields in _fields(s, slot)
    ]
