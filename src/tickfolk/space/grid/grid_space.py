"""A Grid as a world's space."""

from __future__ import annotations

from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.space import constants as space
from tickfolk.space.grid.cells import Cells
from tickfolk.space.grid.grid import Grid
from tickfolk.space.grid.heights import HeightField
from tickfolk.space.grid.speeds import GroundSpeeds
from tickfolk.space.grid.walls import Walls
from tickfolk.space.space import Space


class GridSpace(Space):
    """A body is a square round its position, which rises from its z."""

    def __init__(self, grid: Grid) -> None:
        Space.__init__(self, grid, False, grid.cell)
        self.cells = Cells(grid)
        self.views: list[Walls] = [Walls(self.cells, footing) for footing in range(space.FOUNDED)]
        self.walls: Walls = self.views[0]
        self.heights = HeightField(grid)
        self.speeds = GroundSpeeds(grid)

    def walls_for(self, footing: int) -> Walls:
        return self.walls if footing == 0 else self.views[footing & ~space.FOUNDED]

    def box(self, radius: int, height: int) -> tuple[int, int, int, int]:
        return radius, radius, 0, height

    def ray(self, x: int, y: int, end_x: int, end_y: int) -> tuple[int, int]:
        end_x, end_y = self.walls.ray(x, y, end_x, end_y)
        return end_x, end_y

    def sees(self, x: int, y: int, end_x: int, end_y: int) -> bool:
        return self.walls.sees(x, y, end_x, end_y)

    def middle(self, position: int) -> int:
        return position // self.walls.cell * self.walls.cell + (self.walls.cell >> 1)

    def opaque_run(self, x: int, y: int, way_x: int, way_y: int) -> int:
        walls, steps = self.walls, 0
        column, row = x // walls.cell, y // walls.cell
        while -1 <= column <= walls.columns and -1 <= row <= walls.rows and steps < space.LONGEST_RUN:
            if not walls.block_has(column, row, column, row, space.SHUT):
                break
            column, row, steps = column + way_x, row + way_y, steps + 1
        return steps * walls.cell

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x <= self.walls.columns * self.walls.cell and 0 <= y <= self.walls.rows * self.walls.cell

    def hidden(self, x: int, y: int, z: int, end_x: int, end_y: int, end_z: int) -> bool:
        return self.heights.hides and self.heights.clear_share(x, y, z, end_x - x, end_y - y, end_z - z) < 1

    def is_level(self, x: int, y: int, footing: int, other_x: int, other_y: int, other_footing: int) -> bool:
        if not self.walls.layered:
            return True
        rise = self.ground(x, y, footing) - self.ground(other_x, other_y, other_footing)
        cells = max(
            abs(other_x // self.walls.cell - x // self.walls.cell),
            abs(other_y // self.walls.cell - y // self.walls.cell),
        )
        return abs(rise) <= self.heights.step * max(cells, 1)

    def settle(self, x: int, y: int, radius: int, height: int, footing: int) -> tuple[int, int]:
        """It looks as far as a cell and the body's own width, and from within a building farther."""
        walls = self.walls_for(footing)
        if walls.fits(x, y, radius):
            return x, y
        if footing & space.FOUNDED:
            return core.NEVER, y
        reach = walls.cell + 2 * radius
        out_x, out_y = walls.settle(x, y, radius, reach)
        while out_x == core.NONE and reach < space.MOST_PUT_OUT * walls.cell and self.is_built(x, y, radius):
            reach *= 2
            out_x, out_y = walls.settle(x, y, radius, reach)
        return core.NEVER if out_x == core.NONE else out_x, out_y

    def is_built(self, x: int, y: int, radius: int) -> bool:
        return self.overlaps(x, y, radius, space.BUILT)

    def is_bridged(self, x: int, y: int, radius: int) -> bool:
        return self.walls.bridged and self.overlaps(x, y, radius, space.BRIDGED)

    def overlaps(self, x: int, y: int, radius: int, bits: int) -> bool:
        left, top, right, bottom = self.cells_under(x, y, radius)
        right, bottom = min(right, self.walls.columns), min(bottom, self.walls.rows)
        return self.walls.block_has(max(left, 0), max(top, 0), right, bottom, bits)

    def cells_under(self, x: int, y: int, radius: int) -> tuple[int, int, int, int]:
        """The first column and row that a body overlaps, and the last."""
        walls, far = self.walls, max(radius - 1, 0)
        return walls.index(x - radius), walls.index(y - radius), walls.index(x + far), walls.index(y + far)

    def admit(self, x: int, y: int, radius: int, height: int, footing: int, solid: bool) -> tuple[int, int]:
        return self.settle(x, y, radius, height, footing)

    def refusal(self, x: int, y: int, radius: int, footing: int, which: str) -> str:
        what, where = ("building", "at") if footing & space.FOUNDED else ("body", "at or near")
        return (
            f"A {what} of radius {radius / core.ONE:g} does not fit {where} ({x / core.ONE:g}, {y / core.ONE:g})"
            f"{which}. Choose clear ground inside the grid, which is {self.public.width:g} by "
            f"{self.public.height:g} units."
        )

    def ground(self, x: int, y: int, footing: int) -> int:
        return self.heights.floor(x, y, footing & space.BENEATH != 0)

    def offset(self, heading: int, forward: int, right: int, up: int) -> tuple[int, int, int]:
        x = angles.along_x(heading, forward) - angles.along_y(heading, right)
        return x, angles.along_y(heading, forward) + angles.along_x(heading, right), up

    def level(self) -> bytes:
        return repr((self.walls.columns, self.walls.cell)).encode() + bytes(self.public._encoded())

    def changes(self) -> bytes:
        return self.cells.changes()

    def restore(self, changes: bytes) -> None:
        self.cells.restore(changes)
