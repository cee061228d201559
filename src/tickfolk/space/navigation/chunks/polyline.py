"""A route's points, and the smoothing that takes a route over the links close to the quickest there is."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Narrows, Wides
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid.speeds import GroundSpeeds
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation.chunks import links as links_
from tickfolk.space.navigation.chunks.links import Links

SWEEPS = 4  # over the points, at most, for each length of step
ROUNDING = 14  # bits of a cost that may be lost to rounding a pace
ASIDE_SHIFT = 5  # a leg keeps this share of its length from the edge of slower ground


class Polyline:
    """`count` points, each with a node's tag, for a body of `radius`. The first and the last never move."""

    def __init__(self, links: Links) -> None:
        self.links = links
        self.speeds: GroundSpeeds = links.speeds
        self.x: Wides = arrays.longs([])
        self.y: Wides = arrays.longs([])
        self.tag: Narrows = arrays.ints([])
        self.points: Wides = arrays.longs([])
        self.count = self.radius = 0

    def add(self, x: int, y: int, tag: int) -> None:
        self.count += 1
        if self.count > len(self.x):
            self.x, self.y = arrays.grown(self.x, self.count), arrays.grown(self.y, self.count)
            self.tag, self.points = (
                arrays.grown(self.tag, self.count),
                arrays.grown(self.points, 4 * self.count),
            )
        self.put(self.count - 1, x, y, tag)

    def put(self, number: int, x: int, y: int, tag: int) -> None:
        self.x[number], self.y[number], self.tag[number] = x, y, tag

    def cost(self, one: int, other: int) -> int:
        x, y, to_x, to_y = self.x[one], self.y[one], self.x[other], self.y[other]
        return links_.cost_of(to_x - x, to_y - y, self.speeds.mean(x, y, to_x, to_y))

    def is_open(self, one: int, other: int) -> bool:
        x, y, to_x, to_y = self.x[one], self.y[one], self.x[other], self.y[other]
        return self.links.is_open(x, y, self.tag[one], to_x, to_y, self.tag[other], self.radius)

    def total(self) -> int:
        total = 0
        for number in range(self.count - 1):
            total += self.cost(number, number + 1)
        return total

    def straighten(self) -> None:
        """Drops each point that can be skipped at no loss."""
        kept = 0
        way = 0 if self.speeds.even else self.cost(0, 1)
        for number in range(1, self.count - 1):
            onward = direct = 0
            if not self.speeds.even:
                onward, direct = self.cost(number, number + 1), self.cost(kept, number + 1)
            if direct - (direct >> ROUNDING) <= way + onward and self.is_open(kept, number + 1):
                way = direct
            else:
                kept += 1
                self.put(kept, self.x[number], self.y[number], self.tag[number])
                way = onward
        last = self.count - 1
        self.put(kept + 1, self.x[last], self.y[last], self.tag[last])
        self.count = kept + 2

    def tighten(self) -> None:
        """Moves the corners in, from the nodes' size of body to this one's."""
        slack = self.links.nodes.radius - self.radius
        for number in range(1, self.count - 1 if slack else 0):
            tag = self.tag[number]
            if tag & space.CORNER and self.shift(
                number,
                -slack if tag & space.LEFTWARD else slack,
                -slack if tag & space.UPWARD else slack,
                True,
            ):
                self.tag[number] &= ~space.CORNER

    def shift(self, number: int, dx: int, dy: int, inward: bool) -> bool:
        """Moves a point if that makes the route quicker. On even ground, a move `inward` is taken to."""
        x, y, tag = self.x[number], self.y[number], self.tag[number]
        trusted = inward and self.speeds.even
        before = 0 if trusted else self.cost(number - 1, number) + self.cost(number, number + 1)
        self.x[number], self.y[number] = x + dx, y + dy
        if trusted or self.cost(number - 1, number) + self.cost(number, number + 1) < before:
            walls: Walls = self.links.walls_at(self.tag[number - 1])
            if walls.reaches(self.x[number - 1], self.y[number - 1], x + dx, y + dy, self.radius):
                self.tag[number] = tag & ~space.BENEATH | walls.beneath * space.BENEATH
                if self.is_open(number, number + 1):
                    return True
        self.put(number, x, y, tag)
        return False

    def polish(self) -> None:
        """Pattern search along the axes, which brings each bend at a change of speed near to Snell's law."""
        if self.speeds.even:
            self.straighten()
            self.tighten()
        for halving in range(1, space.SLIDES + 1):
            step = self.links.nodes.cell >> halving
            for _ in range(SWEEPS):
                moves = 0
                for number in range(1, self.count - 1):
                    moves += self.shift(number, step, 0, False) or self.shift(number, -step, 0, False)
                    moves += self.shift(number, 0, step, False) or self.shift(number, 0, -step, False)
                if moves == 0:
                    break

    def finish(self) -> int:
        """Writes x, y, x, y... into `points` and counts them. A leg on the edge of quicker ground bends into that."""
        count = 0
        for number in range(self.count):
            x, y = self.x[number], self.y[number]
            self.points[2 * count], self.points[2 * count + 1] = x, y
            count += 1
            if not self.speeds.even and number + 1 < self.count and self.bend(number, count):
                count += 1
        return count

    def bend(self, number: int, at: int) -> bool:
        x, y, to_x, to_y = self.x[number], self.y[number], self.x[number + 1], self.y[number + 1]
        if x != to_x and y != to_y:
            return False
        self.speeds.mean(x, y, to_x, to_y)
        aside = min(abs(to_x - x + to_y - y) >> ASIDE_SHIFT, self.links.nodes.cell >> 2)
        while aside and (self.speeds.aside_x or self.speeds.aside_y):
            via_x = (x + to_x >> 1) + aside * self.speeds.aside_x
            via_y = (y + to_y >> 1) + aside * self.speeds.aside_y
            walls: Walls = self.links.walls_at(self.tag[number])
            if walls.reaches(x, y, via_x, via_y, self.radius):
                walls = self.links.walls_at(walls.beneath * space.BENEATH)
                if walls.reaches(via_x, via_y, to_x, to_y, self.radius):
                    self.points[2 * at], self.points[2 * at + 1] = via_x, via_y
                    return True
            aside >>= core.SHIFT >> 1
        return False
