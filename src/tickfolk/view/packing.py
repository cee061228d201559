"""The kernel that turns a picture's RGBA into what the compositor draws from."""

from __future__ import annotations

from tickfolk.view import canvas
from tickfolk.view import constants as view


def premultiply(rgba: memoryview[int], width: int, pool: memoryview[int], at: int, stride: int) -> None:
    """`rgba` has a word for each pixel, with red in the lowest byte."""
    for row in range(len(rgba) // max(width, 1)):
        for column in range(width):
            pixel = rgba[row * width + column]
            opaque = (pixel & 255) << 16 | (pixel & 0xFF00) | (pixel >> 16 & 255) | view.ALPHA
            pool[at + row * stride + column] = canvas.times(opaque, pixel >> 24)


def sort_chunks(pool: memoryview[int], at: int, stride: int, height: int, shades: int, sorts: int) -> None:
    """Write the sort of each CHUNK of each row, from `sorts` on."""
    chunks = stride // view.CHUNK
    for row in range(height):
        for chunk in range(chunks):
            first = at + row * stride + chunk * view.CHUNK
            some = soft = team = 0
            every = 255
            for i in range(first, first + view.CHUNK):
                alpha = pool[i] >> 24
                some |= alpha
                every &= alpha
                soft |= (alpha + 1) & 254
                if shades:
                    team |= pool[i + shades]
            sort = view.OPAQUE if every else view.HARD if some else view.EMPTY
            pool[sorts + row * chunks + chunk] = view.SOFT if soft else view.TEAM if team else sort


def cut_strips(pool: memoryview[int], sorts: int, chunks: int, height: int, strips: memoryview[int]) -> int:
    """The runs down each column of chunks of one sort, with OPAQUE counted as HARD: x, y, height and sort.

    Returns how many there are.
    """
    count = 0
    for chunk in range(chunks):
        before = view.EMPTY
        for row in range(height):
            sort = pool[sorts + row * chunks + chunk]
            sort = view.HARD if sort == view.OPAQUE else sort
            if sort != view.EMPTY:
                if sort != before:
                    strips[4 * count] = chunk * view.CHUNK
                    strips[4 * count + 1] = row
                    strips[4 * count + 2] = 0
                    strips[4 * count + 3] = sort
                    count += 1
                strips[4 * count - 2] += 1
            before = sort
    return count
