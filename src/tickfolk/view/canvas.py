# cython: boundscheck=False
"""The compositor's inner loops. Pixels are 0xAARRGGBB, premultiplied.

Bounds checks are off. `Canvas.aim` proves that the clip rectangle lies in the target, and
every function proves its own indices against that rectangle and against the length of its source.
"""

from __future__ import annotations

from array import array

from tickfolk.view import constants as view


def times(pixel: int, factor: int) -> int:
    """Every channel times factor / 255, rounded."""
    even = (pixel & view.EVEN_BYTES) * factor + view.ROUNDING
    odd = ((pixel >> 8) & view.EVEN_BYTES) * factor + view.ROUNDING
    even += (even >> 8) & view.EVEN_BYTES
    odd += (odd >> 8) & view.EVEN_BYTES
    return ((even >> 8) & view.EVEN_BYTES) | (odd & (view.EVEN_BYTES << 8))


def over(pixel: int, under: int) -> int:
    return pixel + times(under, 255 - (pixel >> 24))


def tinted(pixel: int, tint: int) -> int:
    red = ((pixel >> 16) & 255) * ((tint >> 16) & 255) + 127
    green = ((pixel >> 8) & 255) * ((tint >> 8) & 255) + 127
    blue = (pixel & 255) * (tint & 255) + 127
    return times((pixel >> 24) << 24 | (red // 255) << 16 | (green // 255) << 8 | blue // 255, tint >> 24)


def flashed(pixel: int, flash: int) -> int:
    """`flash` is premultiplied by its strength. The pixel keeps its alpha."""
    return times(pixel, 255 - (flash >> 24)) + times(flash, pixel >> 24)


def fill(target: memoryview[int], start: int, stop: int, pixel: int) -> None:
    for to in range(start, stop):
        target[to] = pixel


def copy(
    target: memoryview[int], start: int, stop: int, source: memoryview[int], at: int, u: int, du: int
) -> None:
    """From the row `at`, stepping `u` along it with TEXEL_SHIFT fraction bits. The caller proves the indices."""
    if du == 1 << view.TEXEL_SHIFT:
        at += (u >> view.TEXEL_SHIFT) - start
        for to in range(start, stop):
            target[to] = source[at + to]
    else:
        for to in range(start, stop):
            target[to] = source[at + (u >> view.TEXEL_SHIFT)]
            u += du


def lay(
    target: memoryview[int],
    start: int,
    stop: int,
    source: memoryview[int],
    at: int,
    stride: int,
    u: int,
    v: int,
    du: int,
    dv: int,
) -> None:
    """The same from a picture, in any direction and over what is there."""
    for to in range(start, stop):
        pixel = source[at + (v >> view.TEXEL_SHIFT) * stride + (u >> view.TEXEL_SHIFT)]
        if pixel >> 24 == 255:
            target[to] = pixel
        elif pixel != 0:
            target[to] = over(pixel, target[to])
        u += du
        v += dv


class Canvas:
    """A target to draw on, and the pool of pictures to draw from.

    `ink` says how a picture is coloured: its team colour, the distance in the pool from a pixel to its team
    shade, its tint and its flash.
    """

    def __init__(self) -> None:
        self.pool = memoryview(array("I", [0]))
        self.release()
        self.ink(0, 0, view.WHITE, 0)

    def aim(self, target: memoryview[int], pitch: int, left: int, top: int, right: int, bottom: int) -> None:
        if left < 0 or top < 0 or right > pitch or (bottom - 1) * pitch + right > len(target):
            raise ValueError("the clip rectangle is outside the target")
        self.target = target
        self.pitch = pitch
        self.left, self.top, self.right, self.bottom = left, top, right, bottom

    def release(self) -> None:
        """Let go of the target, which its owner may keep locked meanwhile."""
        self.aim(self.pool, 0, 0, 0, 0, 0)

    def ink(self, team: int, shades: int, tint: int, flash: int) -> None:
        self.team = team & (view.WHITE >> 8)
        self.shades = max(shades, 0)
        self.tint = tint
        self.flash = times(flash | view.ALPHA, flash >> 24) if flash else 0
        self.is_plain = tint == view.WHITE and self.flash == 0

    def strip(self, at: int, stride: int, x: int, y: int, height: int, sort: int) -> None:
        """Draw a column of CHUNK pixels from `at` in the pool."""
        top = max(y, self.top)
        rows = min(y + height, self.bottom) - top
        at += (top - y) * stride
        if (
            rows <= 0
            or stride < 0
            or at < 0
            or at + (rows - 1) * stride + self.shades + view.CHUNK > len(self.pool)
        ):
            return
        pitch = self.pitch
        to = top * pitch + x
        if x < self.left or x + view.CHUNK > self.right:
            for row in range(rows):
                for j in range(max(self.left - x, 0), min(self.right - x, view.CHUNK)):
                    self.dot(at + row * stride + j, to + row * pitch + j)
        elif sort == view.SOFT or self.tint != view.WHITE or (self.shades and sort == view.TEAM):
            for row in range(rows):
                self.blend(at + row * stride, to + row * pitch)
        elif self.flash:
            for row in range(rows):
                self.stamp_flashed(at + row * stride, to + row * pitch)
        else:
            for row in range(rows):
                self.stamp(at + row * stride, to + row * pitch)

    def block(self, at: int, stride: int, x: int, y: int, width: int, height: int) -> None:
        """Copy an opaque picture."""
        if at < 0 or not 0 <= width <= stride or at + stride * height > len(self.pool):
            return
        left = max(x, self.left)
        right = min(x + width, self.right)
        for row in range(max(y, self.top), min(y + height, self.bottom)):
            to = row * self.pitch
            first = at + (row - y) * stride + left - x
            copy(self.target, to + left, to + right, self.pool, first, 0, 1 << view.TEXEL_SHIFT)

    def stamp(self, at: int, to: int) -> None:
        """Reading everything before writing anything is what lets the C compiler use vector instructions."""
        out = [0, 0, 0, 0, 0, 0, 0, 0]
        for j in range(view.CHUNK):
            pixel = self.pool[at + j]
            keep = (pixel >> 31) - 1
            out[j] = pixel | (self.target[to + j] & keep)
        for j in range(view.CHUNK):
            self.target[to + j] = out[j]

    def stamp_flashed(self, at: int, to: int) -> None:
        """It divides by 256 and does not round, so a channel may be a shade darker than by `flashed`."""
        out = [0, 0, 0, 0, 0, 0, 0, 0]
        flash = self.flash | view.ALPHA
        factor = 255 - (self.flash >> 24)
        for j in range(view.CHUNK):
            pixel = self.pool[at + j]
            keep = (pixel >> 31) - 1
            dimmed = (
                (pixel & view.EVEN_BYTES) * factor & (view.EVEN_BYTES << 8)
                | (pixel & 0xFF00) * factor & 0xFF0000
            ) >> 8
            out[j] = ((dimmed + flash) & ~keep) | (self.target[to + j] & keep)
        for j in range(view.CHUNK):
            self.target[to + j] = out[j]

    def blend(self, at: int, to: int) -> None:
        out = [0, 0, 0, 0, 0, 0, 0, 0]
        for j in range(view.CHUNK):
            out[j] = self.pool[at + j]
        if self.shades:
            for j in range(view.CHUNK):
                out[j] += times(self.team, self.pool[at + self.shades + j])
        if self.tint != view.WHITE:
            for j in range(view.CHUNK):
                out[j] = tinted(out[j], self.tint)
        if self.flash:
            for j in range(view.CHUNK):
                out[j] = flashed(out[j], self.flash)
        for j in range(view.CHUNK):
            out[j] = over(out[j], self.target[to + j])
        for j in range(view.CHUNK):
            self.target[to + j] = out[j]

    def dot(self, at: int, to: int) -> None:
        pixel = self.pool[at]
        if pixel == 0:
            return
        if self.shades:
            pixel += times(self.team, self.pool[at + self.shades])
        if self.tint != view.WHITE:
            pixel = tinted(pixel, self.tint)
        if self.flash:
            pixel = flashed(pixel, self.flash)
        self.target[to] = pixel if pixel >> 24 == 255 else over(pixel, self.target[to])

    def sampled(
        self,
        source: int,
        stride: int,
        height: int,
        x: int,
        end_x: int,
        y: int,
        u: int,
        v: int,
        du: int,
        dv: int,
    ) -> None:
        """Draw part of a screen row from a picture, stepping (u, v) through it with TEXEL_SHIFT fraction bits."""
        if (
            y < self.top
            or y >= self.bottom
            or source < 0
            or source + stride * height + self.shades > len(self.pool)
        ):
            return
        for column in range(max(x, self.left), min(end_x, self.right)):
            across = (u + (column - x) * du) >> view.TEXEL_SHIFT
            down = (v + (column - x) * dv) >> view.TEXEL_SHIFT
            if 0 <= across < stride and 0 <= down < height:
                self.dot(source + down * stride + across, y * self.pitch + column)

    def level(self, at: int, stride: int, sorts: int, x: int, end_x: int, y: int, u: int, du: int) -> None:
        """The same for a screen row that runs rightward along the picture's row `at`, whose chunks have `sorts`."""
        chunks = stride // view.CHUNK
        if (
            y < self.top
            or y >= self.bottom
            or du <= 0
            or min(at, sorts) < 0
            or max(at + stride + self.shades, sorts + chunks) > len(self.pool)
        ):
            return
        column = max(x, self.left) if u >= 0 else max(x + (-u - 1) // du + 1, self.left)
        end_x = min(end_x, self.right)
        while column < end_x:
            across = u + (column - x) * du
            chunk = (across >> view.TEXEL_SHIFT) // view.CHUNK
            if chunk >= chunks:
                return
            sort = self.pool[sorts + chunk]
            while chunk < chunks and self.pool[sorts + chunk] == sort:
                chunk += 1
            stop = min(column + ((chunk * view.CHUNK << view.TEXEL_SHIFT) - across - 1) // du + 1, end_x)
            to = y * self.pitch
            if sort == view.OPAQUE and self.is_plain:
                copy(self.target, to + column, to + stop, self.pool, at, across, du)
            elif sort != view.EMPTY and self.is_plain and not self.shades:
                lay(self.target, to + column, to + stop, self.pool, at, 0, across, 0, du, 0)
            elif sort != view.EMPTY:
                for pixel in range(to + column, to + stop):
                    self.dot(at + (across >> view.TEXEL_SHIFT), pixel)
                    across += du
            column = stop
