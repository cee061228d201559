"""The kernel that lays a plane's tiles on the screen, under any projection, zoom and turn.

It checks no bounds. `Tiling` proves the lengths of its arrays, and a run of pixels ends where it leaves its tile.
"""

from __future__ import annotations

from tickfolk.core import pool
from tickfolk.core.columns import Narrows, Octets, Unsigned, Unsigneds
from tickfolk.core.kernels import nogil
from tickfolk.view import canvas
from tickfolk.view import constants as view
from tickfolk.view.canvas import Canvas


class Tiling:
    """`index` has a tile number for each place, in rows of `columns`. A tile is `width` by `height` pixels.

    Beyond the tiles lies the `rim`: a colour for each row of pixels from `rim_top` down, whose ends go on for ever.
    """

    def __init__(
        self,
        tiles: Unsigneds,
        sorts: Octets,
        width: int,
        height: int,
        index: Narrows,
        columns: int,
        rim: Unsigneds,
        rim_top: int,
    ) -> None:
        if min(width, height, len(rim)) < 1 or len(tiles) != len(sorts) * width * height:
            raise ValueError("the tiles do not fit their sizes")
        self.tiles, self.sorts, self.width, self.height = tiles, sorts, width, height
        self.index, self.columns, self.rows = index, max(columns, 0), len(index) // max(columns, 1)
        self.rim, self.rim_top = rim, rim_top

    def aim(
        self, onto: Canvas, under: Tiling | None, u0: int, v0: int, ux: int, vx: int, uy: int, vy: int
    ) -> None:
        """(u0, v0) is the place under the first pixel, in tiles with TEXEL_SHIFT fraction bits; then its steps."""
        self.canvas = onto
        self.under: Tiling = under  # type: ignore[assignment]
        self.u0, self.v0, self.ux, self.vx, self.uy, self.vy = u0, v0, ux, vx, uy, vy

    def lay(self) -> None:
        """Over what is there. The plane `under` it is drawn only where it shows."""
        pool.share(lay_rows, self, self.canvas.bottom - self.canvas.top, self.canvas.piece_rows())

    @nogil
    def rows_alike(self, y: int) -> int:
        """How many rows of the screen, from this one on, cross the same tiles at the same places in every plane."""
        if self.vx or self.uy:
            return 1
        rows = stay(self.v0 + y * self.vy, self.vy) if self.rows else view.ENDLESS
        return rows if self.under is None else min(rows, self.under.rows_alike(y))

    @nogil
    def line(self, y: int, rows: int, x: int, end: int) -> None:
        """From `x` up to `end` in some rows of the screen that are alike."""
        pitch = self.canvas.pitch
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
                outside = max(canvas.wait(u, self.ux, self.columns), canvas.wait(v, self.vx, self.rows))
                stop = min(x + outside, end)
                sort = self.rim_sort(v, v + (stop - 1 - x) * self.vx + (rows - 1) * self.vy)
            if sort != view.EMPTY:
                self.underlay(y, rows, bare, x if sort == view.OPAQUE else stop)
                bare = stop
                if tile >= 0:
                    self.lay_tile(y * pitch + x, stop - x, rows, tile, u, v, sort == view.OPAQUE)
                for i in range(rows if tile < 0 else 0):
                    self.lay_rim((y + i) * pitch + x, stop - x, v + i * self.vy)
            x = stop
        self.underlay(y, rows, bare, end)

    @nogil
    def underlay(self, y: int, rows: int, x: int, end: int) -> None:
        if x < end and self.under is not None:
            self.under.line(y, rows, x, end)

    @nogil
    def lay_tile(self, to: int, count: int, rows: int, tile: int, u: int, v: int, opaque: bool) -> None:
        onto = self.canvas
        width = self.width
        at = tile * self.height * width
        across = (u & view.TEXEL_FRACTION) * width
        down = (v & view.TEXEL_FRACTION) * self.height
        step = self.ux * width
        fall = self.vx * self.height
        for _ in range(rows):
            if opaque and fall == 0:
                canvas.copy(
                    onto.pixels, to, count, self.tiles, at + (down >> view.TEXEL_SHIFT) * width, across, step
                )
            elif opaque:
                canvas.walk(onto.pixels, to, count, self.tiles, at, width, across, down, step, fall)
            else:
                canvas.sample(
                    onto.pixels,
                    to,
                    count,
                    self.tiles,
                    at,
                    width,
                    across,
                    down,
                    step,
                    fall,
                    0,
                    0,
                    view.WHITE,
                    0,
                )
            to, down = to + onto.pitch, down + self.vy * self.height

    @nogil
    def rim_row(self, v: int) -> int:
        return min(max((v * self.height >> view.TEXEL_SHIFT) - self.rim_top, 0), len(self.rim) - 1)

    @nogil
    def rim_sort(self, v: int, last_v: int) -> int:
        """Its ends tell, as a rim never grows thinner downward."""
        one: Unsigned = self.rim[self.rim_row(v)]
        other: Unsigned = self.rim[self.rim_row(last_v)]
        if one | other == 0:
            return view.EMPTY
        return view.OPAQUE if (one & other) >> 24 == 255 else view.SOFT

    @nogil
    def lay_rim(self, to: int, count: int, v: int) -> None:
        """It is a picture one pixel wide, with a run of one colour at each end."""
        onto = self.canvas
        down = v * self.height - (self.rim_top << view.TEXEL_SHIFT)
        fall = self.vx * self.height
        while count > 0:
            row = min(max(down >> view.TEXEL_SHIFT, 0), len(self.rim) - 1)
            run = min(canvas.wait(down, fall, len(self.rim)), count)
            if run == 0 and fall != 0:
                run = canvas.leave(down, fall, len(self.rim), count)
                canvas.sample(onto.pixels, to, run, self.rim, 0, 0, down, 0, fall, 0, 0, 0, view.WHITE, 0)
            else:
                run = run or count
                canvas.fill(onto.pixels, to, run, self.rim[row])
            to, count, down = to + run, count - run, down + run * fall


class Overlay:
    """Opaque pixels for the whole of a screen that is `width` wide."""

    def __init__(self, onto: Canvas, pixels: Unsigneds, width: int) -> None:
        if onto.right > width or onto.bottom * width > len(pixels):
            raise ValueError("the pixels do not cover the clip rectangle")
        self.canvas, self.pixels, self.width = onto, pixels, width

    def lay(self) -> None:
        pool.share(overlay_rows, self, self.canvas.bottom - self.canvas.top, self.canvas.piece_rows())


@nogil
def lay_rows(tiling: Tiling, first: int, end: int, thread: int) -> None:
    """A turned plane goes in blocks, so that few tiles are being read at once."""
    onto = tiling.canvas
    y, bottom = onto.top + first, onto.top + end
    while y < bottom and not (tiling.vx or tiling.uy):
        rows = min(tiling.rows_alike(y), bottom - y, view.ROWS_AT_ONCE)
        tiling.line(y, rows, onto.left, onto.right)
        y += rows
    while y < bottom:
        x = onto.left
        while x < onto.right:
            for row in range(y, min(y + view.BLOCK_ROWS, bottom)):
                tiling.line(row, 1, x, min(x + view.BLOCK_COLUMNS, onto.right))
            x += view.BLOCK_COLUMNS
        y += view.BLOCK_ROWS


@nogil
def overlay_rows(overlay: Overlay, first: int, end: int, thread: int) -> None:
    onto = overlay.canvas
    count, step = onto.right - onto.left, 1 << view.TEXEL_SHIFT
    for y in range(onto.top + first, onto.top + end):
        to, at = y * onto.pitch + onto.left, y * overlay.width + onto.left
        canvas.copy(onto.pixels, to, count, overlay.pixels, at, 0, step)


@nogil
def stay(place: int, step: int) -> int:
    """How many pixels, from this one on, are in the same column or row of tiles."""
    if step == 0:
        return view.ENDLESS
    inside = place & view.TEXEL_FRACTION
    return (view.TEXEL_FRACTION - inside) // step + 1 if step > 0 else inside // -step + 1
