"""Hand-placed nodes that link themselves by range and sight."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.space import constants as space
from tickfolk.space.navigation.points import as_points


class Waypoints:
    """Up to 2,048 nodes at (x, y) `points`, numbered from 0. Immutable; ranges are in units.

    Two nodes are linked when within `link_range` and the body can go straight between them. A route starts at
    the nearest node in sight within `start_range` of the walker, and ends at the nearest in sight that is
    nearer than `target_range` to its target.
    """

    __slots__ = ("_link_range", "_points", "_start_range", "_target_range")

    def __init__(
        self, points: ArrayLike, link_range: float = 1000, start_range: float = 800, target_range: float = 500
    ) -> None:
        self._points: inputs.Floats = inputs.read_only(np.array(as_points(points, "points")))
        if len(self._points) > space.MAX_WAYPOINTS:
            raise TickfolkError(
                f"There are {len(self._points):,} waypoints. Give at most {space.MAX_WAYPOINTS:,}, or none: "
                "routes are then found from the walls."
            )
        self._link_range = inputs.number(link_range, "link_range", 0)
        self._start_range = inputs.number(start_range, "start_range", 0)
        self._target_range = inputs.number(target_range, "target_range", 0)

    @property
    def points(self) -> inputs.Floats:
        """The nodes, as an (n, 2) array."""
        return self._points.view()

    @property
    def link_range(self) -> float:
        """The longest link."""
        return self._link_range

    @property
    def start_range(self) -> float:
        """How far a start node may be from the walker."""
        return self._start_range

    @property
    def target_range(self) -> float:
        """A target node is nearer than this to the target."""
        return self._target_range

    def __len__(self) -> int:
        return len(self._points)

    def __repr__(self) -> str:
        return f"<Waypoints: {len(self)} nodes>"
