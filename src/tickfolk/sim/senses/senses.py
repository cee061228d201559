"""Who an actor can see, touch or go after. Where several qualify the nearest wins, and then the lowest id."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.senses.index import SpatialIndex
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors
from tickfolk.space.space import Space

ROUNDING = 4  # COARSE units by which a box's distance may be overstated


class Senses:
    def __init__(self, actors: Actors, space: Space, index: SpatialIndex) -> None:
        self.actors = actors
        self.states: stores.States = actors.states
        self.space = space
        self.index = index
        self.fresh_only = False

    def nearest(self, slot: int, who: int, traits: int, within: int, half_cone: int) -> int:
        """The nearest within a range, or NONE. With a `half_cone` that is not NONE, it must be in sight."""
        return self.nearest_to(self.actors.x[slot], self.actors.y[slot], slot, who, traits, within, half_cone)

    def nearest_to(
        self, x: int, y: int, slot: int, who: int, traits: int, within: int, half_cone: int
    ) -> int:
        """The same from any point: branch and bound, down the spatial index."""
        self.index.want_for(slot, who, traits)
        self.x, self.y, self.seeker, self.half_cone = x, y, slot, half_cone
        self.best = core.NONE
        self.least = within
        if self.index.count and self.index.may_hold(self.index.root):
            self.search(self.index.root)
        return self.best

    def nearest_fresh(self, shot: int, who: int) -> int:
        """The nearest body that a shot has not hit yet."""
        self.fresh_only = True
        found = self.nearest(shot, who, sim.SOLID, sim.ANY_DISTANCE, core.NONE)
        self.fresh_only = False
        return found

    def count(self, slot: int, who: int, within: int) -> int:
        """How many others are within a range."""
        actors = self.actors
        x, y = actors.x[slot], actors.y[slot]
        self.index.want_for(slot, who, 0)
        count = 0
        for i in range(self.index.gather(x - within, y - within, x + within, y + within, sim.MAX_ACTORS)):
            other = self.index.found_slot(i)
            if other != slot and not actors.flags[other] & (sim.DEAD | sim.GONE):
                count += actors.distance(slot, other) <= within
        return count

    def search(self, node: int) -> None:
        """The nearest child first, so that the others can mostly be skipped."""
        first = self.index.first_child(node)
        end = self.index.first_child(node + 1)
        closest = core.NONE
        lowest = core.NEVER
        wanted = 0
        for child in range(first, end):
            if self.index.may_hold(child):
                wanted |= 1 << (child - first)
                square = self.square_to(child)
                if square < lowest:
                    closest, lowest = child, square
        if closest != core.NONE and self.visit(closest):
            for child in range(first, end):
                if wanted >> (child - first) & 1 and child != closest:
                    self.visit(child)

    def visit(self, node: int) -> bool:
        """False if it is too far away."""
        bound = (self.least >> sim.COARSE) + ROUNDING
        if self.square_to(node) > bound * bound:
            return False
        if node >= self.index.count:
            self.search(node)
            return True
        other = self.index.first_child(node)
        distance = fixed.length(self.actors.x[other] - self.x, self.actors.y[other] - self.y)
        if (
            other != self.seeker
            and self.better(other, distance, self.best, self.least)
            and not self.actors.flags[other] & (sim.DEAD | sim.GONE)
            and not (self.fresh_only and self.actors.has_pierced(self.seeker, other))
            and (self.half_cone == core.NONE or self.in_sight(self.seeker, other, self.half_cone))
        ):
            self.best, self.least = other, distance
        return True

    def square_to(self, node: int) -> int:
        at = node * sim.NODE_WIDTH
        x = self.x >> sim.COARSE
        y = self.y >> sim.COARSE
        dx = max(self.index.nodes[at + sim.LEFT] - x, x - self.index.nodes[at + sim.RIGHT], 0)
        dy = max(self.index.nodes[at + sim.TOP] - y, y - self.index.nodes[at + sim.BOTTOM], 0)
        return dx * dx + dy * dy

    def better(self, other: int, measure: int, best: int, least: int) -> bool:
        if measure != least:
            return measure < least
        return best == core.NONE or self.actors.serial[other] < self.actors.serial[best]

    def in_sight(self, slot: int, other: int, half_cone: int) -> bool:
        """In the side view, the line runs between the tops of the bodies."""
        actors = self.actors
        if (
            half_cone < core.HALF_TURN
            and abs(angles.between(actors.heading[slot], actors.bearing(slot, other))) > half_cone
        ):
            return False
        y = actors.y[slot] + 2 * self.states.middle_y[actors.state[slot]]
        other_y = actors.y[other] + 2 * self.states.middle_y[actors.state[other]]
        return self.space.sees(actors.x[slot], y, actors.x[other], other_y)

    def middle_y(self, slot: int) -> int:
        return self.actors.y[slot] + self.states.middle_y[self.actors.state[slot]]

    def aim(self, slot: int, other: int) -> int:
        """The heading from the middle of one body to that of another. On the same spot, the first's own."""
        dx = self.actors.x[other] - self.actors.x[slot]
        dy = self.middle_y(other) - self.middle_y(slot)
        return self.actors.heading[slot] if dx == 0 and dy == 0 else angles.heading_of(dx, dy)

    def gap(self, slot: int, other: int) -> int:
        """The room between two boxes in x and y; negative where they overlap."""
        own = self.actors.state[slot]
        state = self.actors.state[other]
        wide = (
            abs(self.actors.x[other] - self.actors.x[slot])
            - self.states.half_x[own]
            - self.states.half_x[state]
        )
        deep = (
            abs(self.middle_y(other) - self.middle_y(slot))
            - self.states.half_y[own]
            - self.states.half_y[state]
        )
        return max(wide, deep)

    def last_move(self, slot: int) -> tuple[int, int]:
        """How far it went in the present substep, if its kind has that."""
        actors = self.actors
        awake = actors.kinds.awake[actors.kind[slot]]
        return awake * actors.moved_x[slot], awake * actors.moved_y[slot]

    def met(self, slot: int, other: int, slack: int) -> int:
        """Swept boxes: the share of this substep after which two were first within `slack`, or NONE."""
        actors = self.actors
        own = actors.state[slot]
        state = actors.state[other]
        dx, dy = self.last_move(other)
        dx, dy = actors.moved_x[slot] - dx, actors.moved_y[slot] - dy
        half = self.states.half_x[own] + self.states.half_x[state] + slack
        early, late = overlap(actors.x[slot] - actors.x[other] - dx, dx, half, 0, sim.WHOLE_STEP)
        half = self.states.half_y[own] + self.states.half_y[state] + slack
        early, late = overlap(self.middle_y(slot) - self.middle_y(other) - dy, dy, half, early, late)
        return early if early <= late else core.NONE

    def gather_along(self, state: int, x: int, y: int, dx: int, dy: int) -> int:
        """`SpatialIndex.gather`, for what the box of a state may touch on a move from a point."""
        wide = self.states.half_x[state] + sim.TOUCH_SLACK
        deep = self.states.half_y[state] + sim.TOUCH_SLACK
        left = x + min(dx, 0) - wide
        top = y + min(dy, 0) - deep
        return self.index.gather(
            left, top, left + abs(dx) + 2 * wide, top + abs(dy) + 2 * deep, sim.MAX_ACTORS
        )

    def touching(self, slot: int, who: int) -> int:
        """The one whose body is deepest in its own, is just beside it or has just passed through it; or NONE."""
        actors = self.actors
        self.index.want_for(slot, who, sim.TOUCHABLE)
        best = core.NONE
        least = core.NEVER
        y = self.middle_y(slot)
        for i in range(
            self.gather_along(
                actors.state[slot], actors.x[slot], y, -actors.moved_x[slot], -actors.moved_y[slot]
            )
        ):
            other = self.index.found_slot(i)
            gap = self.gap(slot, other)
            if (
                other != slot
                and self.better(other, gap, best, least)
                and (gap <= sim.TOUCH_SLACK or self.met(slot, other, sim.TOUCH_SLACK) > 0)
                and self.in_sight(slot, other, core.HALF_TURN)
            ):
                best, least = other, gap
        return best

    def target(self, slot: int) -> int:
        """Its living target. Without one, the nearest that its kind `targets` becomes it. May be NONE."""
        target = self.actors.living(self.actors.target[slot])
        if target != core.NONE:
            return target
        if self.actors.target[slot] != 0:
            self.actors.flags[slot] |= sim.TARGET_DIED
        return self.retarget(slot)

    def retarget(self, slot: int) -> int:
        actors = self.actors
        target = self.nearest(slot, actors.kinds.targets[actors.kind[slot]], 0, sim.ANY_DISTANCE, core.NONE)
        if target != core.NONE:
            actors.target[slot] = actors.reference(target)
        return target

    def note(self, slot: int, other: int) -> None:
        """Take one who has just been noticed as the target, and remember where."""
        actors = self.actors
        actors.target[slot] = actors.reference(other)
        actors.memory.seen_x[actors.memory_row[slot]] = actors.x[other]
        actors.memory.seen_y[actors.memory_row[slot]] = actors.y[other]
        actors.flags[slot] |= sim.SEEN


def overlap(start: int, step: int, half: int, early: int, late: int) -> tuple[int, int]:
    """The slab test: narrow the shares of a step between which a coordinate is within `half` of 0."""
    if step < 0:
        start, step = -start, -step
    if start > half or start + step < -half:
        return 1, 0
    if start < -half:
        early = max(early, fixed.scale(-half - start, sim.WHOLE_STEP, step), 1)
    if start + step > half:
        late = min(late, fixed.scale(half - start, sim.WHOLE_STEP, step))
    return early, late
