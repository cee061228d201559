"""Slow, plain geometry in exact fractions, sharing nothing with the kernels. Coordinates are fixed point."""

import heapq
import math
from fractions import Fraction
from itertools import pairwise, product

from tickfolk.core.constants import ONE
from tickfolk.space.grid.cells import Cells
from tickfolk.space.grid.grid import Grid
from tickfolk.space.grid.walls import Walls


def random_grid(rng, lands="#", most=8, cells=(1, 3, 8, 32, 2.5, 1024)):
    columns, rows, density = rng.randint(2, most), rng.randint(2, most), rng.choice([0.08, 0.2, 0.35])
    text = [
        "".join(rng.choice(lands) if rng.random() < density else "." for _ in range(columns))
        for _ in range(rows)
    ]
    return Grid.from_text(text, rng.choice(cells))


def random_radius(rng, cell):
    return rng.choice([0, 0, 0, cell // 4, cell // 2, cell // 2, cell, 1, rng.randrange(cell * 3 // 4)])


def random_point(rng, walls, radius):
    """Often on a grid line, or where the body touches one, since that is where mistakes hide."""

    def along(count):
        line = rng.randint(0, count) * walls.cell
        anywhere = rng.randrange(count * walls.cell)
        return rng.choice([line + radius, line - radius, line + walls.cell // 2, anywhere])

    return along(walls.columns), along(walls.rows)


class Oracle:
    def __init__(self, blocked, cell, radius):
        rows, columns = blocked.shape
        self.cell, self.radius, self.size = cell, radius, (columns * cell, rows * cell)
        self.clear = {(c, r) for r in range(rows) for c in range(columns) if not blocked[r, c]}
        self.solid = set(product(range(-1, columns + 1), range(-1, rows + 1))) - self.clear

    def cells_of(self, point):
        """The clear cells that a point belongs to."""
        spans = [{v // self.cell, -(-v // self.cell) - 1} for v in point]
        cells = set(product(*spans)) & self.clear
        if len(cells) == 2 and all(a != b for a, b in zip(*cells, strict=True)):
            return {max(cells, key=lambda cell: cell[1])}
        return cells

    def passable(self, a, b):
        if not all(0 <= v <= most for end in (a, b) for v, most in zip(end, self.size, strict=True)):
            return False
        if self.radius:
            return not any(self.overlaps(a, b, cell) for cell in self.solid)
        times = {Fraction(0), Fraction(1)}
        for p, q in zip(a, b, strict=True):
            if p != q:
                lines = range(-(-min(p, q) // self.cell) * self.cell, max(p, q), self.cell)
                times |= {Fraction(line - p, q - p) for line in lines}
        times |= {(s + t) / 2 for s, t in pairwise(sorted(times))}
        cells = (self.cells_of([p + (q - p) * t for p, q in zip(a, b, strict=True)]) for t in sorted(times))
        return all(here & there for here, there in pairwise(cells))

    def overlaps(self, a, b, cell):
        """Whether a segment meets the inside of a cell grown by the radius, by separating axes."""
        xs, ys = ((k * self.cell - self.radius, (k + 1) * self.cell + self.radius) for k in cell)
        if max(a[0], b[0]) <= xs[0] or min(a[0], b[0]) >= xs[1]:
            return False
        if max(a[1], b[1]) <= ys[0] or min(a[1], b[1]) >= ys[1]:
            return False
        sides = [(b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) for x in xs for y in ys]
        return a == b or min(sides) < 0 < max(sides)

    def bends(self):
        """Every place where the body touches a corner of a wall with a corner of its own."""
        places = set()
        for (column, row), right, down in product(self.solid, (0, 1), (0, 1)):
            beside = {(column + 2 * right - 1, row), (column, row + 2 * down - 1)}
            if beside <= self.clear:
                x = (column + right) * self.cell + (2 * right - 1) * self.radius
                places.add((x, (row + down) * self.cell + (2 * down - 1) * self.radius))
        return [place for place in places if self.passable(place, place)]

    def distances(self, goal, starts):
        """The length in units of the shortest route from each start, by Dijkstra over every pair."""
        left, found, queue = {*self.bends(), *starts, goal}, {}, [(0.0, goal)]
        while queue:
            way, here = heapq.heappop(queue)
            if here in left:
                left.remove(here)
                found[here] = way
                for there in left:
                    if self.passable(here, there):
                        heapq.heappush(queue, (way + math.dist(here, there) / ONE, there))
        return [found.get(start) for start in starts]


def walls_on(grid, footing=0):
    return Walls(Cells(grid), footing)
