"""What each cell of a grid stops just now, and the edits that led there. Each world or navigator has its own."""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.columns import Narrows, Wides
from tickfolk.core.errors import TickfolkError
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.grid import CLIFF_LEVELS, DECK_LEVELS, Grid
from tickfolk.space.grid.legend import ON_DECK, ON_GROUND

_STOPS = np.array([0, space.SHUT, space.WET, space.SHUT, space.HARD, space.HARD], np.uint8)  # by land
_CHANGE = np.dtype("<u4")
SIDE = 4096  # more than a building has cells along one. A site is its first cell, its columns and its rows.


class Cells:
    """`bits` is [sheet, row, column], inside a border. Sheet 0 has the decks of bridges, and sheet 1 the ground
    under them; off the bridges they are alike. A grid with no bridge has only the first.

    `version` counts the edits, and `layout` the walls that came and went outside declared doors. `journal` is a
    ring of the cells of the last edits, so that whatever is built on the walls can be mended where they changed.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.columns = grid.columns
        self.rows = grid.rows
        self.version = self.layout = self.differing = 0
        self.journal: Narrows = memoryview(array("i", [0, 0]) * space.JOURNAL)
        self.bits: NDArray[np.uint8] = _sheets(grid)
        self.layered: bool = len(self.bits) > 1 or bool((self.bits & space.CLIFFS).any())
        self._flipped: set[int] = set()
        self._sites: Wides = memoryview(array("q", [0]))  # by the number of a building: its cells, or 0
        self._leaving: list[int] = []  # the sites of those who have just left them
        self._left = self._top = space.MAX_SIDE  # these enclose the cells that were last built on or freed
        self._right = self._bottom = -1
        self._built: dict[int, int] = {}  # for each cell, how many buildings stand on it

    def is_wall(self, column: int, row: int) -> bool:
        """Whether a cell is a wall or a shut door just now. Outside the grid, it is."""
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            return True
        bits: int = self.bits.item(0, row + 1, column + 1)
        return bits & space.SHUT != 0

    def set_shut(self, column: int, row: int, shut: bool) -> None:
        """Makes any cell a wall, or takes its wall away; water stays water. Cells outside are ignored."""
        if 0 <= column < self.columns and 0 <= row < self.rows and self.is_wall(column, row) != shut:
            self._flip(row * self.columns + column)

    def _flip(self, index: int) -> None:
        self._flipped.symmetric_difference_update((index,))
        self._toggle(index, space.SHUT, len(self.bits))
        land: int = self.grid.land.item(index)
        self.layout += land != space.DOOR

    def has_buildings(self) -> bool:
        return len(self._built) > 0

    def sites(self) -> int:
        """No building has this number or a higher one."""
        return len(self._sites)

    def stand(self, number: int, left: int, top: int, right: int, bottom: int) -> None:
        """Put a building on some columns and rows, ends included. `settle` must follow."""
        left, top = min(max(left, 0), self.columns), min(max(top, 0), self.rows)
        right, bottom = min(max(right + 1, 0), self.columns), min(max(bottom + 1, 0), self.rows)
        site = ((top * self.columns + left) * SIDE + max(right - left, 0)) * SIDE + max(bottom - top, 0)
        if number >= len(self._sites):
            self._sites = arrays.grown(self._sites, 2 * number)
        if self._sites[number] != site:
            self.lift(number)
            self._sites[number] = site
            self._build(site, 1)

    def lift(self, number: int) -> None:
        if number < len(self._sites) and self._sites[number]:
            self._leaving.append(self._sites[number])
            self._sites[number] = 0

    def settle(self) -> tuple[int, int, int, int]:
        """Returns the first column and row that have changed, and the last; or an empty box."""
        while self._leaving:
            self._build(self._leaving.pop(), -1)
        left, top, right, bottom = self._left, self._top, self._right, self._bottom
        self._left = self._top = space.MAX_SIDE
        self._right = self._bottom = -1
        return left, top, right, bottom

    def _build(self, site: int, count: int) -> None:
        top, left = site // SIDE // SIDE // self.columns, site // SIDE // SIDE % self.columns
        for row in range(top, top + site % SIDE):
            for column in range(left, left + site // SIDE % SIDE):
                index = row * self.columns + column
                before: int = self._built.pop(index, 0)
                if before + count:
                    self._built[index] = before + count
                if before == 0 or before + count == 0:
                    self._toggle(index, space.BUILT, 1 if self.grid.bridges.item(index) else len(self.bits))
                    self._left, self._right = min(self._left, column), max(self._right, column)
                    self._top, self._bottom = min(self._top, row), max(self._bottom, row)

    def _toggle(self, index: int, bit: int, sheets: int) -> None:
        column, row, at = index % self.columns, index // self.columns, 2 * (self.version % space.JOURNAL)
        for sheet in range(sheets):
            bits: int = self.bits.item(sheet, row + 1, column + 1)
            self.bits[sheet, row + 1, column + 1] = bits ^ bit
        self.journal[at], self.journal[at + 1] = column, row
        self.version += 1
        self.differing = len(self._flipped) + len(self._built)

    def edited(self, version: int) -> tuple[int, int]:
        """The column and row of the edit that followed a version, which must be among the last JOURNAL."""
        at = 2 * (version % space.JOURNAL)
        return self.journal[at], self.journal[at + 1]

    def changes(self) -> bytes:
        """The cells that have been opened or shut, four bytes each. Equal walls give equal bytes."""
        return np.array(sorted(self._flipped), _CHANGE).tobytes() if self._flipped else b""

    def restore(self, changes: bytes) -> None:
        """Returns to the walls that gave `changes`. Bytes that do not suit the grid change nothing."""
        indices = np.frombuffer(changes, _CHANGE, len(changes) // _CHANGE.itemsize)
        if indices.nbytes != len(changes) or (indices >= self.columns * self.rows).any():
            raise TickfolkError("The saved walls do not suit this grid. Restore them on their own level.")
        for index in self._flipped ^ set(indices.tolist()):
            self._flip(index)


def _sheets(grid: Grid) -> NDArray[np.uint8]:
    bridges = grid.bridges
    ground = _STOPS[grid.land]
    ground[grid.occupants & ON_GROUND != 0] |= space.HARD
    sheets = [ground]
    heights: list[Any] = [grid.heights]
    if bridges.any():
        ground[bridges & (grid.land == space.WALL)] = space.HARD  # a pier, which neither hides nor opens
        ground[bridges] |= space.BRIDGED
        top = np.where(bridges, ground & (space.SHUT | space.BRIDGED), ground)
        top[bridges & (grid.occupants & ON_DECK != 0)] |= space.HARD
        sheets, heights = [top, ground], [grid.heights + bridges * np.int16(DECK_LEVELS), grid.heights]
    if grid.heights.any() or bridges.any():
        _mark_cliffs(sheets, heights, bridges, space.CLIFF_ABOVE)
        _mark_cliffs([sheet.T for sheet in sheets], [h.T for h in heights], bridges.T, space.CLIFF_LEFT)
    return np.pad(sheets, ((0, 0), (1, 1), (1, 1)), constant_values=space.OUTSIDE | space.SHUT)


def _mark_cliffs(sheets: list[Any], heights: list[Any], bridges: NDArray[np.bool_], bit: int) -> None:
    """Between each row and the one before. Ground from which one can step onto a deck leads only there."""
    cliffs = [np.abs(np.diff(height.astype(np.int16), axis=0)) > CLIFF_LEVELS for height in heights]
    for under in cliffs[1:]:
        under |= ~cliffs[0] & (bridges[1:] != bridges[: len(bridges) - 1])
    for sheet, cliff in zip(sheets, cliffs, strict=True):
        sheet[1:][cliff] |= bit
