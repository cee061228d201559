"""Run from cell to cell toward the nearest land of a type, over cliffs if need be.

However the run ends, the runner has `arrived`. With no cell to go to he also has `no_route`.
"""

from __future__ import annotations

from array import array
from typing import Annotated, ClassVar

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.schema import Name, between
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.language import Flatten, KindName, Length, Speed, State, Time, place
from tickfolk.space.grid.legend import LANDS, LandName

_Cells = Annotated[int, between(-32, 32, "a whole number")]
Land = Annotated[LandName, Flatten(lambda u, v: [LANDS[v]])]
Offsets = Annotated[tuple[_Cells, _Cells], Flatten(lambda u, v: sorted(v))]
Count = Annotated[int, between(0, 1_000_000, "a whole number"), Flatten(lambda u, v: [v])]
Pull = Annotated[Speed, Flatten(lambda u, v: [max(u.speed(v / u.rate), 1)])]
ActionName = Annotated[Name, Flatten(lambda u, v: [u.name_number(v)])]


class RunTo(State, frozen=True, kw_only=True, tag="run_to"):
    walks: ClassVar[bool] = False
    has_goal: ClassVar[bool] = False
    airborne: ClassVar[bool] = True

    land: Land = "water"
    search: Offsets = (-5, 5)  # the least and the most offset of the cells that he looks at
    bias: Count = 0  # land toward +x or +y seems this many cells nearer
    legs: Count = 1_000_000  # the run ends with this arrival
    grain: Length = 0  # after each move, x and y are rounded down to a multiple of this
    climb: Length | None = None  # the highest step up, and down without falling; by default two levels
    gravity: Pull = 500  # in units a second, each second
    fastest_fall: Speed = 1000
    stride: Time | None = None  # for each stage, counted from the world's start, so that all are in step
    fall_action: ActionName | None = None
    splash: KindName | None = None  # spawned where he falls on his land
    splash_height: Length = 0


LAND = place(RunTo, "land")
SEARCH = place(RunTo, "search")
BIAS = place(RunTo, "bias")
LEGS = place(RunTo, "legs")
GRAIN = place(RunTo, "grain")
CLIMB = place(RunTo, "climb")
GRAVITY = place(RunTo, "gravity")
FASTEST_FALL = place(RunTo, "fastest_fall")
STRIDE = place(RunTo, "stride")
FALL_ACTION = place(RunTo, "fall_action")
SPLASH = place(RunTo, "splash")
SPLASH_HEIGHT = place(RunTo, "splash_height")
# `phase`. Meanwhile `timer` counts his arrivals, and `way_y` is the speed of his fall.
STARTING = 0
RUNNING = 1
FALLING = 2
ENDED = 3
WAYS = 8
WAY_X = memoryview(array("q", (0, 1, 1, 1, 0, -1, -1, -1)))  # clockwise from north
WAY_Y = memoryview(array("q", (-1, -1, 0, 1, 1, 1, 0, -1)))


def run(beat: Beat, move: int) -> None:
    actors = beat.actors
    for i in range(beat.starts[move], beat.starts[move + 1]):
        slot = beat.slots[i]
        x = actors.x[slot]
        y = actors.y[slot]
        if actors.phase[slot] == STARTING:
            actors.phase[slot] = RUNNING
            head_for(beat, slot, next_cell(beat, slot))
        elif actors.phase[slot] != ENDED:
            advance(beat, slot)
        actors.moved_x[slot] = actors.x[slot] - x
        actors.moved_y[slot] = actors.y[slot] - y
        if actors.phase[slot] == FALLING:
            fall(beat, slot)
        if actors.setting(slot, STRIDE) > 0:
            beats = (beat.tick + 1) * actors.rules.kind_rate[actors.kind[slot]] // beat.tick_rate
            actors.stage[slot] = beats // actors.setting(slot, STRIDE) & (core.LOW_31 >> 1)
    beat.senses.forget()


def advance(beat: Beat, slot: int) -> None:
    actors = beat.actors
    dx = actors.goal_x[slot] - actors.x[slot]
    dy = actors.goal_y[slot] - actors.y[slot]
    distance = fixed.length(dx, dy)
    grain = max(actors.setting(slot, GRAIN), 1)
    speed = actors.speed(slot)
    if distance - distance % grain > speed:
        actors.heading[slot] = angles.heading_of(dx, dy)
        x = actors.x[slot] + fixed.scale(dx, speed, distance)
        y = actors.y[slot] + fixed.scale(dy, speed, distance)
        step_to(beat, slot, x - x % grain, y - y % grain)
    elif actors.phase[slot] == RUNNING:
        arrive(beat, slot)
    if actors.phase[slot] == RUNNING and not beat.relief.flat:
        here = beat.relief.cell_at(actors.x[slot], actors.y[slot])
        if actors.z[slot] >= beat.relief.ground(here) + beat.relief.deck and not beat.relief.sheltered(here):
            begin_fall(beat, slot)


def step_to(beat: Beat, slot: int, x: int, y: int) -> None:
    """He keeps to the ground, unless that is far below him: then he is at the height of a deck."""
    actors = beat.actors
    ground = 0 if beat.relief.flat else beat.relief.ground(beat.relief.cell_at(x, y))
    actors.x[slot] = x
    actors.y[slot] = y
    actors.z[slot] = ground if actors.z[slot] <= ground + climb(beat, slot) else ground + beat.relief.deck


def climb(beat: Beat, slot: int) -> int:
    given = beat.actors.setting(slot, CLIMB)
    return 2 * beat.relief.level if given == core.NONE else given


def arrive(beat: Beat, slot: int) -> None:
    actors = beat.actors
    relief = beat.relief
    following = next_cell(beat, slot)
    here = relief.cell_at(actors.goal_x[slot], actors.goal_y[slot])
    actors.timer[slot] += 1
    if actors.timer[slot] >= actors.setting(slot, LEGS) or (
        relief.land[here] == actors.setting(slot, LAND)
        and actors.z[slot] <= relief.ground(here) + relief.level
    ):
        end(beat, slot)
        return
    if following != core.NONE:
        step_to(beat, slot, actors.goal_x[slot], actors.goal_y[slot])
    head_for(beat, slot, following)


def head_for(beat: Beat, slot: int, cell: int) -> None:
    actors = beat.actors
    relief = beat.relief
    if cell == core.NONE:
        actors.lose_route(slot)
        end(beat, slot)
        return
    actors.goal_x[slot] = cell % relief.columns * relief.cell + (relief.cell >> 1)
    actors.goal_y[slot] = cell // relief.columns * relief.cell + (relief.cell >> 1)
    if actors.goal_x[slot] != actors.x[slot] or actors.goal_y[slot] != actors.y[slot]:
        actors.heading[slot] = angles.heading_of(
            actors.goal_x[slot] - actors.x[slot], actors.goal_y[slot] - actors.y[slot]
        )


def end(beat: Beat, slot: int) -> None:
    beat.actors.phase[slot] = ENDED
    beat.actors.flags[slot] |= sim.ARRIVED
    beat.actors.emit(slot, sim.ARRIVE_EVENT, core.NONE, 0)


def begin_fall(beat: Beat, slot: int) -> None:
    actors = beat.actors
    actors.phase[slot] = FALLING
    actors.way_y[slot] = 0
    if actors.setting(slot, FALL_ACTION) != core.NONE:
        actors.flags[slot] |= sim.PINNED
        actors.begin_action(slot, actors.setting(slot, FALL_ACTION))


def fall(beat: Beat, slot: int) -> None:
    actors = beat.actors
    here = beat.relief.cell_at(actors.x[slot], actors.y[slot])
    ground = beat.relief.ground(here)
    actors.z[slot] = max(actors.z[slot] - actors.way_y[slot], ground)
    actors.way_y[slot] = min(
        actors.way_y[slot] + actors.setting(slot, GRAVITY), actors.setting(slot, FASTEST_FALL)
    )
    if actors.z[slot] > ground:
        return
    end(beat, slot)
    if actors.setting(slot, SPLASH) != core.NONE and beat.relief.land[here] == actors.setting(slot, LAND):
        height = ground + actors.setting(slot, SPLASH_HEIGHT)
        actors.offspring(slot, actors.setting(slot, SPLASH), actors.x[slot], actors.y[slot], height)


def next_cell(beat: Beat, slot: int) -> int:
    """A step toward the land: diagonally, along x or along y. Failing those, any step. May be NONE."""
    actors = beat.actors
    here = beat.relief.cell_at(actors.x[slot], actors.y[slot])
    column = here % beat.relief.columns
    row = here // beat.relief.columns
    land = nearest_land(beat, slot, column, row)
    found = core.NONE
    if land != core.NONE:
        to_column = column + fixed.clamp(land % beat.relief.columns - column, -1, 1)
        to_row = row + fixed.clamp(land // beat.relief.columns - row, -1, 1)
        found = enterable(beat, slot, to_column, to_row)
        if found == core.NONE:
            found = enterable(beat, slot, to_column, row)
        if found == core.NONE:
            found = enterable(beat, slot, column, to_row)
    if found != core.NONE:
        return found
    first = actors.draw(slot, WAYS)
    for way in range(first, first + WAYS):
        found = enterable(beat, slot, column + WAY_X[way % WAYS], row + WAY_Y[way % WAYS])
        if found != core.NONE:
            break
    return found


def nearest_land(beat: Beat, slot: int, column: int, row: int) -> int:
    """Distances are whole cells. A tie goes to the lowest column, and then the lowest row."""
    actors = beat.actors
    relief = beat.relief
    least = actors.setting(slot, SEARCH)
    most = actors.setting(slot, SEARCH + 1)
    land = actors.setting(slot, LAND)
    best = core.NONE
    lowest = core.NEVER
    for dx in range(max(least, -column), min(most + 1, relief.columns - column)):
        for dy in range(max(least, -row), min(most + 1, relief.rows - row)):
            cell = (row + dy) * relief.columns + column + dx
            if relief.lies_open(cell, land):
                score = fixed.isqrt(dx * dx + dy * dy) - (
                    actors.setting(slot, BIAS) if dx > 0 or dy > 0 else 0
                )
                if score < lowest:
                    best = cell
                    lowest = score
    return best


def enterable(beat: Beat, slot: int, column: int, row: int) -> int:
    """The cell's number if he can run into it, or else NONE. No drop stops him."""
    relief = beat.relief
    if beat.walls.is_shut(column, row):
        return core.NONE
    cell = row * relief.columns + column
    rise = relief.ground(cell) - beat.actors.z[slot]
    if relief.bridged(cell) and -rise > climb(beat, slot):
        return core.NONE if relief.barred(cell, True) else cell
    return core.NONE if relief.barred(cell, False) or rise > climb(beat, slot) else cell
