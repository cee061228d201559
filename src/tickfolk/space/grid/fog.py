"""The cells in sight of a point, for fog of war."""

from __future__ import annotations

from tickfolk.core import fixed
from tickfolk.core.columns import Narrows
from tickfolk.space import constants as space
from tickfolk.space.grid.grid_space import GridSpace


def reveal(grid: GridSpace, seen: Narrows, x: int, y: int, z: int, tall: int, reach: int) -> None:
    """Marks each cell whose middle is within reach, and where one as tall would be seen; and the faces of walls."""
    cell, columns, rows = grid.walls.cell, grid.walls.columns, grid.walls.rows
    for row in range(max((y - reach) // cell, 0), min((y + reach) // cell + 1, rows)):
        for column in range(max((x - reach) // cell, 0), min((x + reach) // cell + 1, columns)):
            to_x, to_y = column * cell + (cell >> 1), row * cell + (cell >> 1)
            own = column == x // cell and row == y // cell
            if seen[row * columns + column] or not (own or fixed.length(to_x - x, to_y - y) <= reach):
                continue
            top = grid.heights.surface(to_x, to_y) + tall
            if grid.walls.block_has(column, row, column, row, space.SHUT):
                to_x = fixed.clamp(x, column * cell, (column + 1) * cell)
                to_y = fixed.clamp(y, row * cell, (row + 1) * cell)
            seen[row * columns + column] = own or (
                grid.sees(x, y, to_x, to_y) and not grid.hidden(x, y, z + tall, to_x, to_y, top)
            )
