"""The software compositor: draws a draw list straight into 32-bit pixels."""

from __future__ import annotations

import math
from collections.abc import Callable

from tickfolk.art import sprites
from tickfolk.core.columns import Table
from tickfolk.view import constants as view
from tickfolk.view.canvas import Canvas
from tickfolk.view.drawlist import DrawList


class Page:
    """Room for the pixels of pictures. It never grows, so nothing is copied in play."""

    def __init__(self, pixels: memoryview[int]) -> None:
        self.pixels = pixels


class Compositor:
    """Picture 2p is the shadow of pose p, and 2p + 1 its body. `pack` is called for one that is not yet packed."""

    def __init__(self, pack: Callable[[Compositor, int], None]) -> None:
        self.pack = pack
        self.canvas = Canvas()
        self.pictures = Table()
        self.pages: list[Page] = []
        self.open_page = -1
        self.strips = Table()
        self.bind()

    def bind(self) -> None:
        self.stride = self.pictures.ints("stride", "q")  # 0 until it is packed; padded to whole chunks
        self.width = self.pictures.ints("width", "q")
        self.is_block = self.pictures.ints("is_block", "q")  # all its pixels are opaque
        self.height = self.pictures.ints("height", "q")
        self.left = self.pictures.floats("left", "d")  # from the hotspot
        self.top = self.pictures.floats("top", "d")
        self.page = self.pictures.ints("page", "q")
        self.sorts = self.pictures.ints("sorts", "q")  # where those of its chunks are in the page
        self.plain = self.pictures.ints("plain", "q")  # and its pixels
        self.bare = self.pictures.ints("bare", "q")  # the same without the team's share, then the team shades
        self.first_strip = self.pictures.ints("first_strip", "q")
        self.end_strip = self.pictures.ints("end_strip", "q")
        self.strip_x = self.strips.ints("x", "i")
        self.strip_y = self.strips.ints("y", "i")
        self.strip_height = self.strips.ints("height", "i")
        self.strip_sort = self.strips.ints("sort", "i")

    def turn_to(self, number: int) -> None:
        page = self.pages[number]
        self.canvas.pool = page.pixels
        self.open_page = number

    def draw(self, items: DrawList, first: int, end: int) -> None:
        """Draw the items with keys from `first` up to `end`."""
        for i in range(first, end):
            row = items.keys[i] & view.ROW_MASK
            body = items.keys[i] & view.BODY != 0
            picture = 2 * items.pose[row] + body
            if picture >= len(self.stride) or self.stride[picture] == 0:
                self.pack(self, picture)
            if self.page[picture] != self.open_page:
                self.turn_to(self.page[picture])
            source = self.plain[picture]
            shades = 0
            if items.team_color[row] != 0 and self.bare[picture] != source:
                source = self.bare[picture]
                shades = self.stride[picture] * self.height[picture]
            self.canvas.ink(items.team_color[row], shades, items.tint[row], items.flash[row] if body else 0)
            y = items.y[row] if body else items.shadow_y[row]
            if items.scale_x[row] == 1 and items.scale_y[row] == 1 and items.rotation[row] == 0:
                self.upright(picture, source, items.x[row], y)
            elif items.scale_x[row] != 0 and items.scale_y[row] != 0:
                self.transformed(
                    picture,
                    source,
                    items.x[row],
                    y,
                    items.scale_x[row],
                    items.scale_y[row],
                    items.rotation[row],
                )

    def upright(self, picture: int, source: int, x: float, y: float) -> None:
        left = nearest(x + self.left[picture])
        top = nearest(y + self.top[picture])
        stride = self.stride[picture]
        if self.is_block[picture] and self.canvas.is_plain:
            self.canvas.block(source, stride, left, top, self.width[picture], self.height[picture])
            return
        if stride > view.WIDEST_IN_STRIPS:
            for row in range(
                max(self.canvas.top - top, 0), min(self.canvas.bottom - top, self.height[picture])
            ):
                self.level(picture, source, row, left, left + stride, top + row, 0, 1 << view.TEXEL_SHIFT)
        for i in range(self.first_strip[picture], self.end_strip[picture]):
            column = self.strip_x[i]
            row = self.strip_y[i]
            at = source + row * stride + column
            self.canvas.strip(at, stride, left + column, top + row, self.strip_height[i], self.strip_sort[i])

    def level(self, picture: int, source: int, row: int, x: int, end_x: int, y: int, u: int, du: int) -> None:
        stride = self.stride[picture]
        sorts = self.sorts[picture] + row * (stride // view.CHUNK)
        self.canvas.level(source + row * stride, stride, sorts, x, end_x, y, u, du)

    def transformed(
        self, picture: int, source: int, x: float, y: float, scale_x: float, scale_y: float, rotation: float
    ) -> None:
        """Each pixel takes the picture's pixel under its centre."""
        canvas = self.canvas
        stride = self.stride[picture]
        height = self.height[picture]
        half_x = self.width[picture] * 0.5
        half_y = height * 0.5
        cos, sin = sprites.turned(1.0, 0.0, rotation)
        middle_x, middle_y = sprites.turned(
            (self.left[picture] + half_x) * scale_x, (self.top[picture] + half_y) * scale_y, rotation
        )
        x = nearest(x)
        y = nearest(y)
        reach_x = abs(half_x * scale_x * cos) + abs(half_y * scale_y * sin)
        reach_y = abs(half_x * scale_x * sin) + abs(half_y * scale_y * cos)
        left = max(nearest(x + middle_x - reach_x - 0.5), canvas.left)
        right = min(nearest(x + middle_x + reach_x + 0.5), canvas.right)
        du = texels(cos / scale_x)
        dv = texels(-sin / scale_y)
        dx = left + 0.5 - x
        top = max(nearest(y + middle_y - reach_y - 0.5), canvas.top)
        for row in range(top, min(nearest(y + middle_y + reach_y + 0.5), canvas.bottom)):
            dy = row + 0.5 - y
            u = texels((dx * cos + dy * sin) / scale_x - self.left[picture])
            v = texels((dy * cos - dx * sin) / scale_y - self.top[picture])
            if dv != 0 or du <= 0 or stride <= view.WIDEST_IN_STRIPS:
                canvas.sampled(source, stride, height, left, right, row, u, v, du, dv)
            elif 0 <= v >> view.TEXEL_SHIFT < height:
                self.level(picture, source, v >> view.TEXEL_SHIFT, left, right, row, u, du)


def nearest(value: float) -> int:
    rounded = int(math.floor(min(max(value, -1e9), 1e9) + 0.5))  # noqa: RUF046
    return rounded  # noqa: RET504


def texels(value: float) -> int:
    fraction = int(math.floor(min(max(value, -1e6), 1e6) * (1 << view.TEXEL_SHIFT) + 0.5))  # noqa: RUF046
    return fraction  # noqa: RET504
