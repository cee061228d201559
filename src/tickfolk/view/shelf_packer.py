"""Online shelf packing: rectangles go into rows of a fixed width, in the order they come."""

from __future__ import annotations


class ShelfPacker:
    """`height` is how far down the rectangles reach, and `used` how far across."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.height = self.used = 0
        self._x = self._y = 0

    def pack(self, width: int, height: int) -> tuple[int, int]:
        """The top-left corner of a new rectangle."""
        if self._x + width > self.width:
            self._x, self._y = 0, self.height
        corner = self._x, self._y
        self._x += width
        self.used = max(self.used, self._x)
        self.height = max(self.height, self._y + height)
        return corner
