"""`go_to(formation=True)`: a slot for each round a point, and who takes which. All of it is in whole numbers."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.inputs import Ints
from tickfolk.sim import constants as sim
from tickfolk.sim.simulation import Simulation
from tickfolk.space import constants as space
from tickfolk.space.terrain import footholds
from tickfolk.space.terrain.body import pixel

_FEW = 256  # among whom all pairs are compared
_PASSES = 64
_TRIES = 16  # points of the lattice for each slot, before it gives up
_SPARE_TRIES = 8192  # to get out of a crowd


class _Taken:
    """Discs, in a spatial hash."""

    def __init__(self, side: int) -> None:
        self._side = side
        self._discs: defaultdict[tuple[int, int], list[tuple[int, int, int]]] = defaultdict(list)

    def claim(self, x: int, y: int, radius: int) -> bool:
        """False if it would overlap one."""
        near = (disc for bucket in self._buckets(x, y, radius) for disc in bucket)
        if any((x - u) ** 2 + (y - v) ** 2 < (radius + r) ** 2 for u, v, r in near):
            return False
        self.add(x, y, radius)
        return True

    def add(self, x: int, y: int, radius: int) -> None:
        for bucket in self._buckets(x, y, radius):
            bucket.append((x, y, radius))

    def _buckets(self, x: int, y: int, radius: int) -> list[list[tuple[int, int, int]]]:
        across, down = (range((at - radius) // self._side, (at + radius) // self._side + 1) for at in (x, y))
        return [self._discs[column, row] for column in across for row in down]


def slots_along(s: Simulation, members: Ints, x: int, y: int) -> tuple[Ints, Ints]:
    """On a Terrain: side by side on the ground round a point, in their present order, as far as that ground goes."""
    xs, ys = np.full(len(members), x, np.int64), np.full(len(members), y, np.int64)
    finder = s.pipeline.routes.side
    order = np.argsort(s.columns["x"][members], kind="stable")
    widths = 2 * s.actors.states.arrays["half_x"][s.columns["state"][members[order]]] >> core.SHIFT
    for i, shift in zip(
        order.tolist(), (np.cumsum(widths) - (widths + widths.sum()) // 2).tolist(), strict=True
    ):
        if not s.ctx.has_ledges(int(members[i])):
            xs[i] += shift * core.ONE
            continue
        finder.take(int(members[i]))
        body, way = finder.router.body, 1 if shift > 0 else -1
        column, row = footholds.locate(body, pixel(x), pixel(y))
        for _ in range(0 if column == core.NEVER else abs(shift)):
            if (to := body.step(column, row, way)) >= body.deepest:
                break
            column, row = column + way, to
            xs[i], ys[i] = column * core.ONE, row * core.ONE
    return xs, ys


def slots_round(s: Simulation, members: Ints, x: int, y: int, nearest: bool) -> tuple[Ints, Ints]:
    """The middle goes to the highest `push`, and then to the largest. Any for whom there is no room get the point."""
    c, states = s.columns, s.actors.states.arrays
    state, push = c["state"][members], s.actors.kinds.arrays["push"][c["kind"][members]]
    sorts = np.column_stack([push, states["radius"][state], states["footing"][state] & space.FLIES])
    goals = np.tile(np.array([x, y], np.int64), (len(members), 1))
    taken = _Taken(4 * max(int(sorts[:, 1].max(initial=0)), core.ONE))
    for sort in np.unique(sorts, axis=0)[::-1]:
        who, radius = np.flatnonzero((sorts == sort).all(axis=1)), int(sort[1])
        points = _lattice(s, members, int(members[who[0]]), x, y, nearest)
        found = list(islice((point for point in points if taken.claim(*point, radius)), len(who)))
        for point in found if sort[0] > push.min() else ():  # the others could not get between these
            taken.add(*point, 2 * radius)
        slots = np.array(found + [(x, y)] * (len(who) - len(found)), np.int64)
        starts = np.column_stack([c["x"][members[who]], c["y"][members[who]]])
        goals[who] = slots[_matched(starts >> sim.COARSE + 4, slots >> sim.COARSE + 4)]
    return goals[:, 0].copy(), goals[:, 1].copy()


def _lattice(
    s: Simulation, members: Ints, leader: int, x: int, y: int, nearest: bool
) -> Iterator[tuple[int, int]]:
    """Points where the leader's body fits and nobody else stands, by flood fill, the nearest first."""
    finder, radius, own = s.pipeline.routes.finder, max(s.actors.radius(leader), 1), set(members.tolist())
    gap, regions = max(radius * 5 // 2, core.ONE), finder.regions(leader)
    if nearest:
        x, y, _ = finder.nearest(leader, x, y)
    x, y, _ = regions.locate(x, y, 0, radius)
    waiting, seen = [(0, 0, 0, x, y)] if x != core.NONE else [], {(0, 0)}
    while waiting and len(seen) < _TRIES * len(members) + _SPARE_TRIES:
        _, row, column, at_x, at_y = heapq.heappop(waiting)
        if not _is_occupied(s, own, at_x, at_y, radius):
            yield at_x, at_y
        for i, j in {(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)} - seen:
            to_x, to_y = regions.top.nearest_fit(x + i * gap, y + j * gap, radius, gap >> 1)
            if to_x != core.NONE and regions.top.passable(at_x, at_y, to_x, to_y, radius):
                seen.add((i, j))
                heapq.heappush(waiting, (i * i + j * j, j, i, to_x, to_y))


def _is_occupied(s: Simulation, own: set[int], x: int, y: int, radius: int) -> bool:
    index, flags = s.ctx.index, s.actors.flags
    index.want(sim.ANYONE, core.NONE, sim.KEEPS_APART)
    near = index.slots(index.gather(x - radius, y - radius, x + radius, y + radius, sim.MAX_ACTORS))
    return any(slot not in own and not flags[slot] & sim.MOVING for slot in near)


def _matched(starts: Ints, slots: Ints) -> Ints:
    """The slot for each start, so that the sum of the squares of their ways is low: each keeps its place in the group.

    Many are halved, along with their slots, across their longer side. Then any two swap for as long as that pays.
    """
    if len(starts) > _FEW:
        axis, half = int(np.argmax(np.ptp(starts, axis=0))), len(starts) // 2
        mine, theirs = (np.argsort(points[:, axis], kind="stable") for points in (starts, slots))
        picks = np.empty(len(starts), np.int64)
        for part in (slice(half), slice(half, None)):
            picks[mine[part]] = theirs[part][_matched(starts[mine[part]], slots[theirs[part]])]
        return picks
    picks = np.empty(len(starts), np.int64)
    picks[np.lexsort(starts.T)] = np.lexsort(slots.T)
    worth = starts @ slots.T
    for _ in range(_PASSES):
        theirs = worth[:, picks]
        gains = theirs + theirs.T - theirs.diagonal() - theirs.diagonal()[:, None]
        partners = gains.argmax(axis=1)
        swapped: set[int] = set()
        for one in np.flatnonzero(gains.max(axis=1) > 0).tolist():
            if not {one, other := int(partners[one])} & swapped:
                picks[[one, other]] = picks[[other, one]]
                swapped |= {one, other}
        if not swapped:
            break
    return picks
