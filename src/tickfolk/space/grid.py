"""A level seen from above, as square cells."""

from __future__ import annotations

import reprlib
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError, suggest
from tickfolk.space import constants as space

LANDS = {"clear": space.CLEAR, "wall": space.WALL, "water": space.WATER, "door": space.DOOR}
_LEGEND = {".": "clear", "#": "wall", "~": "water", "+": "door"}


class Grid:
    """An immutable level: `blocked[row, column]` is True for a wall, and a cell is `cell` units a side.

    Everything outside is wall. A cell is 1 to 1,024 units; a grid has at most 131,072 units a side and
    16,777,216 cells. Within those sizes all geometry is exact.
    """

    __slots__ = ("_blocked", "_cell", "_land")

    def __init__(self, blocked: ArrayLike, cell: float = 32) -> None:
        self._lay(_as_walls(blocked).astype(np.uint8), cell)

    @classmethod
    def from_text(
        cls, rows: str | Iterable[str], cell: float = 32, legend: Mapping[str, str] | None = None
    ) -> Grid:
        """A grid drawn in characters: "." clear, "#" wall, "~" water, "+" a door, shut at first.

        `rows` is a list of strings, or one string whose common indent and blank first and last lines are
        dropped. `legend` maps further characters to "clear", "wall", "water" or "door"; if it names the
        space, an indent counts as cells. Water stops bodies, but not sight or shots. An error's `line` is the
        row at fault, counted from 1.
        """
        grid = cls.__new__(cls)
        codes = _codes(legend)
        grid._lay(_read_rows(_as_rows(rows, " " in codes), codes), cell)
        return grid

    def _lay(self, land: NDArray[np.uint8], cell: float) -> None:
        size = inputs.to_fixed(inputs.number(cell, "cell", 1, space.MAX_CELL)) / core.ONE
        rows, columns = land.shape
        _check_count(columns, rows)
        if max(rows, columns) * size > space.MAX_SIDE:
            raise TickfolkError(
                f"{columns:,} by {rows:,} cells of {size:g} units pass the limit of {space.MAX_SIDE:,} units "
                "a side. Use a smaller cell, or split the level."
            )
        self._cell = int(size) if size.is_integer() else size
        self._land: NDArray[np.uint8] = inputs.read_only(np.ascontiguousarray(land))
        self._blocked: NDArray[np.bool_] = inputs.read_only(self._land != space.CLEAR)

    @property
    def columns(self) -> int:
        """The number of cells along x."""
        return int(self._land.shape[1])

    @property
    def rows(self) -> int:
        """The number of cells along y."""
        return int(self._land.shape[0])

    @property
    def cell(self) -> float:
        """The side of a cell, in units."""
        return self._cell

    @property
    def width(self) -> float:
        """The size along x, in units."""
        return self.columns * self._cell

    @property
    def height(self) -> float:
        """The size along y, in units."""
        return self.rows * self._cell

    @property
    def blocked(self) -> NDArray[np.bool_]:
        """[row, column]: True where a body cannot go at first, which is walls, water and doors."""
        return self._blocked.view()

    @property
    def land(self) -> NDArray[np.uint8]:
        """[row, column]: 0 clear, 1 wall, 2 water, 3 door."""
        return self._land.view()

    def __repr__(self) -> str:
        return f"<Grid of {self.columns} by {self.rows} cells of {self._cell}>"


def _check_count(columns: int, rows: int) -> None:
    if not 0 < columns * rows <= space.MAX_GRID_CELLS:
        raise TickfolkError(
            f"The grid has {columns:,} by {rows:,} cells. Give it from 1 to {space.MAX_GRID_CELLS:,} in all."
        )


def _as_walls(blocked: ArrayLike) -> NDArray[np.bool_]:
    try:
        array = np.asarray(blocked)
    except ValueError:
        raise TickfolkError("The rows of blocked differ in length. Make them all equally long.") from None
    if array.dtype.kind not in "biu" and array.size:
        raise TickfolkError(
            f"blocked is {reprlib.repr(blocked)}. Give a 2D array of bools, or use Grid.from_text for text."
        )
    if array.ndim != 2:
        raise TickfolkError(f"blocked has the shape {array.shape}. Give a 2D array, as [row, column].")
    _check_count(array.shape[1], array.shape[0])
    return array.astype(np.bool_)


def _codes(legend: Mapping[str, str] | None) -> dict[str, int]:
    """The land code of each character."""
    if not isinstance(legend, Mapping | None):
        raise TickfolkError(f"legend is {reprlib.repr(legend)}. Give a dict, such as {{'T': 'wall'}}.")
    codes = {}
    for character, land in {**_LEGEND, **(legend or {})}.items():
        if not isinstance(character, str) or len(character) != 1:
            raise TickfolkError(f"The legend has the key {character!r}. Give a single character.")
        if not isinstance(land, str) or land not in LANDS:
            raise TickfolkError(f"The legend maps {character!r} to {land!r}. {suggest(land, LANDS)}")
        codes[character] = LANDS[land]
    return codes


def _as_rows(rows: Any, spaces_count: bool) -> list[str]:
    if isinstance(rows, str):
        if spaces_count:
            return rows.strip("\r\n").splitlines()
        text = "\n".join(line.rstrip() for line in rows.splitlines())
        return textwrap.dedent(text).strip("\n").split("\n")
    lines = list(rows) if isinstance(rows, Iterable) else [rows]
    if not all(isinstance(line, str) for line in lines):
        raise TickfolkError(f"rows is {reprlib.repr(rows)}. Give a list of strings, or one string of lines.")
    return [line.rstrip("\r\n") for line in lines]


def _read_rows(rows: list[str], codes: dict[str, int]) -> NDArray[np.uint8]:
    columns = len(rows[0]) if rows else 0
    _check_count(columns, len(rows))
    for number, row in enumerate(rows, 1):
        if unknown := set(row) - codes.keys():
            column = min(row.index(character) for character in unknown)
            raise TickfolkError(
                f"Row {number}, column {column + 1} is {row[column]!r}. Use one of {''.join(codes)!r}.",
                line=number,
            )
        if len(row) != columns:
            raise TickfolkError(
                f"Row {number} ends at column {len(row)}, but row 1 at column {columns}. "
                "Make all rows equally long.",
                line=number,
            )
    data = "".join(rows).translate({ord(character): code for character, code in codes.items()})
    return np.frombuffer(data.encode("ascii"), np.uint8).reshape(len(rows), columns)
