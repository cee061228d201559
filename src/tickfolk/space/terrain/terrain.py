"""The Terrain: destructible land, seen from the side."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.areas import Area, overlap
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_COORDINATE, MAX_PICTURE_SIDE, MAX_PIXELS
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain import picture
from tickfolk.space.terrain.land import Bytes, Flags, Land

if TYPE_CHECKING:
    from PIL import Image

Pixel = tuple[int, int]
Rect = tuple[int, int, int, int]
MAX_WIND = 10_000
ALPHA_THRESHOLD = 128  # from which a pixel is opaque


class Terrain:
    """The layers are 2D bool arrays, [row, column], or pygame masks. Hard land cannot be carved.

    `platforms` hold only from above, and `ladders` can be climbed. Outside is air. `water` is the first row under
    water. A World works on its own copy, `world.space`.
    """

    def __init__(
        self,
        solid: Any,
        hard: Any = None,
        *,
        platforms: Any = None,
        ladders: Any = None,
        water: float | None = None,
        wind: float = 0,
    ) -> None:
        cells = _flags(solid, "solid").astype(np.uint8, order="C")
        for name, given, bits in (
            ("hard", hard, land.SOLID | land.HARD),
            ("platforms", platforms, land.PLATFORM),
            ("ladders", ladders, land.LADDER),
        ):
            if given is not None:
                where = _flags(given, name)
                if where.shape != cells.shape:
                    raise TickfolkError(
                        f"{name} has the shape {where.shape}. Give {cells.shape}, as solid has."
                    )
                cells[where if bits & land.SOLID else where & (cells & land.SOLID == 0)] |= bits
        self._hold(Land(cells), None, None)
        self.water, self.wind = water, wind

    def _hold(self, ground: Land, colors: Bytes | None, command: Callable[..., Any] | None) -> None:
        self._land = ground
        self._picture = colors
        self._command = command  # in a world, what every change goes through
        self._drawn = ground.version

    @classmethod
    def _of_pixels(cls, pixels: Bytes) -> Terrain:
        _check_size(pixels.shape[1], pixels.shape[0], "The saved terrain")
        terrain = cls.__new__(cls)
        terrain._hold(Land(pixels & np.uint8(land.STATE)), None, None)
        return terrain

    def _copy(self, command: Callable[..., Any]) -> Terrain:
        other = Terrain.__new__(Terrain)
        other._hold(self._land.copy(), self._picture, command)
        return other

    @property
    def width(self) -> int:
        return int(self._land.width)

    @property
    def height(self) -> int:
        return int(self._land.height)

    @property
    def solid(self) -> Flags:
        """A read-only copy of where land is now, [row, column]."""
        return inputs.read_only(self._land.cells & land.SOLID != 0)

    @property
    def hard(self) -> Flags:
        """The same for land that cannot be carved."""
        return inputs.read_only(self._land.cells & land.HARD != 0)

    @property
    def platforms(self) -> Flags:
        """The same for what holds only from above."""
        return inputs.read_only(self._land.state() & land.PLATFORM != 0)

    @property
    def ladders(self) -> Flags:
        return inputs.read_only(self._land.state() & land.LADDER != 0)

    @property
    def water(self) -> int | None:
        """The first row under water, or None. It can be set."""
        return self._land.water

    @water.setter
    def water(self, row: float | None) -> None:
        self._change("weather", None if row is None else _pixel(row, "water"), self._land.wind)

    @property
    def wind(self) -> float:
        """Pixels a second to the right, for what drifts. It can be set."""
        return self._land.wind / core.ONE

    @wind.setter
    def wind(self, speed: float) -> None:
        self._change(
            "weather", self.water, inputs.to_fixed(inputs.number(speed, "wind", -MAX_WIND, MAX_WIND))
        )

    def carve(self, x: float, y: float, shape: Any) -> int:
        """Take land, platforms and ladders away, and return how many pixels went.

        `shape` is the radius of a disc round (x, y), or an array or mask whose top-left corner goes there.
        """
        return self._change("carve", *self._stamp(x, y, shape))

    def add(self, x: float, y: float, shape: Any = None, *, hard: bool = False, image: Any = None) -> int:
        """Fill air with land, and return how many pixels were filled. `shape` is as for `carve`.

        The land shows an `image` of the shape's size. With no shape, what is opaque in that is land.
        """
        if image is None and shape is None:
            raise TickfolkError("There is nothing to add. Give a `shape`, an `image`, or both.")
        if image is None:
            return self._change("add", *self._stamp(x, y, shape), inputs.flag(hard, "hard"))
        from tickfolk.core.pictures import pixels_of

        pixels = pixels_of(image)
        stamp = self._stamp(x, y, pixels[..., 3] >= ALPHA_THRESHOLD if shape is None else shape)
        tall, wide = size_of(*stamp[2:])
        if pixels.shape[:2] != (tall, wide):
            raise TickfolkError(
                f"The image is {pixels.shape[1]} by {len(pixels)}. Make it {wide} by {tall}, as the shape is."
            )
        return self._change("add", *stamp, inputs.flag(hard, "hard"), pixels.tobytes())

    def overlap(self, left: float, top: float, width: float = 1, height: float = 1) -> Pixel | None:
        """A pixel of land in a rectangle, the leftmost and then the lowest, or None."""
        rows, columns = self._area((left, top, width, height))
        return self._at(
            self._land.solids.first(columns.start, rows.start, columns.stop - 1, rows.stop - 1, 1)
        )

    def ray(self, start: tuple[float, float], end: tuple[float, float]) -> Pixel | None:
        """The first pixel of land on a line, or None. No wall is too thin to stop it."""
        ends = map(math.floor, (*inputs.pair(start, "start"), *inputs.pair(end, "end")))
        return self._at(self._land.solids.ray(*ends))

    def image(self, rect: Rect | None = None) -> Image.Image:
        """The land as it is now, or a (left, top, width, height) of it, as a Pillow RGBA image."""
        from PIL import Image

        area = self._area((0, 0, self.width, self.height) if rect is None else rect)
        if not self._land.cells[area].size:
            raise TickfolkError(f"The rectangle {rect} holds no pixel of {self!r}. Give one that does.")
        return Image.fromarray(picture.paint(self._land, self._picture, area))

    def changed(self) -> list[Rect]:
        """Rectangles that cover all of `image` that has changed since the last call."""
        tiles = picture.changed_tiles(self._land, self._drawn)
        self._drawn = self._land.version
        return [
            (x.start, y.start, x.stop - x.start, y.stop - y.start)
            for y, x in picture.strips(self._land, tiles)
        ]

    def _change(self, name: str, *values: Any) -> int:
        return int(self._command(name, *values)) if self._command else CHANGES[name](self._land, *values)

    def _area(self, rect: Any) -> Area:
        try:
            left, top, width, height = rect
        except (TypeError, ValueError):
            raise TickfolkError(f"rect is {reprlib.repr(rect)}. Give (left, top, width, height).") from None
        x, y = _pixel(left, "left"), _pixel(top, "top")
        wide, tall = map(math.ceil, inputs.pair((width, height), "the size", 0))
        return self._land.area(x, y, x + wide, y + tall)

    def _at(self, spot: int) -> Pixel | None:
        return None if spot == core.NONE else (spot % self.width, spot // self.width)

    @staticmethod
    def _stamp(x: float, y: float, shape: Any) -> tuple[int, int, int, bytes | None]:
        """A shape as a recording keeps it: a diameter, or a width and a byte for each pixel."""
        place = _pixel(x, "x"), _pixel(y, "y")
        if shape is None or np.isscalar(shape):
            return *place, math.floor(2 * inputs.number(shape, "The radius", 0, MAX_COORDINATE)), None
        flags = _flags(shape, "shape")
        return *place, flags.shape[1], flags.tobytes()

    def __repr__(self) -> str:
        return f"<Terrain of {self.width} by {self.height} pixels>"


def size_of(width: int, pixels: bytes | None) -> tuple[int, int]:
    """The rows and columns of a stamp."""
    return (width | 1, width | 1) if pixels is None else (len(pixels) // width, width)


def _on_map(ground: Land, x: int, y: int, whole: Any) -> tuple[Area, Any]:
    """The part of an array that is on the map when its corner is at a point."""
    area, own = overlap(x, y, whole.shape, ground.cells.shape)
    return area, whole[own]


def _placed(ground: Land, x: int, y: int, width: int, pixels: bytes | None) -> tuple[Area, Flags]:
    if pixels is None:
        return ground.disc(x, y, width)
    return _on_map(ground, x, y, np.frombuffer(pixels, np.bool_).reshape(-1, width))


def _add(
    ground: Land, x: int, y: int, width: int, pixels: bytes | None, hard: bool, image: bytes | None = None
) -> int:
    colors, reach = None, width // 2 if pixels is None else 0
    if image is not None:
        whole = np.frombuffer(image, np.uint8).reshape(*size_of(width, pixels), 4)
        colors = _on_map(ground, x - reach, y - reach, whole)[1]
    return ground.add(*_placed(ground, x, y, width, pixels), hard, colors)


def _weather(ground: Land, water: int | None, wind: int) -> int:
    ground.water, ground.wind = water, wind
    return 0


CHANGES: dict[str, Callable[..., int]] = {
    "carve": lambda ground, *stamp: ground.carve(*_placed(ground, *stamp)),
    "add": _add,
    "weather": _weather,
}


def _pixel(value: Any, name: str) -> int:
    return math.floor(inputs.number(value, name))


def _flags(given: Any, name: str) -> Flags:
    if hasattr(given, "to_surface"):
        width, height = given.get_size()
        _check_size(width, height, name)
        return np.asarray(np.asarray(given.to_surface().get_view("r")).T != 0)
    try:
        array = np.asarray(given)
    except ValueError:
        array = np.asarray(None)
    if array.ndim != 2 or array.dtype.kind not in "biu":
        shown = (
            f"an array of {array.dtype} with the shape {array.shape}" if array.ndim else reprlib.repr(given)
        )
        raise TickfolkError(
            f"{name} is {shown}. Give a 2D bool array, [row, column], or a pygame mask; "
            "load_terrain reads pictures."
        )
    _check_size(array.shape[1], array.shape[0], name)
    return np.asarray(array != 0)


def _check_size(width: int, height: int, name: str) -> None:
    if not 0 < width * height <= MAX_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
        raise TickfolkError(
            f"{name} is {width:,} by {height:,} pixels. Keep to 1 to {MAX_PICTURE_SIDE:,} a side, "
            f"and {MAX_PIXELS:,} in all."
        )
