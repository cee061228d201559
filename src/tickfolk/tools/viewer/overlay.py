"""Lines and words over a frame, drawn by pygame in the window and by Pillow in a recording."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Protocol

from PIL import Image, ImageDraw

from tickfolk.art.colors import Rgb
from tickfolk.art.lettering import INK as INK
from tickfolk.art.lettering import lettering

Spot = tuple[float, float]
Corners = tuple[int, int, int, int]  # left, top, right and bottom
WHITE = (245, 242, 232)


class Pen(Protocol):
    """Everything is in screen pixels."""

    def line(self, points: Sequence[Spot], color: Rgb, width: int = 1) -> None: ...

    def ring(self, center: Spot, radius: float, color: Rgb, width: int = 1) -> None:
        """A width of 0 fills it."""

    def box(self, left: float, top: float, width: float, height: float, color: Rgb) -> None: ...

    def text(self, at: Spot, words: str, color: Rgb = WHITE, size: int = 15, anchor: Spot = (0, 0)) -> None:
        """`anchor` is the point of the text that is put at `at`: (0.5, 0.5) is its middle."""

    def picture(self, left: float, top: float, width: float, height: float, image: Image.Image) -> None:
        """An RGBA image, stretched smoothly over a box."""


def corner(at: Spot, size: tuple[int, int], anchor: Spot) -> tuple[int, int]:
    return round(at[0] - size[0] * anchor[0]), round(at[1] - size[1] * anchor[1])


def part_shown(
    box: Sequence[float], size: tuple[int, int], screen: tuple[int, int]
) -> tuple[Corners, Corners] | None:
    """For an image stretched over a box: its whole pixels that are on the screen, and where they go."""
    spans = []
    for start, length, pixels, room in zip(box[:2], box[2:], size, screen, strict=True):
        if length < 1:
            return None
        scale = length / pixels
        first, end = max(math.floor(-start / scale), 0), min(math.ceil((room - start) / scale), pixels)
        spans.append((first, end, round(start + first * scale), round(start + end * scale)))
    (a, c, left, right), (b, d, top, bottom) = spans
    return ((a, b, c, d), (left, top, right, bottom)) if left < right and top < bottom else None


class ImagePen:
    def __init__(self, image: Image.Image) -> None:
        self._image = image
        self._draw = ImageDraw.Draw(image)

    def line(self, points: Sequence[Spot], color: Rgb, width: int = 1) -> None:
        self._draw.line(list(points), color, width)

    def ring(self, center: Spot, radius: float, color: Rgb, width: int = 1) -> None:
        self._draw.circle(center, radius, None if width else color, color, width)

    def box(self, left: float, top: float, width: float, height: float, color: Rgb) -> None:
        if width >= 1 and height >= 1:
            self._draw.rectangle((left, top, left + width - 1, top + height - 1), color)

    def text(self, at: Spot, words: str, color: Rgb = WHITE, size: int = 15, anchor: Spot = (0, 0)) -> None:
        letters = lettering(words, color, size)
        self._image.paste(letters, corner(at, letters.size, anchor), letters)

    def picture(self, left: float, top: float, width: float, height: float, image: Image.Image) -> None:
        if shown := part_shown((left, top, width, height), image.size, self._image.size):
            part, (x0, y0, x1, y1) = shown
            stretched = image.resize((x1 - x0, y1 - y0), Image.Resampling.BILINEAR, part)
            self._image.paste(stretched, (x0, y0), stretched)
