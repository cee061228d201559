"""Sight and quickest paths on a grid, without a world."""

from __future__ import annotations

import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.cells import Cells
from tickfolk.space.grid.grid import Grid
from tickfolk.space.grid.legend import footing_of
from tickfolk.space.grid.speeds import GroundSpeeds
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation.float_router import FloatRouter
from tickfolk.space.navigation.planner import Planner
from tickfolk.space.navigation.points import as_points
from tickfolk.space.navigation.router import Router
from tickfolk.space.navigation.waypoint_router import WaypointRouter
from tickfolk.space.navigation.waypoints import Waypoints

_MEGABYTE = 1_000_000
_MAX_MEGABYTES = 8000  # the tables have 32-bit indices


class Navigator:
    """Shortest any-angle paths for a square body of half-side `radius`, which may touch walls.

    On a grid with speeds, cliffs or bridges they are the quickest, to within 3%. `crosses` is as a kind's.

    It has its own copy of the grid's walls. Answers depend on those walls as they are and on the arguments,
    and on nothing else. On even, level ground, tables that would take more than `memory_mb` give way to a slower
    search.
    """

    __slots__ = ("_floats", "_nodes", "_radius", "_router", "_walls", "_waypoints")

    def __init__(
        self,
        grid: Grid,
        radius: float = 0,
        waypoints: Waypoints | None = None,
        *,
        crosses: Sequence[str] = (),
        memory_mb: float = space.TABLE_BYTES // _MEGABYTE,
    ) -> None:
        if not isinstance(grid, Grid):
            raise TickfolkError(f"grid is {reprlib.repr(grid)}. Give a Grid, such as Grid(blocked, cell=32).")
        if not isinstance(waypoints, Waypoints | None):
            raise TickfolkError(f"waypoints is {reprlib.repr(waypoints)}. Give Waypoints(points), or None.")
        size = inputs.to_fixed(inputs.number(radius, "radius", 0, space.MAX_SIDE))
        memory = int(inputs.number(memory_mb, "memory_mb", 0, _MAX_MEGABYTES) * _MEGABYTE)
        self._radius = size
        self._walls = walls = Walls(Cells(grid), footing_of(crosses))
        planner = Planner(walls.cells, GroundSpeeds(grid))
        self._router: Any = None
        if walls.layered or not planner.speeds[walls.footing == space.FLIES].even:
            self._router = planner.chunked(walls.footing, size, True)
            self._floats = FloatRouter(None, self._router, size)  # type: ignore[arg-type]
        else:
            self._router = Router(walls, size, memory)
            self._floats = FloatRouter(self._router, None, size)  # type: ignore[arg-type]
        self._waypoints = waypoints
        self._nodes = None if waypoints is None else WaypointRouter(waypoints, self._walls, size)

    @property
    def grid(self) -> Grid:
        """The grid as it was given, whatever has been opened or shut since."""
        return self._walls.cells.grid

    @property
    def radius(self) -> float:
        """Half the side of the body, in units."""
        return self._radius / core.ONE

    @property
    def waypoints(self) -> Waypoints | None:
        """The hand-placed nodes, if any."""
        return self._waypoints

    def prepare(self) -> None:
        """Builds now, for the walls as they are, the tables that are otherwise built when first worth it."""
        if isinstance(self._router, Router):
            self._router.prepare()
        else:
            self._router.prepare(space.WARM_LINKS)

    def path(self, start: ArrayLike, goal: ArrayLike) -> inputs.Floats | None:
        """The shortest path as an (n, 2) array: the start, each bend, and the goal. None if there is none.

        An end at which the body does not fit moves to the nearest point where it does, within one and a half
        radii. Deeper in a wall, or farther off the grid, there is no path.
        """
        return self._floats.path(start, goal)

    def paths(self, starts: ArrayLike, goals: ArrayLike) -> list[inputs.Floats | None]:
        """The `path` from each start to its goal. Either may be a single (x, y), which then serves all."""
        first, last = as_points(starts, "starts", or_one=True), as_points(goals, "goals", or_one=True)
        if first.ndim == last.ndim == 2 and len(first) != len(last):
            raise TickfolkError(
                f"There are {len(first):,} starts and {len(last):,} goals. Give equally many, or one point."
            )
        first, last = np.broadcast_arrays(np.atleast_2d(first), np.atleast_2d(last))
        return list(map(self._floats.path, first.tolist(), last.tolist()))

    def next_points(self, starts: ArrayLike, goal: ArrayLike) -> inputs.Floats:
        """Where each of many chasers of one goal should head: the second point of its `path`, or NaNs.

        Takes and gives an (n, 2) array. All share one search, which is kept while goal and walls stay.
        """
        legs = arrays.longs(inputs.many_to_fixed(as_points(starts, "starts")))
        self._floats.next_points(legs, *_fixed(goal, "goal"))
        points = np.asarray(legs)
        return np.where(points == core.NONE, np.nan, points / core.ONE).reshape(-1, 2)

    def sees(self, a: ArrayLike, b: ArrayLike) -> bool:
        """Whether no wall or shut door lies between two points. Water and the radius play no part."""
        return self._walls.sees(*_fixed(a, "a"), *_fixed(b, "b"))

    def shut(self, column: int, row: int) -> None:
        """Makes a cell a wall. On a plain grid this is cheap only for a door; see docs/navigation.md."""
        self._walls.cells.set_shut(*self._cell(column, row), True)

    def open(self, column: int, row: int) -> None:
        """Opens a door or takes a wall away, at the same cost as `shut`. Water stays water."""
        self._walls.cells.set_shut(*self._cell(column, row), False)

    def is_shut(self, column: int, row: int) -> bool:
        """Whether a cell is a wall or a shut door just now."""
        return self._walls.is_shut(*self._cell(column, row))

    def links(self) -> inputs.Ints:
        """The linked waypoints as an (n, 2) array of node numbers, each pair once, the lower first."""
        return self._node_router().links()

    def start_node(self, point: ArrayLike) -> int | None:
        """The nearest waypoint within the start range that is in sight and not across water, or None."""
        node = self._node_router().start_node(*_fixed(point, "point"))
        return None if node == core.NONE else node

    def target_node(self, point: ArrayLike) -> int | None:
        """The nearest waypoint in sight that is nearer than the target range, or None."""
        node = self._node_router().target_node(*_fixed(point, "point"))
        return None if node == core.NONE else node

    def route(self, start_node: int | None, target_node: int | None) -> list[int] | None:
        """The waypoints of the shortest route, with both ends. None if there is none, or an end is None."""
        nodes = self._node_router()
        if start_node is None or target_node is None:
            return None
        start = inputs.whole(start_node, "start_node", 0, nodes.count - 1)
        target = inputs.whole(target_node, "target_node", 0, nodes.count - 1)
        route = [start]
        while route[-1] not in (target, core.NONE):
            route.append(nodes.next_node(start, route[-1], target))
        return route if route[-1] == target else None

    def _node_router(self) -> WaypointRouter:
        if self._nodes is None:
            raise TickfolkError("This navigator has no waypoints. Make it with waypoints=Waypoints(points).")
        return self._nodes

    def _cell(self, column: int, row: int) -> tuple[int, int]:
        return (
            inputs.whole(column, "column", 0, self._walls.columns - 1),
            inputs.whole(row, "row", 0, self._walls.rows - 1),
        )

    def __repr__(self) -> str:
        return f"<Navigator for the radius {self.radius:g} on {self.grid!r}>"


def _fixed(point: ArrayLike, name: str) -> tuple[int, int]:
    x, y = inputs.pair(point, name)
    return inputs.to_fixed(x), inputs.to_fixed(y)
