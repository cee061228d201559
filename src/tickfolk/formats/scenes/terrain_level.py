"""The level of a scene file that has a [terrain] in place of a [grid]."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from tickfolk.art.frame import Pixels
from tickfolk.core import inputs, rng
from tickfolk.core.errors import TickfolkError
from tickfolk.core.findings import Keys, Report
from tickfolk.core.inputs import Floats
from tickfolk.formats.images import read_film
from tickfolk.formats.scenes.homes import Homes
from tickfolk.formats.scenes.level import Level, blame
from tickfolk.formats.scenes.schema import Placed, SceneFile, Spawn
from tickfolk.formats.scenes.terrain_file import find_picture, read_terrain
from tickfolk.formats.scenes.terrain_keys import TerrainKeys
from tickfolk.sim.handles.world import World
from tickfolk.sim.schema.kind import Kind
from tickfolk.space.terrain.constants import PLATFORM
from tickfolk.space.terrain.land import Flags
from tickfolk.space.terrain.terrain import Terrain
from tickfolk.space.terrain.terrain_space import rows_of

_TRIES = 200  # for each actor that is scattered


class TerrainLevel(Level):
    """`terrain` is the land of the file's `map`, if it has one."""

    def __init__(self, file: SceneFile, homes: Homes, report: Report, terrain: Terrain | None = None) -> None:
        self._keys, self._of_map = file.terrain or TerrainKeys(), terrain
        super().__init__(file, homes, report)

    def _read_space(self) -> Terrain:
        keys, view = self._keys, self._file.view
        for place, given in (
            (("waypoints",), self._file.waypoints),
            (("view", "ground"), view.ground),
            (("view", "tile"), view.tile),
            (("view", "projection"), view.projection != "top-down"),
        ):
            if given:
                raise self._report.refusal(place, "bad-value", "This is only for a [grid]. Remove it.")
        terrain = self._of_map or self._read_picture(keys)
        terrain.water, terrain.wind = keys.water, keys.wind
        return terrain

    def _read_picture(self, keys: TerrainKeys) -> Terrain:
        with blame(self._report, ("terrain", "mask"), "bad-map"):
            mask = None if keys.mask is None else self._picture(keys.mask)
        with blame(self._report, ("terrain", "image"), "bad-map"):
            return read_terrain(self._picture(keys.image or ""), keys.rule, mask, keys.alpha_threshold)

    def _picture(self, name: str) -> Path:
        return find_picture(name, self.homes.near(name))

    def sky(self) -> Pixels | None:
        if self._keys.sky is None:
            return None
        with blame(self._report, ("terrain", "sky"), "bad-map"):
            return read_film(self._picture(self._keys.sky)).pictures[0]

    def points(self, placed: Placed, keys: Keys) -> Floats:
        if placed.at is None or placed.on is not None:
            raise self._report.refusal(
                keys, "missing-key", "On a [terrain], say where with `at = [x, y]` alone."
            )
        return super().points(placed, keys)

    def _scattered(self, world: World, kind: Kind, spawn: Spawn, stream: int) -> Floats:
        if spawn.on is not None:
            raise TickfolkError("`on` names the cells of a [grid]. Give an `area`, or `at`.")
        return standing_places(world.space, kind, spawn.count or 0, stream, spawn.area)


def standing_places(
    terrain: Terrain,
    kind: Kind,
    count: int,
    stream: int,
    area: tuple[float, float, float, float] | None = None,
) -> Floats:
    """Points at random at which a body stands on dry land or on a platform, within (left, top, width, height)."""
    left, top, width, height = map(int, area or (0, 0, terrain.width, terrain.height))
    bottom = min(top + height, terrain.height, terrain.height if terrain.water is None else terrain.water)
    solids, half, tall = (
        terrain._land.solids,
        int(kind._definition.radius),
        rows_of(inputs.to_fixed(kind._definition.height)),
    )

    def tops(x: int, y: int, end: int) -> Flags:
        """For each row from y on, whether a platform starts right below it."""
        column = terrain._land.state(terrain._land.area(x, y, x + 1, end + 1)).ravel() & PLATFORM != 0
        return np.asarray(column[1:] & ~column[:-1] & (y >= 0))

    points = []
    for _ in range(count):
        for _ in range(_TRIES if bottom > top else 0):
            x = left + rng.below(stream := rng.advance(stream), max(width, 1))
            y = top + rng.below(stream := rng.advance(stream), bottom - top)
            below = terrain.ray((x, y), (x, bottom))
            rise = -1 if below is None else solids.lift(x, below[1], half, tall, tall + half)
            planks = np.flatnonzero(tops(x, y, bottom if below is None else below[1]))
            if len(planks) and solids.lift(x, y + int(planks[0]), half, tall, 0) == 0:
                points.append((x, y + int(planks[0])))
                break
            if below is not None and rise > 0:
                points.append((x, below[1] - rise))
                break
        else:
            raise TickfolkError(
                f"There is no room for a {kind.name!r}. Give a larger `area` with dry land in it."
            )
    return np.array(points, np.float64).reshape(-1, 2)
