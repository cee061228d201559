"""All the nodes that a walker can get to from one place."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.space import arrays
from tickfolk.space.navigation.ledges.graph import LedgeGraph
from tickfolk.space.terrain import constants as land


class Flood:
    def __init__(self, graph: LedgeGraph) -> None:
        self.graph = graph
        self.reached: Wides = arrays.longs([0])
        self.stamps: Wides = arrays.longs([0])
        self.stamp = self.count = 0

    def spread(self, column: int, row: int, within: int) -> None:
        """By nodes that are `within` so many pixels along each axis."""
        graph = self.graph
        size = graph.node_end // land.NODE
        if size > len(self.stamps):
            self.reached, self.stamps = arrays.grown(self.reached, size), arrays.grown(self.stamps, size)
        self.stamp += 1
        self.count = done = 0
        for side in range(2):
            if graph.find_end(column, row, 2 * side - 1):
                self.add(graph.end)
        while done < self.count:
            link = graph.nodes[self.reached[done] + land.FIRST_OUT]
            done += 1
            while link:
                to = graph.links[link + land.LINK_TO]
                dx, dy = graph.nodes[to + land.NODE_COLUMN] - column, graph.nodes[to + land.NODE_ROW] - row
                if max(abs(dx), abs(dy)) <= within:
                    self.add(to)
                link = graph.links[link + land.NEXT_OUT]

    def add(self, node: int) -> None:
        if node and not self.has(node):
            self.stamps[node // land.NODE] = self.stamp
            self.reached[self.count] = node
            self.count += 1

    def has(self, node: int) -> bool:
        return self.stamps[node // land.NODE] == self.stamp

    def best(self, column: int, row: int, sign: int) -> tuple[int, int]:
        """The nearest place to a point, or with a `sign` of -1 the farthest node. With none, its column is NEVER."""
        graph = self.graph
        best_column = best_row = least = core.NEVER
        for i in range(self.count):
            x, y = (
                graph.nodes[self.reached[i] + land.NODE_COLUMN],
                graph.nodes[self.reached[i] + land.NODE_ROW],
            )
            score = sign * square(x - column, y - row)
            if score < least or (score == least and (x < best_column or (x == best_column and y < best_row))):
                best_column, best_row, least = x, y, score
        while self.count and sign > 0 and best_column != column and graph.body.holds(best_column, best_row):
            x, y = graph.next_place(best_column, best_row, land.WALK, 1 if column > best_column else -1)
            if y >= graph.body.deepest or square(x - column, y - row) >= least:
                break
            best_column, best_row, least = x, y, square(x - column, y - row)
        if self.count == 0:
            return best_column, best_row
        return self.off_the_brink(best_column, best_row)

    def off_the_brink(self, column: int, row: int) -> tuple[int, int]:
        """Back from an edge, until its middle is over the ground."""
        body = self.graph.body
        for side in range(2 if body.holds(column, row) else 0):
            way, x, y, over = 2 * side - 1, column, row, body.half
            while over > 0 and y < land.WALL:
                y = body.step(x, y, way)
                x, over = x + way, over - (y < land.WALL)
            for _ in range(over if y == land.EDGE else 0):
                y = body.step(column, row, -way)
                if y < body.deepest:
                    column, row = column - way, y
        return column, row


def square(dx: int, dy: int) -> int:
    return dx * dx + dy * dy
