"""The questions that the simulation asks of either space."""

from __future__ import annotations

from typing import Any

from tickfolk.core import constants as core
from tickfolk.core.columns import Wides


class Space:
    """One world's own copy of a Grid or a Terrain. Positions and lengths are in fixed point.

    A body is the box that `box` makes of its radius and height. Its footing matters only on a Grid. Where there
    is no answer, x is NEVER.
    """

    def __init__(self, public: Any, side_view: bool, cell: float) -> None:
        self.public = public  # the Grid or the Terrain, as a game sees it
        self.side_view = side_view
        self.cell_size = cell
        self.grain: int = core.ONE if side_view else round(cell * core.ONE)

    def box(self, radius: int, height: int) -> tuple[int, int, int, int]:
        """Its half sides along x and y, the y of its middle from its position, and its extent along z."""
        raise NotImplementedError

    def ray(self, x: int, y: int, end_x: int, end_y: int) -> tuple[int, int]:
        """Where a shot's line ends: at its end, or just before the first wall or land."""
        raise NotImplementedError

    def sees(self, x: int, y: int, end_x: int, end_y: int) -> bool:
        raise NotImplementedError

    def hidden(self, x: int, y: int, z: int, end_x: int, end_y: int, end_z: int) -> bool:
        """Whether high ground lies between two points, where that counts."""
        return False

    def is_level(self, x: int, y: int, footing: int, other_x: int, other_y: int, other_footing: int) -> bool:
        """Whether no cliff or deck lies between the places of two walkers."""
        return True

    def settle(self, x: int, y: int, radius: int, height: int, footing: int) -> tuple[int, int]:
        """The point itself if the body fits there, or else the one that it is put out at."""
        raise NotImplementedError

    def admit(self, x: int, y: int, radius: int, height: int, footing: int, solid: bool) -> tuple[int, int]:
        """Where a body goes that the game asks for at a point."""
        raise NotImplementedError

    def admit_all(
        self, xs: Wides, ys: Wides, radii: Wides, heights: Wides, footings: Wides, solid: Wides
    ) -> int:
        """The same for many, in place. Returns the first that has no answer, or NONE."""
        for i in range(len(xs)):
            x, y = self.admit(xs[i], ys[i], radii[i], heights[i], footings[i], solid[i] != 0)
            if x == core.NEVER:
                return i
            xs[i], ys[i] = x, y
        return core.NONE

    def refusal(self, x: int, y: int, radius: int, footing: int, which: str) -> str:
        """Why `admit` had no answer."""
        raise NotImplementedError

    def middle(self, position: int) -> int:
        """Of the cell or the pixel, along either axis. Those are a `grain` wide."""
        return self.snap(position)

    def opaque_run(self, x: int, y: int, way_x: int, way_y: int) -> int:
        """How far cells or pixels that nothing is seen through go on along an axis, with the one at a point."""
        raise NotImplementedError

    def ground(self, x: int, y: int, footing: int) -> int:
        """The z at which a walker stands."""
        return 0

    def is_bridged(self, x: int, y: int, radius: int) -> bool:
        """Whether a body is partly at a bridge."""
        return False

    def offset(self, heading: int, forward: int, right: int, up: int) -> tuple[int, int, int]:
        """The x, y and z of [forward, right, up]."""
        raise NotImplementedError

    def snap(self, position: int) -> int:
        """A coordinate as events tell it."""
        return position

    def carve(self, x: int, y: int, diameter: int) -> int:
        """Take a disc of land away, where there is such a thing. Returns how many pixels went."""
        return 0

    def sunk(self, y: int) -> int:
        """The y of the water or the abyss if that has been reached, or else NEVER."""
        return core.NEVER

    def level(self) -> bytes:
        """What never changes."""
        raise NotImplementedError

    def changes(self) -> bytes:
        """What has changed. Equal states give equal bytes."""
        raise NotImplementedError

    def restore(self, changes: bytes) -> None:
        raise NotImplementedError
