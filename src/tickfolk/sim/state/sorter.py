"""Puts whole numbers in order, for kernels."""

from __future__ import annotations

from tickfolk.sim.state import stores

FEW = 48  # up to here an insertion sort is quicker than a call of NumPy's


class Sorter:
    def __init__(self) -> None:
        self.keys = stores.Keys()
        self.count = 0
        self.ordered = True

    def clear(self) -> None:
        self.count = 0
        self.ordered = True

    def add(self, key: int) -> None:
        if self.count == self.keys.capacity:
            self.keys.used = self.count
            self.keys.reserve(2 * self.count)
        self.ordered = self.ordered and (self.count == 0 or self.keys.key[self.count - 1] <= key)
        self.keys.key[self.count] = key
        self.count += 1

    def sort(self) -> None:
        if not self.ordered and self.count > FEW:
            self.keys.arrays["key"][: self.count].sort()
        elif not self.ordered:
            for i in range(1, self.count):
                key = self.keys.key[i]
                place = i
                while place > 0 and self.keys.key[place - 1] > key:
                    self.keys.key[place] = self.keys.key[place - 1]
                    place -= 1
                self.keys.key[place] = key

    def get(self, place: int) -> int:
        return self.keys.key[place]
