"""A level seen from above, as square cells."""

from __future__ import annotations

import copy
import reprlib
import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tickfolk.core import constants as core
from tickfolk.core import inputs
from tickfolk.core.errors import TickfolkError
from tickfolk.space import constants as space
from tickfolk.space.grid.legend import (
    LANDS,
    MAX_LEVEL,
    ON_DECK,
    ON_GROUND,
    Legend,
    cells_of,
    layer_of,
    playable_of,
    speeds_of,
)

USUAL_CELL = 32
DECK_LEVELS = 4  # of a bridge above its ground
CLIFF_LEVELS = 2  # a greater step is a cliff
_LEVEL_IN_CELLS = 104 / 256


class Grid:
    """An immutable level: `blocked[row, column]` is True for a wall, and a cell is `cell` units a side.

    Everything outside is wall. A cell is 1 to 1,024 units; a grid has at most 131,072 units a side and
    16,777,216 cells. Within those sizes all geometry is exact.
    """

    __slots__ = (
        *("_bridges", "_cell", "_heights", "_heights_block", "_land", "_level", "_occupants", "_playable"),
        "_speeds",
    )

    def __init__(self, blocked: ArrayLike, cell: float = USUAL_CELL) -> None:
        self._lay(_as_walls(blocked).astype(np.uint8), cell)

    @classmethod
    def from_text(
        cls, rows: str | Iterable[str], cell: float = USUAL_CELL, legend: Legend | None = None
    ) -> Grid:
        """A grid drawn in characters: "." clear, "#" wall, "~" water, "+" a door, shut at first.

        `rows` is a list of strings, or one string whose common indent and blank first and last lines are
        dropped. `legend` maps further characters to a land, or to a dict with any of `land`, `height`,
        `bridge`, `occupant` and `speed`; if it names the space, an indent counts as cells. Water, rock and tunnel
        stop bodies, but not sight or shots. An error's `line` is the row at fault, counted from 1.
        """
        grid = cls.__new__(cls)
        cells = cells_of(legend)
        drawn = _read_rows(_as_rows(rows, " " in cells), {character: i for i, character in enumerate(cells)})
        land, heights, bridges, occupants, speeds = map(np.array, zip(*cells.values(), strict=True))
        grid._lay(land.astype(np.uint8)[drawn], cell)
        layers = {"heights": heights, "bridges": bridges, "occupants": occupants}
        used = {name: values.astype(np.uint8)[drawn] for name, values in layers.items() if values.any()}
        return grid.replace(**used, speeds=speeds[drawn] if (speeds != 1).any() else None)  # type: ignore[arg-type]

    def replace(
        self,
        *,
        land: ArrayLike | None = None,
        heights: ArrayLike | None = None,
        bridges: ArrayLike | None = None,
        occupants: ArrayLike | None = None,
        playable: tuple[int, int, int, int] | None = None,
        level: float | None = None,
        speeds: ArrayLike | None = None,
        heights_block: bool | None = None,
    ) -> Grid:
        """A copy with these in place of its own. Each is as the property of that name gives it."""
        grid, shape = copy.copy(self), self._land.shape
        if land is not None:
            grid._land = layer_of(land, "land", shape, max(LANDS.values()))
        if heights is not None:
            grid._heights = layer_of(heights, "heights", shape, MAX_LEVEL)
        if bridges is not None:
            grid._bridges = layer_of(bridges, "bridges", shape, 1).view(np.bool_)
        if occupants is not None:
            grid._occupants = layer_of(occupants, "occupants", shape, ON_GROUND | ON_DECK)
        if playable is not None:
            grid._playable = playable_of(playable, self.columns, self.rows)
        if level is not None:
            grid._level = inputs.number(level, "level", 0.001, space.MAX_CELL)
        if speeds is not None:
            grid._speeds = speeds_of(speeds, shape)
        if heights_block is not None:
            grid._heights_block = bool(inputs.flag(heights_block, "heights_block"))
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
        self._heights = self._occupants = inputs.read_only(np.zeros(land.shape, np.uint8))
        self._bridges = self._heights.view(np.bool_)
        self._playable = (0, 0, columns, rows)
        self._level = size * _LEVEL_IN_CELLS
        self._speeds: inputs.Floats | None = None
        self._heights_block = False

    def _encoded(self) -> bytes:
        """All that a world's hash needs beside the sizes."""
        layers = (self._land, self._heights, self._bridges, self._occupants)
        used = [bytes([i]) + layer.tobytes() for i, layer in enumerate(layers) if layer.any()]
        used += [b"speeds" + self._speeds.astype("<f8").tobytes()] if self._speeds is not None else []
        used += [b"heights_block"] * self._heights_block
        return repr((self.rows, self._playable, inputs.to_fixed(self._level))).encode() + b"".join(used)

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
        """[row, column]: True where a body cannot go at first.

        That is any land but clear, and an occupied cell. On a bridge only the deck counts.
        """
        on_deck = (self._land == space.DOOR) | (self._occupants & ON_DECK != 0)
        on_ground = (self._land != space.CLEAR) | (self._occupants & ON_GROUND != 0)
        blocked: NDArray[np.bool_] = inputs.read_only(np.where(self._bridges, on_deck, on_ground))
        return blocked.view()

    @property
    def speeds(self) -> inputs.Floats:
        """[row, column]: what a walker's speed is multiplied by there."""
        return np.broadcast_to(1.0 if self._speeds is None else self._speeds, self._land.shape)

    @property
    def heights_block(self) -> bool:
        """Whether high ground and the decks of bridges stop sight and shots."""
        return self._heights_block

    @property
    def land(self) -> NDArray[np.uint8]:
        """[row, column]: 0 clear, 1 wall, 2 water, 3 door, 4 rock, 5 tunnel."""
        return self._land.view()

    @property
    def heights(self) -> NDArray[np.uint8]:
        """[row, column]: the height of the ground, in levels from 0 to 255."""
        return self._heights.view()

    @property
    def level(self) -> float:
        """The height of one level, in units. By default it is 104/256 of a cell."""
        return self._level

    @property
    def bridges(self) -> NDArray[np.bool_]:
        """[row, column]: True where a deck lies four levels above the ground."""
        return self._bridges.view()

    @property
    def occupants(self) -> NDArray[np.uint8]:
        """[row, column]: where a building, vehicle or fixed object stands: 1 on the ground, 2 on the deck, 3 both."""
        return self._occupants.view()

    @property
    def playable(self) -> tuple[int, int, int, int]:
        """The first column and row of the playable area, and how many of each it has."""
        return self._playable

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


def _as_rows(rows: Any, spaces_count: bool) -> list[str]:
    if isinstance(rows, str):
        if spaces_count:
            return rows.strip("\r\n").splitlines()
        text = "\n".join(line.rstrip() for line in rows.splitlines())
        return textwrap.dedent(text).strip("\n").split("\n")
    lines = list(rows) if np.iterable(rows) else [rows]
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
    return np.frombuffer(data.encode("latin-1"), np.uint8).reshape(len(rows), columns)
