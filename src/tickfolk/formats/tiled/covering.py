"""The cells, or the pixels, that a shape takes."""

from __future__ import annotations

import math

import numpy as np

from tickfolk.core.areas import Area
from tickfolk.core.inputs import Floats, Ints
from tickfolk.space.terrain.land import Flags

_LINE_STEPS = 4  # samples of a line in the length of a cell


def covered(
    outline: Floats, is_line: bool, shape: tuple[int, ...], middle: float = 0.5
) -> tuple[Area, Flags]:
    """A shape takes the cells whose middles it holds. A line, or a shape too thin for that, takes those it crosses.

    `shape` is the rows and columns that there are, and `middle` is how far down a cell its middle is.
    """
    size = np.array(shape[::-1])
    (left, top), (right, bottom) = (
        np.clip(np.floor(edge), 0, size).astype(np.int64).tolist()
        for edge in (outline.min(axis=0), outline.max(axis=0) + 1)
    )
    edges = list(zip(outline, np.roll(outline, -1, axis=0), strict=True))[: -1 if is_line else None]
    turns = np.zeros((bottom - top, right - left + 1), np.bool_)
    for (x0, y0), (x1, y1) in () if is_line else edges:
        rows = np.arange(max(math.floor(min(y0, y1)), top), min(math.ceil(max(y0, y1)), bottom))
        rows = rows[(y0 > rows + middle) != (y1 > rows + middle)]
        if len(rows):
            crossings = x0 + (rows + middle - y0) * (x1 - x0) / (y1 - y0)
            turns[rows - top, np.ceil(crossings - 0.5).clip(left, right).astype(np.int64) - left] ^= True
    inside = np.logical_xor.accumulate(turns[:, :-1], axis=1)
    for start, end in () if inside.any() else edges:
        points = _samples(start, end, size)
        if not is_line:  # an edge that lies between two cells belongs to the one on the shape's side
            points += np.sign(outline.mean(axis=0) - points) / 1024
        columns, rows = points[((points >= 0) & (points < size)).all(axis=1)].astype(np.int64).T
        near = (rows >= top) & (rows < bottom) & (columns >= left) & (columns < right)
        inside[rows[near] - top, columns[near] - left] = True
    return (slice(top, bottom), slice(left, right)), inside


def _samples(start: Floats, end: Floats, size: Ints) -> Floats:
    """Evenly spaced points of a line, without most of those that lie off the map."""
    along = np.abs(end - start).argmax()
    last = int(abs(end - start)[along] * _LINE_STEPS) + 1
    step = (end - start) / last
    edges = (np.array([-1, size[along] + 1]) - start[along]) / step[along] if last > 1 else np.arange(2)
    numbers = np.arange(max(int(edges.min()), 0), min(int(edges.max()), last) + 1)[:, None]
    return np.where(numbers == last, end, numbers * step + start)
