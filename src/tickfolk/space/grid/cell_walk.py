"""The cells along a line, one at a time (DDA). It uses only operations that every machine rounds alike."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.kernels import nogil


class CellWalk:
    """After `begin`, and each `advance` that returns True, the line is in the cell `index` from the share `early`
    of its length to `late`. One that runs along a grid line is in the cells to its right or below it.
    """

    def __init__(self, columns: int, rows: int, cell: int) -> None:
        self.columns = columns
        self.rows = rows
        self.cell = cell
        self.shift = cell.bit_length() - 1 if cell.bit_count() == 1 else core.NONE
        self.index = self.left_x = self.left_y = self.step_x = self.step_y = 0
        self.early: float = 0.0
        self.late: float = 0.0
        self.next_x: float = 0.0
        self.next_y: float = 0.0
        self.across_x: float = 0.0
        self.across_y: float = 0.0

    def begin(self, x: int, y: int, end_x: int, end_y: int) -> None:
        """Beyond the grid it stays in the nearest cell."""
        column, row = self.place(x - (end_x < x), self.columns), self.place(y - (end_y < y), self.rows)
        self.index = row * self.columns + column
        self.left_x = abs(self.place(end_x - (end_x > x), self.columns) - column)
        self.left_y = abs(self.place(end_y - (end_y > y), self.rows) - row)
        self.step_x, self.step_y = 1 if end_x > x else -1, self.columns if end_y > y else -self.columns
        self.across_x = self.cell / float(max(abs(end_x - x), 1))
        self.across_y = self.cell / float(max(abs(end_y - y), 1))
        self.next_x = self.next_y = 1.0
        if self.left_x:
            self.next_x = ((column + (end_x > x)) * self.cell - x) / float(end_x - x)
        if self.left_y:
            self.next_y = ((row + (end_y > y)) * self.cell - y) / float(end_y - y)
        self.early = 0.0
        self.late = min(self.next_x, self.next_y)

    @nogil
    def line(self, value: int) -> int:
        """The column or row of a coordinate."""
        return value >> self.shift if self.shift >= 0 else value // self.cell

    @nogil
    def place(self, value: int, count: int) -> int:
        return min(self.line(max(value, 0)), count - 1)

    def advance(self) -> bool:
        if self.left_x and (self.next_x <= self.next_y or not self.left_y):
            self.index += self.step_x
            self.left_x -= 1
            self.next_x = self.next_x + self.across_x if self.left_x else 1.0
        elif self.left_y:
            self.index += self.step_y
            self.left_y -= 1
            self.next_y = self.next_y + self.across_y if self.left_y else 1.0
        else:
            return False
        self.early = self.late
        self.late = min(self.next_x, self.next_y)
        return True
