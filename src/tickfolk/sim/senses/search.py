"""Searches for the nearest actor, or the deepest in one's box. Among equals the lowest id wins."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.sim import constants as sim
from tickfolk.sim.senses import shadows
from tickfolk.sim.senses.index import SpatialIndex
from tickfolk.sim.senses.piles import Piles
from tickfolk.sim.senses.reach import Reach
from tickfolk.sim.senses.senses import Senses
from tickfolk.sim.senses.shadows import Shadows
from tickfolk.sim.senses.tree import Tree
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors

FEW = 8  # wanted in all the world, who are simply listed
PILE = 32  # with more looked at than this, a search is in a pile
GLANCES = 3  # that may fail, before a search notes what hides others
ROUNDING = 4  # COARSE units by which a box's distance may be overstated
MOST_OUT_OF_REACH = 128  # whom a search for one that can be got to passes over, before it gives up


class Search:
    def __init__(self, actors: Actors, index: SpatialIndex, senses: Senses) -> None:
        self.actors = actors
        self.states: stores.States = actors.states
        self.index = index
        self.tree: Tree = index.tree
        self.senses = senses
        self.fresh_only = False
        self.reach: Reach = None  # type: ignore[assignment]  # with one, only those whom it gets to are found
        self.out_of_reach = 0
        self.piles = Piles(actors, index)
        self.shadows = Shadows(senses.space)
        self.few = stores.Slots()
        self.last_search = self.listed_for = core.NONE
        self.touches = False  # the search is for the deepest in the seeker's box, not the nearest

    def nearest(self, slot: int, who: int, traits: int, within: int, half_cone: int) -> int:
        """The nearest within a range, or NONE. With a `half_cone` that is not NONE, it must be in sight."""
        return self.nearest_to(self.actors.x[slot], self.actors.y[slot], slot, who, traits, within, half_cone)

    def nearest_to(
        self, x: int, y: int, slot: int, who: int, traits: int, within: int, half_cone: int
    ) -> int:
        """The same from any point: branch and bound, down the spatial index."""
        self.index.want_for(slot, who, traits)
        self.begin(x, y, slot, half_cone, within)
        if self.reach is None and self.are_few():
            for i in range(self.few.used):
                self.weigh(self.few.slot[i])
        elif self.index.may_hold(self.tree.root):
            self.descend(self.tree.root)
        return self.best

    def begin(self, x: int, y: int, slot: int, half_cone: int, within: int) -> None:
        self.x, self.y, self.seeker, self.half_cone = x, y, slot, half_cone
        self.best, self.least, self.looked_at, self.unseen = core.NONE, within, 0, 0

    def are_few(self) -> bool:
        """Whether `few` has all who are wanted. They are listed once the same are wanted twice running."""
        index = self.index
        if index.search == self.last_search != self.listed_for:
            far = sim.ANY_DISTANCE
            self.listed_for, self.few.used = index.search, index.gather(-far, -far, far, far, FEW)
            for i in range(self.few.used):
                self.few.slot[i] = index.found_slot(i)
        self.last_search = index.search
        return self.listed_for == index.search and self.few.used < FEW

    def nearest_fresh(self, shot: int, who: int) -> int:
        """The nearest body that a shot has not hit yet."""
        self.fresh_only = True
        found = self.nearest(shot, who, sim.SOLID, sim.ANY_DISTANCE, core.NONE)
        self.fresh_only = False
        return found

    def has_no_choice(self) -> bool:
        """Whether the last search is known to have had only one to find."""
        return self.listed_for == self.index.search and self.few.used == 1

    def nearest_in_reach(self, slot: int, nearest: int, reach: Reach) -> int:
        """The nearest of its `targets` that it can get to; or else the `nearest` of them all."""
        who = self.actors.kinds.targets[self.actors.kind[slot]]
        if reach is None or reach.gets_to(nearest):
            return nearest
        self.reach = reach
        found = self.nearest(slot, who, 0, sim.ANY_DISTANCE, core.NONE)
        self.reach, self.out_of_reach = None, 0  # type: ignore[assignment]
        return nearest if found == core.NONE else found

    def is_in_reach(self, other: int) -> bool:
        reached = self.reach.gets_to(other)
        self.out_of_reach += not reached
        return reached

    def count(self, slot: int, who: int, within: int) -> int:
        """How many others are within a range."""
        actors = self.actors
        x, y = actors.x[slot], actors.y[slot]
        self.index.want_for(slot, who, 0)
        most = PILE if self.piles.knows_wanted(0) else sim.MAX_ACTORS
        found = self.index.gather(x - within, y - within, x + within, y + within, most)
        if found >= PILE and self.piles.knows_wanted(found):
            own = self.tree.order.rank[slot]
            counts = own != core.NONE and self.index.may_hold(own) and not actors.flags[slot] & sim.GONE
            return self.piles.count(self.tree.root, x, y, within) - counts
        count = 0
        for i in range(found):
            other = self.index.found_slot(i)
            if other != slot and not actors.flags[other] & (sim.DEAD | sim.GONE):
                count += actors.distance(slot, other) <= within
        return count

    def descend(self, node: int) -> None:
        """The most promising child first, so that the others can mostly be skipped."""
        first = self.tree.get(node, sim.FIRST)
        closest = core.NONE
        lowest = core.NEVER
        wanted = 0
        for child in range(first, first + sim.FAN_OUT):
            if self.index.may_hold(child):
                wanted |= 1 << (child - first)
                bound = self.bound(child) if self.is_in_pile() else self.square_to(child)
                if bound < lowest:
                    closest, lowest = child, bound
        if closest != core.NONE:
            self.visit(closest)
        for child in range(first, first + sim.FAN_OUT):
            if wanted >> (child - first) & 1 and child != closest:
                self.visit(child)

    def visit(self, node: int) -> None:
        bound = ((self.around if self.touches else self.least) >> sim.COARSE) + ROUNDING
        if self.square_to(node) > bound * bound or self.out_of_reach > MOST_OUT_OF_REACH:
            return
        if self.is_in_pile() and self.is_beaten(node):
            return
        if self.unseen >= GLANCES and self.is_hidden(node):
            return
        if node >= self.tree.size:
            self.descend(node)
            return
        self.weigh(self.tree.get(node, sim.FIRST))
        self.looked_at += 1
        if self.looked_at > PILE and self.reach is None and self.unseen < GLANCES:
            self.piles.spend(1)

    def is_in_pile(self) -> bool:
        return self.piles.is_known() and self.reach is None

    def bound(self, node: int) -> int:
        """The least that anyone beneath it measures."""
        if not self.touches:
            return self.piles.distance(node, self.x, self.y)
        state = self.actors.state[self.seeker]
        wide, deep = self.states.outer_x[state], self.states.outer_y[state]
        return self.piles.gap(node, self.x - wide, self.y - deep, self.x + wide, self.y + deep)

    def is_beaten(self, node: int) -> bool:
        bound = self.bound(node)
        if bound != self.least or self.best == core.NONE:
            return bound > self.least
        return self.piles.eldest.key[node] >= self.actors.serial[self.best]

    def is_hidden(self, node: int) -> bool:
        self.piles.knows_wanted(1)
        left, top, right, bottom = self.piles.box(node)
        if left > right:
            return True
        margin = core.ONE  # sight lines run between pixels
        left, top, right, bottom = left - margin, top - margin, right + margin, bottom + margin
        if self.shadows.hides(left, top, right, bottom):
            return True
        x, y, heading = self.x, self.y, self.actors.heading[self.seeker]
        return self.half_cone < core.HALF_TURN and shadows.is_outside(
            left - x, top - y, right - x, bottom - y, heading, self.half_cone
        )

    def weigh(self, other: int) -> None:
        """He becomes the `best`, if he is better and qualifies."""
        actors, slot = self.actors, self.seeker
        if self.touches:
            measure = self.senses.gap(slot, other)
        else:
            measure = fixed.length(actors.x[other] - self.x, actors.y[other] - self.y)
        if (
            other == slot
            or actors.flags[other] & sim.GONE
            or not self.senses.better(other, measure, self.best, self.least)
        ):
            return
        if self.touches:
            qualifies = (
                (measure <= sim.TOUCH_SLACK or self.senses.met(slot, other, sim.TOUCH_SLACK) > 0)
                and self.senses.in_sight(slot, other, core.HALF_TURN)
                and self.senses.on_one_level(slot, other)
            )
        else:
            qualifies = (
                not (self.fresh_only and actors.has_pierced(slot, other))
                and (self.half_cone == core.NONE or self.glimpses(other))
                and (self.reach is None or self.is_in_reach(other))
            )
        if qualifies:
            self.best, self.least = other, measure

    def glimpses(self, other: int) -> bool:
        if self.senses.is_hidden(other):
            return False
        if self.senses.in_sight(self.seeker, other, self.half_cone):
            return True
        self.unseen += 1
        if self.unseen == GLANCES:
            self.shadows.begin(self.actors.x[self.seeker], self.senses.eye(self.seeker))
        if self.unseen >= GLANCES:
            self.shadows.add(self.actors.x[other], self.senses.eye(other))
        return False

    def square_to(self, node: int) -> int:
        x = self.x >> sim.COARSE
        y = self.y >> sim.COARSE
        dx = max(self.tree.get(node, sim.LEFT) - x, x - self.tree.get(node, sim.RIGHT), 0)
        dy = max(self.tree.get(node, sim.TOP) - y, y - self.tree.get(node, sim.BOTTOM), 0)
        return dx * dx + dy * dy

    def touching(self, slot: int, who: int) -> int:
        """The one whose body is deepest in its own, is just beside it or has just passed through it; or NONE."""
        actors = self.actors
        self.index.want_for(slot, who, sim.TOUCHABLE)
        state, x, y = actors.state[slot], actors.x[slot], self.senses.middle_y(slot)
        back_x, back_y = -actors.moved_x[slot], -actors.moved_y[slot]
        found = self.senses.gather_along(state, x, y, back_x, back_y, PILE)
        self.begin(x, y, slot, core.NONE, core.NEVER)
        self.touches = True
        if found == PILE:
            wide, deep = self.states.outer_x[state] + abs(back_x), self.states.outer_y[state] + abs(back_y)
            self.around = min(fixed.length(wide, deep) + 2 * sim.TOUCH_SLACK, sim.ANY_DISTANCE)
            self.descend(self.tree.root)
        for i in range(found % PILE):
            self.weigh(self.index.found_slot(i))
        self.touches = False
        return self.best

    def target(self, slot: int) -> int:
        """Its living target. Without one, the nearest that its kind `targets` becomes it. May be NONE."""
        target = self.actors.living(self.actors.target[slot])
        if target != core.NONE:
            return target
        if self.actors.target[slot] != 0:
            self.actors.flags[slot] |= sim.TARGET_DIED
        actors = self.actors
        target = self.nearest(slot, actors.kinds.targets[actors.kind[slot]], 0, sim.ANY_DISTANCE, core.NONE)
        if target != core.NONE:
            actors.target[slot] = actors.reference(target)
        return target
