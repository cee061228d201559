"""A Tiled map from the side, pixel by pixel: its land, platforms, ladders and water."""

from __future__ import annotations

from collections.abc import Container, Iterator

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.areas import Area, overlap
from tickfolk.core.errors import TickfolkError
from tickfolk.core.inputs import Floats
from tickfolk.core.limits import MAX_PICTURE_SIDE, MAX_PIXELS
from tickfolk.formats.tiled import side_marks as mark
from tickfolk.formats.tiled.covering import covered
from tickfolk.formats.tiled.plan import Plan, Stratum, corners
from tickfolk.formats.tiled.properties import folded
from tickfolk.formats.tiled.records import ACROSS, DIAGONAL, DOWN, Layer, MapObject
from tickfolk.formats.tiled.side_marks import marks_of, within
from tickfolk.formats.tiled.walls import shapes_of
from tickfolk.space.terrain.land import Flags
from tickfolk.space.terrain.terrain import Terrain

Shape = tuple[int, Floats, bool]  # its marks, its outline, and whether it is a line

_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)
# A slope of 45 degrees runs through the middles of pixels. So it has the same steps whichever way it faces.
_MIDDLE = 0.5 + 1 / 4096


class SideLand:
    """`marks` has the bits of each pixel, and `marked` the layers that gave any footing. Hidden layers count.

    `skipped` has the ids of the objects that only mark a place.
    """

    def __init__(self, plan: Plan, skipped: Container[int]) -> None:
        self._plan, self._skipped = plan, skipped
        self._size = height, width = plan.shape[0] * plan.tile[1], plan.shape[1] * plan.tile[0]
        if width * height > MAX_PIXELS or max(self._size) > MAX_PICTURE_SIDE:
            raise TickfolkError(
                f"From the side it is {width:,} by {height:,} pixels, and a Terrain has at most "
                f"{MAX_PICTURE_SIDE:,} a side and {MAX_PIXELS:,} in all. Split the map, or use smaller tiles."
            )
        self.marks: NDArray[np.uint8] = np.zeros(self._size, np.uint8)
        self.marked: set[Stratum] = set()
        self._loose_depth = 0  # how far down the layers called `platforms` reach
        self._read(mark.PLATFORM | mark.LOOSE)
        if self._is_floor_loose():
            plan.notes.append(
                "The layer `platforms` is the map's floor, so it is taken as solid ground. "
                "For platforms that hold only from above, name it `one_way`."
            )
            self.marks[:] = 0
            self._read(mark.WALL)
        if not self.having(mark.WALL | mark.PLATFORM).any():
            names = ", ".join(repr(s.layer.name) for s in plan.strata if s.layer.type == "tilelayer")
            raise TickfolkError(
                "From the side it has no land to stand on. Give the ground's layer the class `solid`, or its tiles "
                "collision shapes." + (f" Its tile layers are {names}." if names else "")
            )

    def having(self, bits: int) -> Flags:
        return np.asarray(self.marks & bits != 0)

    def terrain(self) -> Terrain:
        solid, hard, platforms, ladders = map(self.having, (mark.WALL, mark.HARD, mark.PLATFORM, mark.LADDER))
        return Terrain(solid, hard, platforms=platforms, ladders=ladders)

    def sea_level(self) -> int | None:
        """The top of the water, if no cell beneath that is all air: a Terrain's water has one level."""
        wet = np.flatnonzero(self.having(mark.WATER).any(axis=1))
        if not len(wet):
            return None
        (rows, columns), (width, height) = self._plan.shape, self._plan.tile
        filled = np.asarray(self.marks.reshape(rows, height, columns, width).any(axis=(1, 3)))
        if filled[wet[0] // height :].all():
            return int(wet[0])
        self._plan.notes.append(
            "Its water is only scenery: a Terrain's water has one level, and the map has air below this one. "
            "Give the map the property `water` for a level, or name a rectangle over each pool for a zone."
        )
        return None

    def _is_floor_loose(self) -> bool:
        """Whether no land lies below a layer called `platforms`, and less than half of its lowest row is land."""
        if not self._loose_depth or (self.marks[self._loose_depth :] & mark.WALL).any():
            return False
        row = self.marks[self._loose_depth - 1]
        return bool(np.count_nonzero(row & mark.WALL) < np.count_nonzero(row & mark.PLATFORM))

    def _read(self, loose: int) -> None:
        """`loose` is what a layer called `platforms` is taken for."""
        for stratum in self._plan.strata:
            usual = marks_of(stratum.words, stratum.properties)
            usual = loose if usual & mark.LOOSE else usual
            if stratum.layer.type == "tilelayer":
                self._lay_tiles(stratum, stratum.layer, usual)
            for thing in stratum.layer.objects:
                if thing.id not in self._skipped:
                    for marks, outline, is_line in self._shapes_of_object(stratum, thing, usual):
                        self._lay(stratum, marks, *covered(outline.round(6), is_line, self._size, _MIDDLE))

    def _lay_tiles(self, stratum: Stratum, layer: Layer, usual: int) -> None:
        plan, (width, height) = self._plan, self._plan.tile
        gids = plan.gids(layer)
        stamps = {gid: list(self._stamps(stratum, gid, usual)) for gid in np.unique(gids[gids != 0]).tolist()}
        for row, column in np.argwhere(np.isin(gids, [gid for gid in stamps if stamps[gid]])).tolist():
            for marks, x, y, pixels in stamps[int(gids[row, column])]:
                area, own = overlap(column * width + x, row * height + y, pixels.shape, self._size)
                self._lay(stratum, marks, area, pixels[own])

    def _stamps(self, stratum: Stratum, gid: int, usual: int) -> Iterator[tuple[int, int, int, Flags]]:
        """A tile's shapes as pixels, each with its marks and its corner from that of the cell."""
        plan, reach = self._plan, np.array(self._size[::-1])
        cell = _SQUARE * plan.tile + stratum.offset
        size = plan.tile if plan.tiles.find(gid)[0].tile_render_size == "grid" else plan.tiles.size(gid)
        box = (_SQUARE - (0, 1)) * size + cell[3]
        for marks, outline, is_line in self._shapes_of_tile(gid, 0, usual, cell, box):
            first, last = (
                np.floor(edge).clip(-reach, reach) for edge in (outline.min(axis=0), outline.max(axis=0))
            )
            wide, tall = (last - first + 1).astype(np.int64).tolist()
            (rows, columns), pixels = covered((outline - first).round(6), is_line, (tall, wide), _MIDDLE)
            yield marks, int(first[0]) + columns.start, int(first[1]) + rows.start, pixels

    def _shapes_of_object(self, stratum: Stratum, thing: MapObject, usual: int) -> Iterator[Shape]:
        own = marks_of([thing.class_], folded(thing.properties))
        if thing.shape == "tile":
            box = self._plan.outline(stratum, thing)
            yield from self._shapes_of_tile(thing.gid, own, usual, box, box)
        elif within(own, usual) and thing.shape != "text":
            outline = self._plan.outline(stratum, thing)
            if np.ptp(outline, axis=0).any():
                yield within(own, usual), outline, thing.shape == "polyline"

    def _shapes_of_tile(self, gid: int, own: int, usual: int, whole: Floats, box: Floats) -> Iterator[Shape]:
        """`own` is what an object says over its tile. `box` has the corners of its picture, clockwise from the first.

        A tile with no shapes takes `whole`, and so does a ladder whose only shapes are something else.
        """
        tileset, tile = self._plan.tiles.find(gid)
        properties = folded(tile.properties)
        marks = within(within(own, marks_of([tile.class_], properties)), usual)
        shapes = [] if marks & (mark.CLEAR | mark.DOOR) else shapes_of(tile)
        is_told = False
        for shape in shapes:
            given = folded(shape.properties)
            is_denied = any(mark.denies_wall(said) for said in (properties, given))
            said = within(marks_of([shape.class_], given), marks) or (0 if is_denied else mark.WALL)
            is_told |= said == marks
            size = np.array(self._plan.tiles.size(gid))
            points = np.array(corners(shape))[:, :: -1 if gid & DIAGONAL else 1]
            points = np.where([gid & ACROSS, gid & DOWN], size - points, points)
            shares = (points + tileset.offset) / size
            if said:
                yield said, box[0] + shares @ (box[[1, 3]] - box[0]), shape.shape == "polyline"
        if marks and (not shapes or (marks & mark.LADDER and not is_told)):
            yield marks, whole, False

    def _lay(self, stratum: Stratum, marks: int, area: Area, pixels: Flags) -> None:
        part = self.marks[area]
        if marks & mark.DOOR:
            self._plan.notes.append(
                "A Terrain has no doors, so they are air. Use an actor whose kind is `solid`."
            )
        if marks & (mark.CLEAR | mark.DOOR):
            part[pixels] = 0
            return
        part |= pixels * np.uint8(marks % mark.CLEAR)
        if marks & mark.FOOTING:
            self.marked.add(stratum)
        if marks & mark.LOOSE and pixels.any():
            self._loose_depth = max(
                self._loose_depth, area[0].start + np.flatnonzero(pixels.any(axis=1))[-1] + 1
            )
