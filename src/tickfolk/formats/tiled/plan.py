"""A Tiled map with its groups undone and its chunks put together."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from tickfolk.core.areas import overlap
from tickfolk.core.errors import TickfolkError, nearest
from tickfolk.core.inputs import Floats, Ints
from tickfolk.core.limits import MAX_CELLS, MAX_COORDINATE
from tickfolk.formats.files import read_text
from tickfolk.formats.tiled.links import Links
from tickfolk.formats.tiled.properties import Properties, folded, overlaid
from tickfolk.formats.tiled.reading import Reader
from tickfolk.formats.tiled.records import ID, LINES, Layer, MapObject
from tickfolk.formats.tiled.tiles import Tiles

Tint = tuple[float, ...]  # RGBA factors
_ALIGNMENTS = {"left": (0, None), "right": (1, None), "top": (None, 0), "bottom": (None, 1)}


@dataclass(frozen=True, eq=False, slots=True)
class Stratum:
    """A layer, with what it has from the groups around it. `words` are the folded names and classes of all."""

    layer: Layer
    visible: bool
    offset: tuple[float, float]  # on the screen
    parallax: tuple[float, float]  # how far it scrolls with the camera: 1 as the map does, and 0 not at all
    tint: Tint
    words: frozenset[str]
    properties: dict[str, Any]


class Plan:
    """A world's cell is a tile's width, or its height on an isometric map, as in Tiled's own coordinates.

    From the side, a unit is a pixel. Unless `is_side` is given, the map's property `view` decides that.
    With the camera at `parallax_origin`, in the world's units, every layer lies where the map has it.
    """

    def __init__(self, path: Path, is_side: bool | None = None) -> None:
        self.path = path
        self.links = Links(path)
        self.notes = self.links.notes
        self.own_notes: dict[tuple[str, str], str] = {}  # of the game's own properties, by name and value
        self.map = map_ = Reader(self.links).map()
        self.text = read_text(path)
        view = str(folded(map_.properties).get("view")).strip().casefold()
        if is_side is None and view != "side" and (view.startswith("side") or nearest(view, ["side"])):
            self.notes.append(
                f'Its `view` is {view!r}, so it is seen from above. For the side view, give "side".'
            )
        self.is_side = view == "side" if is_side is None else is_side
        if map_.orientation not in ("orthogonal", "isometric", "oblique"):
            raise TickfolkError(
                f"A {map_.orientation} map is not supported. Make it orthogonal or isometric."
            )
        if map_.orientation == "oblique" and (map_.skew_x or map_.skew_y):
            self.notes.append("It is oblique, but is drawn without its skew.")
        if self.is_side and map_.orientation == "isometric":
            raise TickfolkError(
                "It is isometric, and so cannot be seen from the side. Make it orthogonal, or give no `view`."
            )
        self.isometric = map_.orientation == "isometric"
        self.tile = width, height = map_.tile_width, map_.tile_height
        if not 1 <= min(self.tile) <= max(self.tile) <= 1024:
            raise TickfolkError(f"Its tiles are {width} by {height}. Give them 1 to 1,024 pixels a side.")
        self.cell = height if self.isometric else width
        self.pitch = self.tile if self.is_side else (self.cell, self.cell)  # from one cell to the next
        self.tiles = Tiles(map_.tilesets, self.links, self.tile)
        everything = Stratum(Layer(), True, (0, 0), (1, 1), (1, 1, 1, 1), frozenset(), {})
        self.strata = list(self._undone(map_.layers, everything))
        self.origin, self.shape = self._bounds()
        left = map_.height * width / 2 * self.isometric  # from the edge of Tiled's screen to the first cell
        x, y = self.shift(map_.parallax_origin_x - left, map_.parallax_origin_y)
        self.parallax_origin = x - self.origin[0] * self.pitch[0], y - self.origin[1] * self.pitch[1]
        if not all(abs(part) <= MAX_COORDINATE for part in (x, y)):
            raise TickfolkError("Its parallax origin is wild. Reset it in Tiled.")
        for _, thing in self.objects():
            if thing.shape == "tile" and not (thing.width and thing.height):  # as before Tiled 0.12
                usual = self.tiles.size(thing.gid)
                thing.width, thing.height = thing.width or usual[0], thing.height or usual[1]
        self._refuse_if_blank()

    def gids(self, layer: Layer) -> Ints:
        """[row, column]; 0 is no tile. What lies outside the map is cut off."""
        found = np.zeros(self.shape, np.int64)
        for chunk in layer.chunks:
            area, own = overlap(
                chunk.x - self.origin[0], chunk.y - self.origin[1], chunk.gids.shape, self.shape
            )
            found[area] = chunk.gids[own]
        return np.where(found & ID, found, 0)

    def objects(self) -> Iterator[tuple[Stratum, MapObject]]:
        return ((stratum, thing) for stratum in self.strata for thing in stratum.layer.objects)

    def described(self, thing: MapObject) -> tuple[str, Properties]:
        """An object's class and properties, with those of its tile beneath them."""
        if thing.shape != "tile":
            return thing.class_, thing.properties
        tile = self.tiles.find(thing.gid)[1]
        return thing.class_ or tile.class_, overlaid(tile.properties, thing.properties)

    def shift(self, x: float, y: float) -> tuple[float, float]:
        """A step on Tiled's screen, in the world's units."""
        across, down = x * self.pitch[0] / self.tile[0], y * self.pitch[1] / self.tile[1]
        return (down + across, down - across) if self.isometric else (across, down)

    def on_screen(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The reverse of `shift`, for numbers or arrays."""
        x, y = ((x - y) / 2, (x + y) / 2) if self.isometric else (x, y)
        return x * self.tile[0] / self.pitch[0], y * self.tile[1] / self.pitch[1]

    def place(self, stratum: Stratum, x: float, y: float) -> tuple[float, float]:
        """A point in the coordinates of Tiled's objects, in the world's units."""
        x, y = (x, y) if self.isometric else self.shift(x, y)
        across, down = self.shift(*stratum.offset)
        return x + across - self.origin[0] * self.pitch[0], y + down - self.origin[1] * self.pitch[1]

    def anchor(self, gid: int) -> tuple[float, float]:
        """Which point of a tile object its position is, in fractions of its size."""
        alignment = self.tiles.find(gid)[0].object_alignment
        if alignment == "unspecified":
            return 0.5 * self.isometric, 1
        sides = [side for word, side in _ALIGNMENTS.items() if word in alignment]
        x, y = (next((side[i] for side in sides if side[i] is not None), 0.5) for i in (0, 1))
        return x or 0, y or 0

    def outline(self, stratum: Stratum, thing: MapObject) -> Floats:
        """An object's corners in the world, as [point, x or y]."""
        if thing.shape == "tile":
            points = corners(thing, self.anchor(thing.gid))
        else:
            points = corners(thing, aspect=self.tile[0] / self.tile[1] if self.isometric else 1)
        return np.array([self.place(stratum, x, y) for x, y in points])

    def _undone(self, layers: Iterable[Layer], around: Stratum) -> Iterator[Stratum]:
        for layer in layers:
            red, green, blue, alpha = (part / 255 for part in layer.tint or (255,) * 4)
            tint = (red, green, blue, alpha * min(max(layer.opacity, 0), 1))
            stratum = Stratum(
                layer,
                around.visible and layer.visible,
                (around.offset[0] + layer.offset_x, around.offset[1] + layer.offset_y),
                (around.parallax[0] * layer.parallax_x, around.parallax[1] * layer.parallax_y),
                tuple(a * b for a, b in zip(around.tint, tint, strict=True)),
                around.words | {word.strip().casefold() for word in (layer.name, layer.class_) if word},
                around.properties | folded(layer.properties),
            )
            if not all(abs(part) <= MAX_COORDINATE for part in (*stratum.offset, *stratum.parallax, *tint)):
                raise TickfolkError(
                    f"The layer {layer.name!r} has a wild offset, parallax or opacity. Reset it in Tiled."
                )
            if stratum.visible and layer.mode != "normal":
                self.notes.append(f"A layer's blend mode {layer.mode!r} is drawn as normal.")
            if layer.type == "group":
                yield from self._undone(layer.layers, stratum)
            else:
                yield stratum

    def _bounds(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The first cell's column and row in Tiled, and how many rows and columns there are."""
        chunks = [chunk for stratum in self.strata for chunk in stratum.layer.chunks if self.map.infinite]
        boxes = [(c.x, c.y, c.width, c.height) for c in chunks] or [(0, 0, self.map.width, self.map.height)]
        left, top = (min(box[i] for box in boxes) for i in (0, 1))
        right, bottom = (max(box[i] + box[i + 2] for box in boxes) for i in (0, 1))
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

    def _refuse_if_blank(self) -> None:
        """A map opens without a file that it needs, unless there is then nothing to see."""
        for stratum in self.strata:
            layer = stratum.layer
            in_cells = (gid for chunk in layer.chunks for gid in np.unique(chunk.gids).tolist())
            gids = chain(in_cells, (thing.gid for thing in layer.objects)) if stratum.visible else ()
            if any(gid & ID and self.tiles.cut(gid) is not None for gid in gids):
                return
            if stratum.visible and self.tiles.image(layer.picture) is not None:
                return
        for error in self.links.lost.values():
            raise TickfolkError(f"A file that it needs cannot be read. {error}")


def corners(
    thing: MapObject, anchor: tuple[float, float] = (0, 0), aspect: float = 1
) -> list[tuple[float, float]]:
    """An object's outline in its own layer's coordinates, turned as it is.

    Tiled turns it on the screen. Where isometric tiles are `aspect` times as wide as high, that also shears it.
    """
    width, height = thing.width, thing.height
    points: list[tuple[float, float]] = [(0, 0), (width, 0), (width, height), (0, height)]
    if thing.shape in LINES:
        points = list(thing.points) or [(0, 0)]
    elif thing.shape == "ellipse":
        turns = np.linspace(0, math.tau, 32, endpoint=False)
        points = [((1 + math.cos(turn)) * width / 2, (1 + math.sin(turn)) * height / 2) for turn in turns]
    # Rounded, so that a machine's own last digit of a sine cannot move a wall.
    cos, sin = (round(of(math.radians(thing.rotation)), 9) for of in (math.cos, math.sin))
    points = [(round(x - anchor[0] * width, 6), round(y - anchor[1] * height, 6)) for x, y in points]
    shear, turn = sin * (aspect - 1 / aspect) / 2, sin * (aspect + 1 / aspect) / 2
    return [
        (
            thing.x + x * (cos + shear) - y * turn,
            thing.y + x * turn + y * (cos - shear),
        )
        for x, y in points
    ]
