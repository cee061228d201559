"""Run once along the hand-placed waypoints, from the actor's start node to the target node.

In a world with no waypoints it runs by the shortest way to where the target stood when it set off.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Length, State, place
from tickfolk.space.navigation.waypoint_router import WaypointRouter


class Track(State, frozen=True, kw_only=True, tag="track"):
    reached_within: Length = 10


REACHED_WITHIN = place(Track, "reached_within")
# `phase` is one of these; or ROUTE + start node * nodes + target node, with the present node in `timer`.
PLANNING = 0
FINISHED = 1
NO_WAYPOINTS = 2
ROUTE = 3


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] == PLANNING:
            plan(beat, slot)
        if actors.phase[slot] >= NO_WAYPOINTS:
            beat.routes.ask(slot)
    beat.routes.answer()
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] < NO_WAYPOINTS:
            continue
        left = fixed.length(actors.goal_x[slot] - actors.x[slot], actors.goal_y[slot] - actors.y[slot])
        if left <= actors.setting(slot, REACHED_WITHIN) or beat.routes.walk(slot):
            go_on(beat, slot)
        elif actors.flags[slot] & sim.NO_ROUTE:  # a door has shut across it
            actors.phase[slot] = PLANNING


def network(beat: Beat, slot: int) -> WaypointRouter:
    """The world's waypoints, as they link up now for a body of the actor's size."""
    radius = beat.actors.radius(slot)
    if radius not in beat.linked:
        assert beat.waypoints is not None
        beat.linked[radius] = WaypointRouter(beat.waypoints, beat.walls, radius)
    found = beat.linked[radius]
    found.refresh()
    return found


def plan(beat: Beat, slot: int) -> None:
    actors = beat.actors
    if actors.replan[slot] > 0:
        actors.replan[slot] -= 1
        return
    target = beat.senses.target(slot)
    if target != core.NONE and beat.waypoints is None:
        actors.phase[slot] = NO_WAYPOINTS
        beat.routes.send(slot, actors.x[target], actors.y[target])
    elif target == core.NONE or not find_route(beat, slot, target):
        actors.lose_route(slot)
        actors.replan[slot] = actors.rules.kind_rate[actors.kind[slot]] // sim.REPLANS_A_SECOND


def find_route(beat: Beat, slot: int, target: int) -> bool:
    actors = beat.actors
    nodes = network(beat, slot)
    start = nodes.start_node(actors.x[slot], actors.y[slot])
    end = nodes.target_node(actors.x[target], actors.y[target])
    if start == core.NONE or end == core.NONE:
        return False
    first = start if start == end else nodes.next_node(start, start, end)
    if first == core.NONE:
        return False
    if not beat.walls.passable(
        actors.x[slot], actors.y[slot], nodes.x[first], nodes.y[first], actors.radius(slot)
    ):
        first = start
    actors.phase[slot] = ROUTE + start * nodes.count + end
    actors.timer[slot] = first
    beat.routes.send(slot, nodes.x[first], nodes.y[first])
    return True


def go_on(beat: Beat, slot: int) -> None:
    """A node is reached: make for the next, after this beat's pause."""
    actors = beat.actors
    node = following(beat, slot, actors.timer[slot])
    if node == core.NONE:
        actors.phase[slot] = FINISHED
        actors.flags[slot] |= sim.ARRIVING
        return
    nodes = network(beat, slot)
    actors.timer[slot] = node
    beat.routes.send(slot, nodes.x[node], nodes.y[node])


def following(beat: Beat, slot: int, node: int) -> int:
    """The node after one on the actor's route, or NONE."""
    route = beat.actors.phase[slot] - ROUTE
    if route < 0:
        return core.NONE
    nodes = network(beat, slot)
    end = route % nodes.count
    return core.NONE if node == end else nodes.next_node(route // nodes.count, node, end)
