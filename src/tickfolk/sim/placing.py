"""Where a body may be put."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Ints
from tickfolk.space.walls import Walls


def fitted(walls: Walls, xs: Ints, ys: Ints, radii: Ints | int) -> tuple[Ints, Ints]:
    """The points, each moved to the nearest place within a cell and a radius at which its body fits."""
    xs, ys = xs.copy(), ys.copy()
    bodies = zip(xs.tolist(), ys.tolist(), np.broadcast_to(radii, len(xs)).tolist(), strict=True)
    for i, (x, y, radius) in enumerate(bodies):
        if not walls.fits(x, y, radius):
            xs[i], ys[i] = walls.settle(x, y, radius, walls.cell + 2 * radius)
            if xs[i] == core.NONE:
                which = f" (point {i})" if len(xs) > 1 else ""
                raise TickfolkError(
                    f"A body of radius {radius / core.ONE:g} does not fit at or near "
                    f"({x / core.ONE:g}, {y / core.ONE:g}){which}. Choose clear ground inside the grid, which is "
                    f"{walls.grid.width:g} by {walls.grid.height:g} units."
                )
    return xs, ys
