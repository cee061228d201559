"""Ray casts and swept squares by grid traversal (DDA), in exact integers, up to the first blocking cell.

Each trace is mirrored so that it runs toward +x and +y. `lag` is the error term, as in Bresenham's algorithm:
gap_x * dy - gap_y * dx, where the gaps are the distances to the next grid lines. It is negative when the line
across x comes first. It changes by additions alone, so it is exact and stays below a cell times the move.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.columns import Octets
from tickfolk.core.kernels import nogil
from tickfolk.space import constants as space


class Tracer:
    """A cell blocks if it has a bit of `mask`, and so does a cliff if the mask has those. See `Cells`.

    A trace begins on the sheet `home`. Where that blocks a body which is off all bridges, it goes on in the other
    sheet if it can. Among cliffs, a point is the smallest square.
    """

    def __init__(self, cells: Octets, columns: int, rows: int, cell: int, mask: int, home: int = 0) -> None:
        self._cells = cells
        self._mask = mask & ~space.CLIFFS
        self._cliffs = mask & space.CLIFFS
        self._stride = columns + 2
        self._sheet = self._stride * (rows + 2)
        self._bridged = self._cliffs != 0 and len(cells) > self._sheet
        self._home = self._base = home * self._sheet
        self._cell = cell
        self._shift = cell.bit_length() - 1 if cell.bit_count() == 1 else core.NONE
        self._width = columns * cell
        self._height = rows * cell
        self._gone_x = self._gone_y = 0  # how far the last stopped trace came, mirrored

    @nogil
    def index(self, value: int) -> int:
        """The column or row of a coordinate."""
        return value >> self._shift if self._shift >= 0 else value // self._cell

    @nogil
    def _stops(self, at: int) -> bool:
        return self._cells[at] & self._mask != 0

    @nogil
    def _at(self, column: int, row: int) -> int:
        return self._home + (row + 1) * self._stride + column + 1

    @nogil
    def block_is_clear(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether no cell blocks in these columns and rows, ends included."""
        for row in range(top, bottom + 1):
            for at in range(self._at(left, row), self._at(right, row) + 1):
                if self._stops(at):
                    return False
        return not (self._cliffs and self._has_cliff(left, top, right, bottom))

    @nogil
    def _has_cliff(self, left: int, top: int, right: int, bottom: int) -> bool:
        return self.block_has(left + 1, top, right, bottom, space.CLIFF_LEFT) or self.block_has(
            left, top + 1, right, bottom, space.CLIFF_ABOVE
        )

    @nogil
    def block_has(self, left: int, top: int, right: int, bottom: int, bits: int) -> bool:
        for row in range(top, bottom + 1):
            for at in range(self._at(left, row), self._at(right, row) + 1):
                if self._cells[at] & bits:
                    return True
        return False

    def on_bridge(self, x: int, y: int, radius: int) -> bool:
        """Whether a square that is within the grid overlaps a bridge's cell."""
        radius = max(radius, 1)
        return self._bridged and self._has_bridge(x - radius, y - radius, x + radius, y + radius)

    def _has_bridge(self, left: int, top: int, right: int, bottom: int) -> bool:
        return self.block_has(
            self.index(left), self.index(top), self.index(right - 1), self.index(bottom - 1), space.BRIDGED
        )

    def ended_beneath(self, x: int, y: int, radius: int) -> bool:
        """Whether a body is under a bridge, at the point where the last `advance` left it."""
        return self._base != 0 and self.on_bridge(x, y, radius)

    @nogil
    def box_is_clear(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether a box with some area overlaps nothing. It may touch."""
        if left | top | self._width - right | self._height - bottom < 0:
            return False
        shift, right, bottom = self._shift, right - 1, bottom - 1
        if shift >= 0:
            left, top, right, bottom = left >> shift, top >> shift, right >> shift, bottom >> shift
        else:
            left, right = fixed.divide(left, self._cell), fixed.divide(right, self._cell)
            top, bottom = fixed.divide(top, self._cell), fixed.divide(bottom, self._cell)
        wide, at, below = right - left, self._at(left, top), (bottom - top) * self._stride
        if wide | bottom - top | 2 * self._cliffs > 1:
            return self.unusual_block(left, top, right, bottom)
        cells = self._cells  # the corners are all of it, and need no loop that would be mispredicted
        return (cells[at] | cells[at + wide] | cells[at + below] | cells[at + below + wide]) & self._mask == 0

    @nogil
    def unusual_block(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Kept out of line, which leaves the registers to the usual case."""
        return self.block_is_clear(left, top, right, bottom)

    @nogil
    def fits(self, x: int, y: int, radius: int) -> bool:
        """Whether a square overlaps nothing, or a point lies in or on the edge of a clear cell."""
        if radius > 0 or self._cliffs:
            radius = max(radius, 1)
            return self.box_is_clear(x - radius, y - radius, x + radius, y + radius)
        if x < 0 or y < 0 or x > self._width or y > self._height:
            return False
        return not (
            self._stops(self._at(self.index(x), self.index(y)))
            and self._stops(self._at(self.index(x - 1), self.index(y)))
            and self._stops(self._at(self.index(x), self.index(y - 1)))
            and self._stops(self._at(self.index(x - 1), self.index(y - 1)))
        )

    def advance(self, x: int, y: int, dx: int, dy: int, radius: int) -> tuple[int, int]:
        """Where a body that fits at (x, y) ends: exactly (x + dx, y + dy), unless something stops it."""
        self._base = self._home
        radius = max(radius, 1 if self._cliffs else 0)
        while max(abs(dx), abs(dy)) > space.LONGEST_MOVE:
            dx = fixed.divide(dx, 2)
            dy = fixed.divide(dy, 2)
        if dx == 0 and dy == 0:
            return x, y
        if radius == 0 and self._is_pinched(x, y, dx, dy):
            return x, y
        if self._trace(x, y, dx, dy, radius):
            self._gone_x = abs(dx)
            self._gone_y = abs(dy)
        end_x = x + self._gone_x if dx > 0 else x - self._gone_x
        end_y = y + self._gone_y if dy > 0 else y - self._gone_y
        if radius == 0 and (end_x != x or end_y != y) and self._is_pinched(end_x, end_y, -dx, -dy):
            return end_x - fixed.clamp(dx, -1, 1), end_y - fixed.clamp(dy, -1, 1)
        return end_x, end_y

    def _is_pinched(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Whether (x, y) is where two walls touch diagonally, and (dx, dy) leads out of its cell.

        Such a point belongs to the lower of its two clear cells, or else two moves would pass between them.
        """
        column = self.index(x)
        row = self.index(y)
        if dy > 0 or column * self._cell != x or row * self._cell != y:
            return False
        below = self._at(column, row)
        above = below - self._stride
        right = self._stops(below)
        left = self._stops(below - 1)
        if left == right or self._stops(above) != left or self._stops(above - 1) != right:
            return False
        return dy < 0 or (right if dx > 0 else left)

    def _trace(self, x: int, y: int, dx: int, dy: int, radius: int) -> bool:
        """Whether the whole move is clear. If not, `_gone_x` and `_gone_y` say how much of it is."""
        step_x = 1 if dx >= 0 else -1
        step_y = self._stride if dy >= 0 else -self._stride
        origin = self._at(0 if dx >= 0 else self._stride - 3, 0 if dy >= 0 else self.index(self._height) - 1)
        self._from_x, self._from_y = x, y
        x = x if dx >= 0 else self._width - x
        y = y if dy >= 0 else self._height - y
        if radius > 0:
            return self._trace_square(origin, step_x, step_y, x, y, abs(dx), abs(dy), radius)
        self._gone_x = self._gone_y = 0
        if dy == 0:
            self._gone_x = self._run(origin, step_x, step_y, x, y, abs(dx))
            return self._gone_x == abs(dx)
        if dx == 0:
            self._gone_y = self._run(origin, step_y, step_x, y, x, abs(dy))
            return self._gone_y == abs(dy)
        return self._trace_point(origin, step_x, step_y, x, y, abs(dx), abs(dy))

    def _run(self, origin: int, step: int, side_step: int, along: int, across: int, way: int) -> int:
        """How far a point gets along an axis. On a grid line it has two lanes, and needs one of them."""
        at = origin + self.index(along) * step + self.index(across) * side_step
        other = (self.index(across - 1) - self.index(across)) * side_step
        gap = (self.index(along) + 1) * self._cell - along
        if self._stops(at) and self._stops(at + other):
            return 0
        while gap < way:
            if (self._stops(at) or self._stops(at + step)) and (
                self._stops(at + other) or self._stops(at + other + step)
            ):
                return gap
            at += step
            gap += self._cell
        return way

    def _trace_point(self, origin: int, step_x: int, step_y: int, x: int, y: int, dx: int, dy: int) -> bool:
        at = origin + self.index(x) * step_x + self.index(y) * step_y
        gap_x = (self.index(x) + 1) * self._cell - x
        gap_y = (self.index(y) + 1) * self._cell - y
        lag = gap_x * dy - gap_y * dx
        if self._stops(at):
            return False
        while gap_x < dx or gap_y < dy:
            if lag == 0 and self._stops(at + step_x) and self._stops(at + step_y):
                return self._stop(gap_x, gap_y, lag, dx, dy)
            at += (step_x if lag <= 0 else 0) + (step_y if lag >= 0 else 0)
            if self._stops(at):
                return self._stop(gap_x, gap_y, lag, dx, dy)
            more_x = self._cell if lag <= 0 else 0
            more_y = self._cell if lag >= 0 else 0
            gap_x += more_x
            gap_y += more_y
            lag += more_x * dy - more_y * dx
        return True

    def _trace_square(
        self, origin: int, step_x: int, step_y: int, x: int, y: int, dx: int, dy: int, radius: int
    ) -> bool:
        """Follows the leading corner, and looks at the cells that the two leading sides enter."""
        column = self.index(x + radius - 1)
        row = self.index(y + radius - 1)
        at = origin + column * step_x + row * step_y
        gap_x = (column + 1) * self._cell - x - radius
        gap_y = (row + 1) * self._cell - y - radius
        lag = gap_x * dy - gap_y * dx
        while gap_x < dx or gap_y < dy:
            if gap_y >= dy or (gap_x < dx and lag <= 0):
                at += step_x
                if self._side_hits(at, step_x, step_y, -lag, dx, radius):
                    self._stop(gap_x, gap_y, lag, dx, dy)
                    at += self._sheet - 2 * self._base
                    if not self._bridged or self._side_hits(at, step_x, step_y, -lag, dx, radius):
                        return False
                    if not self._change_sheet(step_x, step_y, gap_x, gap_y, radius):
                        return False
                gap_x += self._cell
                lag += self._cell * dy
            else:
                at += step_y
                if self._side_hits(at, step_y, step_x, lag, dy, radius):
                    self._stop(gap_x, gap_y, lag, dx, dy)
                    at += self._sheet - 2 * self._base
                    if not self._bridged or self._side_hits(at, step_y, step_x, lag, dy, radius):
                        return False
                    if not self._change_sheet(step_x, step_y, gap_x, gap_y, radius):
                        return False
                gap_y += self._cell
                lag -= self._cell * dx
        return True

    def _side_hits(self, at: int, ahead: int, step: int, lag: int, speed: int, radius: int) -> bool:
        """Whether a side is stopped from entering `at` and the cells before it by `step`.

        Its leading end is lag / speed from the far edge of `at`.
        """
        if self._stops(at) or (self._cliffs and self._is_cliff(at, ahead)):
            return True
        behind = self._cell - 2 * radius  # from the side's trailing end back to the near edge of `at`
        while behind < 0 or lag > behind * speed:
            at -= step
            if self._stops(at) or (self._cliffs and (self._is_cliff(at, ahead) or self._is_cliff(at, -step))):
                return True
            behind += self._cell
        return False

    def _is_cliff(self, at: int, step: int) -> bool:
        """Whether there is one between a cell and the one from which `step` leads to it."""
        return (
            self._cells[max(at, at - step)] & (space.CLIFF_LEFT if abs(step) == 1 else space.CLIFF_ABOVE) != 0
        )

    def _change_sheet(self, step_x: int, step_y: int, gap_x: int, gap_y: int, radius: int) -> bool:
        """For a body that has just been stopped, unless a cell that it has entered and not left is a bridge's."""
        x, y = self._from_x, self._from_y
        left = x + self._gone_x - radius if step_x > 0 else x - radius - gap_x
        right = x + radius + gap_x if step_x > 0 else x - self._gone_x + radius
        top = y + self._gone_y - radius if step_y > 0 else y - radius - gap_y
        bottom = y + radius + gap_y if step_y > 0 else y - self._gone_y + radius
        if self._has_bridge(left, top, right, bottom):
            return False
        self._base = self._sheet - self._base
        return True

    def _stop(self, gap_x: int, gap_y: int, lag: int, dx: int, dy: int) -> bool:
        """Notes that the trace ended on the next grid line, rounding toward its start."""
        self._gone_x = gap_x + -lag // dy if lag > 0 else gap_x
        self._gone_y = gap_y + lag // dx if lag < 0 else gap_y
        return False
