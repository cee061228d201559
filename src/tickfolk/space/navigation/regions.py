"""Which places are joined to which, for one breadth of body. Positions and lengths are in fixed point."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.columns import Narrows
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.cells import Cells
from tickfolk.space.grid.walls import Walls


def breadth_of(radius: int, cell: int) -> int:
    """The cells that a body needs along each axis."""
    return max(1, -(-2 * radius // cell))


class Regions:
    """Connected components of the *blocks*: squares of `breadth` clear cells, named by their first cell and sheet.

    Each chunk labels its own *pieces* by flood fill, and lists its *seams*: the pairs of pieces that meet across its
    edges. An edit has the chunks near it do so again, and a union-find over all the seams then gives the regions.
    A tag is BENEATH or 0.
    """

    def __init__(self, top: Walls, under: Walls, breadth: int) -> None:
        self.top = top
        self.under = under
        self.cells: Cells = top.cells
        self.breadth = breadth
        self.columns, self.rows = max(top.columns - breadth + 1, 0), max(top.rows - breadth + 1, 0)
        self.cliffs_between: bool = top.layered and breadth == 1  # wider blocks overlap their neighbours
        self.sheets = 2 if top.bridged else 1
        self.across = (self.columns + space.CHUNK - 1) >> space.CHUNK_SHIFT
        self.chunks = self.across * ((self.rows + space.CHUNK - 1) >> space.CHUNK_SHIFT)
        self.piece: Narrows = arrays.ints(np.zeros(self.sheets * self.columns * self.rows, np.intc))
        # How many; NONE until it is labelled.
        self.pieces: Narrows = arrays.ints(np.full(self.chunks, core.NONE))
        self.seam_count: Narrows = arrays.ints(np.full(self.chunks, core.NONE))
        self.seams: Narrows = arrays.ints(np.zeros(self.chunks * space.CHUNK_SEAMS, np.intc))
        self.first: Narrows = arrays.ints(np.zeros(self.chunks))  # of a chunk's pieces, in `parent`
        self.parent: Narrows = arrays.ints([])
        self.stack: Narrows = arrays.ints(np.zeros(self.sheets * space.CHUNK * space.CHUNK))
        self.version = self.cells.version
        self.joined = False
        self.depth = self.labelled = 0
        self.answers: dict[tuple[int, ...], tuple[int, int, int]] = {}  # of `nearest`, since the last edit
        self.near_x = self.near_y = self.near_tag = 0

    def walls_at(self, tag: int) -> Walls:
        return self.under if tag & space.BENEATH else self.top

    def locate(self, x: int, y: int, tag: int, radius: int) -> tuple[int, int, int]:
        """An end of a route and its tag, moved to where the body fits within one and a half radii; or NONE."""
        walls: Walls = self.walls_at(tag)
        if not walls.fits(x, y, radius):
            if walls.bridged and self.walls_at(tag ^ space.BENEATH).fits(x, y, radius):
                return x, y, tag ^ space.BENEATH
            x, y = walls.settle(x, y, radius, radius + (radius >> 1))
        return x, y, tag if x != core.NONE and tag != 0 and walls.on_bridge(x, y, radius) else 0

    def locate_from(
        self, x: int, y: int, tag: int, goal_x: int, goal_y: int, goal_tag: int, radius: int
    ) -> tuple[int, int, int]:
        """The same for a goal. One on a bridge that cannot be reached from the start is taken to lie under it."""
        to_x, to_y, to_tag = self.locate(goal_x, goal_y, goal_tag, radius)
        if not self.top.bridged or goal_tag != 0:
            return to_x, to_y, to_tag
        if to_x == core.NONE or self.at(to_x, to_y, to_tag, radius) != self.at(x, y, tag, radius):
            return self.locate(goal_x, goal_y, space.BENEATH, radius)
        return to_x, to_y, to_tag

    def region_near(self, x: int, y: int, tag: int, radius: int) -> int:
        """That of an end of a route, or NONE."""
        x, y, tag = self.locate(x, y, tag, radius)
        return core.NONE if x == core.NONE else self.at(x, y, tag, radius)

    def at(self, x: int, y: int, tag: int, radius: int) -> int:
        """The region of a body that fits, and has a radius above 0. The number holds only until the next edit."""
        if self.version != self.cells.version or not self.joined:
            self.refresh()
        return self.of_block((x - radius) // self.top.cell, (y - radius) // self.top.cell, tag != 0)

    def of_block(self, column: int, row: int, sheet: int) -> int:
        piece = self.piece[(sheet * self.rows + row) * self.columns + column]
        chunk = (row >> space.CHUNK_SHIFT) * self.across + (column >> space.CHUNK_SHIFT)
        return core.NONE if piece == core.NONE else self.parent[self.first[chunk] + piece]

    def nearest(self, x: int, y: int, region: int, radius: int) -> tuple[int, int, int]:
        """The point of a region that is nearest to another, with its tag."""
        if (x, y, region, radius) not in self.answers:
            if len(self.answers) == space.KEPT_ANSWERS:
                self.answers.clear()
            self.search_rings(x, y, region, radius)
            self.answers[x, y, region, radius] = self.near_x, self.near_y, self.near_tag
        near_x, near_y, tag = self.answers[x, y, region, radius]
        return near_x, near_y, tag

    def search_rings(self, x: int, y: int, region: int, radius: int) -> None:
        cell = self.top.cell
        column = fixed.clamp((x - radius) // cell, 0, self.columns - 1)
        row = fixed.clamp((y - radius) // cell, 0, self.rows - 1)
        self.near_x = self.near_y = core.NONE
        best = core.NEVER
        for ring in range(max(self.columns, self.rows)):
            if (ring - 1) * cell > best:
                break
            for down in range(max(row - ring, 0), min(row + ring + 1, self.rows)):
                if abs(down - row) == ring:
                    for across in range(max(column - ring, 0), min(column + ring + 1, self.columns)):
                        best = self.weigh(across, down, x, y, region, radius, best)
                else:
                    best = self.weigh(column - ring, down, x, y, region, radius, best)
                    best = self.weigh(column + ring, down, x, y, region, radius, best)

    def weigh(self, column: int, row: int, x: int, y: int, region: int, radius: int, best: int) -> int:
        """From the nearest point of a block, the body slides on toward the point as far as it can."""
        cell, side = self.top.cell, self.breadth * self.top.cell
        for sheet in range(self.sheets if 0 <= column < self.columns else 0):
            if self.of_block(column, row, sheet) == region:
                to_x = fixed.clamp(x, column * cell + radius, column * cell + side - radius)
                to_y = fixed.clamp(y, row * cell + radius, row * cell + side - radius)
                walls: Walls = self.walls_at(sheet * space.BENEATH)
                to_x, to_y = walls.move_and_slide(to_x, to_y, x - to_x, y - to_y, radius)
                if fixed.length(x - to_x, y - to_y) < best:
                    best = fixed.length(x - to_x, y - to_y)
                    self.near_x, self.near_y, self.near_tag = to_x, to_y, walls.beneath * space.BENEATH
        return best

    def refresh(self) -> None:
        self.follow_edits()
        total = 0
        for chunk in range(self.chunks):
            if self.pieces[chunk] == core.NONE:
                self.label(chunk)
            self.first[chunk] = total
            total += self.pieces[chunk]
        if total > len(self.parent):
            self.parent = arrays.grown(self.parent, total)
        for piece in range(total):
            self.parent[piece] = piece
        for chunk in range(self.chunks):
            if self.seam_count[chunk] == core.NONE:
                self.find_seams(chunk)
            for at in range(chunk * space.CHUNK_SEAMS, chunk * space.CHUNK_SEAMS + self.seam_count[chunk]):
                seam = self.seams[at]
                other = chunk - (self.across if seam & 1 else 1)
                one = self.root(self.first[chunk] + (seam >> space.PIECE_BITS + 1))
                two = self.root(self.first[other] + (seam >> 1 & (1 << space.PIECE_BITS) - 1))
                self.parent[max(one, two)] = min(one, two)
        for piece in range(total):
            self.parent[piece] = self.parent[self.parent[piece]]
        self.joined = True
        self.answers.clear()

    def root(self, piece: int) -> int:
        while self.parent[piece] != piece:
            self.parent[piece] = self.parent[self.parent[piece]]
            piece = self.parent[piece]
        return piece

    def follow_edits(self) -> None:
        if self.cells.version - self.version > space.JOURNAL:
            self.forget(0, 0, self.columns, self.rows)
            self.version = self.cells.version
        for version in range(self.version, self.cells.version):
            column, row = self.cells.edited(version)
            self.forget(column - self.breadth + 1, row - self.breadth + 1, column, row)
        self.version = self.cells.version

    def forget(self, left: int, top: int, right: int, bottom: int) -> None:
        """The labels of the chunks that hold some blocks, and every seam of theirs."""
        self.joined = False
        last_x, last_y = min(right, self.columns - 1), min(bottom, self.rows - 1)
        for y in range(max(top, 0) >> space.CHUNK_SHIFT, (last_y >> space.CHUNK_SHIFT) + 1):
            for x in range(max(left, 0) >> space.CHUNK_SHIFT, (last_x >> space.CHUNK_SHIFT) + 1):
                chunk = y * self.across + x
                self.pieces[chunk] = self.seam_count[chunk] = core.NONE
                self.seam_count[min(chunk + 1, self.chunks - 1)] = core.NONE
                self.seam_count[min(chunk + self.across, self.chunks - 1)] = core.NONE

    def warm(self, chunks: int) -> bool:
        """Labels so many more chunks, ahead of need. False once all are done."""
        self.follow_edits()
        for chunk in range(self.labelled, min(self.labelled + chunks, self.chunks)):
            if self.pieces[chunk] == core.NONE:
                self.label(chunk)
            self.labelled = chunk + 1
        return self.labelled < self.chunks

    def is_clear(self, column: int, row: int, sheet: int, wider: int, taller: int) -> bool:
        right, bottom = column + self.breadth - 1 + wider, row + self.breadth - 1 + taller
        return self.walls_at(sheet * space.BENEATH).block_is_clear(column, row, right, bottom)

    def label(self, chunk: int) -> None:
        left, top = (chunk % self.across) << space.CHUNK_SHIFT, (chunk // self.across) << space.CHUNK_SHIFT
        right, bottom = min(left + space.CHUNK, self.columns), min(top + space.CHUNK, self.rows)
        for sheet in range(self.sheets):
            for row in range(top, bottom):
                for column in range(left, right):
                    self.mark(column, row, sheet, column > left, row > top)
        count = 0
        for sheet in range(self.sheets):
            for row in range(top, bottom):
                for column in range(left, right):
                    if self.visit(column, row, sheet, count):
                        self.flood(left, top, right, bottom, count)
                        count += 1
        self.pieces[chunk] = count

    def mark(self, column: int, row: int, sheet: int, beside: bool, above: bool) -> None:
        """Whether a block is clear. Next to one that is known to be, only the strip that it adds is looked at."""
        walls: Walls = self.walls_at(sheet * space.BENEATH)
        at = (sheet * self.rows + row) * self.columns + column
        right, bottom = column + self.breadth - 1, row + self.breadth - 1
        if above and self.piece[at - self.columns] != core.NONE:
            row = max(row, bottom - 1)
        elif beside and self.piece[at - 1] != core.NONE:
            column = max(column, right - 1)
        self.piece[at] = space.UNLABELLED if walls.block_is_clear(column, row, right, bottom) else core.NONE

    def visit(self, column: int, row: int, sheet: int, piece: int) -> bool:
        at = (sheet * self.rows + row) * self.columns + column
        if self.piece[at] != space.UNLABELLED:
            return False
        self.piece[at] = piece
        place = sheet << space.CHUNK_SHIFT | row % space.CHUNK
        self.stack[self.depth] = place << space.CHUNK_SHIFT | column % space.CHUNK
        self.depth += 1
        return True

    def flood(self, left: int, top: int, right: int, bottom: int, piece: int) -> None:
        flat, last = not self.cliffs_between, self.breadth - 1
        while self.depth:
            self.depth -= 1
            place = self.stack[self.depth]
            column, row = left + place % space.CHUNK, top + (place >> space.CHUNK_SHIFT) % space.CHUNK
            sheet = place >> 2 * space.CHUNK_SHIFT
            if column > left and (flat or self.is_clear(column - 1, row, sheet, 1, 0)):
                self.visit(column - 1, row, sheet, piece)
            if column + 1 < right and (flat or self.is_clear(column, row, sheet, 1, 0)):
                self.visit(column + 1, row, sheet, piece)
            if row > top and (flat or self.is_clear(column, row - 1, sheet, 0, 1)):
                self.visit(column, row - 1, sheet, piece)
            if row + 1 < bottom and (flat or self.is_clear(column, row, sheet, 0, 1)):
                self.visit(column, row + 1, sheet, piece)
            if self.sheets > 1 and not self.top.block_has(
                column, row, column + last, row + last, space.BRIDGED
            ):
                self.visit(column, row, 1 - sheet, piece)

    def find_seams(self, chunk: int) -> None:
        """With the chunks to its left and above it."""
        left, top = (chunk % self.across) << space.CHUNK_SHIFT, (chunk // self.across) << space.CHUNK_SHIFT
        self.seam_count[chunk] = 0
        for sheet in range(self.sheets):
            for row in range(top, min(top + space.CHUNK, self.rows) if left else 0):
                self.add_seam(chunk, left, row, sheet, 0)
            for column in range(left, min(left + space.CHUNK, self.columns) if top else 0):
                self.add_seam(chunk, column, top, sheet, 1)

    def add_seam(self, chunk: int, column: int, row: int, sheet: int, upward: int) -> None:
        at = (sheet * self.rows + row) * self.columns + column
        other = self.piece[at - (self.columns if upward else 1)]
        if min(self.piece[at], other) != core.NONE and (
            not self.cliffs_between
            or self.is_clear(column - 1 + upward, row - upward, sheet, 1 - upward, upward)
        ):
            seam = (self.piece[at] << space.PIECE_BITS | other) << 1 | upward
            end = chunk * space.CHUNK_SEAMS + self.seam_count[chunk]
            if self.seam_count[chunk] == 0 or self.seams[end - 1] != seam:
                self.seams[end] = seam
                self.seam_count[chunk] += 1
