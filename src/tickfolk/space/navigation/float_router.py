"""Either router in floats. It is a kernel because converting in Python would take longer than the routing."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs, limits
from tickfolk.core.kernels import COMPILED
from tickfolk.space.navigation import router as router_
from tickfolk.space.navigation.chunks import router as chunks

_MAX_COORDINATE = float(limits.MAX_COORDINATE)
_ROUNDER = 1.5 * 2**52  # a float this large has no fraction, so adding it rounds half to even
_USUAL_POINTS = 128


class FloatRouter:
    """Converts as `inputs.to_fixed` does. It has an exact router or a chunk router, and None for the other.

    The exact one builds all its tables at the first path, if the walls have never changed and the kernels are compiled.
    """

    def __init__(self, router: router_.Router, chunked: chunks.ChunkRouter, radius: int) -> None:
        self._router = router
        self._chunked = chunked
        self._radius = radius
        self._eager = COMPILED
        self._make_room(_USUAL_POINTS)

    def _make_room(self, count: int) -> None:
        self._array = np.zeros((count, 2))
        self._floats: Any = self._array.reshape(-1).data
        # Slicing costs as much as copying.
        self._heads = [self._array[:head] for head in range(_USUAL_POINTS)]

    def path(self, start: Any, goal: Any) -> inputs.Floats | None:
        """A new (n, 2) array from start to goal, or None."""
        try:
            x, y = start
            goal_x, goal_y = goal
            valid = _is_valid(x) and _is_valid(y) and _is_valid(goal_x) and _is_valid(goal_y)
        except (TypeError, ValueError, OverflowError):
            valid = False
        if not valid:
            x, y = inputs.pair(start, "start")
            goal_x, goal_y = inputs.pair(goal, "goal")
        count = self._route(x, y, goal_x, goal_y)
        if count == 0:
            return None
        points: inputs.Floats = self._heads[count] if count < len(self._heads) else self._array[:count]
        return points.copy()

    def _route(self, x: float, y: float, goal_x: float, goal_y: float) -> int:
        count = self._find(_to_fixed(x), _to_fixed(y), _to_fixed(goal_x), _to_fixed(goal_y))
        if 2 * count > len(self._floats):
            self._make_room(count)
        for at in range(2 * count):
            self._floats[at] = self._point(at) / core.ONE
        if count > 0:
            self._keep_end(0, x, y)
            self._keep_end(2 * count - 2, goal_x, goal_y)
        return count

    def _find(self, x: int, y: int, goal_x: int, goal_y: int) -> int:
        if self._router is None:
            return self._chunked.route(x, y, 0, goal_x, goal_y, 0, self._radius, 0)
        if self._eager and self._router.walls.cells.version == 0:
            self._router.prepare()
        self._eager = False
        return self._router.route(x, y, goal_x, goal_y)

    def _point(self, at: int) -> int:
        return self._chunked.line.points[at] if self._router is None else self._router.points[at]

    def _keep_end(self, at: int, x: float, y: float) -> None:
        """An end that did not move is handed back as it was given, not rounded."""
        if self._point(at) == _to_fixed(x) and self._point(at + 1) == _to_fixed(y):
            self._floats[at] = x
            self._floats[at + 1] = y

    def next_points(self, points: memoryview, goal_x: int, goal_y: int) -> None:
        """Replaces each fixed-point x, y with the second point of its route, or NONE."""
        for number in range(len(points) // 2):
            at = 2 * number
            if self._router is not None:
                self._router.aim_field(goal_x, goal_y)
                points[at], points[at + 1] = self._router.field_leg(points[at], points[at + 1])
            elif self._find(points[at], points[at + 1], goal_x, goal_y):
                points[at], points[at + 1] = self._point(2), self._point(3)
            else:
                points[at] = points[at + 1] = core.NONE


def _is_valid(value: float) -> bool:
    return math.fabs(value) <= _MAX_COORDINATE


def _to_fixed(value: float) -> int:
    return int(float(value) * core.ONE + _ROUNDER - _ROUNDER)
