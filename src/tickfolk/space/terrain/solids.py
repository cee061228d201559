# cython: boundscheck=False
"""The kernel that asks where land is. All is in whole pixels, and outside the map is air, which is never read."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space.terrain import constants as land


class Solids:
    """A body reaches `half` to each side of x, and `tall` rows up from y. A *spot* is row * width + column."""

    def __init__(self, cells: memoryview[int], width: int, height: int) -> None:
        self.cells = cells
        self.marks = arrays.flags([])  # the second bytes, once there are any
        self.width = width
        self.height = height
        self.halves = arrays.longs([0] * land.PLANES)  # the size of body that each plane is for
        self.talls = arrays.longs([0] * land.PLANES)
        self.edits = 0
        # These are never cleared, so they only spare work.
        self.topped = arrays.flags([0] * height)  # by row: whether it has had the top of a platform or ladder
        self.has_tops = self.has_ladders = False

    def plane(self, half: int, tall: int) -> int:
        """The bit that answers for a size of body, or 0 if none does."""
        for i in range(land.PLANES):
            if self.halves[i] == half and self.talls[i] == tall:
                return 1 << (i + land.OWN_BITS * (1 + (2 * i >= land.PLANES)))
        return 0

    def hit(self, x: int, y: int, half: int, tall: int, plane: int) -> bool:
        """Whether a body overlaps land."""
        if plane == 0 or not (0 <= x < self.width and 0 <= y < self.height):
            return self.first(x - half, y - tall + 1, x + half, y, 1) != core.NONE
        if plane >> land.BYTE:
            return self.marks[y * self.width + x] & plane >> land.BYTE != 0
        return self.cells[y * self.width + x] & plane != 0

    def marked(self, left: int, right: int, row: int, mark: int) -> int:
        """The first column of a stretch of a row that has a mark, or NONE."""
        if self.has_tops and 0 <= row < self.height:
            for column in range(max(left, 0), min(right + 1, self.width)):
                if self.marks[row * self.width + column] & mark:
                    return column
        return core.NONE

    def has_ladder(self, column: int, top: int, bottom: int) -> bool:
        """In a stretch of a column."""
        found = 0
        if self.has_ladders and 0 <= column < self.width:
            for row in range(max(top, 0), min(bottom + 1, self.height)):
                found |= self.marks[row * self.width + column]
        return found & land.LADDER_MARK != 0

    def first(self, left: int, top: int, right: int, bottom: int, way: int) -> int:
        """The solid spot in a box that one coming along `way` (1 or -1) meets first, the lowest first; or NONE."""
        left = max(left, 0)
        right = min(right, self.width - 1)
        top = max(top, 0)
        bottom = min(bottom, self.height - 1)
        if top > bottom:
            return core.NONE
        for across in range(right - left + 1):
            column = left + across if way > 0 else right - across
            for up in range(bottom - top + 1):
                spot = (bottom - up) * self.width + column
                if self.cells[spot] & land.SOLID:
                    return spot
        return core.NONE

    def lift(self, x: int, y: int, half: int, tall: int, most: int) -> int:
        """The least rise, up to `most`, that frees a body; or NONE."""
        plane = self.plane(half, tall)
        for rise in range(most + 1):
            if not self.hit(x, y - rise, half, tall, plane):
                return rise
        return core.NONE

    def ray(self, x: int, y: int, end_x: int, end_y: int) -> int:
        """The first solid spot on a line, ends included, or NONE. It never slips between diagonal neighbours."""
        wide = abs(end_x - x)
        tall = abs(end_y - y)
        error = tall - wide
        for _ in range(wide + tall + 1):
            if 0 <= x < self.width and 0 <= y < self.height:
                if self.cells[y * self.width + x] & land.SOLID:
                    return y * self.width + x
            elif max(x, end_x) < 0 or max(y, end_y) < 0:
                break
            if min(x, end_x) >= self.width or min(y, end_y) >= self.height:
                break
            if error < 0 or (error == 0 and x != end_x):
                x += 1 if end_x > x else -1
                error += 2 * tall
            else:
                y += 1 if end_y > y else -1
                error -= 2 * wide
        return core.NONE
