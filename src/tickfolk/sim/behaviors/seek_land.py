"""`run_to`: from cell to cell toward the nearest land of a type, over cliffs if need be.

However the run ends, the runner has `arrived`. With no cell to go to he also has `no_route`.
"""

from __future__ import annotations

from array import array

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors.routes import Routes
from tickfolk.sim.context import StepContext
from tickfolk.space.terrain import constants as terrain

WAYS = 8
WAY_X: Wides = memoryview(array("q", (0, 1, 1, 1, 0, -1, -1, -1)))  # clockwise from north
WAY_Y: Wides = memoryview(array("q", (-1, -1, 0, 1, 1, 1, 0, -1)))


def run_to(ctx: StepContext, slot: int, state: int) -> None:
    actors = ctx.actors
    row = actors.route_row[slot]
    if actors.phase[slot] == sim.STARTING:
        actors.phase[slot] = sim.GOING
        actors.route.legs[row] = 0
        head_for(ctx, slot, next_cell(ctx, slot, state))
    elif actors.phase[slot] != sim.THERE:
        dx = actors.route.goal_x[row] - actors.x[slot]
        dy = actors.route.goal_y[row] - actors.y[slot]
        distance = fixed.length(dx, dy)
        grain = max(ctx.states.grain[state], 1)
        speed = actors.speed(slot)
        if distance - distance % grain > speed:
            actors.heading[slot] = angles.heading_of(dx, dy)
            dx = fixed.scale(dx, speed, distance)
            dy = fixed.scale(dy, speed, distance)
            ctx.scratch.want_x[slot] = dx - (actors.x[slot] + dx) % grain
            ctx.scratch.want_y[slot] = dy - (actors.y[slot] + dy) % grain
        elif actors.phase[slot] == sim.GOING:
            end_leg(ctx, slot, state, dx, dy)


def run_to_water(ctx: StepContext, routes: Routes, slot: int, state: int) -> None:
    """On a Terrain, by the quickest route. With none he runs a cell at a time, either way. A leg is a cell's time."""
    actors, route, row = ctx.actors, ctx.actors.route, ctx.actors.route_row[slot]
    if actors.phase[slot] == sim.THERE:
        return
    cell = terrain.CELL * core.ONE
    legs = actors.age(slot) * max(actors.speed(slot), 1) // cell
    if legs >= ctx.states.legs[state] and not actors.flags[slot] & sim.ALOFT:
        actors.phase[slot] = sim.THERE
        actors.flags[slot] |= sim.ARRIVING
        return
    if actors.phase[slot] == sim.STARTING or (legs != route.legs[row] and not actors.flags[slot] & sim.ALOFT):
        route.legs[row] = min(legs, core.LOW_31 >> 1)
        x, y = actors.x[slot] + (2 * actors.draw(slot, 2) - 1) * cell, actors.y[slot]
        actors.phase[slot] = sim.RESTING
        if not ctx.has_ledges(slot) or not routes.side.take(slot):
            routes.send(slot, x, y, 0)
        elif routes.side.leads_to_water():
            actors.phase[slot], route.replan_at[row] = sim.GOING, 0
        else:
            x, y = routes.side.best_within(cell, x, y, 1)
            routes.send(slot, x, y, 0)
    routes.follow_ledges(slot)


def end_leg(ctx: StepContext, slot: int, state: int, dx: int, dy: int) -> None:
    actors = ctx.actors
    heights = ctx.grid.heights
    row = actors.route_row[slot]
    following = next_cell(ctx, slot, state)
    here = heights.cell_at(actors.route.goal_x[row], actors.route.goal_y[row])
    actors.route.legs[row] += 1
    if actors.route.legs[row] >= ctx.states.legs[state] or (
        heights.land[here] == ctx.states.land[state]
        and actors.z[slot] <= heights.ground(here) + heights.level
    ):
        actors.phase[slot] = sim.THERE
        actors.flags[slot] |= sim.ARRIVING
        return
    if following != core.NONE:
        ctx.scratch.want_x[slot], ctx.scratch.want_y[slot] = dx, dy
    head_for(ctx, slot, following)


def head_for(ctx: StepContext, slot: int, cell: int) -> None:
    actors = ctx.actors
    heights = ctx.grid.heights
    if cell == core.NONE:
        actors.lose_route(slot)
        actors.phase[slot] = sim.THERE
        actors.flags[slot] |= sim.ARRIVING
        return
    x = cell % heights.columns * heights.cell + (heights.cell >> 1)
    y = cell // heights.columns * heights.cell + (heights.cell >> 1)
    actors.route.goal_x[actors.route_row[slot]], actors.route.goal_y[actors.route_row[slot]] = x, y
    dx = x - actors.x[slot] - ctx.scratch.want_x[slot]
    dy = y - actors.y[slot] - ctx.scratch.want_y[slot]
    if dx != 0 or dy != 0:
        actors.heading[slot] = angles.heading_of(dx, dy)


def next_cell(ctx: StepContext, slot: int, state: int) -> int:
    """A step toward the land: diagonally, along x or along y. Failing those, any step. May be NONE."""
    actors = ctx.actors
    columns = ctx.grid.heights.columns
    here = ctx.grid.heights.cell_at(actors.x[slot], actors.y[slot])
    column = here % columns
    row = here // columns
    land = nearest_land(ctx, state, column, row)
    found = core.NONE
    if land != core.NONE:
        to_column = column + fixed.clamp(land % columns - column, -1, 1)
        to_row = row + fixed.clamp(land // columns - row, -1, 1)
        found = enterable(ctx, slot, to_column, to_row)
        if found == core.NONE and to_column != column and to_row != row:
            found = enterable(ctx, slot, to_column, row)
            if found == core.NONE:
                found = enterable(ctx, slot, column, to_row)
    if found != core.NONE:
        return found
    first = actors.draw(slot, WAYS)
    for way in range(first, first + WAYS):
        found = enterable(ctx, slot, column + WAY_X[way % WAYS], row + WAY_Y[way % WAYS])
        if found != core.NONE:
            break
    return found


def nearest_land(ctx: StepContext, state: int, column: int, row: int) -> int:
    """Distances are whole cells. A tie goes to the lowest column, and then the lowest row."""
    heights = ctx.grid.heights
    least = ctx.states.search_least[state]
    most = ctx.states.search_most[state]
    land = ctx.states.land[state]
    best = core.NONE
    lowest = core.NEVER
    for dx in range(max(least, -column), min(most + 1, heights.columns - column)):
        for dy in range(max(least, -row), min(most + 1, heights.rows - row)):
            cell = (row + dy) * heights.columns + column + dx
            if heights.lies_open(cell, land):
                score = fixed.isqrt(dx * dx + dy * dy) - (ctx.states.bias[state] if dx > 0 or dy > 0 else 0)
                if score < lowest:
                    best, lowest = cell, score
    return best


def enterable(ctx: StepContext, slot: int, column: int, row: int) -> int:
    """The cell's number if he can run into it, or else NONE. No drop stops him."""
    heights = ctx.grid.heights
    if ctx.grid.walls.is_shut(column, row):
        return core.NONE
    cell = row * heights.columns + column
    rise = heights.ground(cell) - ctx.actors.z[slot]
    climb = ctx.states.climb[ctx.actors.state[slot]]
    if heights.bridged(cell) and -rise > climb:
        return core.NONE if heights.barred(cell, True) else cell
    return core.NONE if heights.barred(cell, False) or rise > climb else cell
