# cython: boundscheck=False
"""How a body bends its move round those that are close to it. Indices are entries, and places in a thread's lists.

It is worked out in floats of 32 bits, rounded after each step, so that reactions.h can do the same for eight at once.
"""

from __future__ import annotations

import math

from tickfolk.core import angles, fixed, rng, widths
from tickfolk.core import constants as core
from tickfolk.core.columns import Narrows, Single
from tickfolk.core.kernels import nogil, vectorized
from tickfolk.sim import constants as sim
from tickfolk.sim.motion import squeezing
from tickfolk.sim.motion.crowd import Crowd

PUSH_OUT: float = 0.25  # of an overlap, in each substep
FARTHEST: float = 268435456.0  # LONGEST_STEP


@vectorized
def react_at_once(
    rows: Narrows, lists: Narrows, at: int, count: int, first: int, lanes: int, fastest: int, storey: int
) -> int:
    """`keep_close` and `react`, for as many as it can of a leaf's bodies, given as a bit for each of those `lanes`.

    Fewer than PILE others are listed. Returns the lanes that are left to do, and RESTLESS_LEAF if any is jostled.
    Only its twin can do any.
    """
    return lanes


@nogil
def dot(x: Single, y: Single, other_x: Single, other_y: Single) -> Single:
    return widths.single(widths.single(x * other_x) + widths.single(y * other_y))


@nogil
def apart(crowd: Crowd, entry: int, other: int, axis: int) -> Single:
    return widths.single(fixed.wrapped(crowd.get(other, axis) - crowd.get(entry, axis)))


@nogil
def keep_close(crowd: Crowd, entry: int, at: int, found: int) -> int:
    """Of those listed, the others within its reach and on its level. Returns how many."""
    lists = crowd.ctx.index.lists
    own, count = crowd.reach(entry), 0
    for i in range(at, at + found):
        other = lists[i]
        dx: Single = apart(crowd, entry, other, sim.BODY_X)
        dy: Single = apart(crowd, entry, other, sim.BODY_Y)
        reach: Single = widths.single(own + crowd.get(other, sim.BODY_RADIUS))
        level = abs(crowd.get(other, sim.BODY_FLOOR) - crowd.get(entry, sim.BODY_FLOOR)) <= crowd.storey
        lists[at + count] = other
        count += (dot(dx, dy, dx, dy) < widths.single(reach * reach)) & (other != entry) & level
    return count


@nogil
def react(crowd: Crowd, entry: int, thread: int, count: int) -> int:
    """Returns RESTLESS_LEAF if it heeds anyone, plus 1 if it must ask the walls. Then its row is as it was."""
    lists, met = crowd.ctx.index.lists, crowd.ctx.scratch.met
    at, slot, mode = thread * sim.THREAD_LISTS, crowd.order.slot[entry], crowd.get(entry, sim.BODY_MODE)
    x, y = crowd.get(entry, sim.BODY_MOVE_X), crowd.get(entry, sim.BODY_MOVE_Y)
    errand = crowd.get(entry, sim.BODY_ERRAND) * (x | y != 0)
    aside = sidestep(crowd, entry) * (count > 1)
    want_x: Single = widths.single((x >> 2) + aside * y if aside else x)  # and a little forward
    want_y: Single = widths.single((y >> 2) - aside * x if aside else y)
    move_x: Single = want_x
    move_y: Single = want_y
    out_x: Single = 0.0
    out_y: Single = 0.0
    share: Single = 2.0  # halved for each who blocks it
    slip_x = slip_y = barriers = heeds = 0
    for i in range(count):
        other = lists[at + sim.CLOSE_LIST + i]
        if crowd.get(other, sim.BODY_PUSH) < crowd.get(entry, sim.BODY_PUSH):
            continue
        toward_x: Single = apart(crowd, entry, other, sim.BODY_X)
        toward_y: Single = apart(crowd, entry, other, sim.BODY_Y)
        distance: Single = widths.single(math.sqrt(dot(toward_x, toward_y, toward_x, toward_y)))
        inverse: Single = widths.single(1.0 / (distance if distance else core.ONE))
        if distance == 0:
            heading = parting(crowd, entry, other)
            toward_x, toward_y = angles.along_x(heading, core.ONE), angles.along_y(heading, core.ONE)
        toward_x, toward_y = widths.single(toward_x * inverse), widths.single(toward_y * inverse)
        both: Single = widths.single(crowd.get(entry, sim.BODY_RADIUS) + crowd.get(other, sim.BODY_RADIUS))
        gap: Single = widths.single(distance - both)
        room: Single = max(widths.single(gap + max(last_along(crowd, other, toward_x, toward_y), 0.0)), 0.0)
        excess: Single = widths.single(dot(move_x, move_y, toward_x, toward_y) - room)
        if gap >= 0 and excess < 1:
            continue
        if mode & sim.GIVES_WAY and give_way(crowd, slot, crowd.order.slot[other]):
            met[slot] &= sim.TAKEN | sim.CIRCLING
            return sim.RESTLESS_LEAF
        away_x: Single = widths.single(toward_x * min(gap, 0.0))
        away_y: Single = widths.single(toward_y * min(gap, 0.0))
        if not only_queues(crowd, errand, other, distance == 0):
            heeds = sim.RESTLESS_LEAF
            along_x: int = int(toward_x * core.ONE)
            along_y: int = int(toward_y * core.ONE)
            relation = squeezing.meet(
                crowd, entry, other, errand, at + sim.CLOSE_LIST, count, along_x, along_y
            )
            if relation == core.NONE:
                return heeds + 1
            if relation == sim.PASS:
                slip_x, slip_y = slip_x + pushed_out(away_x), slip_y + pushed_out(away_y)
                continue
            lists[at + sim.BARRIER_LIST + barriers] = other
            barriers += relation == sim.BARRIER
        out_x, out_y = widths.single(out_x + away_x), widths.single(out_y + away_y)
        if excess >= 1:
            side: Single = 0.0  # it steps round the first
            if share == 2:
                side = excess * (
                    0.5 if widths.single(toward_x * want_y) >= widths.single(toward_y * want_x) else -0.5
                )
            share *= 0.5
            move_x = widths.single(move_x - dot(toward_x, toward_y, excess, side))
            move_y = widths.single(move_y - dot(toward_y, toward_x, excess, -side))
    bent = aside != 0 or share != 2
    x, y = whole(move_x * min(share, 1.0)), whole(move_y * min(share, 1.0))
    if heeds and met[slot] & (sim.SQUEEZING | sim.OBSTRUCTED):
        at += sim.UNDONE_LIST
        lists[at], lists[at + 1], lists[at + 2], lists[at + 3] = x, y, pushed_out(out_x), pushed_out(out_y)
        lists[at + 4], lists[at + 5], lists[at + 6] = fixed.narrowed(slip_x), fixed.narrowed(slip_y), barriers
        return heeds + 1
    if bent or pushed_out(out_x) | pushed_out(out_y):
        jostle(crowd, entry, x + pushed_out(out_x), y + pushed_out(out_y))
        return sim.RESTLESS_LEAF
    return heeds


@nogil
def whole(length: Single) -> int:
    result: int = int(min(max(length, -FARTHEST), FARTHEST))
    return result


@nogil
def pushed_out(overlap: Single) -> int:
    return whole(overlap * PUSH_OUT)


@nogil
def last_along(crowd: Crowd, entry: int, x: Single, y: Single) -> Single:
    last_x: Single = widths.single(crowd.get(entry, sim.BODY_LAST_X))
    return dot(last_x, widths.single(crowd.get(entry, sim.BODY_LAST_Y)), x, y)


@nogil
def sidestep(crowd: Crowd, entry: int) -> int:
    """1 or -1 in a spell for that, if its last move made less than half the headway that it wants; or else 0."""
    x: Single = widths.single(crowd.get(entry, sim.BODY_MOVE_X))
    y: Single = widths.single(crowd.get(entry, sim.BODY_MOVE_Y))
    mode = crowd.get(entry, sim.BODY_MODE) * (2 * last_along(crowd, entry, x, y) < dot(x, y, x, y))
    return (mode & sim.STEPS_LEFT != 0) - (mode & sim.STEPS_RIGHT != 0)


@nogil
def jostle(crowd: Crowd, entry: int, x: int, y: int) -> None:
    """Gives it a step. Nobody is pushed faster than he can walk, so those who cannot walk stay put."""
    dx: Single = widths.single(x)
    dy: Single = widths.single(y)
    length: Single = widths.single(math.sqrt(dot(dx, dy, dx, dy)))
    most: Single = widths.single(crowd.get(entry, sim.BODY_SPEED))
    if length > most:
        share: Single = widths.single(most / length)
        x, y = whole(widths.single(dx * share)), whole(widths.single(dy * share))
    crowd.put(entry, sim.BODY_MOVE_X, x)
    crowd.put(entry, sim.BODY_MOVE_Y, y)
    crowd.put(entry, sim.BODY_MODE, sim.JOSTLED)


@nogil
def only_queues(crowd: Crowd, errand: int, other: int, on_one_spot: bool) -> bool:
    """The usual cases, told quickly: a body with the same goal, or if it has no goal any that does not squeeze."""
    its = crowd.get(other, sim.BODY_ERRAND)
    if errand == 0:
        return its & sim.SQUEEZING == 0
    under_way = (
        errand & sim.CHASES | crowd.get(other, sim.BODY_LAST_X) | crowd.get(other, sim.BODY_LAST_Y) != 0
    )
    waits = errand & sim.CLOSING != 0 or (under_way and not on_one_spot and not errand & sim.AT_A_GAP)
    return waits and errand >> sim.MANNER_BITS == its >> sim.MANNER_BITS


@nogil
def parting(crowd: Crowd, entry: int, other: int) -> int:
    """Two on one spot part by a heading that their ids set."""
    mine = crowd.actors.serial[crowd.order.slot[entry]] & core.LOW_31
    theirs = crowd.actors.serial[crowd.order.slot[other]] & core.LOW_31
    return rng.below(mine * theirs + mine + theirs, core.TURN) + (core.HALF_TURN if mine < theirs else 0)


@nogil
def give_way(crowd: Crowd, slot: int, other: int) -> bool:
    """For one whose kind does. True if it now gives way, and so passes through all."""
    actors = crowd.actors
    if actors.kinds.give_way[actors.kind[other]] == 0:
        return False
    lead = way_to_go(crowd, slot) - way_to_go(crowd, other)
    if lead < 0 or (lead == 0 and actors.serial[slot] < actors.serial[other]):
        return False
    actors.yields_until[slot] = actors.clock(slot) + actors.kinds.give_way[actors.kind[slot]]
    return True


@nogil
def way_to_go(crowd: Crowd, slot: int) -> int:
    target = crowd.actors.living(crowd.actors.target[slot])
    return sim.ANY_DISTANCE if target == core.NONE else crowd.actors.distance(slot, target)
