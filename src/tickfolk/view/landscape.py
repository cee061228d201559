"""The picture behind the actors of a Terrain: sky, land and water, painted where it is first seen or has changed."""

from __future__ import annotations

import numpy as np

from tickfolk.art import colors
from tickfolk.art.frame import Pixels
from tickfolk.space.terrain import picture
from tickfolk.space.terrain.constants import TILE
from tickfolk.space.terrain.land import Area
from tickfolk.space.terrain.terrain import Terrain
from tickfolk.view.camera import Matrix
from tickfolk.view.ground import Ground, Words
from tickfolk.view.pictures import words

_ZENITH, _HORIZON = (72, 150, 226), (206, 230, 236)
_SEA, _FOAM = (36, 112, 190), (214, 238, 250)
_SURFACE_ALPHA, _DEEP_ALPHA = 150, 255  # the water thickens by one for each row down
_FOAM_ROWS = 2
_OUTSIDE = 0  # no colour is this word, as all are opaque


class Landscape(Ground):
    """`sky` is stretched behind the map. Without one, or a flat `background`, there is a plain gradient."""

    def __init__(
        self, terrain: Terrain, sky: Pixels | None = None, background: colors.Rgb | None = None
    ) -> None:
        self._terrain = terrain
        self._land = land = terrain._land
        self._sky = sky
        self._index = np.arange(land.stamps.size, dtype=np.int32).reshape(land.stamps.shape)
        self._size = (land.stamps.shape[1] * TILE, land.stamps.shape[0] * TILE)
        self._tiles = np.zeros((0, TILE, TILE), np.uint32)  # made when first drawn
        self._outside = _OUTSIDE
        self._last = None
        self._stale = np.ones(land.stamps.shape, np.bool_)
        self._version = land.version
        self._water = land.water
        if sky is not None:
            self._sky_rows = np.median(sky[:, ::8, :3], axis=1)[
                np.arange(land.height) * len(sky) // land.height
            ]
        else:
            ends = (_ZENITH, _HORIZON) if background is None else (background, background)
            self._sky_rows = np.linspace(*ends, land.height)

    def render(self, matrix: Matrix, width: int, height: int) -> Words:
        if (self._version, self._water) != (self._land.version, self._land.water):
            self._notice()
        self._repaint(matrix, width, height)
        if self._last is not None and self._last[0] == matrix and self._last[1].shape == (height, width):
            return self._last[1]
        out = super().render(matrix, width, height)
        if not out[[0, 0, -1, -1], [0, -1, 0, -1]].all():
            back = matrix.inverse()
            ys, xs = np.ogrid[:height, :width]
            rows = np.floor(back.yy * (ys + 0.5) + back.y0 + (back.yx * (xs + 0.5) if back.yx else 0)).astype(
                int
            )
            np.copyto(
                out, self._flooded(self._sky_rows[rows.clip(0, self._land.height - 1)], rows), where=out == 0
            )
        return out

    def _notice(self) -> None:
        """Mark the tiles in which the land or the water has changed."""
        land = self._land
        self._stale |= picture.changed_tiles(land, self._version)
        if self._water != land.water:
            lines = [line for line in (self._water, land.water) if line is not None]
            self._stale[max(min(lines), 0) // TILE :] = True
        self._version, self._water = land.version, land.water
        self._last = None

    def _repaint(self, matrix: Matrix, width: int, height: int) -> None:
        """The stale tiles that are on the screen."""
        land = self._land
        if not len(self._tiles):
            self._tiles = np.zeros((land.stamps.size, TILE, TILE), np.uint32)
        xs, ys = matrix.inverse().apply(np.array([0, width, 0, width]), np.array([0, 0, height, height]))
        seen = tuple(
            slice(max(int(side.min() - 1) // TILE, 0), max(int(side.max() + 1) // TILE + 1, 0))
            for side in (ys, xs)
        )
        if not self._stale[seen].any():
            return
        tiles = np.zeros_like(self._stale)
        tiles[seen], self._stale[seen], self._last = self._stale[seen], False, None
        for rows, columns in picture.strips(land, tiles):
            painted = self._paint((rows, columns))
            tall, wide = painted.shape
            strip = np.pad(painted, ((0, -tall % TILE), (0, -wide % TILE))).reshape(TILE, -1, TILE)
            first = self._index[rows.start // TILE, columns.start // TILE]
            self._tiles[first : first + strip.shape[1]] = strip.swapaxes(0, 1)

    def _paint(self, area: Area) -> Words:
        land = picture.paint(self._land, self._terrain._picture, area)
        return self._flooded(over(land[..., :3], self._sky_of(area), land[..., 3:]), np.ogrid[area][0])

    def _sky_of(self, area: Area) -> Pixels:
        ys, xs = np.ogrid[area]
        if self._sky is None:
            return np.asarray(self._sky_rows[ys], np.uint8)
        tall, wide, _ = self._sky.shape
        return self._sky[ys * tall // self._land.height, xs * wide // self._land.width, :3]

    def _flooded(self, rgb: Pixels, rows: np.typing.NDArray[np.integer]) -> Words:
        if self._water is not None and rows.max() >= self._water:
            depth = (rows - self._water)[..., None]
            alpha = np.where(depth < 0, 0, np.minimum(_SURFACE_ALPHA + depth, _DEEP_ALPHA))
            rgb = over(np.where(depth < _FOAM_ROWS, _FOAM, _SEA), rgb, alpha)
        return words(np.concatenate([rgb, np.full_like(rgb[..., :1], 255)], axis=-1))


def over(front: Pixels, back: Pixels, alpha: Pixels) -> Pixels:
    share = alpha.astype(np.uint16)
    mixed = front.astype(np.uint16) * share + back.astype(np.uint16) * (255 - share)
    return np.asarray((mixed + 127) // 255, np.uint8)
