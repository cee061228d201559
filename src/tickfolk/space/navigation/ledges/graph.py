"""The places on a Terrain at which a walker has a choice, and the walks, climbs and leaps between them.

A *node* is where it can stand at a wall, an edge, an overhang or a ladder, and every NODE_GAP pixels along the ground
or up a ladder. Each remembers the box that its links looked at, and an edit has only those found again that it meets.
"""

from __future__ import annotations

from itertools import islice

import numpy as np

from tickfolk.core import constants as core
from tickfolk.core.columns import Wides
from tickfolk.space import arrays
from tickfolk.space.navigation.ledges import leaps
from tickfolk.space.navigation.ledges.leaps import Leaps
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.body import Body
from tickfolk.space.terrain.terrain_space import TerrainSpace

ANYWHERE = 1 << 30
SHUFFLE = 0x21F0AAAD


class LedgeGraph:
    """`nodes` and `links` are rows of NODE and LINK numbers, each known by where its row starts.

    Those numbers depend on the edits that it has seen, so no answer may. Node 0 is the water, and there is no link 0.
    """

    def __init__(self, terrain: TerrainSpace, body: Body, tries: Leaps) -> None:
        self.terrain = terrain
        self.body = body
        self.tries = tries
        self.nodes: Wides = arrays.longs([0] * land.NODE)
        self.links: Wides = arrays.longs([0] * land.LINK)
        self.in_column: Wides = arrays.longs(np.zeros(terrain.solids.width + 2 * body.half))  # the first node
        self.stale: Wides = arrays.longs([0])  # those that are to be linked
        self.node_end, self.link_end = land.NODE, land.LINK
        self.free_node = self.free_link = self.stale_count = 0
        self.edits = self.deep = core.NEVER
        self.wet = False
        self.version = 0
        self.end = self.end_cost = self.end_column = 0

    def is_behind(self) -> bool:
        terrain = self.terrain
        return self.edits != terrain.solids.edits or self.deep != terrain.deep or self.wet != terrain.wet

    def mend(self, parts: int) -> None:
        """Finds the nodes as they now are, or else links one of so many parts of those that need it. 1 does all."""
        if self.is_behind():
            self.catch_up()
            if parts > 1:
                return
        for _ in range((self.stale_count + parts - 1) // parts):
            place = SHUFFLE % self.stale_count  # dear nodes lie together, and each part should have its share
            self.stale_count -= 1
            node, self.stale[place] = self.stale[place], self.stale[self.stale_count]
            if self.nodes[node + land.NODE_STATE] == land.STALE:
                self.link(node)

    def catch_up(self) -> None:
        terrain, body = self.terrain, self.body
        missed, deep = terrain.solids.edits - self.edits, min(self.deep, terrain.deep, terrain.solids.height)
        floods = self.deep != terrain.deep or self.wet != terrain.wet
        self.edits, self.deep, self.wet = terrain.solids.edits, terrain.deep, terrain.wet
        self.version += 1
        body.resize(body.half, body.tall, True)
        body.deepest = terrain.deepest(body.tall)
        if not 0 <= missed <= len(terrain.land.journal):
            self.renew(-ANYWHERE, -ANYWHERE, ANYWHERE, ANYWHERE)
            return
        for rows, columns in islice(reversed(terrain.land.journal), missed):
            self.renew(columns.start, rows.start, columns.stop, rows.stop)
        if floods:
            self.renew(-ANYWHERE, deep, ANYWHERE, ANYWHERE)

    def renew(self, left: int, top: int, right: int, bottom: int) -> None:
        """For a box of pixels that have changed."""
        body, nodes = self.body, self.nodes
        wide = body.half + 2 + land.WIDEST_LADDER * body.solids.has_ladders
        left, right, top = left - wide, right + wide, top - body.climb - 2
        bottom += body.tall + 2 * body.climb + self.tries.rise + 2
        for number in range(1, self.node_end // land.NODE):
            node = number * land.NODE
            if (
                nodes[node + land.NODE_STATE] == land.LINKED
                and nodes[node + land.SEEN_LEFT] <= right
                and nodes[node + land.SEEN_RIGHT] >= left
                and nodes[node + land.SEEN_TOP] <= bottom
                and nodes[node + land.SEEN_BOTTOM] >= top
            ):
                self.unlink(node)
        left, right = max(left, -body.half), min(right + 1, body.solids.width + body.half)
        for column in range(left, right):
            self.prune(column, top, bottom)
        for row in range(max(top, -1), min(bottom + 1, body.solids.height)):
            hanging = body.solids.has_ladders and row % land.NODE_GAP == 0
            column = body.next_foothold(left, right, row, hanging)
            while column < right:
                if self.at(column, row) == 0 and self.is_node(column, row):
                    self.add_node(column, row)
                column = body.next_foothold(column + 1, right, row, hanging)

    def is_node(self, column: int, row: int) -> bool:
        body = self.body
        if row >= body.deepest or body.hit(column, row):
            return False
        on_line = body.solids.has_ladders and body.ladder_line(column, row) == column
        if not body.holds(column, row):
            return on_line and row % land.NODE_GAP == 0
        return (
            on_line
            or column % land.NODE_GAP == 0
            or max(body.step(column, row, -1), body.step(column, row, 1)) >= body.deepest
            or min(self.tries.lip(column, row, -1), self.tries.lip(column, row, 1)) != core.NEVER
        )

    def at(self, column: int, row: int) -> int:
        """The node there, or 0."""
        place = column + self.body.half
        node = self.in_column[place] if 0 <= place < len(self.in_column) else 0
        while node and self.nodes[node + land.NODE_ROW] != row:
            node = self.nodes[node + land.NODE_NEXT]
        return node

    def add_node(self, column: int, row: int) -> None:
        node = self.free_node
        if node:
            self.free_node = self.nodes[node + land.NODE_NEXT]
        else:
            node, self.node_end = self.node_end, self.node_end + land.NODE
            if self.node_end > len(self.nodes):
                self.nodes = arrays.grown(self.nodes, self.node_end)
        self.nodes[node + land.NODE_COLUMN], self.nodes[node + land.NODE_ROW] = column, row
        self.nodes[node + land.NODE_NEXT] = self.in_column[column + self.body.half]
        self.in_column[column + self.body.half] = node
        self.unlink(node)

    def prune(self, column: int, top: int, bottom: int) -> None:
        """Frees those that are nodes no more. Every link to them has gone, since it looked at them."""
        nodes = self.nodes
        node, before = self.in_column[column + self.body.half], 0
        while node:
            after, row = nodes[node + land.NODE_NEXT], nodes[node + land.NODE_ROW]
            if top <= row <= bottom and not self.is_node(column, row):
                if before:
                    nodes[before + land.NODE_NEXT] = after
                else:
                    self.in_column[column + self.body.half] = after
                nodes[node + land.NODE_STATE], nodes[node + land.NODE_NEXT] = land.UNUSED, self.free_node
                self.free_node = node
            else:
                before = node
            node = after

    def unlink(self, node: int) -> None:
        links = self.links
        link = self.nodes[node + land.FIRST_OUT]
        while link:
            before, after = links[link + land.LAST_IN], links[link + land.NEXT_IN]
            if before:
                links[before + land.NEXT_IN] = after
            else:
                self.nodes[links[link + land.LINK_TO] + land.FIRST_IN] = after
            links[after + land.LAST_IN] = before
            after = links[link + land.NEXT_OUT]
            links[link + land.NEXT_OUT], self.free_link = self.free_link, link
            link = after
        self.nodes[node + land.FIRST_OUT], self.nodes[node + land.NODE_STATE] = 0, land.STALE
        if self.stale_count == len(self.stale):
            self.stale = arrays.grown(self.stale, 2 * self.stale_count)
        self.stale[self.stale_count] = node
        self.stale_count += 1

    def link(self, node: int) -> None:
        """Walks and climbs are added last, so they are met first."""
        tries = self.tries
        column, row = self.nodes[node + land.NODE_COLUMN], self.nodes[node + land.NODE_ROW]
        tries.begin(column, row)
        tries.try_all()
        for landing in range(tries.count):
            at = landing * land.LANDING
            for side in range(2):
                if self.find_end(tries.found[at + 2], tries.found[at + 3], 2 * side - 1):
                    self.add_link(node, self.end, tries.found[at + 1] + self.end_cost, tries.found[at])
        on_line = self.body.solids.has_ladders and self.body.ladder_line(column, row) == column
        for side in range(2):
            if on_line and self.follow(column, row, land.CLIMB, 2 * side - 1):
                self.add_link(node, self.end, self.end_cost, leaps.plan_of(land.CLIMB, 2 * side - 1))
            if tries.stands and self.follow(column, row, land.WALK, 2 * side - 1):
                self.add_link(node, self.end, self.end_cost, leaps.plan_of(land.WALK, 2 * side - 1))
        nodes = self.nodes
        nodes[node + land.SEEN_LEFT], nodes[node + land.SEEN_RIGHT] = tries.left, tries.right
        nodes[node + land.SEEN_TOP], nodes[node + land.SEEN_BOTTOM] = tries.top, tries.bottom
        nodes[node + land.NODE_STATE] = land.LINKED

    def add_link(self, node: int, to: int, cost: int, plan: int) -> None:
        """Only the cheapest to each node is kept."""
        link = self.nodes[node + land.FIRST_OUT]
        while link and self.links[link + land.LINK_TO] != to:
            link = self.links[link + land.NEXT_OUT]
        if to == node or (link and self.links[link + land.LINK_COST] <= cost):
            return
        if link == 0:
            link = self.new_link()
            links, first = self.links, self.nodes[to + land.FIRST_IN]
            links[link + land.LINK_FROM], links[link + land.LINK_TO] = node, to
            links[link + land.NEXT_OUT] = self.nodes[node + land.FIRST_OUT]
            links[link + land.NEXT_IN], links[link + land.LAST_IN], links[first + land.LAST_IN] = (
                first,
                0,
                link,
            )
            self.nodes[node + land.FIRST_OUT] = self.nodes[to + land.FIRST_IN] = link
        self.links[link + land.LINK_COST], self.links[link + land.LINK_PLAN] = cost, plan

    def new_link(self) -> int:
        link = self.free_link
        if link:
            self.free_link = self.links[link + land.NEXT_OUT]
            return link
        self.link_end += land.LINK
        if self.link_end > len(self.links):
            self.links = arrays.grown(self.links, self.link_end)
        return self.link_end - land.LINK

    def find_end(self, column: int, row: int, way: int) -> bool:
        """The node at a place, or the next one along its ground or its ladder.

        Sets `end` and `end_cost`; and `end_column`, to which one who hangs must first edge across.
        """
        body = self.body
        self.end, self.end_cost = 0 if row == core.NEVER else self.at(column, row), 0
        self.end_column = column
        if row == core.NEVER or self.end:
            return self.wet or self.end != 0
        if body.holds(column, row):
            return self.follow(column, row, land.WALK, way)
        if self.follow(column, row, land.CLIMB, way):
            return True
        self.end_column = line = self.line_from(column, row)
        if line == core.NEVER or line == column:
            return False
        self.end_cost = 0
        self.end = self.at(line, row)
        found = self.end != 0 or self.follow(line, row, land.CLIMB, way)
        self.end_cost += abs(line - column) * self.tries.pixel_cost
        return found

    def line_from(self, column: int, row: int) -> int:
        """The column in which one who hangs on a ladder climbs it, if he can get there; or NEVER."""
        body = self.body
        line = body.ladder_line(column, row)
        while line != core.NEVER and column != line:
            column += 1 if line > column else -1
            self.tries.note(column, row)
            if body.hit(column, row) or body.holds(column, row) or body.ladder_line(column, row) != line:
                return core.NEVER
        return line

    def follow(self, column: int, row: int, leg: int, way: int) -> bool:
        """Walks or climbs to the next node, or into the water. Sets `end` and `end_cost`."""
        for moved in range(1, land.NODE_GAP + 1):
            column, row = self.next_place(column, row, leg, way)
            if row >= land.WALL:
                return False
            self.tries.note(column, row)
            self.end, self.end_cost = self.at(column, row), moved * self.tries.pixel_cost
            if self.end or row >= self.body.deepest:
                return self.end != 0 or self.wet
        return False

    def next_place(self, column: int, row: int, leg: int, way: int) -> tuple[int, int]:
        """One pixel on. Where there is none, the row is WALL or EDGE."""
        if leg == land.WALK:
            return column + way, self.body.step(column, row, way)
        return column, row + way if self.body.can_climb(column, row, way) else land.WALL
