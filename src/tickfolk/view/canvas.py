# cython: boundscheck=False
"""The compositor's inner loops. Pixels are 0xAARRGGBB, premultiplied.

Bounds checks are off in this file alone. `Canvas.aim` proves that the clip rectangle lies in the target, and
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


class Canvas:
    """A target to draw on, and the pool of pictures to draw from.

    `ink` says how a picture is coloured: its team colour, the distance in the pool from a pixel to its team
    shade, and its tint.
    """

    def __init__(self) -> None:
        self.pool = memoryview(array("I", [0]))
        self.release()
        self.ink(0, 0, view.WHITE)

    def aim(self, target: memoryview[int], pitch: int, left: int, top: int, right: int, bottom: int) -> None:
        if left < 0 or top < 0 or right > pitch or (bottom - 1) * pitch + right > len(target):
            raise ValueError("the clip rectangle is outside the target")
        self.target = target
        self.pitch = pitch
        self.left, self.top, self.right, self.bottom = left, top, right, bottom

    def release(self) -> None:
        """Let go of the target, which its owner may keep locked meanwhile."""
        self.aim(self.pool, 0, 0, 0, 0, 0)

    def ink(self, team: int, shades: int, tint: int) -> None:
        self.team = team & (view.WHITE >> 8)
        self.shades = max(shades, 0)
        self.tint = tint

    def chunks(
        self,
        spots: memoryview[int],
        first: int,
        end: int,
        source: int,
        stride: int,
        x: int,
        y: int,
        hard: bool,
    ) -> None:
        """Draw runs of CHUNK pixels. A spot is row << 16 | column. In `hard` ones each pixel is all or nothing."""
        if first < 0 or end > len(spots):
            return
        last = len(self.pool) - self.shades - view.CHUNK
        plain = self.tint == view.WHITE
        for i in range(first, end):
            row = spots[i] >> 16
            column = spots[i] & 0xFFFF
            at = source + row * stride + column
            row += y
            column += x
            if row < self.top or row >= self.bottom or at < 0 or at > last:
                continue
            to = row * self.pitch + column
            if plain and self.left <= column <= self.right - view.CHUNK:
                if hard:
                    self.stamp(at, to)
                else:
                    self.blend(at, to)
            else:
                for j in range(max(self.left - column, 0), min(self.right - column, view.CHUNK)):
                    self.dot(at + j, to + j)

    def stamp(self, at: int, to: int) -> None:
        """Reading everything before writing anything is what lets the C compiler use vector instructions."""
        out = [0, 0, 0, 0, 0, 0, 0, 0]
        for j in range(view.CHUNK):
            pixel = self.pool[at + j]
            under = self.target[to + j]
            out[j] = pixel | (under if pixel == 0 else 0)
        for j in range(view.CHUNK):
            self.target[to + j] = out[j]

    def blend(self, at: int, to: int) -> None:
        out = [0, 0, 0, 0, 0, 0, 0, 0]
        for j in range(view.CHUNK):
            out[j] = self.pool[at + j]
        if self.shades:
            for j in range(view.CHUNK):
                out[j] += times(self.team, self.pool[at + self.shades + j])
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
