"""Whether a building may go on a cell. It asks an empty twin of the world, so a question changes nothing."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickfolk import Actor, Group, Kind, World
from tickfolk.templates.towers.ground import Cell

Route = NDArray[np.float64]
Survey = tuple[Route | None, ...]  # from the lair, for each of WALKERS

BUILDINGS = ("wall_block", "arrow_tower", "cannon_tower", "frost_tower")
WALKERS = ("creep", "troll")
TEAM = "realm"

NO_ROOM = "No room here"
FOGGED = "Under fog: send the squad to look"
NO_GOLD = "Not enough gold"
CLOSES = "It would close the maze"
TOO_NARROW = "It would close the maze to ogres, who need two cells"
SHUTS_IN = "It would shut raiders in"


class Offer(NamedTuple):
    cost: float
    reach: float


class Builder:
    def __init__(self, world: World) -> None:
        self._world, self._twin = world, World(world.space)
        self._kinds = self._walkers()
        self._twin.prepare(*self._kinds.values())
        self._standing: set[Cell] = set()  # under the game's buildings
        self._shut: set[Cell] = set()  # in the twin
        self._surveys: dict[Cell | None, Survey] = {}
        (lair,) = world.actors("warband")
        self.lair, self.door = (lair.x, lair.y), _middle(world.zones["door"][0])

    @property
    def offers(self) -> dict[str, Offer]:
        return {name: _offer(kind) for name, kind in self._world.kinds.items() if name in BUILDINGS}

    def middle(self, cell: Cell) -> tuple[float, float]:
        side = self._world.space.cell
        return (cell[0] + 0.5) * side, (cell[1] + 0.5) * side

    def building_at(self, cell: Cell) -> Actor | None:
        return next((one for one in self._world.near(*self.middle(cell), 1) if one.kind in BUILDINGS), None)

    def build(self, kind: str, cell: Cell) -> str | None:
        """Returns the reason if it is refused."""
        refusal = self.refusal(kind, cell, self._world.visible(TEAM, self._world.vars["sight"]))
        if refusal is None:
            self._world.spawn(self._world.kinds[kind], *self.middle(cell))
        return refusal

    def sell(self, cell: Cell) -> None:
        if (building := self.building_at(cell)) is not None:
            building.signal("sell")

    def refusal(self, kind: str, cell: Cell, seen: NDArray[np.bool_]) -> str | None:
        if not self.has_room(cell):
            return NO_ROOM
        if not seen[cell[1], cell[0]]:
            return FOGGED
        if self._world.vars["gold"] < self.offers[kind].cost:
            return NO_GOLD
        for route, refusal in zip(self.survey(cell), (CLOSES, TOO_NARROW), strict=True):
            if route is None:
                return refusal
        return SHUTS_IN if self._shuts_in(cell) else None

    def has_room(self, cell: Cell) -> bool:
        (column, row), grid, (x, y) = cell, self._world.space, self.middle(cell)
        if not (0 <= column < grid.columns and 0 <= row < grid.rows):
            return False
        return not (
            grid.blocked[row, column]
            or grid.bridges[row, column]
            or self._world.is_shut(column, row)
            or any(a < x < c and b < y < d for (a, b), _, (c, d), _ in self._world.zones["reserved"])
        )

    def survey(self, cell: Cell | None = None) -> Survey:
        """If one more cell were shut, or with none as it is. Answers are kept until a building comes or goes."""
        self._note_buildings()
        if cell not in self._surveys:
            self._suppose(cell)
            self._surveys[cell] = tuple(self._route(self.lair, name) for name in WALKERS)
        return self._surveys[cell]

    def _shuts_in(self, cell: Cell) -> bool:
        """Ogres are few, and each is asked. Creeps are asked a cell at a time, and only if there is a pocket."""
        self._suppose(cell)
        askers = [((ogre.x, ogre.y), "troll") for ogre in self._world.actors("troll")]
        if self._makes_pocket(cell):
            cells = self._cells(self._world.actors("creep"))
            if cell in cells:
                return True  # they might be put out on the wrong side
            askers += [(self.middle(one), "creep") for one in cells]
        lost = [asker for asker in askers if self._route(*asker) is None]
        if lost:
            self._suppose(None)
        return any(self._route(*asker) is not None for asker in lost)

    def _makes_pocket(self, cell: Cell) -> bool:
        """Short routes are cheap, so it first asks whether the sides still lead to each other."""
        sides = [self.middle(side) for side in self._open_sides(cell)]
        if all(self._twin.path(*pair, self._kinds["creep"]) is not None for pair in pairwise(sides)):
            return False
        return any(self._route(side, "creep") is None for side in sides)

    def _route(self, start: tuple[float, float], walker: str) -> Route | None:
        return self._twin.path(start, self.door, self._kinds[walker])

    def _open_sides(self, cell: Cell) -> list[Cell]:
        column, row = cell
        sides = ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1))
        return [s for s in sides if not (self._world.space.blocked[s[1], s[0]] or self._twin.is_shut(*s))]

    def _note_buildings(self) -> None:
        world = self._world
        standing = set().union(*(self._cells(world.actors(kind)) for kind in BUILDINGS))
        for column, row in self._cells(world.actors("castle")):
            standing |= {(column + i, row + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}
        walkers = self._walkers()  # their files may have been edited
        if (standing, walkers) != (self._standing, self._kinds):
            self._standing, self._kinds, self._surveys = standing, walkers, {}

    def _walkers(self) -> dict[str, Kind]:
        return {name: kind for name, kind in self._world.kinds.items() if name in WALKERS}

    def _suppose(self, cell: Cell | None) -> None:
        """Shut the buildings' cells and one more. It stays shut, since every edit makes the next route dear."""
        wanted = self._standing if cell is None else self._standing | {cell}
        for one in self._shut - wanted:
            self._twin.open(*one)
        for one in wanted - self._shut:
            self._twin.shut(*one)
        self._shut = wanted

    def _cells(self, group: Group) -> set[Cell]:
        columns, rows = (np.array([group.x, group.y]) // self._world.space.cell).astype(np.int64).tolist()
        return set(zip(columns, rows, strict=True))


@cache
def _offer(kind: Kind) -> Offer:
    numbers = kind.to_dict()["vars"]
    return Offer(numbers["cost"], numbers["reach"])


def _middle(corners: list[tuple[float, float]]) -> tuple[float, float]:
    x, y = np.mean(corners, axis=0).tolist()
    return x, y
