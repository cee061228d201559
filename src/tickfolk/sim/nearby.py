"""Finds actors by place. Members are sorted into square buckets, so that a row of buckets is one run."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.columns import Table
from tickfolk.sim.actors import Actors


class Nearby:
    """Some of a world's actors, where they stood at `build`. Bucket numbers wrap, so any area fits."""

    def __init__(self, actors: Actors) -> None:
        self.actors = actors
        self.members = Table()
        self.buckets = Table()
        self.count = self.size = self.stride = self.widest = 0
        self.left = self.top = self.right = self.bottom = 0
        self.cell = 1
        self.stamp = core.NONE
        self.bind()

    def bind(self) -> None:
        self.added = self.members.ints("added", "i")
        self.key = self.members.ints("key", "i")
        self.slot = self.members.ints("slot", "i")
        self.x = self.members.ints("x", "q")
        self.y = self.members.ints("y", "q")
        self.found = self.members.ints("found", "i")
        self.start = self.buckets.ints("start", "i")

    def clear(self) -> None:
        if self.actors.used > len(self.added):
            self.members.reserve(self.actors.used)
            self.bind()
        self.count = self.widest = 0
        self.left = self.top = core.NEVER
        self.right = self.bottom = -core.NEVER

    def add(self, slot: int) -> None:
        self.added[self.count] = slot
        self.count += 1
        self.left = min(self.left, self.actors.x[slot])
        self.right = max(self.right, self.actors.x[slot])
        self.top = min(self.top, self.actors.y[slot])
        self.bottom = max(self.bottom, self.actors.y[slot])
        self.widest = max(self.widest, self.actors.radius(slot))

    def fair_cell(self) -> int:
        """A bucket size that gives about one member to a bucket."""
        if self.count == 0:
            return core.ONE
        area = ((self.right - self.left) >> core.SHIFT) * ((self.bottom - self.top) >> core.SHIFT)
        longest = max(self.right - self.left, self.bottom - self.top)
        return max(fixed.isqrt(area // self.count) << core.SHIFT, longest // self.count, core.ONE)

    def build(self, cell: int) -> None:
        """Sort those added into buckets of a size. Within a bucket they keep the order of adding."""
        self.cell = cell
        size = 16
        while size < 2 * self.count:
            size *= 2
        self.size = size
        self.stride = fixed.isqrt(size) | 1
        if size + 1 > len(self.start):
            self.buckets.reserve(size + 1)
            self.bind()
        for key in range(size + 1):
            self.start[key] = 0
        for i in range(self.count):
            slot = self.added[i]
            key = self.bucket(self.column(self.actors.x[slot]), self.row(self.actors.y[slot]))
            self.key[i] = key
            self.start[key] += 1
        total = 0
        for key in range(size + 1):
            total += self.start[key]
            self.start[key] = total
        for i in range(self.count - 1, -1, -1):
            place = self.start[self.key[i]] - 1
            self.start[self.key[i]] = place
            slot = self.added[i]
            self.slot[place] = slot
            self.x[place] = self.actors.x[slot]
            self.y[place] = self.actors.y[slot]

    def column(self, x: int) -> int:
        return (x - self.left) // self.cell

    def row(self, y: int) -> int:
        return (y - self.top) // self.cell

    def bucket(self, column: int, row: int) -> int:
        return (row * self.stride + column) & (self.size - 1)

    def run(self, column: int, row: int, width: int) -> tuple[int, int]:
        """The first and the end place of `width` buckets. A place past `count` wraps to the start."""
        first = self.bucket(column, row)
        end = first + min(width, self.size)
        if end <= self.size:
            return self.start[first], self.start[end]
        return self.start[first], self.count + self.start[end - self.size]

    def gather(self, left: int, top: int, right: int, bottom: int) -> int:
        """Put the slots of those whose centre is in a box into `found`, and return how many there are."""
        left = max(left, self.left)
        right = min(right, self.right)
        top = max(top, self.top)
        bottom = min(bottom, self.bottom)
        if left > right or top > bottom:
            return 0
        column = self.column(left)
        width = self.column(right) - column + 1
        found = 0
        for row in range(self.row(top), self.row(bottom) + 1):
            low = max(top, self.top + row * self.cell)
            high = min(bottom, self.top + (row + 1) * self.cell - 1)
            first, end = self.run(column, row, width)
            for wrapped in range(first, end):
                place = wrapped if wrapped < self.count else wrapped - self.count
                if low <= self.y[place] <= high and left <= self.x[place] <= right:
                    self.found[found] = self.slot[place]
                    found += 1
        return found
