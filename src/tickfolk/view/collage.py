"""A landscape that is made of a map's tiles and images, of which craters cut those that show land."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickfolk.art import colors
from tickfolk.art.frame import Pixels
from tickfolk.core.areas import Area
from tickfolk.space.terrain import picture
from tickfolk.space.terrain.constants import CUT, SOLID, TILE
from tickfolk.space.terrain.land import Flags, tiles_of
from tickfolk.space.terrain.terrain import Terrain
from tickfolk.view.landscape import Landscape
from tickfolk.view.stacked_ground import Reel, step_at
from tickfolk.view.words import Words, over, words

if TYPE_CHECKING:
    from PIL import Image


class Cutout:
    """A reel whose pictures are all of one size."""

    def __init__(self, reel: Reel) -> None:
        from PIL import Image

        self.pictures = [Image.fromarray(pixels) for pixels, _ in reel]
        self.ends = list(accumulate(ms for _, ms in reel))
        self.width, self.height = self.pictures[0].size


class Piece(NamedTuple):
    cutout: Cutout
    left: int
    top: int
    is_land: bool  # craters cut it
    is_sprite: bool = False  # a sprite shows it over the actors, until it is cut


class Collage(Landscape):
    """`pieces` are in the order of drawing. They show the water themselves from the row `sea` down."""

    def __init__(
        self,
        terrain: Terrain,
        pieces: Sequence[Piece],
        sea: int | None = None,
        sky: Pixels | None = None,
        background: colors.Rgb | None = None,
    ) -> None:
        super().__init__(terrain, sky, background)
        self._pieces, self._sea = pieces, sea
        boxes = [(p.left, p.top, p.left + p.cutout.width, p.top + p.cutout.height) for p in pieces]
        self._boxes = np.array(boxes, np.int64).reshape(-1, 4)
        self._by_row: dict[int, NDArray[np.intp]] = {}
        self._sprites = np.flatnonzero([piece.is_sprite for piece in pieces])
        self._torn: frozenset[int] = frozenset()
        self._torn_at = 0
        self._steps = {piece.cutout: 0 for piece in pieces if len(piece.cutout.ends) > 1}
        covers: dict[Cutout, list[int]] = {cutout: [] for cutout in self._steps}
        for number, piece in enumerate(pieces):
            if piece.cutout in covers and not piece.is_sprite:
                covers[piece.cutout] += self._index[self._tiles_of(number)].ravel().tolist()
        self._covers = {cutout: np.unique(tiles).astype(np.intp) for cutout, tiles in covers.items()}
        self._uncut = np.zeros((terrain.height, terrain.width, 4), np.uint8)  # filled in only near craters

    def torn(self) -> frozenset[int]:
        """The pieces that are cut, among those that sprites show. These are drawn here instead."""
        land = self._land
        if self._torn_at != land.version and len(self._sprites):
            rows, columns = np.nonzero(land.stamps > self._torn_at)
            area = land.area(
                *(TILE * n for n in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1))
            )
            near = self._among(self._sprites, area).tolist()
            cut = {n for n in near if (land.cells[land.area(*self._boxes[n])] & CUT).any()}
            torn = self._torn.difference(near) | cut
            for number in torn ^ self._torn:
                self._stale[self._tiles_of(number)] = True
            self._torn, self._torn_at = torn, land.version
        return self._torn

    def set_time(self, ms: int) -> None:
        moved = {cutout for cutout, step in self._steps.items() if step != step_at(cutout.ends, ms)}
        for cutout in moved:
            self._steps[cutout] = step_at(cutout.ends, ms)
            self._stale.flat[self._covers[cutout]] = True
        for number in self.torn() if moved else ():
            if self._pieces[number].cutout in moved:
                self._stale[self._tiles_of(number)] = True

    def _tiles_of(self, number: int) -> Area:
        return tiles_of(self._land.area(*self._boxes[number].tolist()))

    def _among(self, numbers: NDArray[np.intp], area: Area) -> NDArray[np.intp]:
        (left, top, right, bottom), (rows, columns) = self._boxes[numbers].T, area
        meets = (left < columns.stop) & (right > columns.start) & (top < rows.stop) & (bottom > rows.start)
        return np.asarray(numbers[meets])

    def _in_row(self, row: int) -> NDArray[np.intp]:
        """The pieces that reach into a row of tiles."""
        if row not in self._by_row:
            area = self._land.area(0, row * TILE, self._land.width, (row + 1) * TILE)
            self._by_row[row] = self._among(np.arange(len(self._pieces)), area)
        return self._by_row[row]

    def _notice(self) -> list[Area]:
        self.torn()
        return super()._notice()

    def _paint(self, area: Area) -> Words:
        from PIL import Image

        land, (rows, columns) = self._land, area
        spanned = tiles_of(area)[0]
        near_by = np.unique(np.concatenate([self._in_row(row) for row in range(spanned.start, spanned.stop)]))
        numbers = self._among(near_by, area).tolist()
        pieces = [self._pieces[n] for n in numbers if not self._pieces[n].is_sprite or n in self._torn]
        size = columns.stop - columns.start, rows.stop - rows.start
        rgba = np.asarray(_pasted(Image.new("RGBA", size), pieces, area, self._steps))
        painted, rim = words(rgba), picture.RIM
        near = land.area(columns.start - rim, rows.start - rim, columns.stop + rim, rows.stop + rim)
        if (land.cells[near] & CUT).any():
            backdrop = (piece for piece in pieces if not piece.is_land)
            behind = words(np.asarray(_pasted(Image.new("RGBA", size), backdrop, area, self._steps)))
            self._uncut[area] = rgba
            front = words(picture.paint(land, self._uncut, area))
            uncut = np.where(painted == behind, painted, front)  # unseen land has no rim
            painted = np.where(land.cells[area] & CUT == 0, uncut, over(front, behind))
        flooded = self._flooded(painted, area)
        if self._sea is None:
            return flooded
        is_drawn: Flags = (np.ogrid[area][0] >= self._sea) & (land.cells[area] & (SOLID | CUT) != CUT)
        return np.where(is_drawn, painted, flooded)


def land_picture(pieces: Iterable[Piece], width: int, height: int) -> Pixels:
    """What craters cut, as it is at first."""
    from PIL import Image

    of_land = (piece for piece in pieces if piece.is_land)
    return np.asarray(_pasted(Image.new("RGBA", (width, height)), of_land, np.s_[0:height, 0:width], {}))


def _pasted(
    onto: Image.Image, pieces: Iterable[Piece], area: Area, steps: Mapping[Cutout, int]
) -> Image.Image:
    rows, columns = area
    for cutout, left, top, _, _ in pieces:
        x, y = max(left, columns.start), max(top, rows.start)
        part = (
            x - left,
            y - top,
            min(columns.stop - left, cutout.width),
            min(rows.stop - top, cutout.height),
        )
        onto.alpha_composite(cutout.pictures[steps.get(cutout, 0)], (x - columns.start, y - rows.start), part)
    return onto
