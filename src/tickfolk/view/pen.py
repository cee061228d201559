"""Lines, boxes and words over a finished frame: a game's HUD."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from tickfolk.art import colors
from tickfolk.art.colors import Color, Rgb
from tickfolk.art.lettering import LEAST_SIZE, MOST_LETTERS, MOST_SIZE, font_of, lettering
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError

Point = tuple[float, float]
Ink = tuple[int, ...]  # RGB, or RGBA
WHITE = (245, 242, 232)
_FAR = 100_000  # pixels; a point that lies farther off the screen is drawn as if it were there
_HUGE = 1e12
_ROUNDEST = 23_000  # of a radius; beyond it Pillow's ellipse comes out wrong, and may take many seconds
_WIDEST = 256  # of a line


class Pen:
    """Draws on a Pillow image, in its pixels. `tickfolk.adapters.pygame.Pen` draws the same on a surface.

    The colour of a shape may have a fourth number, its alpha from 0 to 255.
    """

    def __init__(self, image: Image.Image) -> None:
        if not isinstance(image, Image.Image) or image.mode not in ("RGB", "RGBA"):
            raise TickfolkError(f"A Pen cannot draw on {image!r}. Give an RGB image, such as view.image().")
        self._image, self._draw, self._size = image, ImageDraw.Draw(image), image.size

    def line(self, points: Iterable[Point], color: Color, width: int = 1) -> None:
        """Through two or more points."""
        self._shape("_line", _points(points, 2), color, inputs.whole(width, "width", 1, _WIDEST))

    def polygon(self, points: Iterable[Point], color: Color) -> None:
        """Filled, between three or more points."""
        self._shape("_polygon", _points(points, 3), color, 0)

    def circle(self, center: Point, radius: float, color: Color, width: int = 1) -> None:
        """A width of 0 fills it."""
        (x, y), reach = _point(center, "center"), min(inputs.number(radius, "radius", 0, math.inf), _FAR)
        box = [(x - reach, y - reach), (x + reach, y + reach)]
        self._shape("_circle", box, color, inputs.whole(width, "width", 0, _WIDEST))

    def box(self, left: float, top: float, width: float, height: float, color: Color) -> None:
        """Filled. One that is less than a pixel wide or high is not drawn."""
        x, y = inputs.pair((left, top), "the corner", -_HUGE, _HUGE)
        across, down = inputs.pair((width, height), "the size", -_HUGE, _HUGE)
        x0, y0 = max(int(x), 0), max(int(y), 0)
        x1, y1 = min(int(x) + int(across), self._size[0]), min(int(y) + int(down), self._size[1])
        self._shape("_box", [(x0, y0), (x1, y1)] if x0 < x1 and y0 < y1 else [], color, 0)

    def text(
        self, at: Point, text: str, color: Color = WHITE, size: int = 15, anchor: Point = (0, 0)
    ) -> None:
        """Outlined. `anchor` is the point of the text that is put at `at`: (0.5, 0.5) is its middle."""
        (x, y), (across, down) = _point(at, "at"), inputs.pair(anchor, "anchor", -100, 100)
        letters, (width, height) = self._letters(_text(text), colors.rgb(color, "color"), _size(size))
        self._paste(letters, round(x - width * across), round(y - height * down))

    @staticmethod
    def measure(text: str, size: int = 15) -> float:
        """The width of a text's longest line, in pixels."""
        return float(max(map(font_of(_size(size)).getlength, _text(text).split("\n"))))

    def image(self, left: float, top: float, width: float, height: float, image: Image.Image) -> None:
        """A Pillow image, stretched smoothly over a box."""
        if not isinstance(image, Image.Image) or 0 in image.size:
            raise TickfolkError(f"image is {image!r}. Give a Pillow image, such as look.image(0).")
        corner = inputs.pair((left, top), "the corner", -_HUGE, _HUGE)
        size, spans = inputs.pair((width, height), "the size", -_HUGE, _HUGE), []
        for start, length, pixels, room in zip(corner, size, image.size, self._size, strict=True):
            if length < 1:
                return
            scale = length / pixels  # only its whole pixels that are on the screen are stretched
            first, end = max(math.floor(-start / scale), 0), min(math.ceil((room - start) / scale), pixels)
            ends = (min(max(round(start + edge * scale), -room), 2 * room) for edge in (first, end))
            spans.append((first, end, *ends))
        (a, c, x0, x1), (b, d, y0, y1) = spans
        if a < c and b < d and x0 < x1 and y0 < y1:
            part = image.crop((a, b, c, d))
            self._paste(
                self._stretched(part if part.mode == "RGBA" else part.convert("RGBA"), (x1 - x0, y1 - y0)),
                x0,
                y0,
            )

    def _shape(self, method: str, points: list[Point], color: Color, width: int) -> None:
        """A see-through one is drawn on a picture of its own, which is then laid over the frame."""
        ink, alpha = colors.rgb(color, "color"), 255 if isinstance(color, str) else (*color, 255)[3]
        if points and alpha == 255:
            getattr(self, method)(points, ink, width)
        elif points:
            left, top = (max(math.floor(min(part)) - width, 0) for part in zip(*points, strict=True))
            ends = zip(zip(*points, strict=True), self._size, strict=True)
            right, bottom = (min(math.ceil(max(part)) + width + 1, room) for part, room in ends)
            if left < right and top < bottom:
                layer = Image.new("RGBA", (right - left, bottom - top), (*ink, 0))
                getattr(Pen(layer), method)(
                    [(x - left, y - top) for x, y in points], (*ink, int(alpha)), width
                )
                self._paste(self._picture(layer), left, top)

    def _line(self, points: list[Point], ink: Ink, width: int) -> None:
        self._draw.line(points, ink, width)

    def _polygon(self, points: list[Point], ink: Ink, width: int) -> None:
        self._draw.polygon(points, ink)

    def _circle(self, corners: list[Point], ink: Ink, width: int) -> None:
        """A huge one is shrunk about the point of its edge that is nearest to the picture's middle."""
        (left, top), (right, bottom) = corners
        if (excess := (right - left) / 2 - _ROUNDEST) > 0:
            x, y = (left + right) / 2, (top + bottom) / 2
            dx, dy = self._size[0] / 2 - x, self._size[1] / 2 - y
            share = excess / max(math.hypot(dx, dy), excess)
            x, y = x + dx * share, y + dy * share
            corners = [(x - _ROUNDEST, y - _ROUNDEST), (x + _ROUNDEST, y + _ROUNDEST)]
        self._draw.ellipse(corners, None if width else ink, ink, width)

    def _box(self, corners: list[Point], ink: Ink, width: int) -> None:
        (left, top), (right, bottom) = corners
        self._draw.rectangle((left, top, right - 1, bottom - 1), ink)

    def _picture(self, image: Image.Image) -> Any:
        return image

    def _letters(self, text: str, color: Rgb, size: int) -> tuple[Any, tuple[int, int]]:
        letters = lettering(text, color, size)
        return letters, letters.size

    def _stretched(self, image: Image.Image, size: tuple[int, int]) -> Any:
        return image.resize(size, Image.Resampling.BILINEAR)

    def _paste(self, picture: Any, left: int, top: int) -> None:
        if self._image.mode == "RGBA":
            self._image.alpha_composite(picture, (left, top))
        else:
            self._image.paste(picture, (left, top), picture)


def _point(given: Any, name: str) -> Point:
    x, y = inputs.pair(given, name, -math.inf, math.inf)
    return min(max(x, -_FAR), _FAR), min(max(y, -_FAR), _FAR)


def _points(given: Any, least: int) -> list[Point]:
    found = [_point(point, "a point") for point in given] if np.iterable(given) else []
    if len(found) < least:
        raise TickfolkError(f"points is {given!r}. Give {least} or more, as [(x, y), (x, y), ...].")
    return found


def _text(given: Any) -> str:
    if not isinstance(given, str):
        raise TickfolkError(f"text is {given!r}. Give a string.")
    return given[:MOST_LETTERS]


def _size(given: Any) -> int:
    return inputs.whole(given, "size", LEAST_SIZE, MOST_SIZE)
