"""An indexed binary min-heap with decrease-key."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.space import arrays


class Heap:
    """Holds each item from 0 up to `count` at most once, and gives back the one with the least key."""

    def __init__(self, count: int) -> None:
        self.size = 0
        self._keys = arrays.longs(np.zeros(count + 1))
        self._items = arrays.ints(np.zeros(count + 1))
        self._places = arrays.ints(np.full(count, core.NONE))

    def reserve(self, count: int) -> None:
        """Makes room for items up to `count`."""
        known = len(self._places)
        if count > known:
            self._places = arrays.grown(self._places, count)
            np.asarray(self._places)[known:] = core.NONE
            self._keys, self._items = (
                arrays.grown(self._keys, count + 1),
                arrays.grown(self._items, count + 1),
            )

    def item(self, place: int) -> int:
        """One of those that it holds, in no useful order."""
        return self._items[place]

    def least(self) -> int:
        """The least key, or NEVER."""
        return self._keys[0] if self.size > 0 else core.NEVER

    def clear(self) -> None:
        for place in range(self.size):
            self._places[self._items[place]] = core.NONE
        self.size = 0

    def push(self, item: int, key: int) -> None:
        """Adds an item, or lowers its key."""
        place = self._places[item]
        if place == core.NONE:
            place = self.size
            self.size += 1
        while place > 0 and self._keys[(place - 1) >> 1] > key:
            above = (place - 1) >> 1
            self._put(place, self._items[above], self._keys[above])
            place = above
        self._put(place, item, key)

    def pop(self) -> int:
        """Takes out the item with the least key. There must be one."""
        first = self._items[0]
        self.size -= 1
        key = self._keys[self.size]
        place = 0
        below = 1
        while below < self.size:
            below += self._keys[below + 1] < self._keys[below]
            if self._keys[below] >= key:
                break
            self._put(place, self._items[below], self._keys[below])
            place = below
            below = 2 * place + 1
        self._put(place, self._items[self.size], key)
        self._places[first] = core.NONE
        return first

    def _put(self, place: int, item: int, key: int) -> None:
        self._keys[place] = key
        self._items[place] = item
        self._places[item] = place
