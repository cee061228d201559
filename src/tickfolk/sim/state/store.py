"""Column storage for the simulation: rows that are claimed and released, in columns that a registry declares."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.columns import Narrows, Reals, Wides, reals
from tickfolk.sim.state.column import Column, Rows

FIRST_CAPACITY = 16


@cache
def _declared_in(layout: type) -> dict[str, Column]:
    return {name: c for base in layout.__mro__ for name, c in vars(base).items() if isinstance(c, Column)}


def place_of(layout: type, name: str) -> tuple[Any, Any]:
    """Whether a declared column is in a store's `wide` or its `narrow`, and its number there."""
    columns = _declared_in(layout)
    code = columns[name].code
    return code == "q", [other for other, column in columns.items() if column.code == code].index(name)


class Store:
    """A structure of arrays. Each column that a subclass declares becomes an attribute, and one of `arrays`.

    One that has `repeated` columns gets a group of them for each `repeat`, after the others. All its columns are wide.
    Growing replaces the columns, so a kernel never keeps one in a local across `claim`, `add_row` or `reserve`.
    """

    def __init__(self) -> None:
        layout: Any = getattr(self, "layout", type(self))  # compiled stores are generated; see `stores`
        self.declared: dict[str, Column] = _declared_in(layout)
        self.fields: dict[str, Column] = getattr(layout, "repeated", {})
        self.width, self.fixed = len(self.fields), len(self.declared)
        self.arrays: dict[str, NDArray[Any]] = {}
        self.used = self.free_count = 0
        self.free_rows: Narrows = np.zeros(0, "i").data
        self.lay_out(self.declared, FIRST_CAPACITY)

    def lay_out(self, columns: dict[str, Column], capacity: int) -> None:
        """Make one block of the 64-bit columns and one of the 32-bit ones, keeping what they held."""
        old, self.columns, self.capacity = dict(self.arrays), columns, capacity
        self.arrays.clear()
        self.blocks: list[NDArray[Any]] = []
        defaults = []
        for code in "qi":
            names = [name for name, column in columns.items() if column.code == code]
            block = np.zeros((len(names), capacity), code)
            self.blocks.append(block)
            defaults.append(np.array([columns[name].default for name in names], code).data)
            self.arrays.update(zip(names, block, strict=True))
        self.views: dict[str, Any] = {}
        for name, array in self.arrays.items():
            if self.used:
                array[: self.used] = old[name][: self.used] if name in old else columns[name].default
            if name in self.declared:
                self.views[name] = reals(array) if columns[name].real else array.data
                setattr(self, name, self.views[name])
        self.added: tuple[tuple[str, Column], ...] = tuple(columns.items())[len(self.declared) :]
        self.numbers: dict[str, int] = {name: number for number, (name, _) in enumerate(self.added)}
        self.raw: list[Any] = []
        self.wide: Wides = self.blocks[0].reshape(-1).data
        self.real: Reals = reals(self.blocks[0].reshape(-1))
        self.groups = len(self.added) // self.width if self.width else 0
        self.narrow: Narrows = self.blocks[1].reshape(-1).data
        self.wide_defaults: Wides = defaults[0]
        self.narrow_defaults: Narrows = defaults[1]
        self.free_rows = (
            np.resize(self.free_rows, capacity).data if self.used else np.zeros(capacity, "i").data
        )

    def add_columns(self, columns: dict[str, Column]) -> None:
        """Those that no class declares, such as variables. A kernel finds one in `wide`, by its number."""
        if not columns.keys() <= self.columns.keys():
            self.lay_out(self.columns | columns, self.capacity)

    def repeat(self, groups: int) -> None:
        """Have at least so many groups."""
        if groups > self.groups:
            self.add_groups(range(self.groups, groups))

    def add_groups(self, numbers: range) -> None:
        self.add_columns({f"{name} {n}": column for n in numbers for name, column in self.fields.items()})

    def at(self, group: int, field: int, row: int) -> int:
        """The place of a repeated column's value in `wide` and `real`."""
        return (self.fixed + group * self.width + field) * self.capacity + row

    def reserve(self, rows: int) -> None:
        if rows > self.capacity:
            self.lay_out(self.columns, max(rows, self.capacity + (self.capacity >> 2) + FIRST_CAPACITY))

    def reserve_more(self, rows: int) -> None:
        self.reserve(self.used - self.free_count + rows)

    def add_row(self) -> int:
        """A new last row, which the caller fills in."""
        self.reserve(self.used + 1)
        self.used += 1
        return self.used - 1

    def claim(self) -> int:
        """A row of defaults: the one released last, or a new one."""
        if self.free_count:
            self.free_count -= 1
            row = self.free_rows[self.free_count]
        else:
            row = self.add_row()
        for i in range(len(self.wide_defaults)):
            self.wide[i * self.capacity + row] = self.wide_defaults[i]
        for i in range(len(self.narrow_defaults)):
            self.narrow[i * self.capacity + row] = self.narrow_defaults[i]
        return row

    def release(self, row: int) -> None:
        self.free_rows[self.free_count] = row
        self.free_count += 1

    def append(self, numbers: Mapping[str, float]) -> int:
        row = self.claim()
        for name, number in numbers.items():
            self.views[name][row] = number
        return row

    def reset(self, rows: int) -> None:
        """Hold so many rows of defaults, and no others."""
        self.reserve(rows)
        self.used, self.free_count = rows, 0
        for name, array in self.arrays.items():
            array[:rows] = self.columns[name].default
            array[rows:] = 0

    def as_bytes(self) -> list[Any]:
        """Each column, with its default's bytes."""
        if not self.raw:
            self.raw = [
                (array.data.cast("B"), array.dtype.type(self.columns[name].default).tobytes())
                for name, array in self.arrays.items()
            ]
        return self.raw

    def dump(self) -> Rows:
        """Columns that hold nothing but the same default share their bytes."""
        raw = self.as_bytes()
        unused = {default: default * self.used for default in {default for _, default in raw}}
        data = []
        for octets, default in raw:
            part = octets[: len(unused[default])]
            data.append(unused[default] if unused[default].startswith(part) else part.tobytes())
        free = bytes(self.free_rows[: self.free_count]) if self.free_count else b""
        return Rows(self.used, free, self.added, tuple(data))

    def load(self, rows: Rows) -> None:
        """Rows past the last are zeroed, so that a handle on one finds nobody."""
        if rows.added != self.added or rows.used > self.capacity:
            self.lay_out({**self.declared, **dict(rows.added)}, max(rows.used, self.capacity))
        for (octets, _), data in zip(self.as_bytes(), rows.data, strict=True):
            octets[: len(data)] = data
        for block in self.blocks if rows.used < self.used else ():
            block[:, rows.used : self.used] = 0
        free = memoryview(rows.free).cast("i")
        self.used, self.free_count = rows.used, len(free)
        if free:
            np.asarray(self.free_rows)[: len(free)] = free
