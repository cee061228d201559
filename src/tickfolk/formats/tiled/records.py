"""What we use of Tiled's files.

A number, a flag or a text is read from the key of its name without underscores. Its default is what Tiled
assumes where a file lacks that key.
"""

from __future__ import annotations

import reprlib
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.errors import TickfolkError
from tickfolk.formats.tiled.properties import Color, Properties

T = TypeVar("T")
AREAS = ("rectangle", "ellipse", "polygon")
LINES = ("polyline", "polygon")
ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29  # the flips, in a global id
ID = (1 << 28) - 1
_LARGEST = 1 << 32  # past any global id with its flips


class Picture(NamedTuple):
    """One that is embedded has its file's bytes in `data`."""

    owner: Path  # the file that names it
    source: str
    data: bytes
    clear: Color | None  # drawn as transparent


@dataclass(eq=False, slots=True)
class MapObject:
    id: int = 0
    name: str = ""
    class_: str = ""
    shape: str = "rectangle"  # or ellipse, polygon, polyline, point, tile or text
    x: float = 0.0
    y: float = 0.0
    width: float = 0.0
    height: float = 0.0
    rotation: float = 0.0
    opacity: float = 1.0
    visible: bool = True
    gid: int = 0
    text: str = ""
    points: list[tuple[float, float]] = field(default_factory=list)
    properties: Properties = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Tile:
    """With a `picture`, it is of a collection. A size then picks a part of that."""

    id: int = 0
    class_: str = ""
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    picture: Picture | None = None
    animation: list[Step] = field(default_factory=list)
    shapes: list[MapObject] = field(default_factory=list)
    properties: Properties = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Step:
    tile_id: int = 0
    duration: int = 0  # milliseconds


@dataclass(eq=False, slots=True)
class Tileset:
    first_gid: int = 1
    name: str = ""
    tile_width: int = 0
    tile_height: int = 0
    margin: int = 0
    spacing: int = 0
    columns: int = 0  # when it was saved
    tile_count: int = 0  # likewise
    object_alignment: str = "unspecified"
    tile_render_size: str = "tile"
    fill_mode: str = "stretch"
    offset: tuple[float, float] = (0, 0)
    picture: Picture | None = None
    tiles: dict[int, Tile] = field(default_factory=dict)
    fault: TickfolkError | None = None  # why its file could not be read


@dataclass(eq=False, slots=True)
class Chunk:
    """A block of cells. `gids` is [row, column]."""

    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    gids: NDArray[np.uint32] = field(init=False)


@dataclass(eq=False, slots=True)
class Layer:
    type: str = ""  # tilelayer, objectgroup, imagelayer or group
    name: str = ""
    class_: str = ""
    visible: bool = True
    opacity: float = 1.0
    mode: str = "normal"
    offset_x: float = 0.0
    offset_y: float = 0.0
    parallax_x: float = 1.0
    parallax_y: float = 1.0
    repeat_x: bool = False
    repeat_y: bool = False
    draw_order: str = "topdown"
    tint: Color | None = None
    picture: Picture | None = None
    chunks: list[Chunk] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    properties: Properties = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Map:
    class_: str = ""
    orientation: str = "orthogonal"
    render_order: str = ""  # to the right and down, unless it has the word left or up
    infinite: bool = False
    width: int = 0
    height: int = 0
    tile_width: int = 0
    tile_height: int = 0
    skew_x: float = 0.0
    skew_y: float = 0.0
    parallax_origin_x: float = 0.0
    parallax_origin_y: float = 0.0
    background: Color | None = None
    tilesets: list[Tileset] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    properties: Properties = field(default_factory=dict)


def record(sort: type[T], written: dict[str, Any], whose: str, **parts: Any) -> T:
    """`parts` are the members that the caller has read itself. `whose` names it in an error."""
    for name, key, default in _scalars(cast(Any, sort)):
        if name not in parts and key in written:
            parts[name] = scalar(written[key], default, f"`{key}` of {whose}")
    return sort(**parts)


def scalar(value: Any, default: Any, what: str) -> Any:
    """`value` as the type of `default`. XML has only text, and other programs put numbers in quotes in JSON."""
    if isinstance(default, str):
        return str(value)
    if isinstance(default, bool):
        return str(value).casefold() not in ("0", "false")
    try:
        number = float(value.replace(",", ".") if isinstance(value, str) else value)
        if isinstance(default, float):
            return number
        if number.is_integer() and abs(number) < _LARGEST:
            return int(number)
    except (ValueError, TypeError, OverflowError):
        pass
    wanted = "a number" if isinstance(default, float) else f"a whole number below {_LARGEST:,}"
    raise TickfolkError(f"The {what} is {reprlib.repr(value)}, and not {wanted}. Mend it.")


@cache
def _scalars(sort: Any) -> list[tuple[str, str, Any]]:
    plain = (each for each in fields(sort) if isinstance(each.default, int | float | str))
    return [(each.name, each.name.replace("_", ""), each.default) for each in plain]
