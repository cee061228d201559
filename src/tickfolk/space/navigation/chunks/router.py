"""The chunk router. Positions and lengths are in fixed point."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.space import constants as space
from tickfolk.space.grid.speeds import GroundSpeeds
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation.chunks.ends import Ends
from tickfolk.space.navigation.chunks.field import Field
from tickfolk.space.navigation.chunks.links import Links
from tickfolk.space.navigation.chunks.nodes import Nodes
from tickfolk.space.navigation.chunks.polyline import Polyline
from tickfolk.space.navigation.regions import Regions

ON_TRIAL = 4  # of the kept searches, those that may have served only once


def size_for(radius: int, cell: int) -> int:
    """The radius whose nodes serve a body. It is larger by under an eighth of a cell, and passes the same gaps."""
    steps = -(-max(radius, 1) * space.RADIUS_STEPS // cell)
    return steps * cell // space.RADIUS_STEPS


class ChunkRouter:
    """Routes for the bodies that have one `size_for`. It follows the walls by itself, when next asked.

    Every answer depends on the present walls and the arguments alone. Ends are moved as the exact router moves them.
    """

    def __init__(self, regions: Regions, speeds: GroundSpeeds, size: int) -> None:
        self.regions = regions
        self.links = Links(Nodes(regions.top, regions.under, speeds, size))
        self.line = Polyline(self.links)
        self.start = Ends(self.links)
        self.fields: list[Field] = [Field(self.links) for _ in range(space.SEARCHES)]
        self.asked = self.best = self.first = self.way_in = 0

    def warm(self, chunks: int) -> bool:
        """Builds a little more, ahead of need. False once there is no more to do."""
        return self.regions.warm(chunks) | self.links.warm(chunks, space.WARM_LINKS)

    def prepare(self, most: int) -> None:
        """Builds all, but stops once it has so many links."""
        self.regions.refresh()
        self.links.warm(len(self.links.nodes.fresh), most)

    def route(
        self, x: int, y: int, tag: int, goal_x: int, goal_y: int, goal_tag: int, radius: int, most: int
    ) -> int:
        """Writes the route into `line.points`, and counts them: 2 or more, or else 0.

        A tag is BENEATH or 0. With `most` above 0 it may end after so many nodes, and takes less care over them.
        """
        line, regions = self.line, self.regions
        line.count, line.radius = 0, max(radius, 1)
        x, y, tag = regions.locate(x, y, tag, line.radius)
        if x == core.NONE:
            return 0
        line.add(x, y, tag)
        goal_x, goal_y, goal_tag = regions.locate_from(x, y, tag, goal_x, goal_y, goal_tag, line.radius)
        if goal_x == core.NONE:
            return 0
        line.add(goal_x, goal_y, goal_tag)
        direct = line.cost(0, 1) if line.is_open(0, 1) else core.NEVER
        if direct == core.NEVER or not line.speeds.even:
            if direct == core.NEVER and regions.at(x, y, tag, line.radius) != regions.at(
                goal_x, goal_y, goal_tag, line.radius
            ):
                return 0
            if not self.search(direct, most):
                return 0
        return line.finish()

    def search(self, direct: int, most: int) -> bool:
        """Puts a route between the two points of `line`, if there is one that costs less than `direct`.

        Where that is close, and it is to take care, it polishes the route before it compares.
        """
        line, links = self.line, self.links
        x, y, tag = line.x[0], line.y[0], line.tag[0]
        goal_x, goal_y, goal_tag = line.x[1], line.y[1], line.tag[1]
        links.follow_edits()
        end_x, end_y = self.fit_nodes_size(goal_x, goal_y, goal_tag)
        end_tag = goal_tag
        if most:
            away = max(abs(goal_x - x), abs(goal_y - y))
            end_x, end_y, end_tag = self.anchor(end_x, end_y, end_tag, away)
        field: Field = self.field_for(end_x, end_y, end_tag)
        self.start.find(x, y, tag, line.radius, most == 0)
        self.best, self.way_in = direct if most or direct == core.NEVER else direct + (direct >> 2), core.NONE
        for way_in in range(self.start.count):
            self.try_start(field, way_in)
        if self.way_in == core.NONE:
            return direct != core.NEVER
        if self.trace(field, most):
            line.add(goal_x, goal_y, goal_tag)
        line.tighten()
        if most == 0:
            line.polish()
        line.straighten()
        if most == 0 and direct != core.NEVER and line.total() >= direct:
            line.count = 1
            line.add(goal_x, goal_y, goal_tag)
        return True

    def try_start(self, field: Field, way_in: int) -> None:
        """From one point of `start`: by the nodes, or straight to a point of the goal."""
        links, start, goal, radius = self.links, self.start, field.goal, self.line.radius
        x, y, tag, spent = start.x[way_in], start.y[way_in], start.tag[way_in], start.cost[way_in]
        for way_out in range(way_in == 0, goal.count):
            cost = links.straight(x, y, tag, goal.x[way_out], goal.y[way_out], goal.tag[way_out], radius)
            if cost != 0 and spent + cost + goal.cost[way_out] < self.best:
                self.best, self.way_in, self.first = (
                    spent + cost + goal.cost[way_out],
                    way_in,
                    core.NONE - way_out,
                )
        from_x, from_y = self.fit_nodes_size(x, y, tag)
        node = field.first_node(x, y, tag, radius, links.gather(from_x, from_y), self.best - spent)
        if node != core.NONE:
            self.best, self.way_in, self.first = field.best + spent, way_in, node

    def trace(self, field: Field, most: int) -> bool:
        """Puts the best that was tried after the first point of `line`. True if it gets as far as the field's goal."""
        line, nodes, start, goal = self.line, self.links.nodes, self.start, field.goal
        line.count = 1
        if self.way_in:
            line.add(start.x[self.way_in], start.y[self.way_in], start.tag[self.way_in])
        node = self.first
        while node >= 0 and (most == 0 or line.count <= most):
            line.add(nodes.x[node], nodes.y[node], nodes.tag[node])
            node = field.toward[node]
        if node < core.NONE:
            line.add(goal.x[core.NONE - node], goal.y[core.NONE - node], goal.tag[core.NONE - node])
        if node < 0:
            line.add(goal.x[0], goal.y[0], goal.tag[0])
        return node < 0

    def fit_nodes_size(self, x: int, y: int, tag: int) -> tuple[int, int]:
        """A point at which the nodes' size of body fits, round this one."""
        walls: Walls = self.links.walls_at(tag)
        size, radius, cell = self.links.nodes.radius, self.line.radius, walls.cell
        if walls.fits(x, y, size):
            return x, y
        return (
            fixed.clamp(x, (x - radius) // cell * cell + size, ((x + radius - 1) // cell + 1) * cell - size),
            fixed.clamp(y, (y - radius) // cell * cell + size, ((y + radius - 1) // cell + 1) * cell - size),
        )

    def anchor(self, x: int, y: int, tag: int, away: int) -> tuple[int, int, int]:
        """A distant goal, rounded, so that goals which move or lie close together share a search."""
        walls: Walls = self.links.walls_at(tag)
        cells = 1
        while cells * space.ANCHOR_RATIO * walls.cell <= away:
            cells *= 2
        while cells > 1:
            cells >>= 1
            grain = cells * walls.cell
            to_x, to_y = x - x % grain + (grain >> 1), y - y % grain + (grain >> 1)
            if walls.reaches(x, y, to_x, to_y, self.links.nodes.radius):
                return to_x, to_y, walls.beneath * space.BENEATH
        return x, y, tag

    def field_for(self, x: int, y: int, tag: int) -> Field:
        """A segmented LRU cache: goals that are asked for once do not drive out those that many share."""
        self.asked += 1
        oldest = on_trial = core.NONE
        oldest_at = trial_at = core.NEVER
        trials = 0
        for number in range(space.SEARCHES):
            field: Field = self.fields[number]
            current = field.version == self.links.version
            if current and field.is_for(x, y, tag):
                field.uses, field.used_at = field.uses + 1, self.asked
                return field
            age = field.used_at if current else -field.used_at - 1
            if age < oldest_at:
                oldest, oldest_at = number, age
            if current and field.uses == 0:
                trials += 1
                if age < trial_at:
                    on_trial, trial_at = number, age
        field = self.fields[on_trial if trials >= ON_TRIAL else oldest]
        field.begin(x, y, tag)
        field.used_at = self.asked
        return field
