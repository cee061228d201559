# cython: boundscheck=False
"""The kernel that lays a plane's tiles on the screen, under any projection, zoom and turn.

Bounds checks are off. `Tiling` proves the lengths of its arrays, `fill` those of its target, and a run of pixels ends
where it leaves its tile.
"""

from __future__ import annotations

from tickfolk.view import canvas
from tickfolk.view import constants as view


class Tiling:
    """`index` has a tile number for each place, in rows of `columns`. A tile is `width` by `height` pixels.

    Beyond the tiles lies the `rim`: a colour for each row of pixels from `rim_top` down, whose ends go on for ever.
    """

    def __init__(
        self,
        tiles: memoryview[int],
        sorts: memoryview[int],
        width: int,
        height: int,
        index: memoryview[int],
        columns: int,
        rim: memoryview[int],
        rim_top: int,
    ) -> None:
        if min(width, height, len(rim)) < 1 or len(tiles) != len(sorts) * width * height:
            raise ValueError("the tiles do not fit their sizes")
        self.tiles, self.sorts, self.width, self.height = tiles, sorts, width, height
        self.index, self.columns, self.rows = index, max(columns, 0), len(index) // max(columns, 1)
        self.rim, self.rim_top = rim, rim_top
        self.under: Tiling | None = None

    def aim(self, under: Tiling | None, u0: int, v0: int, ux: int, vx: int, uy: int, vy: int) -> None:
        """(u0, v0) is the place under the first pixel, in tiles with TEXEL_SHIFT fraction bits; then its steps."""
        self.under = under
        self.u0, self.v0, self.ux, self.vx, self.uy, self.vy = u0, v0, ux, vx, uy, vy

    def fill(self, out: memoryview[int], pitch: int) -> None:
        """The plane `under` it is drawn only where it shows."""
        if pitch < 1:
            return
        self.out = out
        if self.under is not None:
            self.under.out = out
        for y in range(len(out) // pitch):
            self.line(y * pitch, y, 0, pitch)

    def line(self, first: int, y: int, x: int, end: int) -> None:
        """From `x` up to `end` in the row of the screen that starts at the pixel `first`."""
        bare = x  # from here on, what lies under it is yet to be drawn
        while x < end:
            u = self.u0 + y * self.uy + x * self.ux
            v = self.v0 + y * self.vy + x * self.vx
            column = u >> view.TEXEL_SHIFT
            row = v >> view.TEXEL_SHIFT
            tile = -1
            if 0 <= column < self.columns and 0 <= row < self.rows:
                stop = min(x + min(stay(u, self.ux), stay(v, self.vx)), end)
                tile = self.index[row * self.columns + column]
                sort = self.sorts[tile] if 0 <= tile < len(self.sorts) else view.EMPTY
            else:
                stop = min(x + max(wait(u, self.ux, self.columns), wait(v, self.vx, self.rows)), end)
                sort = self.rim_sort(v, v + (stop - 1 - x) * self.vx)
            if sort != view.EMPTY:
                self.underlay(first, y, bare, x if sort == view.OPAQUE else stop)
                bare = stop
                if tile < 0:
                    self.lay_rim(first + x, first + stop, v)
                else:
                    self.lay_tile(first + x, first + stop, tile, u, v, sort == view.OPAQUE)
            x = stop
        self.underlay(first, y, bare, end)

    def underlay(self, first: int, y: int, x: int, end: int) -> None:
        if x >= end:
            return
        if self.under is not None:
            self.under.line(first, y, x, end)
        else:
            canvas.fill(self.out, first + x, first + end, 0)

    def lay_tile(self, start: int, stop: int, tile: int, u: int, v: int, opaque: bool) -> None:
        width = self.width
        at = tile * self.height * width
        across = (u & view.TEXEL_FRACTION) * width
        down = (v & view.TEXEL_FRACTION) * self.height
        step = self.ux * width
        fall = self.vx * self.height
        if opaque and fall == 0:
            canvas.copy(
                self.out, start, stop, self.tiles, at + (down >> view.TEXEL_SHIFT) * width, across, step
            )
        else:
            canvas.lay(self.out, start, stop, self.tiles, at, width, across, down, step, fall)

    def rim_row(self, v: int) -> int:
        return min(max((v * self.height >> view.TEXEL_SHIFT) - self.rim_top, 0), len(self.rim) - 1)

    def rim_sort(self, v: int, last_v: int) -> int:
        """Its ends tell, as a rim never grows thinner downward."""
        one = self.rim[self.rim_row(v)]
        other = self.rim[self.rim_row(last_v)]
        if one | other == 0:
            return view.EMPTY
        return view.OPAQUE if (one & other) >> 24 == 255 else view.SOFT

    def lay_rim(self, start: int, stop: int, v: int) -> None:
        row = self.rim_row(v)
        pixel = self.rim[row]
        if pixel >> 24 == 255 and row == self.rim_row(v + (stop - 1 - start) * self.vx):
            canvas.fill(self.out, start, stop, pixel)
            return
        for to in range(start, stop):
            pixel = self.rim[self.rim_row(v)]
            self.out[to] = pixel if pixel >> 24 == 255 else canvas.over(pixel, self.out[to])
            v += self.vx


def stay(place: int, step: int) -> int:
    """How many pixels, from this one on, are in the same column or row of tiles."""
    if step == 0:
        return view.ENDLESS
    inside = place & view.TEXEL_FRACTION
    return (view.TEXEL_FRACTION - inside) // step + 1 if step > 0 else inside // -step + 1


def wait(place: int, step: int, count: int) -> int:
    """How many pixels, from this one on, come before one that is among `count` columns or rows."""
    beyond = place - (count << view.TEXEL_SHIFT)
    if place >= 0 and beyond < 0:
        return 0
    if count > 0 and place < 0 and step > 0:
        return min((-place - 1) // step + 1, view.ENDLESS)
    if count > 0 and beyond >= 0 and step < 0:
        return min(beyond // -step + 1, view.ENDLESS)
    return view.ENDLESS
