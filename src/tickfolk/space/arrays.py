"""Flat integer arrays for the kernels."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def longs(values: ArrayLike) -> memoryview:
    """The values as 64-bit integers, row by row."""
    return np.ascontiguousarray(values, np.longlong).reshape(-1).data


def ints(values: ArrayLike) -> memoryview:
    """The values as 32-bit integers, row by row."""
    return np.ascontiguousarray(values, np.intc).reshape(-1).data


def flags(values: ArrayLike) -> memoryview:
    """The values as bytes, row by row."""
    return np.ascontiguousarray(values, np.uint8).reshape(-1).data


def grown(values: memoryview, size: int) -> memoryview:
    """A copy with room for `size` values and half as many again."""
    old = np.asarray(values)
    new = np.zeros(size + size // 2, old.dtype)
    new[: len(old)] = old
    return new.data


def order(keys: NDArray[Any]) -> NDArray[np.int64]:
    """A stable `argsort` of keys from 0 to 2**32. NumPy has a radix sort only for 16 bits at a time."""
    low = np.argsort(keys.astype(np.uint16), kind="stable")
    return low[np.argsort((keys >> 16).astype(np.uint16)[low], kind="stable")]


def starts(keys: NDArray[Any], count: int) -> NDArray[np.int64]:
    """Where each key from 0 to `count` would begin, were the keys sorted."""
    return np.concatenate([[0], np.cumsum(np.bincount(keys, minlength=count))])
