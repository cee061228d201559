"""The pictures of Tiled's tiles, by their global ids."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

import numpy as np

from tickfolk.art.frame import Pixels
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_PIXELS, MAX_SECONDS
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.images import read_film
from tickfolk.formats.tiled.links import Links
from tickfolk.formats.tiled.records import ACROSS, DIAGONAL, DOWN, ID, Picture, Tile, Tileset

MAX_IMAGE_PIXELS = 4 * MAX_PIXELS  # in all the images that are read for a map
_NO_TILESET = Tileset(0)


class Tiles:
    """Images are read when they are first needed. `strays` has the ids that were asked for and are not there."""

    def __init__(self, tilesets: Iterable[Tileset], links: Links, cell: tuple[int, int]) -> None:
        self.strays: set[int] = set()
        self._sets = {0: _NO_TILESET} | {tileset.first_gid: tileset for tileset in tilesets}
        self._firsts = sorted(self._sets)
        self._links, self._cell = links, cell
        self._images: dict[Picture, Pixels | None] = {}
        self._pixels = 0

    def find(self, gid: int) -> tuple[Tileset, Tile]:
        """A tile that its tileset does not describe has only its id."""
        tileset = self._sets[self._firsts[bisect_right(self._firsts, gid & ID) - 1]]
        if tileset.fault:
            self._links.lose("tileset", tileset.fault)
        number = (gid & ID) - tileset.first_gid
        return tileset, tileset.tiles.get(number) or Tile(number)

    def steps(self, gid: int) -> list[tuple[int, int]]:
        """What a tile shows in turn, flipped as it is: global ids, with milliseconds."""
        tile = self.find(gid)[1]
        steps = [(gid - tile.id + step.tile_id, step.duration) for step in tile.animation]
        return [(shown, min(ms, MAX_SECONDS * 1000) if ms > 0 else USUAL_MS) for shown, ms in steps] or [
            (gid, USUAL_MS)
        ]

    def size(self, gid: int) -> tuple[int, int]:
        """Of its picture, turned as the id says. That of a cell if nothing tells."""
        tileset, tile = self.find(gid)
        width, height = tileset.tile_width, tileset.tile_height
        if tile.picture and (pixels := self.cut(gid)) is not None:
            height, width = pixels.shape[:2]
        if min(width, height) < 1:
            return self._cell
        return (height, width) if gid & DIAGONAL else (width, height)

    def picture(self, gid: int) -> Pixels:
        """Flipped as the id says: diagonally first. A tile that is not there is an empty cell."""
        if (pixels := self.cut(gid)) is None:
            return np.zeros((*self._cell[::-1], 4), np.uint8)
        if gid & DIAGONAL:
            pixels = pixels.swapaxes(0, 1)
        return pixels[:: -1 if gid & DOWN else 1, :: -1 if gid & ACROSS else 1]

    def cut(self, gid: int) -> Pixels | None:
        """Not flipped. None if it is a stray, or if its tileset or its image is lost."""
        tileset, tile = self.find(gid)
        image = self.image(tile.picture or tileset.picture)
        if image is None:
            if not (tile.picture or tileset.picture or tileset.fault):
                self.strays.add(gid & ID)
            return None
        if tile.picture:
            x, y, width, height = tile.x, tile.y, tile.width or image.shape[1], tile.height or len(image)
        else:
            columns, rows = self.sheet_size(tileset, image)
            row, column = divmod(tile.id, max(columns, 1))
            width, height = (tileset.tile_width, tileset.tile_height) if columns and row < rows else (0, 0)
            x, y = (
                tileset.margin + n * (side + tileset.spacing) for n, side in ((column, width), (row, height))
            )
        if min(x, y, width, height) < 0 or not (pixels := image[y : y + height, x : x + width]).size:
            self.strays.add(gid & ID)
            return None
        return pixels

    def sheet_size(self, tileset: Tileset, image: Pixels) -> tuple[int, int]:
        """The columns and rows of whole tiles. Tiled counts them on the image as it is now, whatever was saved."""
        sides = tileset.tile_width, tileset.tile_height
        if min(sides) < 1 or min(tileset.margin, tileset.spacing) < 0:
            raise TickfolkError(
                f"The tileset {tileset.name!r} has no tile size, or a margin or spacing below 0. Mend it in Tiled."
            )
        columns, rows = (
            max(whole - tileset.margin + tileset.spacing, 0) // (side + tileset.spacing)
            for whole, side in zip(image.shape[1::-1], sides, strict=True)
        )
        if tileset.columns not in (0, columns):
            self._links.notes.append(
                f"The image of {tileset.name!r} had {tileset.columns} columns of tiles and now has {columns}, "
                "so its tiles are numbered anew. If they look wrong, let Tiled adjust the map."
            )
        return columns, rows

    def image(self, picture: Picture | None) -> Pixels | None:
        """None if there is none, or if it is lost."""
        if picture is None:
            return None
        if picture not in self._images:
            self._images[picture] = pixels = self._read(picture)
            self._pixels += 0 if pixels is None else pixels.size // 4
            if self._pixels > MAX_IMAGE_PIXELS:
                raise TickfolkError(
                    f"Its images pass {MAX_IMAGE_PIXELS:,} pixels. Use fewer or smaller ones."
                )
        return self._images[picture]

    def _read(self, picture: Picture) -> Pixels | None:
        try:
            file = self._links.file(picture.owner, picture.source) if picture.source else picture.owner
            pixels = read_film(file, None if picture.source else picture.data).pictures[0]
        except TickfolkError as error:
            self._links.lose("picture", error)
            return None
        if picture.clear is not None:
            pixels[(pixels[:, :, :3] == picture.clear[:3]).all(axis=2)] = 0
        return pixels
