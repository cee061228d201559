"""A world's routers, and the choice between the two sorts."""

from __future__ import annotations

import numpy as np

from tickfolk.core import inputs
from tickfolk.space import constants as space
from tickfolk.space.grid.cells import Cells
from tickfolk.space.grid.speeds import GroundSpeeds
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation import regions as regions_
from tickfolk.space.navigation.chunks import router as chunks
from tickfolk.space.navigation.chunks.router import ChunkRouter
from tickfolk.space.navigation.regions import Regions
from tickfolk.space.navigation.router import Router

TIDIED_NODES = 128  # in a substep


class Planner:
    """Each router is made when it is first asked for. `crosses` is a footing's bits for that.

    The exact ones serve the grid as it was given, and so are never built again.
    """

    def __init__(self, cells: Cells, speeds: GroundSpeeds) -> None:
        self.cells = cells
        self.cell = inputs.to_fixed(cells.grid.cell)
        self.speeds: list[GroundSpeeds] = [speeds, GroundSpeeds(cells.grid, ignored=True)]
        self.plain: dict[int, Walls | None] = {}
        self.exact_routers: dict[int, Router] = {}
        self.chunk_routers: dict[int, ChunkRouter] = {}
        self.all_regions: dict[int, Regions] = {}
        self.tidied = 0  # the version of the cells up to which all links are mended

    def tidy(self) -> None:
        """A router that is seldom asked would otherwise have many edits to catch up with at once."""
        if self.tidied != self.cells.version:
            self.tidy_some(TIDIED_NODES)

    def tidy_some(self, most: int) -> None:
        """Less those that searches have mended since the last time."""
        most -= sum(router.links.mended for router in self.chunk_routers.values())
        for router in self.chunk_routers.values():
            most, router.links.mended = router.links.tidy(most), 0
        self.tidied = self.cells.version if most > 0 else self.tidied

    def is_plain(self, crosses: int) -> bool:
        """Whether the exact router suits the map just now: it is even, level, unchanged and not noisy."""
        if self.cells.differing:
            return False
        if crosses not in self.plain:
            level = not self.cells.layered and self.speeds[0].even and crosses != space.FLIES
            self.plain[crosses] = _unless_noisy(Walls(Cells(self.cells.grid), crosses)) if level else None
        return self.plain[crosses] is not None

    def exact(self, crosses: int, radius: int) -> Router:
        """None unless the map `is_plain`."""
        key = radius << 2 | crosses
        if not self.is_plain(crosses):
            return None  # type: ignore[return-value]
        if key not in self.exact_routers:
            self.exact_routers[key] = Router(self.plain[crosses], radius)  # type: ignore[arg-type]
        return self.exact_routers[key]

    def chunked(self, crosses: int, radius: int, own: bool) -> ChunkRouter:
        """One that is not the size's `own` may go the wrong way round an obstacle, where the two are nearly equal."""
        size = max(radius, 1) if own else chunks.size_for(radius, self.cell)
        key = size << 2 | crosses
        if key not in self.chunk_routers:
            self.chunk_routers[key] = ChunkRouter(
                self.regions(crosses, radius), self.speeds[crosses == space.FLIES], size
            )
        return self.chunk_routers[key]

    def regions(self, crosses: int, radius: int) -> Regions:
        breadth = regions_.breadth_of(radius, self.cell)
        key = breadth << 2 | crosses
        if key not in self.all_regions:
            self.all_regions[key] = Regions(
                Walls(self.cells, crosses), Walls(self.cells, crosses | space.BENEATH), breadth
            )
        return self.all_regions[key]


def _unless_noisy(walls: Walls) -> Walls | None:
    """Among many small obstacles, each corner sees a great many others. The Euler number counts the obstacles."""
    blocked = np.pad(walls.blocked(), 1, constant_values=True).view(np.uint8)
    around = blocked[1:, 1:] + blocked[1:, :-1] + blocked[:-1, 1:] + blocked[:-1, :-1]
    corners = int(np.count_nonzero(around == 1))
    obstacles = (corners - int(np.count_nonzero(around == 3))) // 4
    specks = corners > space.NOISY_CORNERS and corners < obstacles * space.SPECK_CORNERS
    return None if specks or corners > space.MOST_CORNERS else walls
