"""Ground made of layers of tiles, some of which are animated."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from tickfolk.art import colors
from tickfolk.art.frame import Pixels
from tickfolk.core.inputs import Ints
from tickfolk.view.ground import Ground
from tickfolk.view.words import Words, over, words

Reel = Sequence[tuple[Pixels, int]]  # what one tile shows in turn, and for how many milliseconds


def step_at(ends: Sequence[int], ms: int) -> int:
    """Which of a reel's pictures shows at a time. `ends` has the time at which each ends."""
    return bisect_right(ends, ms % ends[-1])


class StackedGround(Ground):
    """`stacks` is [stack, layer] of numbers in `reels`, from the bottom up, and `index` says which lies where.

    Each stack is merged into one tile, and merged again when one of its reels moves on.
    """

    def __init__(
        self,
        reels: Sequence[Reel],
        stacks: Ints,
        index: Ints,
        size: tuple[float, float],
        background: colors.Rgb,
    ) -> None:
        self._reels, self._stacks = reels, stacks
        self._showing = words(np.stack([reel[0][0] for reel in reels]))
        self._ends = {
            i: list(accumulate(ms for _, ms in reel)) for i, reel in enumerate(reels) if len(reel) > 1
        }
        self._steps = dict.fromkeys(self._ends, 0)
        super().__init__(self._merged(stacks), index, size, background)

    def set_time(self, ms: int) -> None:
        steps = {reel: step_at(ends, ms) for reel, ends in self._ends.items()}
        moved = [reel for reel, step in steps.items() if step != self._steps[reel]]
        if not moved:
            return
        for reel in moved:
            self._showing[reel] = words(self._reels[reel][steps[reel]][0])
        stale = np.isin(self._stacks, moved).any(axis=1)
        self._replace(stale, self._merged(self._stacks[stale]))
        self._steps = steps

    def _merged(self, stacks: Ints) -> Words:
        merged = np.zeros((len(stacks), *self._showing.shape[1:]), np.uint32)
        for layer in stacks.T:
            merged = over(self._showing[layer], merged)
        return merged
