"""Who an actor can see, touch or go after. Where several qualify the nearest wins, and then the lowest id."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.senses import shadows
from tickfolk.sim.senses.index import SpatialIndex
from tickfolk.sim.senses.piles import Piles
from tickfolk.sim.senses.reach import Reach
from tickfolk.sim.senses.shadows import Shadows
from tickfolk.sim.senses.surroundings import Surroundings
from tickfolk.sim.senses.tree import Tree
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors
from tickfolk.space import constants as spaces
from tickfolk.space.space import Space

FEW = 8  # wanted in all the world, who are simply listed
PILE = 32  # with more looked at than this, a search is in a pile
GLANCES = 3  # that may fail, before a search notes what hides others
ROUNDING = 4  # COARSE units by which a box's distance may be overstated
MOST_OUT_OF_REACH = 128  # whom a search for one that can be got to passes over, before it gives up


class Senses:
    def __init__(self, actors: Actors, space: Space, index: SpatialIndex, surroundings: Surroundings) -> None:
        self.actors = actors
        self.states: stores.States = actors.states
        self.space = space
        self.index = index
        self.tree: Tree = index.tree
        self.surroundings = surroundings  # None on a grid
        self.cell = int(space.cell_size * core.ONE)
        self.fresh_only = False
        self.reach: Reach = None  # type: ignore[assignment]  # with one, only those whom it gets to are found
        self.out_of_reach = 0
        self.piles = Piles(actors, index)
        self.shadows = Shadows(space)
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
            self.search(self.tree.root)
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

    def search(self, node: int) -> None:
        """The most promising child first, so that the others can mostly be skipped."""
        first = self.tree.get(node, sim.FIRST)
        closest = core.NONE
        lowest = core.NEVER
        wanted = 0
        for child in range(first, first + sim.FAN_OUT):
            if self.index.may_hold(child):
                wanted |= 1 << (child - first)
                bound = (
                    self.bound(child)
                    if self.piles.is_known() and self.reach is None
                    else self.square_to(child)
                )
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
        if self.piles.is_known() and self.reach is None and self.is_beaten(node):
            return
        if self.unseen >= GLANCES and self.is_hidden(node):
            return
        if node >= self.tree.size:
            self.search(node)
            return
        self.weigh(self.tree.get(node, sim.FIRST))
        self.looked_at += 1
        if self.looked_at > PILE and self.reach is None and self.unseen < GLANCES:
            self.piles.spend(1)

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
        left, top, right, bottom = (
            left - core.ONE,
            top - core.ONE,
            right + core.ONE,
            bottom + core.ONE,
        )  # for pixels
        return self.shadows.hides(left, top, right, bottom) or (
            self.half_cone < core.HALF_TURN
            and shadows.is_outside(
                left - self.x,
                top - self.y,
                right - self.x,
                bottom - self.y,
                self.actors.heading[self.seeker],
                self.half_cone,
            )
        )

    def weigh(self, other: int) -> None:
        """He becomes the `best`, if he is better and qualifies."""
        actors, slot = self.actors, self.seeker
        if self.touches:
            measure = self.gap(slot, other)
        else:
            measure = fixed.length(actors.x[other] - self.x, actors.y[other] - self.y)
        if (
            other == slot
            or actors.flags[other] & sim.GONE
            or not self.better(other, measure, self.best, self.least)
        ):
            return
        if self.touches:
            qualifies = (
                (measure <= sim.TOUCH_SLACK or self.met(slot, other, sim.TOUCH_SLACK) > 0)
                and self.in_sight(slot, other, core.HALF_TURN)
                and self.on_one_level(slot, other)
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
        if self.in_sight(self.seeker, other, self.half_cone):
            return True
        self.unseen += 1
        if self.unseen == GLANCES:
            self.shadows.begin(self.actors.x[self.seeker], self.eye(self.seeker))
        if self.unseen >= GLANCES:
            self.shadows.add(self.actors.x[other], self.eye(other))
        return False

    def eye(self, slot: int) -> int:
        """Its y; in the side view, at the top of the body."""
        return self.actors.y[slot] + 2 * self.states.middle_y[self.actors.state[slot]]

    def square_to(self, node: int) -> int:
        x = self.x >> sim.COARSE
        y = self.y >> sim.COARSE
        dx = max(self.tree.get(node, sim.LEFT) - x, x - self.tree.get(node, sim.RIGHT), 0)
        dy = max(self.tree.get(node, sim.TOP) - y, y - self.tree.get(node, sim.BOTTOM), 0)
        return dx * dx + dy * dy

    @nogil
    def better(self, other: int, measure: int, best: int, least: int) -> bool:
        if measure != least:
            return measure < least
        return best == core.NONE or self.actors.serial[other] < self.actors.serial[best]

    def in_sight(self, slot: int, other: int, half_cone: int) -> bool:
        actors = self.actors
        if (
            half_cone < core.HALF_TURN
            and abs(angles.between(actors.heading[slot], actors.bearing(slot, other))) > half_cone
        ):
            return False
        y, other_y = self.eye(slot), self.eye(other)
        return self.space.sees(actors.x[slot], y, actors.x[other], other_y) and not self.space.hidden(
            actors.x[slot], y, self.top(slot), actors.x[other], other_y, self.top(other)
        )

    def top(self, slot: int) -> int:
        return self.actors.z[slot] + self.states.tall[self.actors.state[slot]]

    def on_one_level(self, slot: int, other: int) -> bool:
        """False for two walkers with a deck or a cliff between them."""
        actors = self.actors
        if actors.z[slot] == actors.z[other] or not (self.walks(slot) and self.walks(other)):
            return True
        return self.space.is_level(
            actors.x[slot],
            actors.y[slot],
            actors.footing(slot),
            actors.x[other],
            actors.y[other],
            actors.footing(other),
        )

    def on_ground(self, slot: int) -> bool:
        actors = self.actors
        motor = actors.motor(slot)
        if sim.DRIFTER <= motor <= sim.SHOT or actors.orders[slot] == sim.CARRIED:
            return False
        if not self.space.side_view:
            return actors.player.lift[actors.player_row[slot]] == 0 and actors.phase[slot] != sim.FALLING
        leaves = motor != sim.HANG and actors.flags[slot] & sim.ALOFT != 0
        return (
            not leaves
            and not actors.stance.climbing[actors.stance_row[slot]]
            and self.surroundings.stands(slot)
        )

    def walks(self, slot: int) -> bool:
        state = self.actors.state[slot]
        return (
            self.states.motor[state] <= sim.WALKER
            and self.states.footing[state] & spaces.FLIES != spaces.FLIES
        )

    def span(self, slot: int, at: int, half: int) -> tuple[int, int]:
        """Along one axis, the middle and half side of what can be touched of a body: of a building, its cells."""
        if not self.states.shuts[self.actors.state[slot]]:
            return at, half
        low, high = (
            (at - half) // self.cell * self.cell,
            ((at + max(half - 1, 0)) // self.cell + 1) * self.cell,
        )
        return low + high >> 1, high - low >> 1

    def apart(self, slot: int, other: int) -> tuple[int, int, int, int]:
        """From the middle of another's box to that of its own along x, and the sum of their half sides; then for y."""
        actors, states = self.actors, self.states
        x, half_x = self.span(slot, actors.x[slot], states.half_x[actors.state[slot]])
        y, half_y = self.span(slot, self.middle_y(slot), states.half_y[actors.state[slot]])
        its_x, its_half_x = self.span(other, actors.x[other], states.half_x[actors.state[other]])
        its_y, its_half_y = self.span(other, self.middle_y(other), states.half_y[actors.state[other]])
        return x - its_x, half_x + its_half_x, y - its_y, half_y + its_half_y

    def middle_y(self, slot: int) -> int:
        return self.actors.y[slot] + self.states.middle_y[self.actors.state[slot]]

    def aim(self, slot: int, other: int) -> int:
        """The heading from the middle of one body to that of another. On the same spot, the first's own."""
        dx = self.actors.x[other] - self.actors.x[slot]
        dy = self.middle_y(other) - self.middle_y(slot)
        return self.actors.heading[slot] if dx == 0 and dy == 0 else angles.heading_of(dx, dy)

    def gap(self, slot: int, other: int) -> int:
        """The room between two boxes in x and y; negative where they overlap."""
        x, half_x, y, half_y = self.apart(slot, other)
        return max(abs(x) - half_x, abs(y) - half_y)

    def last_move(self, slot: int) -> tuple[int, int]:
        """How far it went in the present substep, if its kind has that."""
        actors = self.actors
        awake = actors.kinds.awake[actors.kind[slot]]
        return awake * actors.moved_x[slot], awake * actors.moved_y[slot]

    def met(self, slot: int, other: int, slack: int) -> int:
        """Swept boxes: the share of this substep after which two were first within `slack`, or NONE."""
        actors = self.actors
        dx, dy = self.last_move(other)
        dx, dy = actors.moved_x[slot] - dx, actors.moved_y[slot] - dy
        x, half_x, y, half_y = self.apart(slot, other)
        early, late = overlap(x - dx, dx, half_x + slack, 0, sim.WHOLE_STEP)
        early, late = overlap(y - dy, dy, half_y + slack, early, late)
        return early if early <= late else core.NONE

    def gather_along(self, state: int, x: int, y: int, dx: int, dy: int, most: int) -> int:
        """`SpatialIndex.gather`, for what the box of a state may touch on a move from a point."""
        wide = self.states.outer_x[state] + sim.TOUCH_SLACK
        deep = self.states.outer_y[state] + sim.TOUCH_SLACK
        left = x + min(dx, 0) - wide
        top = y + min(dy, 0) - deep
        return self.index.gather(left, top, left + abs(dx) + 2 * wide, top + abs(dy) + 2 * deep, most)

    def touching(self, slot: int, who: int) -> int:
        """The one whose body is deepest in its own, is just beside it or has just passed through it; or NONE."""
        actors = self.actors
        self.index.want_for(slot, who, sim.TOUCHABLE)
        state, x, y = actors.state[slot], actors.x[slot], self.middle_y(slot)
        back_x, back_y = -actors.moved_x[slot], -actors.moved_y[slot]
        found = self.gather_along(state, x, y, back_x, back_y, PILE)
        self.begin(x, y, slot, core.NONE, core.NEVER)
        self.touches = True
        if found == PILE:
            wide, deep = self.states.outer_x[state] + abs(back_x), self.states.outer_y[state] + abs(back_y)
            self.around = min(fixed.length(wide, deep) + 2 * sim.TOUCH_SLACK, sim.ANY_DISTANCE)
            self.search(self.tree.root)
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
