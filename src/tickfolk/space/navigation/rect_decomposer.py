"""Greedy rectangle decomposition of a clearance map, large rectangles first."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space


class RectDecomposer:
    """Covers the FREE patches with rooms of at most `longest` patches a side. A GATED patch is its own room.

    `rooms` then gives the room of each patch, or NONE, and `boxes` the patches at each room's four sides.
    """

    def __init__(self, patches: NDArray[np.uint8], longest: int) -> None:
        self._rows, self._columns = patches.shape
        self._longest = longest
        self._uncut = arrays.flags(patches.copy())
        self._rooms = arrays.ints(np.full(patches.shape, core.NONE, np.intc))
        self._boxes = arrays.ints([])
        self._count = 0
        size = longest
        while size > 0:
            self._cut_squares(size)
            size //= 2
        self.rooms = np.asarray(self._rooms).reshape(patches.shape)
        self.boxes = np.asarray(self._boxes)[: self._count * space.SIDES].reshape(-1, space.SIDES)

    def _cut_squares(self, size: int) -> None:
        for row in range(self._rows // size):
            for column in range(self._columns // size):
                left = column * size
                top = row * size
                patch = self._uncut[top * self._columns + left]
                if patch == space.GATED:
                    self._claim(left, top, left, top)
                elif patch == space.FREE and self._is_uncut(left, top, left + size - 1, top + size - 1):
                    self._spread(left, top, left + size - 1, top + size - 1)

    def _is_uncut(self, left: int, top: int, right: int, bottom: int) -> bool:
        if left < 0 or top < 0 or right >= self._columns or bottom >= self._rows:
            return False
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                if self._uncut[row * self._columns + column] != space.FREE:
                    return False
        return True

    def _spread(self, left: int, top: int, right: int, bottom: int) -> None:
        """Grows a rectangle one side at a time until none can move, then makes it a room."""
        size = core.NONE
        while size != right - left + bottom - top:
            size = right - left + bottom - top
            if right - left + 1 < self._longest and self._is_uncut(left - 1, top, left - 1, bottom):
                left -= 1
            if bottom - top + 1 < self._longest and self._is_uncut(left, top - 1, right, top - 1):
                top -= 1
            if right - left + 1 < self._longest and self._is_uncut(right + 1, top, right + 1, bottom):
                right += 1
            if bottom - top + 1 < self._longest and self._is_uncut(left, bottom + 1, right, bottom + 1):
                bottom += 1
        self._claim(left, top, right, bottom)

    def _claim(self, left: int, top: int, right: int, bottom: int) -> None:
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                self._uncut[row * self._columns + column] = space.SOLID
                self._rooms[row * self._columns + column] = self._count
        at = self._count * space.SIDES
        if at + space.SIDES > len(self._boxes):
            self._boxes = arrays.grown(self._boxes, at + space.SIDES)
        self._boxes[at + space.LEFT] = left
        self._boxes[at + space.TOP] = top
        self._boxes[at + space.RIGHT] = right
        self._boxes[at + space.BOTTOM] = bottom
        self._count += 1
