"""The picture of a Terrain's land and water, painted where it is first seen or has changed; and its sky."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import colors
from tickfolk.art.frame import Pixels
from tickfolk.core.areas import Area
from tickfolk.space.terrain import picture
from tickfolk.space.terrain.constants import TILE
from tickfolk.space.terrain.terrain import Terrain
from tickfolk.view.camera import Matrix
from tickfolk.view.ground import Ground
from tickfolk.view.plane import CLEAR, Plane
from tickfolk.view.words import Words, over, words

_ZENITH, _HORIZON = (72, 150, 226), (206, 230, 236)
_SEA, _FOAM = (36, 112, 190), (214, 238, 250)
_SURFACE_ALPHA = 150  # the water thickens by one for each row down
_FOAM_ROWS = 2
_WATER = words(  # from the row above its top
    np.array(
        [(0, 0, 0, 0)]
        + [(*(_FOAM if a < _SURFACE_ALPHA + _FOAM_ROWS else _SEA), a) for a in range(_SURFACE_ALPHA, 256)]
    )
)


class Landscape(Ground):
    """`sky` is stretched behind the map. Without one, or a flat `background`, there is a plain gradient."""

    def __init__(
        self, terrain: Terrain, sky: Pixels | None = None, background: colors.Rgb | None = None
    ) -> None:
        self._terrain = terrain
        self._land = land = terrain._land
        rows, columns = land.stamps.shape
        index = np.arange(rows * columns).reshape(rows, columns)
        super().__init__(np.zeros((0, TILE, TILE), np.uint32), index, (columns * TILE, rows * TILE))
        self._stale = np.ones(land.stamps.shape, np.bool_)
        self._seen = land.version
        self._water: int | None = None
        if sky is not None:
            rim = words(np.median(sky[:, ::8, :3], axis=1))
            self.sky = Plane(words(sky[None, ..., :3]), np.zeros((1, 1), int), (land.width, land.height), rim)
        else:
            ends = (_ZENITH, _HORIZON) if background is None else (background, background)
            self.sky = Plane(rim=words(np.linspace(*ends, land.height)))

    def refresh(self, matrix: Matrix, width: int, height: int) -> None:
        land = self._land
        if (self._seen, self._water) != (land.version, land.water):
            self._notice()
        if not len(self._tiles):  # a world that is never drawn needs none
            self._tiles = np.zeros((land.stamps.size, TILE, TILE), np.uint32)
            self._sorts = np.zeros(land.stamps.size, np.uint8)
        xs, ys = matrix.inverse().apply(np.array([0, width, 0, width]), np.array([0, 0, height, height]))
        seen = tuple(
            slice(max(int(side.min() - 1) // TILE, 0), max(int(side.max() + 1) // TILE + 1, 0))
            for side in (ys, xs)
        )
        if self._stale[seen].any():
            tiles = np.zeros_like(self._stale)
            tiles[seen], self._stale[seen] = self._stale[seen], False
            for area in picture.strips(land, tiles):
                self._repaint(area)

    def _notice(self) -> None:
        """Mark the tiles in which the land or the water has changed."""
        land = self._land
        self._stale |= picture.changed_tiles(land, self._seen)
        if self._water != land.water:
            lines = [line for line in (self._water, land.water) if line is not None]
            self._stale[max(min(lines), 0) // TILE :] = True
            self._rim, self._rim_top = (CLEAR, 0) if land.water is None else (_WATER, land.water - 1)
            self.version += 1
        self._seen, self._water = land.version, land.water

    def _repaint(self, area: Area) -> None:
        """A run of tiles. The water fills what they have beyond the map."""
        (rows, columns), painted = area, self._paint(area)
        tall, wide = painted.shape
        strip = np.empty((TILE, wide + -wide % TILE), np.uint32)
        strip[:] = self._water_in(np.arange(rows.start, rows.start + TILE))[:, None]
        strip[:tall, :wide] = painted
        first, tiles = self._index[rows.start // TILE, columns.start // TILE], strip.reshape(TILE, -1, TILE)
        self._replace(slice(first, first + tiles.shape[1]), tiles.swapaxes(0, 1))

    def _paint(self, area: Area) -> Words:
        return self._flooded(words(picture.paint(self._land, self._terrain._picture, area)), area)

    def _water_in(self, rows: NDArray[np.integer]) -> Words:
        return self._rim.take(rows - self._rim_top, mode="clip")

    def _flooded(self, painted: Words, area: Area) -> Words:
        water = self._water_in(np.ogrid[area][0])
        return over(water, painted) if water.any() else painted
