"""The picture of a Terrain's land and water, painted ahead of the camera and where it has changed; and its sky."""

from __future__ import annotations

from collections import deque
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import colors
from tickfolk.art.frame import Pixels
from tickfolk.core.areas import Area
from tickfolk.space.terrain import picture
from tickfolk.space.terrain.constants import TILE
from tickfolk.space.terrain.land import tiles_of
from tickfolk.space.terrain.terrain import Terrain
from tickfolk.view.camera import Matrix
from tickfolk.view.ground import Ground
from tickfolk.view.plane import CLEAR, Plane
from tickfolk.view.words import Words, over, words

_ZENITH, _HORIZON = (72, 150, 226), (206, 230, 236)
_SEA, _FOAM = (36, 112, 190), (214, 238, 250)
_SURFACE_ALPHA = 150  # the water thickens by one for each row down
_FOAM_ROWS = 2
_MOST_EDITS = 64  # since the last frame, that are painted one by one; more are painted by whole tiles
_TILES_AT_FIRST = 4096  # painted before the first frame
_TILES_AHEAD = 8  # painted beyond the screen in each later one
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
        self._seen, self._edits, self._decals = land.version, land.solids.edits, land.decals
        self._water: int | None = None
        # Each area, after the version that it made.
        self._repainted: deque[tuple[int, Area]] = deque(maxlen=_MOST_EDITS)
        if sky is not None:
            rim = words(np.median(sky[:, ::8, :3], axis=1))
            self.sky = Plane(
                words(sky[None, ..., :3]), np.zeros((1, 1), np.int32), (land.width, land.height), rim
            )
        else:
            ends = (_ZENITH, _HORIZON) if background is None else (background, background)
            self.sky = Plane(rim=words(np.linspace(*ends, land.height)))

    def warm_up(self) -> None:
        self._repaint_edits(self._notice(), np.s_[0:0, 0:0])
        if self._stale.size <= _TILES_AT_FIRST:
            self._repaint_tiles(np.s_[:, :])

    def refresh(self, matrix: Matrix, width: int, height: int) -> None:
        edits = self._notice()
        if not (edits or self._stale.any()):
            return
        xs, ys = matrix.inverse().apply(np.array([0, width, 0, width]), np.array([0, 0, height, height]))
        rows, columns = (
            slice(max(int(side.min() - 1) // TILE, 0), max(int(side.max() + 1) // TILE + 1, 0))
            for side in (ys, xs)
        )
        self._repaint_edits(edits, (rows, columns))
        if self._stale[rows, columns].any():
            self._repaint_tiles((rows, columns))
        elif not edits:
            self._paint_ahead(rows, columns)

    def changes_since(self, version: int) -> list[Area] | None:
        areas = [area for made, area in self._repainted if made > version]
        return areas if len(areas) == self.version - version else None

    def _notice(self) -> list[Area]:
        """Returns the areas whose colours may have changed, if they are known. Or else it marks their tiles."""
        land, areas = self._land, []
        if not len(self._tiles):  # a world that is never drawn needs none
            self._tiles = np.zeros((land.stamps.size, TILE, TILE), np.uint32)
            self._sorts = np.zeros(land.stamps.size, np.uint8)
        edits = land.solids.edits - self._edits
        if self._seen != land.version and edits <= _MOST_EDITS and land.decals is self._decals:
            rim, journal = picture.RIM, islice(reversed(land.journal), edits)
            for rows, columns in (area for area in journal if land.stamps[tiles_of(area)].max() > self._seen):
                areas.append(
                    land.area(columns.start - rim, rows.start - rim, columns.stop + rim, rows.stop + rim)
                )
        elif self._seen != land.version:
            self._stale |= picture.changed_tiles(land, self._seen)
        if self._water != land.water:
            lines = [line for line in (self._water, land.water) if line is not None]
            self._stale[max(min(lines), 0) // TILE :] = True
            self._rim, self._rim_top = (CLEAR, 0) if land.water is None else (_WATER, land.water - 1)
            self.version += 1
        self._seen, self._edits, self._decals = land.version, land.solids.edits, land.decals
        self._water = land.water
        return areas

    def _repaint_edits(self, areas: list[Area], seen: Area) -> None:
        """Those that are out of sight wait."""
        for area in areas:
            tiles = tiles_of(area)
            shows = all(a.start < b.stop and b.start < a.stop for a, b in zip(tiles, seen, strict=True))
            if shows and not self._stale[tiles].all():
                self._repaint(area)
            else:
                self._stale[tiles] = True

    def _repaint_tiles(self, among: Area) -> None:
        """The stale ones."""
        tiles = np.zeros_like(self._stale)
        tiles[among], self._stale[among] = self._stale[among], False
        for area in picture.strips(self._land, tiles):
            self._repaint(area)

    def _paint_ahead(self, rows: slice, columns: slice) -> None:
        """A few of the stale tiles that are nearest the screen."""
        top, left = max(rows.start - _TILES_AHEAD, 0), max(columns.start - _TILES_AHEAD, 0)
        ys, xs = np.nonzero(self._stale[top : rows.stop + _TILES_AHEAD, left : columns.stop + _TILES_AHEAD])
        if not len(ys):
            return
        ys, xs = ys + top, xs + left
        gaps = np.max(
            [rows.start - 1 - ys, ys - rows.stop, columns.start - 1 - xs, xs - columns.stop], axis=0
        )
        y, x = (int(places[gaps.argmin()]) for places in (ys, xs))
        x -= x % _TILES_AHEAD
        self._repaint_tiles(np.s_[y : y + 1, x : x + _TILES_AHEAD])

    def _repaint(self, area: Area) -> None:
        """The water fills what the tiles have beyond the map."""
        (rows, columns), numbers = area, self._index[tiles := tiles_of(area)]
        (top, left), (down, across) = (TILE * side.start for side in tiles), numbers.shape
        block = self._tiles[numbers].swapaxes(1, 2).reshape(down * TILE, across * TILE)
        block[rows.start - top : rows.stop - top, columns.start - left : columns.stop - left] = self._paint(
            area
        )
        tall, wide = self._land.height - top, self._land.width - left
        if tall < len(block) or wide < block.shape[1]:
            water = self._water_in(np.arange(top, top + len(block)))[:, None]
            block[tall:], block[:, wide:] = water[tall:], water
        self._replace(numbers, np.ascontiguousarray(block.reshape(down, TILE, across, TILE).swapaxes(1, 2)))
        self._repainted.append((self.version, np.s_[top : top + len(block), left : left + block.shape[1]]))

    def _paint(self, area: Area) -> Words:
        return self._flooded(words(picture.paint(self._land, self._terrain._picture, area)), area)

    def _water_in(self, rows: NDArray[np.integer]) -> Words:
        return self._rim.take(rows - self._rim_top, mode="clip")

    def _flooded(self, painted: Words, area: Area) -> Words:
        rows = area[0]
        dry = rows.stop if self._water is None else min(max(self._water, rows.start), rows.stop)
        if dry == rows.stop:
            return painted
        water = self._water_in(np.arange(dry, rows.stop))[:, None]
        return np.concatenate([painted[: dry - rows.start], over(water, painted[dry - rows.start :])])
