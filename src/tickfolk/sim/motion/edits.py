"""What follows when cells open and shut, and the cells that buildings shut."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import manners
from tickfolk.sim.context import StepContext
from tickfolk.sim.motion import attachments
from tickfolk.space import arrays
from tickfolk.space import constants as space

NEAR_CELLS = 64  # one whose goal is within this, or who is within a chunk of an edit, is *near*
NEAR_PLANS, FAR_PLANS = 8, 2  # in each substep after an edit, for those who are near and the others
LONGEST_WAIT = 2  # seconds. The near ones wait no longer than a turn of the rota,
MOST_PLANS = 12  # unless that would be more than this in each substep.


def follow_buildings(ctx: StepContext, quietly: bool) -> None:
    """Has the cells shut that living buildings stand on. Done `quietly`, as for a restore, it changes no actor."""
    ctx.built_changed = False
    if ctx.space.side_view or not (ctx.tables.has_buildings or ctx.grid.cells.has_buildings()):
        return
    left, top, right, bottom = stand_buildings(ctx, arrays.longs([]))
    if left <= right and not quietly:
        after_edit(ctx, left, top, right, bottom)


def stand_buildings(ctx: StepContext, lifted: Wides) -> tuple[int, int, int, int]:
    """All but some slots, which are in order. Returns the columns and rows that enclose what has changed."""
    actors, cells = ctx.actors, ctx.grid.cells
    passed = 0
    for slot in range(max(actors.used, cells.sites())):
        if passed < len(lifted) and lifted[passed] == slot:
            passed += 1
            cells.lift(slot)
        elif (
            slot < actors.used
            and actors.serial[slot] != 0
            and ctx.states.shuts[actors.state[slot]]
            and not actors.flags[slot] & (sim.DEAD | sim.GONE)
        ):
            left, top, right, bottom = ctx.grid.cells_under(
                actors.x[slot], actors.y[slot], actors.radius(slot)
            )
            cells.stand(slot, left, top, right, bottom)
        else:
            cells.lift(slot)
    left, top, right, bottom = cells.settle()
    return left, top, right, bottom


def after_edit(ctx: StepContext, left: int, top: int, right: int, bottom: int) -> None:
    """Those caught in some columns and rows are put out of them, and everyone soon plans again."""
    actors, route, cell = ctx.actors, ctx.actors.route, ctx.grid.walls.cell
    routed = 0
    for slot in range(actors.used):
        routed += actors.serial[slot] != 0 and manners.is_routed(actors, slot)
    for slot in range(actors.used):
        if actors.serial[slot] == 0:
            continue
        x, y, row = actors.x[slot], actors.y[slot], actors.route_row[slot]
        away = max(left * cell - x, x - (right + 1) * cell, top * cell - y, y - (bottom + 1) * cell)
        if away <= actors.radius(slot) and ctx.states.motor[actors.state[slot]] == sim.WALKER:
            attachments.put_out(ctx, slot)
        if row:
            to_go = max(abs(route.goal_x[row] - x), abs(route.goal_y[row] - y))
            near = away < space.CHUNK * cell or to_go < NEAR_CELLS * cell
            rate = actors.rate(slot)
            soonest = max(routed // MOST_PLANS, rate // sim.REPLANS_A_SECOND)
            longest = min(soonest if near else core.NEVER, rate * LONGEST_WAIT)
            wait = actors.stagger[slot] % (min(routed // (NEAR_PLANS if near else FAR_PLANS), longest) + 1)
            moved = x != actors.x[slot] or y != actors.y[slot]
            route.replan_at[row] = 0 if moved else min(route.replan_at[row], actors.clock(slot) + wait)
