"""The graph of the chunk router: straight links from each node to those near it, mended after each edit."""

from __future__ import annotations

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.columns import Narrows, Wides
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.cells import Cells
from tickfolk.space.grid.speeds import GroundSpeeds
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation import measure
from tickfolk.space.navigation.chunks.nodes import Nodes

MOST_EDITS = 16  # near a node, past which its links are all tried again
NO_PACE = 1 << 30
GRAIN = 8  # a node has room for a multiple of this many links


class Links:
    """A link reaches as far as a chunk is wide, is a tangent at a wall's corner, and crosses no slower ground.

    A node's links are found when a search first asks for them. After an edit only those that pass it are tried again.
    """

    def __init__(self, nodes: Nodes) -> None:
        self.nodes = nodes
        self.cells: Cells = nodes.top.cells
        self.speeds: GroundSpeeds = nodes.speeds
        self.version = self.cells.version
        self.margin = nodes.radius // nodes.cell + 2  # cells round an edit in which nodes may come and go
        # The last version that matters to a chunk.
        self.edited: Wides = arrays.longs(np.zeros(len(nodes.fresh)))
        self.seen: Wides = arrays.longs([])  # by node: 1 more than the version that its links are for
        self.former: Wides = arrays.longs([])  # by node: the cost of its link with the one being mended, or 0
        self.first: Narrows = arrays.ints([])
        self.count: Narrows = arrays.ints([])
        self.links: Wides = arrays.longs([])
        self.found: Wides = arrays.longs([])
        self.near: Narrows = arrays.ints([])
        self.near_pace: Narrows = arrays.ints([])
        self.edits: Wides = arrays.longs(np.zeros(2 * MOST_EDITS))
        self.boxes: Wides = arrays.longs(np.zeros(3 * space.QUADRANTS))
        self.unused: dict[int, list[int]] = {}  # places in `links`, by their size
        self.untidy: dict[int, None] = {}  # chunks, oldest first, whose links may have to be mended
        self.used = self.warmed = 0
        self.mended = 0  # nodes, since `tidy` last counted them
        self.only_shut = False  # the cells of `edits` all stop the body now

    def walls_at(self, tag: int) -> Walls:
        return self.nodes.under if tag & space.BENEATH else self.nodes.top

    def follow_edits(self) -> None:
        cells = self.cells
        if cells.version - self.version > space.JOURNAL:
            self.mark(0, 0, space.MAX_SIDE, cells.version)
            self.version = cells.version
        for version in range(self.version, cells.version):
            column, row = cells.edited(version)
            self.mark(column, row, self.margin, version + 1)
        self.version = cells.version

    def mark(self, column: int, row: int, margin: int, version: int) -> None:
        """The chunks whose nodes may have changed, within a margin of a cell; and those whose links may have."""
        nodes, reach = self.nodes, margin + space.CHUNK + 1
        left, top = max(column - reach, 0) >> space.CHUNK_SHIFT, max(row - reach, 0) >> space.CHUNK_SHIFT
        for y in range(top, min(((row + reach) >> space.CHUNK_SHIFT) + 1, nodes.down)):
            for x in range(left, min(((column + reach) >> space.CHUNK_SHIFT) + 1, nodes.across)):
                self.edited[y * nodes.across + x] = version
                self.untidy[y * nodes.across + x] = None
                dx, dy = column - (x << space.CHUNK_SHIFT), row - (y << space.CHUNK_SHIFT)
                if min(dx, dy) >= -margin and max(dx, dy) < space.CHUNK + margin:
                    nodes.fresh[y * nodes.across + x] = False

    def gather(self, x: int, y: int) -> int:
        """Lists in `near` the nodes that a link from a point could reach, each with the ground's pace toward it."""
        return self.gather_within(x, y, -core.NEVER, -core.NEVER, core.NEVER, core.NEVER)

    def gather_within(self, x: int, y: int, left: int, top: int, right: int, bottom: int) -> int:
        """The same for those in a box, and perhaps more in its first and last rows of cells."""
        nodes, boxes = self.nodes, self.boxes
        for quadrant in range(space.QUADRANTS):
            boxes[3 * quadrant], boxes[3 * quadrant + 1], boxes[3 * quadrant + 2] = self.speeds.extent(
                x, y, quadrant
            )
        left, right = max(left, x - max(boxes[3], boxes[9])), min(right, x + max(boxes[0], boxes[6]))
        top, bottom = max(top, y - max(boxes[7], boxes[10])), min(bottom, y + max(boxes[1], boxes[4]))
        if left > right or top > bottom:
            return 0
        first_row, last_row = nodes.top.index(top), nodes.top.index(bottom)
        first_chunk = max(nodes.top.index(left), 0) >> space.CHUNK_SHIFT
        end_chunk = min((nodes.top.index(right) >> space.CHUNK_SHIFT) + 1, nodes.across)
        count = 0
        for down in range(
            max(first_row, 0) >> space.CHUNK_SHIFT, min((last_row >> space.CHUNK_SHIFT) + 1, nodes.down)
        ):
            row = down << space.CHUNK_SHIFT
            for across in range(first_chunk, end_chunk):
                nodes.open(down * nodes.across + across)
                begin = nodes.listed[max(first_row - row, 0)]
                end = nodes.listed[min(last_row + 1 - row, space.CHUNK)]
                if count + end - begin > len(self.near):
                    self.widen(count + end - begin)
                for at in range(begin, end):
                    node = nodes.listed[at]
                    self.near[count], self.near_pace[count] = node, self.speeds.least
                    count += (left <= nodes.x[node]) & (nodes.x[node] <= right)
        self.make_room()
        return count if self.speeds.even else self.keep_even(x, y, count)

    def widen(self, count: int) -> None:
        self.near, self.near_pace = arrays.grown(self.near, count), arrays.grown(self.near_pace, count)
        self.found = arrays.grown(self.found, count)

    def make_room(self) -> None:
        count = self.nodes.count
        if count > len(self.seen):
            self.seen, self.former = arrays.grown(self.seen, count), arrays.grown(self.former, count)
            self.first, self.count = arrays.grown(self.first, count), arrays.grown(self.count, count)

    def keep_even(self, x: int, y: int, count: int) -> int:
        """Those of `near` that lie within the extent of the ground in their quadrant."""
        kept = 0
        for i in range(count):
            node = self.near[i]
            dx, dy = self.nodes.x[node] - x, self.nodes.y[node] - y
            pace = self.pace_within(dx < 0, dy < 0, dx, dy)
            if dx == 0 or dy == 0:
                pace = min(pace, self.pace_within(dx <= 0, dy <= 0, dx, dy))
            self.near[kept], self.near_pace[kept] = node, pace
            kept += pace != NO_PACE
        return kept

    def pace_within(self, leftward: bool, upward: bool, dx: int, dy: int) -> int:
        at = 3 * (leftward * space.LEFTWARD + upward * space.UPWARD)
        return self.boxes[at + 2] if abs(dx) <= self.boxes[at] and abs(dy) <= self.boxes[at + 1] else NO_PACE

    def of(self, node: int) -> tuple[int, int]:
        """The range of a node's `links`."""
        seen = self.seen[node] - 1
        if seen < self.nodes.born[node]:
            self.find(node, core.NONE)
        elif seen < self.edited[self.nodes.chunk[node]]:
            edits = self.list_edits(node, seen)
            if edits > 0 and self.only_shut:
                self.prune(node, edits)
            elif edits != 0:
                self.find(node, edits)
            self.seen[node] = self.version + 1
            self.mended += 1
        return self.first[node], self.first[node] + self.count[node]

    def list_edits(self, node: int, since: int) -> int:
        """Puts the middles of the cells near a node that have changed in `edits`. NONE if there are too many."""
        nodes = self.nodes
        if self.version - since > space.JOURNAL:
            return core.NONE
        reach = (self.margin + space.CHUNK + 1) * nodes.cell
        count, self.only_shut = 0, True
        for version in range(since, self.edited[nodes.chunk[node]]):
            column, row = self.cells.edited(version)
            dx = column * nodes.cell + (nodes.cell >> 1) - nodes.x[node]
            dy = row * nodes.cell + (nodes.cell >> 1) - nodes.y[node]
            if max(abs(dx), abs(dy)) <= reach:
                if count == MOST_EDITS:
                    return core.NONE
                self.edits[2 * count], self.edits[2 * count + 1] = dx, dy
                count += 1
                self.only_shut &= nodes.top.block_has(
                    column, row, column, row, nodes.top.mask & ~space.CLIFFS
                )
                self.only_shut &= not nodes.top.block_has(column, row, column, row, space.BRIDGED)
        return count

    def prune(self, node: int, edits: int) -> None:
        """The same as `find`, where all the edits are walls now: links can only go, but for those to new nodes."""
        nodes, around = self.nodes, (self.margin + 1) * self.nodes.cell
        x, y, tag = nodes.x[node], nodes.y[node], nodes.tag[node]
        left = top = core.NEVER
        right = bottom = -core.NEVER
        for i in range(edits):
            left, right = (
                min(left, x + self.edits[2 * i] - around),
                max(right, x + self.edits[2 * i] + around),
            )
            top, bottom = (
                min(top, y + self.edits[2 * i + 1] - around),
                max(bottom, y + self.edits[2 * i + 1] + around),
            )
        candidates = self.gather_within(x, y, left, top, right, bottom)
        if candidates + self.count[node] > len(self.found):
            self.widen(candidates + self.count[node])
        count = 0
        for i in range(candidates):
            other = self.near[i]
            dx, dy = nodes.x[other] - x, nodes.y[other] - y
            if (
                nodes.born[other] >= self.seen[node]
                and is_tangent(tag, dx, dy)
                and is_tangent(nodes.tag[other], dx, dy)
            ):
                cost = self.cost_to(x, y, tag, nodes.radius, other, self.near_pace[i], True)
                self.found[count] = cost << space.NODE_BITS | other
                count += cost != 0
        for at in range(self.first[node], self.first[node] + self.count[node]):
            other = self.links[at] & space.NODE_MASK
            to_x, to_y = nodes.x[other], nodes.y[other]
            self.found[count] = self.links[at]
            count += nodes.born[other] < self.seen[node] and (
                not self.passes_edit(to_x - x, to_y - y, edits)
                or self.is_open(x, y, tag, to_x, to_y, nodes.tag[other], nodes.radius)
            )
        self.keep(node, count)

    def find(self, node: int, edits: int) -> None:
        """With some `edits`, it keeps what it knew of the links that pass none of them."""
        nodes = self.nodes
        x, y, tag = nodes.x[node], nodes.y[node], nodes.tag[node]
        candidates = self.gather(x, y)
        begin, end = self.first[node], self.first[node] + self.count[node]
        for at in range(begin, end):
            self.former[self.links[at] & space.NODE_MASK] = self.links[at] >> space.NODE_BITS
        count = 0
        for i in range(candidates):
            other = self.near[i]
            dx, dy = nodes.x[other] - x, nodes.y[other] - y
            if other == node or not (is_tangent(tag, dx, dy) and is_tangent(nodes.tag[other], dx, dy)):
                continue
            cost = self.former[other]
            if edits == core.NONE or nodes.born[other] >= self.seen[node] or self.passes_edit(dx, dy, edits):
                cost = self.cost_to(x, y, tag, nodes.radius, other, self.near_pace[i], True)
            if cost != 0:
                self.found[count] = cost << space.NODE_BITS | other
                count += 1
        for at in range(begin, end):
            self.former[self.links[at] & space.NODE_MASK] = 0
        self.keep(node, count)

    def passes_edit(self, dx: int, dy: int, edits: int) -> bool:
        half = self.nodes.radius + (self.nodes.cell >> 1) + 2
        for i in range(edits):
            x, y = self.edits[2 * i], self.edits[2 * i + 1]
            if min(dx, 0) - half <= x <= max(dx, 0) + half and min(dy, 0) - half <= y <= max(dy, 0) + half:
                aside: float = float(x) * dy - float(y) * dx
                if abs(aside) <= float(half) * (abs(dx) + abs(dy)):
                    return True
        return False

    def cost_to(self, x: int, y: int, tag: int, radius: int, node: int, pace: int, evenly: bool) -> int:
        """From a point where the body fits to a node: never less than at `pace`, and 0 for no way.

        `evenly` allows no way that is slower than that.
        """
        to_x, to_y = self.nodes.x[node], self.nodes.y[node]
        if not self.is_open(x, y, tag, to_x, to_y, self.nodes.tag[node], radius):
            return 0
        mean = max(self.speeds.mean(x, y, to_x, to_y), pace)
        return 0 if evenly and mean > pace else cost_of(to_x - x, to_y - y, mean)

    def straight(self, x: int, y: int, tag: int, to_x: int, to_y: int, to_tag: int, radius: int) -> int:
        """The cost between two points that are no farther apart than a link is long; or 0."""
        near = max(abs(to_x - x), abs(to_y - y)) <= space.CHUNK * self.nodes.cell
        if not near or not self.is_open(x, y, tag, to_x, to_y, to_tag, radius):
            return 0
        return cost_of(to_x - x, to_y - y, self.speeds.mean(x, y, to_x, to_y))

    def is_open(self, x: int, y: int, tag: int, to_x: int, to_y: int, to_tag: int, radius: int) -> bool:
        walls: Walls = self.walls_at(tag)
        return walls.reaches(x, y, to_x, to_y, radius) and walls.beneath == (to_tag & space.BENEATH != 0)

    def keep(self, node: int, count: int) -> None:
        """Stores the links that were `found`."""
        room, had = (count + GRAIN - 1) // GRAIN * GRAIN, (self.count[node] + GRAIN - 1) // GRAIN * GRAIN
        if room != had:
            if had:
                self.unused.setdefault(had, []).append(self.first[node])
            self.first[node] = self.take(room)
        for i in range(count):
            self.links[self.first[node] + i] = self.found[i]
        self.count[node], self.seen[node] = count, self.version + 1

    def take(self, room: int) -> int:
        if self.unused.get(room):
            return self.unused[room].pop()
        self.used += room
        if self.used > len(self.links):
            self.links = arrays.grown(self.links, self.used + (self.used >> 1))
        return self.used - room

    def tidy(self, most: int) -> int:
        """Mends the links of so many nodes ahead of need. Returns how many more it might have."""
        self.follow_edits()
        while most > 0 and self.untidy:
            chunk: int = next(iter(self.untidy))
            self.nodes.open(chunk)
            self.make_room()
            listed: Narrows = self.nodes.listed
            most -= 1
            for at in range(listed[0], listed[space.CHUNK]):
                if 0 < self.seen[listed[at]] <= self.edited[chunk]:
                    if most <= 0:
                        return 0
                    self.of(listed[at])
                    most -= 1
            del self.untidy[chunk]
        return most

    def warm(self, chunks: int, most: int) -> bool:
        """Finds the links of so many more chunks, ahead of need. False once all are done, or it has `most` links."""
        nodes = self.nodes
        self.follow_edits()
        for _ in range(chunks):
            if self.warmed == len(nodes.fresh) or self.used >= most:
                return False
            nodes.open(self.warmed)
            self.make_room()
            listed: Narrows = nodes.listed
            for at in range(listed[0], listed[space.CHUNK]):
                self.of(listed[at])
            self.warmed += 1
        return True


def is_tangent(tag: int, dx: int, dy: int) -> bool:
    """Whether a line through a node, if that is a corner, points neither into its wall nor straight away from it."""
    if not tag & space.CORNER or dx == 0 or dy == 0:
        return True
    return ((dx < 0) == (dy < 0)) != ((tag & space.LEFTWARD != 0) == (tag & space.UPWARD != 0))


def cost_of(dx: int, dy: int, pace: int) -> int:
    """Rounded up so far that it is always more than a search's estimate."""
    return (measure.span(dx, dy) * pace >> core.SHIFT) + 2
