"""What an actor means to do, worked out without changing the world."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.machine import Machine
from tickfolk.sim.moves import MOVES, track

_TRACK = list(MOVES).index(track.Track)


def route_of(m: Machine, slot: int) -> list[tuple[int, int]]:
    """The corners on the way to its goal, then any waypoints beyond that."""
    row = {name: int(column[slot]) for name, column in m.columns.items()}
    states = m.book.rules.states.arrays
    move = int(states["move"][row["state"]])
    going = row["want_x"] != 0 or row["want_y"] != 0
    by_itself = row["orders"] == sim.FREE and going and list(MOVES)[move].has_goal
    if not by_itself and row["orders"] != sim.SENT:
        return []
    router = m.beat.routes.router(int(m.book.rules.kinds.arrays["radius"][row["kind"]]))
    points = [(row["x"], row["y"])]
    while (leg := router.first_leg(*points[-1], row["goal_x"], row["goal_y"])) not in points and leg[
        0
    ] != core.NONE:
        points.append(leg)
    node = row["timer"]
    while by_itself and move == _TRACK and (node := track.following(m.beat, slot, node)) != core.NONE:
        nodes = track.network(m.beat, slot)
        points.append((nodes.x[node], nodes.y[node]))
    return points[1:]
