"""A Grid as a world's space."""

from __future__ import annotations

from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.space import constants as space
from tickfolk.space.grid.grid import Grid
from tickfolk.space.grid.heights import HeightField
from tickfolk.space.grid.walls import Walls
from tickfolk.space.space import Space


class GridSpace(Space):
    """A body is a square round its position, which rises from its z."""

    def __init__(self, grid: Grid) -> None:
        Space.__init__(self, grid, False, grid.cell)
        self.walls = Walls(grid)
        self.heights = HeightField(grid)

    def box(self, radius: int, height: int) -> tuple[int, int, int, int]:
        return radius, radius, 0, height

    def sweep(self, x: int, y: int, dx: int, dy: int, radius: int, height: int) -> tuple[int, int, int]:
        """It slides along the wall that it meets."""
        end_x, end_y = self.walls.move_and_slide(x, y, dx, dy, radius)
        return end_x, end_y, space.SIDE if end_x != x + dx or end_y != y + dy else space.NO_CONTACT

    def ray(self, x: int, y: int, end_x: int, end_y: int) -> tuple[int, int]:
        end_x, end_y = self.walls.ray(x, y, end_x, end_y)
        return end_x, end_y

    def sees(self, x: int, y: int, end_x: int, end_y: int) -> bool:
        return self.walls.sees(x, y, end_x, end_y)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x <= self.walls.columns * self.walls.cell and 0 <= y <= self.walls.rows * self.walls.cell

    def settle(self, x: int, y: int, radius: int, height: int) -> tuple[int, int]:
        """It looks as far as a cell and the body's own width."""
        if self.walls.fits(x, y, radius):
            return x, y
        x, y = self.walls.settle(x, y, radius, self.walls.cell + 2 * radius)
        return core.NEVER if x == core.NONE else x, y

    def admit(self, x: int, y: int, radius: int, height: int, solid: bool) -> tuple[int, int]:
        return self.settle(x, y, radius, height)

    def refusal(self, x: int, y: int, radius: int, which: str) -> str:
        return (
            f"A body of radius {radius / core.ONE:g} does not fit at or near ({x / core.ONE:g}, {y / core.ONE:g})"
            f"{which}. Choose clear ground inside the grid, which is {self.public.width:g} by "
            f"{self.public.height:g} units."
        )

    def ground(self, x: int, y: int) -> int:
        return self.heights.surface(x, y)

    def offset(self, heading: int, forward: int, right: int, up: int) -> tuple[int, int, int]:
        x = angles.along_x(heading, forward) - angles.along_y(heading, right)
        return x, angles.along_y(heading, forward) + angles.along_x(heading, right), up

    def level(self) -> bytes:
        return repr((self.walls.columns, self.walls.cell)).encode() + bytes(self.public._encoded())

    def changes(self) -> bytes:
        return self.walls.changes()

    def restore(self, changes: bytes) -> None:
        self.walls.restore(changes)
