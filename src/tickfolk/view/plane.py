"""Pictures that lie in the world's plane and fill the screen, and the sheets of pixels that are made of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.areas import Area
from tickfolk.core.kernels import COMPILED
from tickfolk.view import constants as view
from tickfolk.view.camera import Matrix
from tickfolk.view.canvas import Canvas
from tickfolk.view.tiling import Overlay, Tiling
from tickfolk.view.words import Words, over

NO_TILES: Words = np.zeros((0, 1, 1), np.uint32)
NOWHERE = np.zeros((0, 0), np.int32)
CLEAR: Words = np.zeros(1, np.uint32)


class Plane:
    """`tiles` is [tile, row, column], and `index` says which lies where. Each covers `pitch` units.

    Beyond them lies the `rim`: a colour for each row of the tiles' pixels, whose first and last go on for ever.
    """

    def __init__(
        self,
        tiles: Words = NO_TILES,
        index: NDArray[np.integer] = NOWHERE,
        pitch: tuple[float, float] = (1, 1),
        rim: Words = CLEAR,
    ) -> None:
        self._tiles, self._sorts = tiles, sorts_of(tiles)
        self._index = np.ascontiguousarray(index, np.int32)
        self._pitch = pitch
        self._rim, self._rim_top = np.ascontiguousarray(rim), 0
        self.version = 0  # grows when its picture changes

    def set_time(self, ms: int) -> None:
        """Move any animated tiles on to this time."""

    def refresh(self, matrix: Matrix, width: int, height: int) -> None:
        """Bring what is on the screen up to date."""

    def changes_since(self, version: int) -> list[Area] | None:
        """The areas of the world in which its picture has changed, if they are known."""
        return [] if version == self.version else None

    def warm_up(self) -> None:
        """Do now what would otherwise be done in play."""

    def _replace(self, which: Any, tiles: Words) -> None:
        self._tiles[which], self._sorts[which] = tiles, sorts_of(tiles)
        self.version += 1

    def _strides(self, matrix: Matrix) -> list[int]:
        """As `Tiling.aim` takes them."""
        back = matrix.inverse()
        pairs = back.apply(0.5, 0.5), (back.xx, back.yx), (back.xy, back.yy)
        return [
            round(part / side * (1 << view.TEXEL_SHIFT))
            for pair in pairs
            for part, side in zip(pair, self._pitch, strict=True)
        ]

    def _tiling(self, onto: Canvas, matrix: Matrix, under: Tiling | None) -> Tiling:
        (_, tall, wide), index = self._tiles.shape, self._index
        tiles, rim = self._tiles.ravel().data, self._rim.data
        tiling = Tiling(
            tiles, self._sorts.data, wide, tall, index.ravel().data, index.shape[1], rim, self._rim_top
        )
        tiling.aim(onto, under, *self._strides(matrix))
        return tiling

    def _sampled(self, matrix: Matrix, width: int, height: int) -> Words:
        """The same as `Tiling.lay`, which is too slow to use interpreted."""
        u0, v0, ux, vx, uy, vy = self._strides(matrix)
        ys, xs = np.indices((height, width), np.int64, sparse=True)
        u, v = u0 + xs * ux + (ys * uy if uy else 0), v0 + ys * vy + (xs * vx if vx else 0)
        (rows, columns), (_, tall, wide) = self._index.shape, self._tiles.shape
        rim: Words = self._rim[((v * tall >> view.TEXEL_SHIFT) - self._rim_top).clip(0, len(self._rim) - 1)]
        if not rows:
            return np.broadcast_to(rim, (height, width))
        (column, across), (row, down) = (np.divmod(place, 1 << view.TEXEL_SHIFT) for place in (u, v))
        tile = self._index[row.clip(0, rows - 1), column.clip(0, columns - 1)]
        inside = self._tiles[tile, down * tall >> view.TEXEL_SHIFT, across * wide >> view.TEXEL_SHIFT]
        return np.where((column < 0) | (column >= columns) | (row < 0) | (row >= rows), rim, inside)


def sorts_of(tiles: Words) -> NDArray[np.uint8]:
    thinnest, thickest = tiles.min(axis=(-2, -1)), tiles.max(axis=(-2, -1))
    return np.where(thinnest >= view.ALPHA, view.OPAQUE, (thickest >> 24 != 0) * view.SOFT).astype(np.uint8)


class Sheet:
    """The screen's picture of a plane, or of one over another. `version` grows when the camera or a plane changes."""

    def __init__(self, is_opaque: bool) -> None:
        self.is_opaque = is_opaque
        self.version = 0
        self._planes: list[tuple[Plane, Matrix]] = []
        self._versions: list[int] = []
        self._pixels: Words = np.zeros((0, 0), np.uint32)
        self._kept = self._laid = 0  # the versions that `_pixels` holds, and that was last laid

    def show(self, planes: Sequence[tuple[Plane, Matrix]], width: int, height: int) -> None:
        for plane, matrix in planes:
            plane.refresh(matrix, width, height)
        versions = [plane.version for plane, _ in planes]
        is_still = list(planes) == self._planes and self._pixels.shape == (height, width)
        if not is_still or versions != self._versions:
            is_mended = is_still and self._mend()
            self._planes, self._versions = list(planes), versions
            self.version += 1
            if is_mended:
                self._kept = self._laid = self.version
        if self._pixels.shape != (height, width):
            # Written now, or play would wait for its memory.
            self._pixels = np.full((height, width), 0, np.uint32)

    @property
    def pixels(self) -> Words:
        if self._kept == self.version:
            return self._pixels
        height, width = self._pixels.shape
        if not self.is_opaque:
            self._pixels[:] = 0
        if COMPILED:
            self._lay_tiles(Canvas(self._pixels.ravel().data, width, 0, 0, width, height))
        else:
            for plane, matrix in self._planes:
                self._pixels[:] = over(plane._sampled(matrix, width, height), self._pixels)
        self._kept = self.version
        return self._pixels

    def lay(self, onto: Canvas) -> None:
        """Its tiles go straight to the canvas; but an opaque one that stands still is kept, and copied."""
        if self._laid == self.version and self.is_opaque:
            Overlay(onto, self.pixels.ravel().data, self._pixels.shape[1]).lay()
        else:
            self._lay_tiles(onto)
        self._laid = self.version

    def _mend(self) -> bool:
        """Lay again only what has changed in the kept pixels, if that can be done."""
        changes = [
            plane.changes_since(was) for (plane, _), was in zip(self._planes, self._versions, strict=True)
        ]
        if not (COMPILED and self.is_opaque and self._kept == self.version) or None in changes:
            return False
        height, width = self._pixels.shape
        for (_, matrix), areas in zip(self._planes, changes, strict=True):
            for rows, columns in areas or ():
                corners = [
                    matrix.apply(x, y) for x in (columns.start, columns.stop) for y in (rows.start, rows.stop)
                ]
                (left, right), (top, bottom) = (
                    (max(int(min(places)) - 1, 0), min(int(max(places)) + 2, side))
                    for places, side in zip(zip(*corners, strict=True), (width, height), strict=True)
                )
                if left < right and top < bottom:
                    self._lay_tiles(Canvas(self._pixels.ravel().data, width, left, top, right, bottom))
        return True

    def _lay_tiles(self, onto: Canvas) -> None:
        tiling = None
        for plane, matrix in self._planes:
            tiling = plane._tiling(onto, matrix, tiling)
        assert tiling is not None
        tiling.lay()
