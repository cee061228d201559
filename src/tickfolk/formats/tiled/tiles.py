"""The pictures of Tiled's tiles, by their global ids."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import numpy as np
from pytiled_parser import Color, Tile, Tileset, parse_tileset

from tickfolk.art.frame import Patch, Pixels
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_FRAMES, MAX_SECONDS
from tickfolk.core.pictures import check_size
from tickfolk.formats.files import beside
from tickfolk.formats.film import USUAL_MS
from tickfolk.formats.images import read_film
from tickfolk.formats.imported import Imported, Tag, clips_of, plain_frame
from tickfolk.formats.tiled.parsing import parsed

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29  # the flips, in a global id
ID = (1 << 28) - 1


class Tiles:
    """Refusals name no file: the caller knows it."""

    def __init__(self, tilesets: Mapping[int, Tileset], path: Path, notes: list[str]) -> None:
        self._sets = tilesets
        self._firsts = sorted(tilesets)
        self._path = path
        self._notes = notes
        self._images: dict[tuple[Path, Color | None], Pixels] = {}

    def find(self, gid: int) -> tuple[Tileset, Tile]:
        """A tile that its tileset does not describe has only its id."""
        place = bisect_right(self._firsts, gid & ID)
        if not place:
            raise TickfolkError(f"No tileset has the tile {gid & ID}. Add its tileset to the map.")
        tileset, number = self._sets[self._firsts[place - 1]], (gid & ID) - self._firsts[place - 1]
        return tileset, (tileset.tiles or {}).get(number) or Tile(id=number)

    def steps(self, gid: int) -> list[tuple[int, int]]:
        """What a tile shows in turn, flipped as it is: global ids, with milliseconds."""
        tile = self.find(gid)[1]
        steps = [(gid - tile.id + step.tile_id, step.duration) for step in tile.animation or ()]
        return [(shown, min(ms, MAX_SECONDS * 1000) if ms > 0 else USUAL_MS) for shown, ms in steps] or [
            (gid, USUAL_MS)
        ]

    def size(self, gid: int) -> tuple[int, int]:
        """Of its picture, turned as the id says."""
        tileset, tile = self.find(gid)
        width, height = tileset.tile_width, tileset.tile_height
        if tile.image:
            width, height = tile.width or width, tile.height or height
        if min(width, height) < 1:
            raise TickfolkError(f"Tile {tile.id} of {tileset.name!r} has no size. Save it again in Tiled.")
        return (height, width) if gid & DIAGONAL else (width, height)

    def picture(self, gid: int) -> Pixels:
        """Flipped as the id says: diagonally first."""
        tileset, tile = self.find(gid)
        if tile.image:
            image = self.image(tile.image, None)
            x, y, width, height = tile.x, tile.y, tile.width or image.shape[1], tile.height or len(image)
        elif tileset.image and tileset.columns > 0:
            image = self.image(tileset.image, tileset.transparent_color)
            row, column = divmod(tile.id, tileset.columns)
            width, height = tileset.tile_width, tileset.tile_height
            x, y = (
                tileset.margin + n * (side + tileset.spacing) for n, side in ((column, width), (row, height))
            )
        else:
            raise TickfolkError(f"The tileset {tileset.name!r} has no tile {tile.id}. Erase it from the map.")
        pixels = image[y : y + height, x : x + width]
        if min(x, y) < 0 or not pixels.size or pixels.shape[:2] != (height, width):
            raise TickfolkError(
                f"Tile {tile.id} of {tileset.name!r} lies outside its image of {image.shape[1]} by {len(image)} "
                "pixels. Restore the image, or erase the tile from the map."
            )
        if gid & DIAGONAL:
            pixels = pixels.swapaxes(0, 1)
        return pixels[:: -1 if gid & DOWN else 1, :: -1 if gid & ACROSS else 1]

    def image(self, source: Path, clear: Color | None) -> Pixels:
        """An image that is not where it was saved is looked for beside the file."""
        if (source, clear) not in self._images:
            file = beside(self._path, str(source))
            if not file.exists() and (near := beside(self._path, PureWindowsPath(source).name)).is_file():
                self._notes.append(f"The image {str(source)!r} is missing, so the one beside it is used.")
                file = near
            pixels = read_film(file).pictures[0]
            if clear is not None:
                pixels[(pixels[:, :, :3] == clear[:3]).all(axis=2)] = 0
            self._images[source, clear] = pixels
        return self._images[source, clear]


def imported(path: Path) -> Imported:
    """A tileset as a look. Frames are numbered by tile id, and each animated tile is a clip."""
    tileset = parsed(parse_tileset, path)
    notes: list[str] = []
    tiles, described = Tiles({1: tileset}, path, notes), tileset.tiles or {}
    count = tileset.tile_count if tileset.image else max(described, default=-1) + 1
    try:
        if not 0 < count <= MAX_FRAMES:
            raise TickfolkError(f"It has {count:,} tile ids. A look has from 1 to {MAX_FRAMES:,} frames.")
        check_size(tileset.tile_width, tileset.tile_height, count if tileset.image else len(described))
        blank = np.zeros((1, 1, 4), np.uint8)
        pictures = [tiles.picture(n + 1) if tileset.image or n in described else blank for n in range(count)]
        animated = [tile for tile in described.values() if tile.animation]
        timelines = [tiles.steps(tile.id + 1) for tile in animated]
        for gid in {gid for steps in timelines for gid, _ in steps}:
            if not 0 < gid <= count:
                raise TickfolkError(
                    f"An animation shows tile {gid - 1}, which is not there. Mend it in Tiled."
                )
    except TickfolkError as error:
        raise TickfolkError(error.message, error.file or path) from None
    frames = [plain_frame((p.shape[1], len(p)), Patch.trimmed(p)) for p in pictures]
    names = [tile.class_ or ("default" if len(animated) == 1 else f"tile_{tile.id}") for tile in animated]
    tags = [Tag(name, [gid - 1 for gid, _ in steps]) for name, steps in zip(names, timelines, strict=True)]
    lengths: list[float] = [USUAL_MS] * count
    clips = clips_of(tags, lengths, notes)
    for i, steps in enumerate(timelines):
        clips[i] = replace(clips[i], lengths_ms=tuple(ms for _, ms in steps))
    return Imported(frames, lengths, clips, notes)
