"""What a solid actor's move does to others on a Terrain: it carries those who stand on it, and pushes those in its way.

It is never held up by them. One whom land keeps from giving way stays where he is, and it passes through him.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import constants as land


def list_solids(ctx: StepContext) -> int:
    """Into `ctx.ranks`, above their slots: lifts, and then the lowest first, so that a stack moves as one."""
    actors, surroundings = ctx.actors, ctx.surroundings
    forget_carrying(ctx)
    ctx.ranks.clear()
    far = sim.ANY_DISTANCE >> core.SHIFT
    for i in range(surroundings.find(-far, -far, far, far, sim.BEARS)):
        slot = ctx.index.found_slot(i)
        height = 0 if surroundings.is_unstoppable(actors.state[slot]) else far - pixels.pixel(actors.y[slot])
        ctx.ranks.add((height * ctx.index.tree.count + i) << sim.SLOT_BITS | slot)
    ctx.ranks.sort()
    return ctx.ranks.count


def forget_carrying(ctx: StepContext) -> None:
    ctx.scratch.reserve(ctx.actors.used)
    for slot in range(ctx.actors.used):
        ctx.scratch.carried_x[slot] = ctx.scratch.carried_y[slot] = 0


def follow_placing(ctx: StepContext, slots: Wides, xs: Wides, ys: Wides) -> None:
    """For some who are about to be placed. A solid that goes no farther than a cell is taken to have moved there."""
    actors = ctx.actors
    carries = False
    for i in range(len(slots)):
        slot, x, y = slots[i], actors.x[slots[i]], actors.y[slots[i]]
        if actors.traits(slot) & sim.BEARS and max(abs(xs[i] - x), abs(ys[i] - y)) <= land.CELL * core.ONE:
            if not carries:
                forget_carrying(ctx)
            carries = True
            ctx.index.tree.update()
            actors.x[slot], actors.y[slot] = xs[i], ys[i]
            carry(ctx, slot, x, y)
    if carries:
        ctx.index.invalidate(sim.MOVED)
    ctx.surroundings.slack = 0


def follow_orbits(ctx: StepContext) -> None:
    """Orbiters move last, so those that are solid carry then."""
    actors = ctx.actors
    for batch in range(ctx.batches):
        state = ctx.schedule.batch_state[batch]
        if ctx.states.motor[state] == sim.ORBITER and ctx.states.bears[state]:
            for i in range(ctx.schedule.batch_first[batch], ctx.schedule.batch_first[batch + 1]):
                slot = ctx.schedule.by_state[i]
                if actors.traits(slot) & sim.BEARS:
                    carry(
                        ctx,
                        slot,
                        actors.x[slot] - actors.moved_x[slot],
                        actors.y[slot] - actors.moved_y[slot],
                    )
            ctx.index.invalidate(sim.MOVED)
    ctx.surroundings.slack = 0


def carry(ctx: StepContext, solid: int, from_x: int, from_y: int) -> None:
    """For one that has just moved from a point."""
    actors, surroundings = ctx.actors, ctx.surroundings
    dx = pixels.pixel(actors.x[solid]) - pixels.pixel(from_x)
    dy = pixels.pixel(actors.y[solid]) - pixels.pixel(from_y)
    if dx == 0 and dy == 0:
        return
    surroundings.slack = max(surroundings.slack, (abs(dx) + abs(dy)) * core.ONE)
    left, top, right, bottom = surroundings.box(solid)
    ctx.recipients.clear()
    for i in range(
        surroundings.find(left - max(dx, 0), top - max(dy, 0) - 1, right - min(dx, 0), bottom - min(dy, 0), 0)
    ):
        ctx.recipients.add(actors.reference(ctx.index.found_slot(i)))
    ctx.recipients.sort()
    for i in range(ctx.recipients.count):
        slot = ctx.recipient(i)
        state = actors.state[slot]
        if (
            slot != solid
            and ctx.states.solid[state]
            and actors.orders[slot] < sim.SEATED
            and not surroundings.is_unstoppable(state)
        ):
            give_way(ctx, slot, solid, dx, dy)


def give_way(ctx: StepContext, slot: int, solid: int, dx: int, dy: int) -> None:
    """The solid is taken to have gone along x and then along y, but a rider goes up before he goes along."""
    actors, surroundings, body = ctx.actors, ctx.surroundings, ctx.body
    surroundings.begin(actors.state[slot])
    body.x, body.y = x, y = actors.x[slot], actors.y[slot]
    column, row = pixels.pixel(x), pixels.pixel(y)
    left, top, right, bottom = surroundings.box(solid)
    left, right, bottom = left - body.half, right + body.half, bottom + body.tall - 1
    has_sides = ctx.states.bears[actors.state[solid]] == sim.ALL_ROUND
    beside, level = not left <= column + dx <= right, top <= row + dy <= bottom
    if (has_sides and level and not beside) or not (has_sides or body.has_weight):
        return
    reach = (abs(dx) + abs(dy)) * core.ONE
    surroundings.gather(body, slot, reach, reach * (body.climb + 1), solid)
    if row + dy == top - 1 and not beside and body.has_weight and not is_airborne(ctx, slot):
        ride(ctx, slot, dx, dy)
    else:
        if has_sides and level and min(column, column + dx) <= right and max(column, column + dx) >= left:
            shove(ctx, (right + 1 if dx > 0 else left - 1) - column)
        if left <= pixels.pixel(body.x) <= right and (
            has_sides or not actors.stance.climbing[actors.stance_row[slot]]
        ):
            if top <= row < top - dy:
                body.glide(0, (top - 1 - row) * core.ONE, False)
            elif has_sides and bottom - dy < row <= bottom:
                body.glide(0, (bottom + 1 - row) * core.ONE, False)
    surroundings.put(slot)
    ctx.scratch.carried_x[slot] += body.x - x
    ctx.scratch.carried_y[slot] += body.y - y
    surroundings.slack = max(
        surroundings.slack, abs(ctx.scratch.carried_x[slot]) + abs(ctx.scratch.carried_y[slot])
    )
    if has_sides and left <= pixels.pixel(body.x) <= right and top <= pixels.pixel(body.y) <= bottom:
        actors.flags[slot] |= sim.CRUSHED
        actors.emit(slot, sim.CRUSH_EVENT, solid, 0)


def is_airborne(ctx: StepContext, slot: int) -> bool:
    """A tumbler that rolls along a lift is not."""
    actors = ctx.actors
    rising = actors.flags[slot] & sim.ALOFT != 0 and actors.velocity_y[slot] < 0
    return rising or actors.stance.climbing[actors.stance_row[slot]] != 0


def ride(ctx: StepContext, slot: int, dx: int, dy: int) -> None:
    """Land that holds him too keeps him, and of two that he stands on, only one takes him along."""
    body = ctx.body
    body.glide(0, min(dy, 0) * core.ONE, False)
    column, row = pixels.pixel(body.x), pixels.pixel(body.y)
    if ctx.scratch.carried_x[slot] == 0 and not (
        body.in_land(column, row + 1) or body.on_platform(column, row)
    ):
        shove(ctx, dx)
    body.glide(0, max(dy, 0) * core.ONE, False)


def shove(ctx: StepContext, dx: int) -> None:
    """By whole pixels, and up any slope."""
    body = ctx.body
    way = 1 if dx > 0 else -1
    for _ in range(abs(dx)):
        column, row = pixels.pixel(body.x), pixels.pixel(body.y)
        to = body.step(column, row, way) if body.hit(column + way, row) else row
        if to == land.WALL:
            return
        body.x, body.y = body.x + way * core.ONE, body.y + (to - row) * core.ONE
