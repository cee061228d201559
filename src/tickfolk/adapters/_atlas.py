"""The pictures of an Animator's poses, gathered into one texture."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tickfolk.art.library import Pose
from tickfolk.core.errors import TickfolkError
from tickfolk.view import pictures
from tickfolk.view.shelf_packer import ShelfPacker

_FIRST_SIDE = 1024


class Atlas:
    """`places[pose, body]` is x, y, width, height; then left and top from the hotspot, and whether the team
    shades lie to the right of it. `pixels` is RGBA, and `fresh` the rows that the texture has yet to be sent.
    """

    places: NDArray[np.float32]
    _held: NDArray[np.bool_]

    def __init__(self, poses: list[Pose], largest_side: int) -> None:
        self._poses = poses
        self._largest_side = largest_side
        self._empty(min(_FIRST_SIDE, largest_side))

    def hold(self, wanted: NDArray[np.integer], ahead: Sequence[int] = ()) -> bool:
        """Make sure of the `wanted` poses, and take those `ahead` if they fit. Returns whether anything changed.

        When it is full it grows, and when it can grow no more it starts again with the wanted.
        """
        if (more := len(self._poses) - len(self._held)) > 0:
            self._held = np.pad(self._held, (0, more))
            self.places = np.pad(self.places, ((0, more), (0, 0), (0, 0)))
        lacking = wanted[~self._held.take(wanted)]
        if ahead:
            fits = [n for n in ahead if max(self._poses[n].frame.body.pixels.shape) < self._largest_side // 2]
            lacking = np.append(lacking, [n for n in fits if not self._held[n]]).astype(np.intp)
        if not len(lacking):
            return False
        kept = np.append(np.flatnonzero(self._held), lacking)
        if self._add_all(lacking):
            return True
        while len(self.pixels) < self._largest_side:
            self._empty(min(2 * len(self.pixels), self._largest_side))
            if self._add_all(kept):
                return True
        self._empty(side := self._largest_side)
        if not self._add_all(wanted):
            raise TickfolkError(
                f"The frames on screen do not fit a texture of {side} by {side} pixels, the most that this "
                "graphics card takes. Use smaller pictures, and scale the sprites up."
            )
        return True

    def _empty(self, side: int) -> None:
        self.pixels = np.zeros((side, side, 4), np.uint8)
        self.places = np.zeros((len(self._poses), 2, 8), np.float32)
        self.fresh = range(0)
        self._held = np.zeros(len(self._poses), np.bool_)
        self._packer = ShelfPacker(side)

    def _add_all(self, poses: NDArray[np.integer]) -> bool:
        """The tallest go first, which wastes the least room."""
        numbers = sorted(np.unique(poses).tolist(), key=lambda n: -len(self._poses[n].frame.body.pixels))
        for number in numbers:
            shaded = self._poses[number].frame.shadow is not None
            if not self._add(number, True) or (shaded and not self._add(number, False)):
                return False
            self._held[number] = True
        return True

    def _add(self, number: int, body: bool) -> bool:
        rgba, team, left, top = pictures.layers(self._poses[number], body)
        height, width = rgba.shape[:2]
        x, y = self._packer.pack(width if team is None else 2 * width, height)
        if max(self._packer.used, self._packer.height) > len(self.pixels):
            return False
        self.pixels[y : y + height, x : x + width] = rgba
        if team is not None:
            self.pixels[y : y + height, x + width : x + 2 * width, :2] = team
        self.places[number, int(body), :7] = x, y, width, height, left, top, team is not None
        self.fresh = range(self.fresh.start if self.fresh else y, self._packer.height)
        return True
