"""What one actor makes of another: whether he is in sight, in touch, or on the same level."""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.senses.index import SpatialIndex
from tickfolk.sim.senses.surroundings import Surroundings
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors
from tickfolk.space import constants as spaces
from tickfolk.space.space import Space


class Senses:
    def __init__(self, actors: Actors, space: Space, index: SpatialIndex, surroundings: Surroundings) -> None:
        self.actors = actors
        self.states: stores.States = actors.states
        self.space = space
        self.index = index
        self.surroundings = surroundings  # None on a grid
        self.cell = int(space.cell_size * core.ONE)

    def eye(self, slot: int) -> int:
        """Its y; in the side view, at the top of the body."""
        return self.actors.y[slot] + 2 * self.states.middle_y[self.actors.state[slot]]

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

    def is_hidden(self, slot: int) -> bool:
        return self.states.hidden[self.actors.state[slot]] != 0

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
