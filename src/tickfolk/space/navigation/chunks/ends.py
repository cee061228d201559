"""An end of a route, and the shortest ways between it and other ground."""

from __future__ import annotations

import numpy as np

from tickfolk.core.columns import Wides
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation.chunks import links as links_
from tickfolk.space.navigation.chunks.links import Links

NEAR = 2  # cells; ground that is farther off is met well enough at its nodes


class Ends:
    """`count` points: the end itself, and where each axis through it first meets other ground, with the `cost` of
    that step. Without them, one who is just off a road would have to cross the swamp to the road's next node.
    """

    def __init__(self, links: Links) -> None:
        self.links = links
        self.x: Wides = arrays.longs(np.zeros(space.SIDES + 1))
        self.y: Wides = arrays.longs(np.zeros(space.SIDES + 1))
        self.tag: Wides = arrays.longs(np.zeros(space.SIDES + 1))
        self.cost: Wides = arrays.longs(np.zeros(space.SIDES + 1))
        self.count = 0
        self.slower_too = False

    def find(self, x: int, y: int, tag: int, radius: int, slower_too: bool) -> None:
        self.slower_too = slower_too
        self.x[0], self.y[0], self.tag[0], self.count = x, y, tag, 1
        if not self.links.speeds.even:
            self.look(-1, 0, radius)
            self.look(1, 0, radius)
            self.look(0, -1, radius)
            self.look(0, 1, radius)

    def look(self, dx: int, dy: int, radius: int) -> None:
        speeds, cell, x, y = self.links.speeds, self.links.nodes.cell, self.x[0], self.y[0]
        column, row = x // cell, y // cell
        pace = speeds.of_cell(column, row)
        for _ in range(NEAR):
            column, row = column + dx, row + dy
            if speeds.of_cell(column, row) != pace:
                break
        to_x, to_y = (column + (dx < 0)) * cell if dx else x, (row + (dy < 0)) * cell if dy else y
        walls: Walls = self.links.walls_at(self.tag[0])
        if (
            (speeds.of_cell(column, row) < pace or (self.slower_too and speeds.of_cell(column, row) > pace))
            and (to_x != x or to_y != y)
            and walls.reaches(x, y, to_x, to_y, radius)
        ):
            at = self.count
            self.x[at], self.y[at], self.tag[at] = to_x, to_y, walls.beneath * space.BENEATH
            self.cost[at] = links_.cost_of(to_x - x, to_y - y, pace)
            self.count += 1
