"""Shortest any-angle routes for one body size. Positions and lengths are in fixed point."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from tickfolk.core import constants as core
from tickfolk.space import arrays
from tickfolk.space import constants as space
from tickfolk.space.grid import walls as walls_
from tickfolk.space.navigation import clearings, graph, hubs, mesh, search
from tickfolk.space.navigation.labeller import Labeller
from tickfolk.space.navigation.ranking import Ranking


class Router:
    """Routes for a square of half-side `radius`. It follows the walls by itself, when next asked.

    Every answer depends on the present walls, the radius and the arguments alone: not on `memory`, on
    `prepare`, or on anything asked before. An end at which the body does not fit moves to the nearest point
    where it does, within one and a half radii. Tables that would pass `memory` bytes give way to searching.
    """

    def __init__(self, walls: walls_.Walls, radius: int, memory: int = space.TABLE_BYTES) -> None:
        self.walls = walls
        self.radius = radius
        self._memory = memory
        self._version = self._layout = core.NONE
        self._aim_x = self._aim_y = -core.NEVER
        self._field_x = self._field_y = self._field_room = core.NONE
        self.then_x = self.then_y = 0
        self._aimed = False
        self._hubs: hubs.Hubs | None = None

    def refresh(self) -> None:
        """Catches up with the walls: free if they are unchanged, cheap for doors, and otherwise a rebuild."""
        if self._version == self.walls.cells.version:
            return
        self._hubs = None
        self._aimed = False
        self._labelling = self._label()
        if self._layout == self.walls.cells.layout:
            self._mesh.follow_doors()
        else:
            self._rebuild()
        self._search.steps = 0
        self._version, self._layout = self.walls.cells.version, self.walls.cells.layout

    def _rebuild(self) -> None:
        self._mesh = mesh.Mesh(self.walls, self.radius)
        self._clearings = clearings.Clearings(self.walls)
        self._graph = graph.Graph(self._mesh, self._memory)
        self._search, self._field = search.Search(self._graph), search.Search(self._graph)
        self._start, self._goal = graph.VisibleCorners(self._graph), graph.VisibleCorners(self._graph)
        self.points = arrays.longs(np.zeros(2 * (self._mesh.corners + 2)))

    def prepare(self) -> None:
        """Builds now all the tables that are otherwise built bit by bit, as they prove worth it."""
        self.refresh()
        self._graph.build(self._mesh.corners)
        for _ in self._labelling:
            pass

    def _label(self) -> Iterator[None]:
        """Builds the hub labels that spare `route` a search, and pauses after each bit of the work."""
        if self._graph.stored:
            ranks, labeller = Ranking(self._graph), Labeller(self._graph)
            while ranks.sample():
                yield
            while labeller.run(ranks, self._memory - self._graph.bytes):
                yield
            if labeller.fitted:
                entries = labeller.entries()
                del ranks, labeller
                yield
                self._hubs = hubs.Hubs(self._graph, entries)

    def _locate(self, x: int, y: int) -> tuple[int, int, int]:
        """An end, moved to where the body fits, and its room, which is NONE if it fits nowhere near."""
        if self._version != self.walls.cells.version:
            self.refresh()
        room = self._mesh.locate(x, y)
        if room == core.NONE:
            x, y = self.walls.settle(x, y, self.radius, self.radius + (self.radius >> 1))
            room = self._mesh.locate(x, y)
        return x, y, room

    def _are_joined(self, room: int, other: int) -> bool:
        if room == core.NONE or other == core.NONE:
            return False
        return self._mesh.region[room] == self._mesh.region[other]

    def route(self, x: int, y: int, goal_x: int, goal_y: int) -> int:
        """Writes x, y, x, y... from start to goal into `points`, and counts them: 2 or more, or else 0."""
        x, y, room = self._locate(x, y)
        goal_x, goal_y, goal_room = self._locate(goal_x, goal_y)
        if not self._are_joined(room, goal_room):
            return 0
        count = 0
        if not self._clearings.joins(x, y, goal_x, goal_y, self.radius):
            self._graph.find_visible(x, y, room, goal_room, self._start)
            self._graph.find_visible(goal_x, goal_y, goal_room, room, self._goal)
            count = self._read_corners()
            if count == 0:
                count = self._search_corners()
        self._put(0, x, y)
        self._put(count + 1, goal_x, goal_y)
        return count + 2

    def _read_corners(self) -> int:
        if self._hubs is None:
            return 0
        count = self._hubs.find(self._start, self._goal)
        for number in range(count):
            corner = self._hubs.route[number]
            self._put(number + 1, self._mesh.x[corner], self._mesh.y[corner])
        return count

    def _search_corners(self) -> int:
        """Once searching has cost about as much as the labels would, each search adds to them."""
        if self._graph.stored and self._search.steps > space.SEARCHES_PER_BUILD * len(
            self._graph.visibility.links
        ):
            next(self._labelling, None)
        self._search.begin(self._goal, self._start.x, self._start.y)
        count = 0
        corner = self._search.first_corner(self._start)
        while corner != core.NONE:
            count += 1
            self._put(count, self._mesh.x[corner], self._mesh.y[corner])
            corner = self._search.toward[corner]
        return count

    def _put(self, number: int, x: int, y: int) -> None:
        self.points[2 * number] = x
        self.points[2 * number + 1] = y

    def aim_field(self, goal_x: int, goal_y: int) -> None:
        """Sets the goal of `field_leg`. The field is a Dijkstra search from it, expanded on demand."""
        if goal_x != self._aim_x or goal_y != self._aim_y:
            self._aim_x, self._aim_y = goal_x, goal_y
            self._aimed = False

    def _begin_field(self) -> None:
        x, y, room = self._locate(self._aim_x, self._aim_y)
        self._field_x, self._field_y, self._field_room = x, y, room
        if room != core.NONE:
            self._graph.find_visible(x, y, room, room, self._goal)
            self._field.begin(self._goal, core.NONE, core.NONE)
        self._aimed = True

    def field_leg(self, x: int, y: int) -> tuple[int, int]:
        """The second point of the `route` to the goal of `aim_field`, or NONEs, from one search that all share.

        `then_x` and `then_y` are the third, or the last.
        """
        x, y, room = self._locate(x, y)
        if not self._aimed:
            self._begin_field()
        if not self._are_joined(room, self._field_room):
            return core.NONE, core.NONE
        self.then_x, self.then_y = self._field_x, self._field_y
        if self._clearings.joins(x, y, self._field_x, self._field_y, self.radius):
            return self._field_x, self._field_y
        self._graph.find_visible(x, y, room, self._field_room, self._start)
        corner = self._field.first_corner(self._start)
        if self._field.toward[corner] != core.NONE:
            self.then_x = self._mesh.x[self._field.toward[corner]]
            self.then_y = self._mesh.y[self._field.toward[corner]]
        return self._mesh.x[corner], self._mesh.y[corner]
