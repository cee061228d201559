"""Whom a walker can get to, and where on a grid it can touch a building."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim.state.actors import Actors
from tickfolk.space import constants as space
from tickfolk.space.grid.grid_space import GridSpace
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation.regions import Regions


class Reach:
    def gets_to(self, other: int) -> bool:
        raise NotImplementedError


class GridReach(Reach):
    """For the one of the last `begin`. Its `region` is NONE if it is in none."""

    def __init__(self, actors: Actors, grid: GridSpace) -> None:
        self.actors = actors
        self.grid = grid
        self.regions: Regions = None  # type: ignore[assignment]
        self.slot = self.radius = self.region = self.building = 0

    def begin(self, slot: int, regions: Regions) -> None:
        actors = self.actors
        self.slot, self.regions, self.radius = slot, regions, max(actors.radius(slot), 1)
        tag = actors.footing(slot) & space.BENEATH
        self.region = regions.region_near(actors.x[slot], actors.y[slot], tag, self.radius)

    def gets_to(self, other: int) -> bool:
        actors = self.actors
        tag = actors.footing(other) & space.BENEATH
        if self.region == core.NONE:
            return True
        if self.regions.region_near(actors.x[other], actors.y[other], tag, self.radius) == self.region:
            return True
        return actors.states.shuts[actors.state[other]] != 0 and self.at_a_side(other)[0] != core.NONE

    def beside(self, building: int) -> tuple[int, int, int]:
        """Straight ahead if it can touch it there, or else the same place from anywhere. The third is a goal's tag."""
        actors, slot = self.actors, self.slot
        left, top, right, bottom = self.outline(building)
        x, y = fixed.clamp(actors.x[slot], left, right), fixed.clamp(actors.y[slot], top, bottom)
        walls: Walls = self.grid.walls_for(actors.footing(slot))
        if walls.passable(actors.x[slot], actors.y[slot], x, y, self.radius):
            tag = walls.beneath * space.BENEATH
            if self.is_level(x, y, tag):
                return x, y, tag
        x, y = self.at_a_side(building)
        if x == core.NONE:
            return actors.x[building], actors.y[building], 0
        return x, y, 0

    def outline(self, building: int) -> tuple[int, int, int, int]:
        """The box on whose edge its middle is when it touches a building."""
        actors, cell, radius = self.actors, self.grid.walls.cell, self.radius
        self.building = building
        x, y = actors.x[building], actors.y[building]
        left, top, right, bottom = self.grid.cells_under(x, y, actors.radius(building))
        right, bottom = right + 1, bottom + 1
        return left * cell - radius, top * cell - radius, right * cell + radius, bottom * cell + radius

    def at_a_side(self, building: int) -> tuple[int, int]:
        """The first point that serves, of those half a cell apart along the outline; or NONE."""
        left, top, right, bottom = self.outline(building)
        half = self.grid.walls.cell >> 1
        for step in range((max(right - left, bottom - top) - 2 * self.radius) // half + 1):
            x, y = min(left + self.radius + step * half, right), min(top + self.radius + step * half, bottom)
            for side in range(space.SIDES):
                to_x = left if side == space.LEFT else right if side == space.RIGHT else x
                to_y = top if side == space.TOP else bottom if side == space.BOTTOM else y
                if (
                    self.regions.top.fits(to_x, to_y, self.radius)
                    and self.regions.at(to_x, to_y, 0, self.radius) == self.region
                    and self.is_level(to_x, to_y, 0)
                ):
                    return to_x, to_y
        return core.NONE, core.NONE

    def is_level(self, x: int, y: int, tag: int) -> bool:
        flies = self.actors.footing(self.slot) & space.FLIES == space.FLIES
        return flies or self.grid.is_level(
            x, y, tag, self.actors.x[self.building], self.actors.y[self.building], 0
        )
