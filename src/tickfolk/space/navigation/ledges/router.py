"""Answers "what next?" for walkers of one size and gait. All is in whole pixels, and a place is that of the feet."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.space.navigation.ledges import leaps
from tickfolk.space.navigation.ledges.field import LedgeField
from tickfolk.space.navigation.ledges.flood import Flood
from tickfolk.space.navigation.ledges.graph import LedgeGraph
from tickfolk.space.navigation.ledges.leaps import Leaps
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain import footholds
from tickfolk.space.terrain.body import Body
from tickfolk.space.terrain.terrain_space import TerrainSpace

FIELDS = 8  # that are kept, each for one goal


class LedgeRouter:
    """`aim` sets the goal. `next_leg` gives a plan as in `leaps`, which for a walk or a climb ends at the *corner*."""

    def __init__(self, terrain: TerrainSpace, body: Body, speed: int, longest: int) -> None:
        self.body = body
        self.tries = Leaps(body, speed, longest)
        self.graph = LedgeGraph(terrain, body, self.tries)
        self.flood = Flood(self.graph)
        self.field = LedgeField(self.graph)
        self.fields: list[LedgeField] = [self.field]
        self.asked_column = self.asked_row = self.asked_in = core.NEVER
        self.goal_column = self.goal_row = core.NEVER
        self.has_goal = False
        self.asked_at = core.NEVER  # the tick at which an actor last did
        self.corner_column = self.corner_row = self.best_end = self.best_way = self.best_column = 0

    def aim(self, column: int, row: int) -> None:
        """At a point; or with a row of NEVER, at the water."""
        graph = self.graph
        graph.mend(1)
        if column == self.asked_column and row == self.asked_row and self.asked_in == graph.version:
            return
        self.asked_column, self.asked_row, self.asked_in = column, row, graph.version
        first = second = 0 if row == core.NEVER else core.NONE
        self.goal_column, self.goal_row = core.NEVER, row
        if row != core.NEVER:
            column, row = footholds.locate(self.body, column, row)
            if column != core.NEVER and not self.body.holds(column, row):
                column = graph.line_from(column, row)
            self.goal_column, self.goal_row = column, row
            if column != core.NEVER:
                first, second = self.way_in(-1), self.way_in(1)
        self.has_goal = max(first, second) != core.NONE
        if self.has_goal:
            self.use_field(second if first == core.NONE else first, first if second == core.NONE else second)

    def way_in(self, way: int) -> int:
        """The node next to the goal, if the goal can be reached from that; or NONE."""
        graph = self.graph
        if not graph.find_end(self.goal_column, self.goal_row, way) or graph.end == 0:
            return core.NONE
        node = graph.end
        leg = self.straight(graph.nodes[node + land.NODE_COLUMN], graph.nodes[node + land.NODE_ROW])
        return core.NONE if leg == core.NONE else node

    def use_field(self, first: int, second: int) -> None:
        """The list has the last used at its end."""
        if self.field.is_for(first, second):
            return
        for place in range(len(self.fields)):
            self.field = self.fields[place]
            if self.field.is_for(first, second):
                self.fields.append(self.fields.pop(place))
                return
        self.field = self.fields.pop(0) if len(self.fields) == FIELDS else LedgeField(self.graph)
        self.fields.append(self.field)
        self.field.begin(first, second)

    def straight(self, column: int, row: int) -> int:
        """The plan of a short walk or climb to the goal itself, or NONE."""
        dx, dy = self.goal_column - column, self.goal_row - row
        leg, length = (
            land.WALK if dx or (dy == 0 and self.body.holds(column, row)) else land.CLIMB,
            abs(dx) if dx else abs(dy),
        )
        way = 1 if (dx if dx else dy) > 0 else -1
        if length > 2 * land.NODE_GAP or (dx and not self.body.holds(column, row)):
            return core.NONE
        for _ in range(length):
            column, row = self.graph.next_place(column, row, leg, way)
            if row >= self.body.deepest:
                return core.NONE
        return leaps.plan_of(leg, way) if row == self.goal_row else core.NONE

    def cost(self, column: int, row: int) -> int:
        """From a place to near the goal, or NEVER. Sets `best_end`, and the `best_way` and `best_column` to that."""
        graph, least = self.graph, core.NEVER
        for side in range(2 if self.has_goal else 0):
            if graph.find_end(column, row, 2 * side - 1):
                cost = self.field.cost(graph.end) + graph.end_cost
                if cost < least:
                    least, self.best_end, self.best_way = cost, graph.end, 2 * side - 1
                    self.best_column = graph.end_column
        return least

    def next_leg(self, column: int, row: int) -> int:
        """NONE if there is no route."""
        graph = self.graph
        plan = self.straight(column, row)
        if plan != core.NONE:
            self.corner_column, self.corner_row = self.goal_column, self.goal_row
            return plan
        if self.cost(column, row) == core.NEVER:
            return core.NONE
        node, stands = self.best_end, self.body.holds(column, row)
        self.corner_column, self.corner_row = self.best_column, row
        if self.corner_column != column:
            return leaps.plan_of(land.CLIMB, 1)
        link = self.field.next_link(node)
        plan = leaps.plan_of(land.WALK if stands else land.CLIMB, self.best_way)
        if node != 0 and node == graph.at(column, row):
            plan = graph.links[link + land.LINK_PLAN]
        while link and graph.links[link + land.LINK_PLAN] == plan and leaps.leg_of(plan) < land.JUMP:
            self.corner_at(node)
            node = graph.links[link + land.LINK_TO]
            link = self.field.next_link(node)
        if leaps.leg_of(plan) >= land.JUMP:
            return plan
        if node == 0:  # on into the water
            self.corner_column += leaps.way_of(plan) * land.NODE_GAP * (leaps.leg_of(plan) == land.WALK)
            self.corner_row += leaps.way_of(plan) * land.NODE_GAP * (leaps.leg_of(plan) == land.CLIMB)
            return plan
        self.corner_at(node)
        if link == 0 and self.straight(self.corner_column, self.corner_row) == plan:
            self.corner_column, self.corner_row = self.goal_column, self.goal_row
        return plan

    def corner_at(self, node: int) -> None:
        self.corner_column = self.graph.nodes[node + land.NODE_COLUMN]
        self.corner_row = self.graph.nodes[node + land.NODE_ROW]

    def route(self, column: int, row: int) -> list[tuple[int, int]]:
        """From a place to the goal: its corners, take-offs and landings. Empty if there is none."""
        points = [(column, row)]
        while row < self.body.deepest and (column != self.goal_column or row != self.goal_row):
            plan = self.next_leg(column, row)
            if plan == core.NONE:
                return []
            if leaps.leg_of(plan) >= land.JUMP:
                column, row = self.tries.replay(plan, column, row)
            else:
                column, row = self.corner_column, self.corner_row
            points.append((column, row))
            if self.goal_row == core.NEVER and self.cost(column, row) == core.NEVER:
                break
        return points
