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
            if vx == 0 and ux > 0 and 0 <= v >> view.TEXEL_SHIFT < rows:
                self.fill_level(out, y * pitch, (y + 1) * pitch, u, v, ux)
                continue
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

    def fill_level(self, out: memoryview[int], to: int, end: int, u: int, v: int, ux: int) -> None:
        """A row of the screen that runs along a row of tiles: one look-up serves all its pixels in a tile."""
        tiles = self.tiles
        fraction = (1 << view.TEXEL_SHIFT) - 1
        first = (v >> view.TEXEL_SHIFT) * self.columns
        down = (v & fraction) * self.height >> view.TEXEL_SHIFT
        step = ux * self.width
        while to < end:
            column = u >> view.TEXEL_SHIFT
            stop = min(to + (fraction - (u & fraction)) // ux + 1, end)
            across = (u & fraction) * self.width
            u += (stop - to) * ux
            if 0 <= column < self.columns:
                line = (self.index[first + column] * self.height + down) * self.width
                for pixel in range(to, stop):
                    out[pixel] = tiles[line + (across >> view.TEXEL_SHIFT)]
                    across += step
            else:
                for pixel in range(to, stop):
                    out[pixel] = self.outside
            to = stop
