"""Column storage: parallel arrays that grow together, and the numbering of names."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

Wides: TypeAlias = "memoryview[int]"  # in a kernel, of 64 bits each
Narrows: TypeAlias = "memoryview[int]"  # of 32
Octets: TypeAlias = "memoryview[int]"  # of 8
FixedOctets: TypeAlias = "memoryview[int]"  # the same, and read-only
Reals: TypeAlias = "memoryview[float]"
Narrow: TypeAlias = int  # 32 bits in a kernel: twice as many fit a vector instruction
Single: TypeAlias = float  # the same; see `widths.single`
Unsigned: TypeAlias = int  # 32 bits with no sign, such as a pixel
Unsigneds: TypeAlias = "memoryview[int]"
FixedUnsigneds: TypeAlias = "memoryview[int]"
Anything: TypeAlias = Any  # a Python object that a C function takes or gives

_LINE = 64  # bytes
_FIRST_CAPACITY = 16
_GROWTH = 16  # by a sixteenth: adding one at a time stays linear, and little memory lies unused


class Table:
    """Named columns of equal capacity. Growing replaces the arrays, so views must then be taken again."""

    def __init__(self) -> None:
        self.arrays: dict[str, NDArray[Any]] = {}
        self.capacity = _FIRST_CAPACITY
        self.length = 0  # rows written by `append`

    def ints(self, name: str, code: str) -> memoryview[int]:
        """A view of a column, made of zeros if it is new. `code` is "q", "i", "I", "h" or "B"."""
        return self._column(name, code)

    def floats(self, name: str, code: str) -> memoryview[float]:
        """The same for "d" and "f"."""
        return self._column(name, code)

    def _column(self, name: str, code: str) -> memoryview[Any]:
        if name not in self.arrays:
            self.arrays[name] = np.zeros(self.capacity, code)
        return self.arrays[name].data

    def reserve(self, rows: int) -> bool:
        """Make room for that many rows in all. True if the arrays were replaced."""
        if rows <= self.capacity:
            return False
        self.capacity = max(rows, self.capacity + self.capacity // _GROWTH + _FIRST_CAPACITY)
        for name, old in self.arrays.items():
            self.arrays[name] = np.zeros(self.capacity, old.dtype)
            self.arrays[name][: len(old)] = old
        return True

    def append(self, rows: int, **columns: Any) -> int:
        """Add rows, given a sequence or one value for each column. Returns the number of the first."""
        first = self.length
        self.reserve(first + rows)
        self.length += rows
        for name, values in columns.items():
            self.arrays[name][first : self.length] = values
        return first


class Names:
    """Numbers names in the order that they are first met, so that kernels can work with them."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.texts = list(names)
        self._numbers = {text: number for number, text in enumerate(self.texts)}

    def __contains__(self, text: str) -> bool:
        return text in self._numbers

    def number(self, text: str) -> int:
        if text not in self._numbers:
            self._numbers[text] = len(self.texts)
            self.texts.append(text)
        return self._numbers[text]


def aligned(count: int, code: str) -> memoryview[int]:
    """Zeros that begin at a line of the cache."""
    room = np.zeros(count + _LINE, code)
    first = -room.__array_interface__["data"][0] % _LINE // room.itemsize
    return room[first : first + count].data


def reals(bits: NDArray[np.int64]) -> Reals:
    """The floats that an array holds the bits of."""
    return cast(Reals, bits.view(np.float64).data)


def groups(keys: NDArray[Any]) -> list[tuple[int, NDArray[np.intp]]]:
    """Each of some whole numbers, from the least, with all the places where it is."""
    order = np.argsort(keys, kind="stable")
    ends = (np.flatnonzero(np.diff(keys[order])) + 1).tolist()
    spans = zip([0, *ends], [*ends, len(keys)], strict=True)
    return [(int(keys[order[first]]), order[first:end]) for first, end in spans if first < end]


def view(array: NDArray[np.int64]) -> memoryview[int]:
    """A 64-bit array as a kernel takes it."""
    return np.ascontiguousarray(array, "q").data
