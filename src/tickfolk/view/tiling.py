"""The kernel that lays the ground's tiles on the screen, under any projection, zoom and turn."""

from __future__ import annotations

from tickfolk.view import constants as view


class Tiling:
    """`index` has a tile number for each of `columns` by `rows` places; a tile is `width` by `height` pixels."""

    def __init__(
        self,
        tiles: memoryview[int],
        width: int,
        height: int,
        index: memoryview[int],
        columns: int,
        outside: int,
    ) -> None:
        self.tiles = tiles
        self.width = width
        self.height = height
        self.index = index
        self.columns = columns
        self.rows = len(index) // columns
        self.outside = outside

    def fill(
        self, out: memoryview[int], pitch: int, u0: int, v0: int, ux: int, vx: int, uy: int, vy: int
    ) -> None:
        """(u0, v0) is the place under the first pixel, in tiles with TEXEL_SHIFT fraction bits; then its steps."""
        tiles = self.tiles
        index = self.index
        width = self.width
        height = self.height
        columns = self.columns
        rows = self.rows
        fraction = (1 << view.TEXEL_SHIFT) - 1
        for y in range(len(out) // pitch):
            u = u0 + y * uy
            v = v0 + y * vy
            for to in range(y * pitch, (y + 1) * pitch):
                column = u >> view.TEXEL_SHIFT
                row = v >> view.TEXEL_SHIFT
                if 0 <= column < columns and 0 <= row < rows:
                    line = index[row * columns + column] * height + (
                        (v & fraction) * height >> view.TEXEL_SHIFT
                    )
                    out[to] = tiles[line * width + ((u & fraction) * width >> view.TEXEL_SHIFT)]
                else:
                    out[to] = self.outside
                u += ux
                v += vx
