"""The columns that point into a table only at times, as the kernels of a move or a drill will follow them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.drill import constants as drill
from tickfolk.sim.machine import Machine
from tickfolk.sim.moves import MOVES, track

Columns = Mapping[str, NDArray[Any]]
_ROUTE = 3  # as in `track`, whose constants are out of reach once it is compiled


def dangling(m: Machine, c: Columns) -> Iterator[str]:
    """What points nowhere. `c` holds the actors that exist, whose kinds and states are known to be sound."""
    guns = c["goal_x"][c["orders"] == sim.SEATED]
    if ((guns < 0) | (guns >= m.actors.used)).any():
        yield "gun"
    moves = m.book.rules.states.arrays["move"][c["state"]]
    routed = (moves == list(MOVES).index(track.Track)) & (c["orders"] == sim.FREE) & (c["phase"] >= _ROUTE)
    nodes = 0 if m.beat.waypoints is None else len(m.beat.waypoints.points)
    if ((c["phase"] - _ROUTE >= nodes * nodes) | (c["timer"] < 0) | (c["timer"] >= nodes))[routed].any():
        yield "route"
    for kind in m.book.kinds if "drill holder" in c else ():
        begun = (c["kind"] == kind.number) & (c["drill holder"] == c["serial"])
        for name, places in _drill_places(m, kind.number, list(kind.states.values())).items():
            if not np.isin(c[name][begun], places).all():
                yield name


def _drill_places(m: Machine, kind: int, states: list[int]) -> dict[str, list[int]]:
    rules = m.book.rules
    place = int(rules.kinds.arrays["drill"][kind])
    if place == core.NONE:
        return {}
    numbers = rules.settings.arrays["number"]
    own = numbers[place : place + drill.POSTURES].tolist()
    runs = list(range(own[drill.FIRST_RUN], own[drill.END_RUN], drill.RUN_WIDTH))
    deaths, death = [], own[drill.FIRST_DEATH]
    for _ in range(own[drill.DEATHS]):
        deaths.append(death)
        death += drill.DEATH_WIDTH + int(numbers[death + drill.REMAINS])
    return {
        "drill run": runs,
        "drill held": [core.NONE, *runs],
        "drill firing": [core.NONE, own[drill.WEAPON], *rules.states.arrays["weapon"][states].tolist()],
        "drill death": [core.NONE, *deaths],
        "drill posture": [drill.UPRIGHT, drill.PRONE, drill.DEPLOYED, drill.WET],
    }
