"""Checks on the lists of points that callers pass in."""

from __future__ import annotations

import reprlib

import numpy as np
from numpy.typing import ArrayLike

from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.core.limits import MAX_COORDINATE


def as_points(values: ArrayLike, name: str, *, or_one: bool = False) -> inputs.Floats:
    """`values` as an (n, 2) array of coordinates. With `or_one`, a lone (x, y) keeps the shape (2,)."""
    try:
        array = np.asarray(values)
    except ValueError:
        array = np.asarray(None)
    if array.shape == (0,):
        return np.empty((0, 2))
    if array.dtype.kind not in "fiu" or array.shape[-1:] != (2,) or array.ndim not in (2, 2 - or_one):
        raise TickfolkError(
            f"{name} is {reprlib.repr(values)}. Give a list of (x, y), or an array of the shape (n, 2)."
        )
    points = array.astype(np.float64, copy=False)
    if points.size and not -MAX_COORDINATE <= points.min() <= points.max() <= MAX_COORDINATE:
        rows = points.reshape(-1, 2)
        first = int(np.argmin((np.abs(rows) <= MAX_COORDINATE).all(axis=1)))
        inputs.pair(rows[first].tolist(), f"{name}[{first}]" if points.ndim == 2 else name)
    return points
