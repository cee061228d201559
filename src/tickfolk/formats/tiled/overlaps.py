"""Makes sprites overlap as pictures do that are painted one after another.

Sprites of one layer are drawn by their y, and then in the order in which they were added. `boxes` is
[picture, left top right or bottom] on the screen, in the order of painting.
"""

from __future__ import annotations

import math

import numpy as np

from tickfolk.core.inputs import Floats


def sorting_ys(boxes: Floats, ys: Floats) -> Floats:
    """The y to sort each by: its own, or that of the lowest picture which it covers."""
    found = ys.copy()
    left, top, right, bottom = boxes.T
    # Painting runs down or up the screen, so all before these lie wholly above or below, and need no test.
    firsts = np.maximum(
        np.searchsorted(np.maximum.accumulate(bottom), top, "right"),
        np.searchsorted(-np.minimum.accumulate(top), -bottom, "right"),
    )
    for i in np.flatnonzero(ys < np.maximum.accumulate(ys)).tolist():
        near = slice(firsts[i], i)
        meets = (
            (left[near] < right[i])
            & (right[near] > left[i])
            & (top[near] < bottom[i])
            & (bottom[near] > top[i])
        )
        found[i] = found[near].max(where=meets, initial=ys[i])
    return found


def in_turn(boxes: Floats, ys: Floats) -> list[int]:
    """When to add each. Those of one y and one turn lie side by side, so their order does not matter."""
    turns = []
    spans: dict[int, tuple[int, float, float]] = {}  # by y: its latest turn, and the edges of all in that
    for y, left, right in zip(
        map(round, ys.tolist()), boxes[:, 0].tolist(), boxes[:, 2].tolist(), strict=True
    ):
        turn, first, last = spans.get(y, (0, math.inf, -math.inf))
        if left < last and right > first:
            spans[y] = turn + 1, left, right
        else:
            spans[y] = turn, min(first, left), max(last, right)
        turns.append(spans[y][0])
    return turns
