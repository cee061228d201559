"""Colours as callers write them, and as the columns hold them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tickfolk.core.errors import TickfolkError

Color = str | Sequence[int]
Rgb = tuple[int, int, int]

_OPAQUE = -1 << 24


def rgb(color: Any, name: str) -> Rgb:
    """A name such as "crimson", a "#rrggbb", or three numbers (a fourth is ignored)."""
    try:
        if isinstance(color, str):
            from PIL import ImageColor

            color = ImageColor.getrgb(color)
        if len(color) in (3, 4) and all(0 <= part <= 255 and part == int(part) for part in color):
            return int(color[0]), int(color[1]), int(color[2])
    except (TypeError, ValueError, KeyError):
        pass
    raise TickfolkError(f'{name} is {color!r}. Give a colour: "red", "#ff8000", or (r, g, b) from 0 to 255.')


def pack(color: Sequence[Any]) -> int:
    """An opaque ARGB, signed so that it fits a 32-bit column."""
    packed: int = _OPAQUE | color[0] << 16 | color[1] << 8 | color[2]
    return packed


def packed(color: Any, name: str) -> int:
    """`pack` of `rgb`, with short cuts for the usual forms."""
    if type(color) is str:
        return _named(color, name)
    if type(color) is tuple and len(color) == 3:
        red, green, blue = color
        if type(red) is type(green) is type(blue) is int and 0 <= red | green | blue <= 255:
            return pack(color)
    return pack(rgb(color, name))


@lru_cache(256)
def _named(color: str, name: str) -> int:
    return pack(rgb(color, name))


def unpack(argb: int) -> Rgb:
    return argb >> 16 & 255, argb >> 8 & 255, argb & 255
