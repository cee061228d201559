"""Rectangles of arrays that are [row, column]."""

from collections.abc import Sequence

Area = tuple[slice, slice]


def overlap(left: int, top: int, part: Sequence[int], whole: Sequence[int]) -> tuple[Area, Area]:
    """What two shapes share when the corner of `part` lies at a point of `whole`: in `whole`, and in `part`."""
    rows, own_rows = _shared(top, part[0], whole[0])
    columns, own_columns = _shared(left, part[1], whole[1])
    return (rows, columns), (own_rows, own_columns)


def _shared(start: int, length: int, side: int) -> tuple[slice, slice]:
    first, end = min(max(start, 0), side), min(max(start + length, 0), side)
    return slice(first, end), slice(first - start, end - start)
