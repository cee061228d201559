"""The picture that actors stand on: tiles seen from straight above, lying in the world's plane."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import colors
from tickfolk.art.frame import Pixels
from tickfolk.core.kernels import COMPILED
from tickfolk.space.grid.grid import Grid
from tickfolk.view import constants as view
from tickfolk.view.camera import Matrix
from tickfolk.view.pictures import words
from tickfolk.view.tiling import Tiling

BACKGROUND = (24, 26, 34)
# By `Grid.land`.
_PLAIN_LANDS = [(106, 150, 88), (72, 70, 84), (70, 128, 190), (150, 116, 70), (128, 122, 116), (52, 46, 44)]
_PLAIN_TILE = 16

Words = NDArray[np.uint32]


class Ground:
    """`tiles` is [tile, row, column, RGBA], and `index` says which lies where, stretched over `size` units."""

    def __init__(
        self,
        tiles: Pixels,
        index: NDArray[np.integer],
        size: tuple[float, float],
        background: colors.Rgb = BACKGROUND,
    ) -> None:
        alpha = tiles[..., 3:].astype(np.uint16)
        flat = (tiles[..., :3] * alpha + np.array(background, np.uint16) * (255 - alpha) + 127) // 255
        self._tiles = words(np.concatenate([flat, np.full_like(alpha, 255)], axis=-1))
        self._index = np.ascontiguousarray(index, np.int32)
        self._size = size
        self._outside = colors.pack(background) & view.WHITE
        self._last: tuple[Matrix, Words] | None = None

    @classmethod
    def plain(cls, grid: Grid, background: colors.Rgb = BACKGROUND) -> Ground:
        """A flat colour for each sort of land, with the cells marked."""
        tiles = np.full((len(_PLAIN_LANDS), _PLAIN_TILE, _PLAIN_TILE, 4), 255, np.uint8)
        tiles[..., :3] = np.array(_PLAIN_LANDS)[:, None, None]
        tiles[:, 0, :, 3] = tiles[:, :, 0, 3] = 235
        return cls(tiles, grid.land, (grid.width, grid.height), background)

    def set_time(self, ms: int) -> None:
        """Move any animated tiles on to this time."""

    def render(self, matrix: Matrix, width: int, height: int) -> Words:
        """The screen's pixels, [row, column]. They are kept until the camera moves."""
        if self._last is None or self._last[1].shape != (height, width):
            out = np.empty((height, width), np.uint32)
        elif self._last[0] == matrix:
            return self._last[1]
        else:
            out = self._last[1]
        back = matrix.inverse()
        x, y = back.apply(0.5, 0.5)
        rows, columns = self._index.shape
        per_x, per_y = (
            count / size * (1 << view.TEXEL_SHIFT)
            for count, size in zip((columns, rows), self._size, strict=True)
        )
        steps = [
            round(v)
            for pair in ((x, y), (back.xx, back.yx), (back.xy, back.yy))
            for v in (pair[0] * per_x, pair[1] * per_y)
        ]
        _, tall, wide = self._tiles.shape
        if COMPILED:
            tiling = Tiling(
                self._tiles.ravel().data, wide, tall, self._index.ravel().data, columns, self._outside
            )
            tiling.fill(out.ravel().data, width, *steps)
        else:
            self._fill_with_numpy(out, *steps)
        self._last = matrix, out
        return out

    def _fill_with_numpy(self, out: Words, u0: int, v0: int, ux: int, vx: int, uy: int, vy: int) -> None:
        """The same as `Tiling.fill`, which is too slow to use interpreted."""
        ys, xs = np.ogrid[: out.shape[0], : out.shape[1]]
        u, v = u0 + xs * ux + (ys * uy if uy else 0), v0 + ys * vy + (xs * vx if vx else 0)
        (column, across), (row, down) = (np.divmod(place, 1 << view.TEXEL_SHIFT) for place in (u, v))
        (rows, columns), (_, tall, wide) = self._index.shape, self._tiles.shape
        tile = self._index[row.clip(0, rows - 1), column.clip(0, columns - 1)]
        out[:] = self._tiles[tile, down * tall >> view.TEXEL_SHIFT, across * wide >> view.TEXEL_SHIFT]
        out[(column < 0) | (column >= columns) | (row < 0) | (row >= rows)] = self._outside
