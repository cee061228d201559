"""A Tiled map with its groups undone and its chunks put together."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from pytiled_parser import Layer, LayerGroup, ObjectLayer, TileLayer, tiled_object
from pytiled_parser.tiled_object import TiledObject

from tickfolk.core.errors import TickfolkError, nearest
from tickfolk.core.inputs import Floats, Ints
from tickfolk.core.limits import MAX_CELLS, MAX_COORDINATE
from tickfolk.formats.files import read_text
from tickfolk.formats.tiled.mending import mended_map
from tickfolk.formats.tiled.parsing import parsed
from tickfolk.formats.tiled.properties import Properties, folded, overlaid
from tickfolk.formats.tiled.tiles import Tiles

Tint = tuple[float, ...]  # RGBA factors
_ALIGNMENTS = {"left": (0, None), "right": (1, None), "top": (None, 0), "bottom": (None, 1)}
_LAYER_MODE = re.compile(r'\bmode"?\s*[=:]\s*"(?!normal)([\w-]+)"')


@dataclass(frozen=True, eq=False, slots=True)
class Stratum:
    """A layer, with what it has from the groups around it. `words` are the folded names and classes of all."""

    layer: Layer
    visible: bool
    offset: tuple[float, float]  # on the screen
    tint: Tint
    words: frozenset[str]
    properties: dict[str, Any]


class Plan:
    """A world's cell is a tile's width, or its height on an isometric map, as in Tiled's own coordinates.

    From the side, a unit is a pixel. Unless `is_side` is given, the map's property `view` decides that.
    """

    def __init__(self, path: Path, is_side: bool | None = None) -> None:
        self.path = path
        self.notes: list[str] = []
        self.map = map_ = parsed(partial(mended_map, notes=self.notes), path)
        self.text = read_text(path)
        view = str(folded(map_.properties).get("view")).strip().casefold()
        if is_side is None and view != "side" and (view.startswith("side") or nearest(view, ["side"])):
            self.notes.append(
                f'Its `view` is {view!r}, so it is seen from above. For the side view, give "side".'
            )
        self.is_side = view == "side" if is_side is None else is_side
        if self.is_side and map_.orientation != "orthogonal":
            raise TickfolkError(
                f"It is {map_.orientation}, and so cannot be seen from the side. "
                "Make it orthogonal, or give no `view`."
            )
        if map_.orientation not in ("orthogonal", "isometric"):
            raise TickfolkError(
                f"A {map_.orientation} map is not supported. Make it orthogonal or isometric."
            )
        self.isometric = map_.orientation == "isometric"
        self.tile = width, height = int(map_.tile_size.width), int(map_.tile_size.height)
        if not 1 <= min(self.tile) <= max(self.tile) <= 1024:
            raise TickfolkError(f"Its tiles are {width} by {height}. Give them 1 to 1,024 pixels a side.")
        self.cell = height if self.isometric else width
        self.pitch = self.tile if self.is_side else (self.cell, self.cell)  # from one cell to the next
        self.tiles = Tiles(map_.tilesets, path, self.notes)
        everything = Stratum(Layer(name=""), True, (0, 0), (1, 1, 1, 1), frozenset(), {})
        self.strata = list(self._undone(map_.layers, everything))
        self.origin, self.shape = self._bounds()
        for mode in sorted(set(_LAYER_MODE.findall(self.text))):
            self.notes.append(f"A layer's blend mode {mode!r} is drawn as normal.")

    def gids(self, layer: TileLayer) -> Ints:
        """[row, column]; 0 is no tile."""
        found = np.zeros(self.shape, np.int64)
        pieces = [(c.coordinates, c.data) for c in layer.chunks or ()]
        for (x, y), rows in [*pieces, *([(self.origin, layer.data)] if layer.data else [])]:
            left, top = int(x) - self.origin[0], int(y) - self.origin[1]
            place = found[top : top + len(rows), left : left + len(rows[0])]
            whole = place.shape == (len(rows), len(rows[-1])) and (pieces or place.shape == self.shape)
            if not (whole and all(0 <= min(row) <= max(row) < 1 << 32 for row in rows)) and any(
                map(any, rows)
            ):
                raise TickfolkError(
                    f"The tiles of the layer {layer.name!r} do not fit it. Save it again in Tiled."
                )
            if whole:
                place[:] = rows
        return found

    def objects(self) -> Iterator[tuple[Stratum, TiledObject]]:
        for stratum in self.strata:
            if isinstance(stratum.layer, ObjectLayer):
                yield from ((stratum, thing) for thing in stratum.layer.tiled_objects)

    def described(self, thing: TiledObject) -> tuple[str, Properties]:
        """An object's class and properties, with those of its tile beneath them."""
        if not isinstance(thing, tiled_object.Tile):
            return thing.class_, thing.properties
        if thing.new_tileset is not None:
            raise TickfolkError(
                f"Object {thing.id} is a tile from a template, inside a group of layers, which is not supported. "
                "Detach it from the template."
            )
        tile = self.tiles.find(thing.gid)[1]
        return thing.class_ or tile.class_ or "", overlaid(tile.properties or {}, thing.properties)

    def shift(self, x: float, y: float) -> tuple[float, float]:
        """A step on Tiled's screen, in the world's units."""
        across, down = x * self.pitch[0] / self.tile[0], y * self.pitch[1] / self.tile[1]
        return (down + across, down - across) if self.isometric else (across, down)

    def place(self, stratum: Stratum, x: float, y: float) -> tuple[float, float]:
        """A point in the coordinates of Tiled's objects, in the world's units."""
        x, y = (x, y) if self.isometric else self.shift(x, y)
        across, down = self.shift(*stratum.offset)
        return x + across - self.origin[0] * self.pitch[0], y + down - self.origin[1] * self.pitch[1]

    def anchor(self, gid: int) -> tuple[float, float]:
        """Which point of a tile object its position is, in fractions of its size."""
        alignment = self.tiles.find(gid)[0].alignment or "unspecified"
        if alignment == "unspecified":
            return 0.5 * self.isometric, 1
        sides = [side for word, side in _ALIGNMENTS.items() if word in alignment]
        x, y = (next((side[i] for side in sides if side[i] is not None), 0.5) for i in (0, 1))
        return x or 0, y or 0

    def outline(self, stratum: Stratum, thing: TiledObject) -> Floats:
        """An object's corners in the world, as [point, x or y]."""
        if isinstance(thing, tiled_object.Tile):
            points = corners(thing, self.anchor(thing.gid))
        else:
            points = corners(thing, aspect=self.tile[0] / self.tile[1] if self.isometric else 1)
        return np.array([self.place(stratum, x, y) for x, y in points])

    def _undone(self, layers: Iterable[Layer], around: Stratum) -> Iterator[Stratum]:
        for layer in layers:
            red, green, blue, alpha = (part / 255 for part in layer.tint_color or (255,) * 4)
            tint = (red, green, blue, alpha * min(max(layer.opacity, 0), 1))
            stratum = Stratum(
                layer,
                around.visible and layer.visible,
                (around.offset[0] + layer.offset.x, around.offset[1] + layer.offset.y),
                tuple(a * b for a, b in zip(around.tint, tint, strict=True)),
                around.words | {word.strip().casefold() for word in (layer.name, layer.class_) if word},
                around.properties | folded(layer.properties),
            )
            if not all(abs(part) <= MAX_COORDINATE for part in (*stratum.offset, *tint)):
                raise TickfolkError(
                    f"The layer {layer.name!r} has a wild offset or opacity. Reset it in Tiled."
                )
            if stratum.visible and tuple(layer.parallax_factor) != (1, 1):
                self.notes.append(f"The layer {layer.name!r} has parallax, but moves with the map.")
            if isinstance(layer, LayerGroup):
                yield from self._undone(layer.layers or (), stratum)
            else:
                yield stratum

    def _bounds(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The first cell's column and row in Tiled, and how many rows and columns there are."""
        chunks = [c for s in self.strata if isinstance(s.layer, TileLayer) for c in s.layer.chunks or ()]
        boxes = [(*c.coordinates, *c.size) for c in chunks] or [(0, 0, *self.map.map_size)]
        left, top = (int(min(box[i] for box in boxes)) for i in (0, 1))
        right, bottom = (int(max(box[i] + box[i + 2] for box in boxes)) for i in (0, 1))
        columns, rows = right - left, bottom - top
        if (
            min(columns, rows) < 1
            or max(columns, rows) > 4096
            or columns * rows * len(self.strata) > MAX_CELLS
        ):
            raise TickfolkError(
                f"It has {len(self.strata)} layers of {columns:,} by {rows:,} tiles. Keep to 1 to 4,096 a side, "
                f"and {MAX_CELLS:,} in all."
            )
        if left or top:
            self.notes.append(f"The map is infinite: Tiled's tile ({left}, {top}) is the world's first cell.")
        return (left, top), (rows, columns)


def corners(
    thing: TiledObject, anchor: tuple[float, float] = (0, 0), aspect: float = 1
) -> list[tuple[float, float]]:
    """An object's outline in its own layer's coordinates, turned as it is.

    Tiled turns it on the screen. Where isometric tiles are `aspect` times as wide as high, that also shears it.
    """
    width, height = thing.size
    points: list[tuple[float, float]] = [(0, 0), (width, 0), (width, height), (0, height)]
    if isinstance(thing, tiled_object.Polygon | tiled_object.Polyline):
        points = list(thing.points) or [(0, 0)]
    elif isinstance(thing, tiled_object.Ellipse):
        turns = np.linspace(0, math.tau, 32, endpoint=False)
        points = [((1 + math.cos(turn)) * width / 2, (1 + math.sin(turn)) * height / 2) for turn in turns]
    if not (np.abs([*np.ravel(points), *thing.coordinates, thing.rotation]) <= MAX_COORDINATE).all():
        raise TickfolkError(f"Object {thing.id} has a wild place, size or rotation. Reset it in Tiled.")
    # Rounded, so that a machine's own last digit of a sine cannot move a wall.
    cos, sin = (round(of(math.radians(thing.rotation)), 9) for of in (math.cos, math.sin))
    points = [(round(x - anchor[0] * width, 6), round(y - anchor[1] * height, 6)) for x, y in points]
    shear, turn = sin * (aspect - 1 / aspect) / 2, sin * (aspect + 1 / aspect) / 2
    return [
        (
            thing.coordinates.x + x * (cos + shear) - y * turn,
            thing.coordinates.y + x * turn + y * (cos - shear),
        )
        for x, y in points
    ]
