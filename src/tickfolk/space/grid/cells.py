"""What each cell of a grid stops just now, and the edits that led there. Each world or navigator has its own."""

from __future__ import annotations

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickfolk.core.columns import Narrows
from tickfolk.core.errors import TickfolkError
from tickfolk.space import constants as space
from tickfolk.space.grid.grid import CLIFF_LEVELS, DECK_LEVELS, Grid
from tickfolk.space.grid.legend import ON_DECK, ON_GROUND

_STOPS = np.array([0, space.SHUT, space.WET, space.SHUT, space.HARD, space.HARD], np.uint8)  # by land
_CHANGE = np.dtype("<u4")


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
        self._boxes: NDArray[np.int64] = np.zeros(0, np.int64)  # of buildings, each as one number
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
        return len(self._boxes) > 0

    def set_buildings(self, boxes: NDArray[np.int64]) -> list[int]:
        """Each is its first column and row, and its last. Returns the same for all that changed, or an empty box."""
        clipped = boxes.clip(-1, [self.columns, self.rows] * 2) + 1
        sides = (self.columns + 2, self.rows + 2) * 2
        keys = np.unique(np.ravel_multi_index(tuple(clipped.T), sides))
        gone, new = np.setdiff1d(self._boxes, keys, True), np.setdiff1d(keys, self._boxes, True)
        self._boxes = keys
        changed = np.transpose(np.unravel_index(np.concatenate([new, gone]), sides)) - 1
        for number, box in enumerate(changed.tolist()):
            self._build(box[0], box[1], box[2], box[3], 1 if number < len(new) else -1)
        return [*changed[:, :2].min(axis=0, initial=space.MAX_SIDE), *changed[:, 2:].max(axis=0, initial=-1)]

    def _build(self, left: int, top: int, right: int, bottom: int, count: int) -> None:
        for row in range(max(top, 0), min(bottom + 1, self.rows)):
            for column in range(max(left, 0), min(right + 1, self.columns)):
                index = row * self.columns + column
                before: int = self._built.pop(index, 0)
                if before + count:
                    self._built[index] = before + count
                if before == 0 or before + count == 0:
                    self._toggle(index, space.BUILT, 1 if self.grid.bridges.item(index) else len(self.bits))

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
