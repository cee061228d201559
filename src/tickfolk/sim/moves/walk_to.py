"""Walk to one of a worker's places, and stop near it, facing it."""

from __future__ import annotations

from typing import Annotated, Literal

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.schema import between
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Flatten, Length, Path, State, place

Place = Annotated[
    Literal["home"] | Annotated[int, between(0, 65_535, "a whole number")],
    Flatten(lambda u, v: [core.NONE if v == "home" else v]),
]


class Errand(State, frozen=True, kw_only=True):
    """The settings of a move that has to do with a place."""

    place: Place = "home"
    places: Path = ((0, 0),)  # from where it was spawned; an actor's own patrol takes their place
    within: Length = 0


class WalkTo(Errand, frozen=True, kw_only=True, tag="walk_to"):
    """The walk ends `within` that distance of the place."""


PLACE = place(Errand, "place")
PLACES = place(Errand, "places")
WITHIN = place(Errand, "within")
STARTING = 0
GOING = 1
THERE = 2


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] == STARTING:
            actors.phase[slot] = GOING
            set_off(beat, slot)
        if actors.phase[slot] == GOING:
            beat.routes.ask(slot)
    beat.routes.answer()
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        if actors.phase[slot] == GOING and (beat.routes.walk(slot) or near_enough(beat, slot)):
            actors.phase[slot] = THERE
            actors.flags[slot] |= sim.ARRIVING
            x, y = place_of(beat, slot)
            if x != actors.x[slot] or y != actors.y[slot]:
                actors.turn_to(slot, angles.heading_of(x - actors.x[slot], y - actors.y[slot]))


def set_off(beat: Beat, slot: int) -> None:
    """A place where no one can stand, such as a tree, is worked from the side that he comes from."""
    actors = beat.actors
    radius = actors.radius(slot)
    within = actors.setting(slot, WITHIN)
    x, y = place_of(beat, slot)
    if not beat.walls.fits(x, y, radius):
        side = angles.heading_of(actors.x[slot] - x, actors.y[slot] - y)
        near_x = x + angles.along_x(side, within)
        near_y = y + angles.along_y(side, within)
        near_x, near_y = beat.walls.settle(near_x, near_y, radius, beat.walls.cell + radius)
        if near_x != core.NONE:
            x = near_x
            y = near_y
    beat.routes.send(slot, x, y)


def near_enough(beat: Beat, slot: int) -> bool:
    """After this beat's move it is within reach; or within two bodies' width, with someone in the way."""
    actors = beat.actors
    x, y = place_of(beat, slot)
    dx = x - actors.x[slot] - actors.want_x[slot]
    dy = y - actors.y[slot] - actors.want_y[slot]
    slack = sim.CORNER_RADII * actors.radius(slot) if actors.flags[slot] & sim.JOSTLED else 0
    return fixed.length(dx, dy) <= actors.setting(slot, WITHIN) + slack


def place_of(beat: Beat, slot: int) -> tuple[int, int]:
    """Where the place of an errand is. A number past the last place goes round to the first."""
    actors = beat.actors
    number = actors.setting(slot, PLACE)
    if number == core.NONE:
        return actors.home_x[slot], actors.home_y[slot]
    own = actors.path[slot] != core.NONE
    path = actors.path[slot] if own else actors.setting(slot, PLACES)
    point = path + 1 + 2 * (number % actors.rules.path[path])
    if own:
        return actors.rules.path[point], actors.rules.path[point + 1]
    return actors.rules.path[point] + actors.home_x[slot], actors.rules.path[point + 1] + actors.home_y[slot]
