"""What shows a Tiled map from the side: pieces of the landscape beneath the actors, and sprites for the rest."""

from __future__ import annotations

import math
from collections.abc import Container

import numpy as np

from tickfolk.art.look import Look
from tickfolk.core.areas import overlap
from tickfolk.formats.tiled import side_marks as mark
from tickfolk.formats.tiled.depths import Depths
from tickfolk.formats.tiled.placing import Placing, Spot
from tickfolk.formats.tiled.plan import Plan, Stratum
from tickfolk.formats.tiled.side_land import SideLand
from tickfolk.space.terrain.terrain import ALPHA_THRESHOLD
from tickfolk.view.collage import Cutout, Piece

_ON_LAND = 0.75  # a layer with this share of its picture on land is the land's


class SideScenery(Placing):
    """Craters cut the pieces that touch land, in the lowest layer that shows land and in all above that."""

    def __init__(self, plan: Plan, depths: Depths, skipped: Container[int], land: SideLand) -> None:
        super().__init__(plan, depths, skipped)
        self._footing = land.having(mark.FOOTING)
        self._cutouts: dict[Look, Cutout] = {}
        shown = [stratum for stratum in plan.strata if stratum.visible]
        placed = [self.placed(stratum) for stratum in shown]
        layers = [
            [] if stratum in depths.moving else [self._piece(look, spot) for look, spot, _ in each]
            for stratum, each in zip(shown, placed, strict=True)
        ]
        lowest = self._lowest_of_land(shown, layers, land)
        painted = self._painted(shown, lowest)
        self.pieces: list[Piece] = []
        for number, stratum in enumerate(shown):
            shows: list[int | None] = []
            for piece in layers[number]:
                is_land = piece.is_land and number >= lowest
                shows.append(len(self.pieces) if is_land else None)
                if number in painted or is_land:
                    self.pieces.append(piece._replace(is_land=is_land, is_sprite=number not in painted))
            if number not in painted:
                self.props += self.props_of(stratum, placed[number], shows)

    def _painted(self, shown: list[Stratum], lowest: int) -> set[int]:
        """The layers of the landscape: those behind the actors that no moving one parts from the lowest of land."""
        behind = [number for number, stratum in enumerate(shown) if self.depths.of[stratum] < 0]
        moving = [number for number in behind if shown[number] in self.depths.moving]
        start = max((number for number in moving if number < lowest), default=-1)
        stop = min((number for number in moving if number >= lowest), default=len(shown))
        if start >= 0:
            self.ground_layer = self.depths.of[shown[start]] + 1
        return {number for number in behind if start < number < stop}

    def _piece(self, look: Look, spot: Spot) -> Piece:
        """On the pixel where its sprite would be."""
        if look not in self._cutouts:
            self._cutouts[look] = _cutout(look)
        cutout, (x, y) = self._cutouts[look], look.frames[0].hotspot
        left, top = math.floor(spot[0] - x + 0.5), math.floor(spot[1] - y + 0.5)
        under, _ = overlap(left, top, (cutout.height, cutout.width), self._footing.shape)
        return Piece(cutout, left, top, bool(self._footing[under].any()))

    def _lowest_of_land(self, shown: list[Stratum], layers: list[list[Piece]], land: SideLand) -> int:
        """Where collision is kept apart from the art, a layer is known by lying on land, or by showing most of it."""
        lowest, unseen = len(shown), land.having(mark.WALL)
        half = np.count_nonzero(unseen) / 2
        opaque = {c: np.asarray(c.pictures[0])[..., 3] >= ALPHA_THRESHOLD for c in self._cutouts.values()}
        counts = {cutout: np.count_nonzero(pixels) for cutout, pixels in opaque.items()}
        for number in reversed(range(len(shown))):
            on_land = seen = 0
            for piece in (piece for piece in layers[number] if piece.is_land):
                area, own = overlap(piece.left, piece.top, opaque[piece.cutout].shape, unseen.shape)
                pixels, footing, left = opaque[piece.cutout][own], self._footing[area], unseen[area]
                on_land += int(np.count_nonzero(pixels & footing))
                seen += int(np.count_nonzero(pixels & left))
                left &= ~pixels
            painted = sum(counts[piece.cutout] for piece in layers[number])
            if shown[number] in land.marked or on_land > _ON_LAND * painted or seen > half:
                lowest = number
        return lowest


def _cutout(look: Look) -> Cutout:
    first = look.frames[0]
    lengths = look.clips["default"].lengths_ms
    corners = [
        (round(frame.hotspot[0] - first.hotspot[0]), round(frame.hotspot[1] - first.hotspot[1]))
        for frame in look.frames
    ]
    return Cutout(
        [
            (frame.body.within(x, y, *first.size), int(ms))
            for frame, (x, y), ms in zip(look.frames, corners, lengths, strict=True)
        ]
    )
