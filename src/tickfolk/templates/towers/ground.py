"""Where the mouse is on a map with heights. High ground is drawn above where it lies."""

from tickfolk import Grid, View
from tickfolk.templates.widgets import Spot

Cell = tuple[int, int]  # column and row
Place = tuple[float, float, float]  # x, y and z in the world


def lifted(grid: Grid, x: float, y: float) -> Place:
    """A point, with the height of the ground there."""
    column, row = int(x // grid.cell), int(y // grid.cell)
    inside = 0 <= column < grid.columns and 0 <= row < grid.rows
    return x, y, float(grid.heights[row, column] * grid.level) if inside else 0


def under(view: View, pointer: Spot) -> Spot:
    """The point of the map that shows at a pixel."""
    grid, (x, y) = view.world.space, view.camera.to_world(*pointer)
    guess = lifted(grid, x, y + grid.heights.max() * grid.level)[2]
    y += lifted(grid, x, y + guess)[2]
    return min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1)


def cell_under(view: View, pointer: Spot) -> Cell:
    x, y = under(view, pointer)
    return int(x // view.world.space.cell), int(y // view.world.space.cell)
