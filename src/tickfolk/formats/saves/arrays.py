"""Columns of numbers as a file holds them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from tickfolk.core.inputs import Ints
from tickfolk.formats.saves.layout import Label, Labelled

_WIDE = np.dtype("<i8")


def packed(numbers: Ints) -> bytes:
    return numbers.astype(_WIDE).tobytes()


def unpacked(data: bytes) -> Ints:
    return np.frombuffer(data, _WIDE).astype(np.int64)


def labelled(kinds: Ints, numbers: Ints, label: Callable[[int, int], Label]) -> Labelled:
    """`label` says what a number means for an actor of a kind."""
    pairs, picks = _distinct(kinds, numbers)
    return Labelled([label(*pair) for pair in pairs], packed(picks))


def numbered(kinds: Ints, column: Labelled, number: Callable[[int, Label], int]) -> Ints:
    """The reverse."""
    pairs, picks = _distinct(kinds, unpacked(column.picks))
    labels = dict(enumerate(column.labels))
    return np.array([number(kind, labels[pick]) for kind, pick in pairs], np.int64)[picks]


def _distinct(kinds: Ints, numbers: Ints) -> tuple[list[tuple[int, int]], Ints]:
    values, places = np.unique(numbers, return_inverse=True)
    keys, picks = np.unique(kinds * len(values) + places, return_inverse=True)
    return [(key // len(values), int(values[key % len(values)])) for key in keys.tolist()], picks
