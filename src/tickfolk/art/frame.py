"""One picture of a look."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.areas import overlap

Pixels = NDArray[np.uint8]
Point = tuple[float, float, float]  # x, y, and depth: below 0 is behind the body
Box = tuple[float, float, float, float]  # left, top, width, height

_LUMA = np.array([0.299, 0.587, 0.114])


@dataclass(frozen=True, eq=False, slots=True)
class Patch:
    """The part of a canvas that is not empty: `pixels` is [row, column, channel], placed at (x, y)."""

    pixels: Pixels
    x: int = 0
    y: int = 0

    @classmethod
    def trimmed(cls, pixels: Pixels, x: int = 0, y: int = 0) -> Patch:
        """A copy of `pixels` without the border in which the last channel is 0."""
        filled = pixels[:, :, -1] != 0
        rows, columns = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
        if not len(rows):
            return cls(pixels[:0, :0].copy())
        top, left = int(rows[0]), int(columns[0])
        return cls(pixels[top : rows[-1] + 1, left : columns[-1] + 1].copy(), x + left, y + top)

    def within(self, left: int, top: int, width: int, height: int) -> Pixels:
        """A rectangle of the canvas, zero outside the patch."""
        out = np.zeros((height, width, self.pixels.shape[2]), np.uint8)
        area, own = overlap(self.x - left, self.y - top, self.pixels.shape, out.shape)
        out[area] = self.pixels[own]
        return out


@dataclass(frozen=True, eq=False, slots=True)
class Frame:
    """A picture with its markings. Every position is on the untrimmed canvas, from its top-left corner."""

    size: tuple[int, int]
    body: Patch  # RGBA
    hotspot: tuple[float, float]
    shadow: Patch | None = None  # one channel: darkness
    team: Patch | None = None  # shade and weight: the team colour times shade replaces that share of the body
    points: Mapping[str, Point] = field(default_factory=dict)
    boxes: Mapping[str, Box] = field(default_factory=dict)


def team_patch(body: Pixels, mask: Pixels) -> Patch:
    """The team patch of an RGBA body under an RGBA mask: white is all team colour, shaded as the body is."""
    shade = np.rint(body[:, :, :3] @ _LUMA)
    weight = mask[:, :, :3].max(axis=2).astype(np.uint16) * mask[:, :, 3] // 255
    return Patch.trimmed(np.dstack([shade, weight]).astype(np.uint8))
