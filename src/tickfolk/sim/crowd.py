"""Keeps bodies apart. Toward each other they are discs, and each is held up by those of its push level or above.

A body does not press on those ahead: it steps round one, and waits behind several. So no pressure builds in a
crowd, however large, and what little overlap comes about is pushed out.
"""

from __future__ import annotations

from tickfolk.core import angles, dice, fixed
from tickfolk.core import constants as core
from tickfolk.core.columns import Table
from tickfolk.sim import constants as sim
from tickfolk.sim.beat import Beat
from tickfolk.sim.nearby import Nearby

SPELL_SHIFT = 5  # a spell is 32 beats
PATIENCE = 8  # beats of waiting for each step by which an actor will stop short of its goal


class Crowd:
    """Everyone reacts to where the others stood and how they last moved, so the order does not matter."""

    def __init__(self, beat: Beat) -> None:
        self.actors = beat.actors
        self.bodies = Nearby(beat.actors)
        self.table = Table()
        self.lookahead = 0
        self.bind()

    def bind(self) -> None:
        """Copies in the order of `bodies`, and the places of those near the one in hand."""
        self.radius = self.table.ints("radius", "q")
        self.last_x = self.table.ints("last_x", "q")
        self.last_y = self.table.ints("last_y", "q")
        self.push = self.table.ints("push", "i")
        self.close = self.table.ints("close", "i")

    def run(self, beat: int) -> None:
        actors = self.actors
        rules = actors.rules
        bodies = self.bodies
        bodies.clear()
        fastest = 0
        for slot in range(actors.used):
            if rules.kind_apart[actors.kind[slot]]:
                actors.flags[slot] &= ~sim.JOSTLED
                if actors.tangible(slot):
                    bodies.add(slot)
                    fastest = max(fastest, abs(actors.want_x[slot]), abs(actors.want_y[slot]))
        if bodies.count < 2:
            return
        self.lookahead = min(fastest, 2 * bodies.widest)
        bodies.build(2 * bodies.widest + self.lookahead)
        if self.table.reserve(bodies.count + 3 * sim.CROWD_CANDIDATES):
            self.bind()
        for place in range(bodies.count):
            slot = bodies.slot[place]
            self.radius[place] = actors.radius(slot)
            self.push[place] = rules.kind_push[actors.kind[slot]]
            self.last_x[place] = actors.moved_x[slot]
            self.last_y[place] = actors.moved_y[slot]
        for place in range(bodies.count):
            slot = bodies.slot[place]
            if rules.kind_beats[actors.kind[slot]] > beat and actors.orders[slot] != sim.SEATED:
                count = self.find_close(place)
                if count:
                    self.react(place, count)

    def find_close(self, place: int) -> int:
        bodies = self.bodies
        x = bodies.x[place]
        y = bodies.y[place]
        column = bodies.column(x) - 1
        middle = bodies.row(y)
        own = self.radius[place] + self.lookahead
        count = 0
        for row in range(middle - 1, middle + 2):
            first, end = bodies.run(column, row, 3)
            if end - first > sim.CROWD_CANDIDATES:  # a pile: each looks at a different few, until it spreads
                first += dice.below(
                    self.actors.serial[bodies.slot[place]] + x, end - first - sim.CROWD_CANDIDATES
                )
                end = first + sim.CROWD_CANDIDATES
            for wrapped in range(first, end):
                other = wrapped if wrapped < bodies.count else wrapped - bodies.count
                dx = (bodies.x[other] - x) >> sim.COARSE
                dy = (bodies.y[other] - y) >> sim.COARSE
                reach = (own + self.radius[other]) >> sim.COARSE
                self.close[count] = other
                count += (dx * dx + dy * dy < reach * reach) & (other != place)
        return count

    def react(self, place: int, count: int) -> None:
        actors = self.actors
        bodies = self.bodies
        slot = bodies.slot[place]
        want_x, want_y = self.intent(place, count)
        move_x = want_x
        move_y = want_y
        out_x = out_y = blockers = 0
        courteous = actors.rules.kind_give_way[actors.kind[slot]] > 0 or actors.orders[slot] == sim.SENT
        for i in range(count):
            other = self.close[i]
            if self.push[other] < self.push[place]:
                continue
            toward_x, toward_y, distance = self.direction(place, other)
            gap = distance - self.radius[place] - self.radius[other]
            if gap < 0:
                out_x += toward_x * gap >> (core.SHIFT + 2)
                out_y += toward_y * gap >> (core.SHIFT + 2)
            leaving = (self.last_x[other] * toward_x + self.last_y[other] * toward_y) >> core.SHIFT
            room = max(gap + max(leaving, 0), 0)
            excess = ((move_x * toward_x + move_y * toward_y) >> core.SHIFT) - room
            if courteous and (gap < 0 or excess > 0) and self.meet(slot, bodies.slot[other]):
                return
            if excess > 0:
                blockers += 1
                side = excess >> 1 if toward_x * want_y >= toward_y * want_x else -(excess >> 1)
                if blockers > 1:
                    side = 0
                move_x -= (toward_x * excess + toward_y * side) >> core.SHIFT
                move_y -= (toward_y * excess - toward_x * side) >> core.SHIFT
        if blockers > 1:
            move_x >>= blockers - 1
            move_y >>= blockers - 1
        if out_x or out_y or move_x != actors.want_x[slot] or move_y != actors.want_y[slot]:
            self.jostle(slot, move_x + out_x, move_y + out_y)

    def intent(self, place: int, count: int) -> tuple[int, int]:
        """The move that it asked for; or, in spells while a crowd holds it up, a step to one side.

        Without these spells, a pack that comes from one side stacks up there instead of flowing round.
        """
        actors = self.actors
        slot = self.bodies.slot[place]
        x = actors.want_x[slot]
        y = actors.want_y[slot]
        headway = (self.last_x[place] >> sim.COARSE) * (x >> sim.COARSE)
        headway += (self.last_y[place] >> sim.COARSE) * (y >> sim.COARSE)
        wanted = (x >> sim.COARSE) * (x >> sim.COARSE) + (y >> sim.COARSE) * (y >> sim.COARSE)
        if count < 2 or actors.age[slot] == 0 or 2 * headway >= wanted:
            return x, y
        if actors.orders[slot] == sim.DRIVEN or actors.rules.state_under_orders[actors.state[slot]]:
            return x, y  # it is being steered by hand
        spell = (actors.age[slot] + actors.serial[slot]) >> SPELL_SHIFT
        choice = dice.mix(dice.mix(spell) + actors.serial[slot]) & 3
        if choice == 0:
            return y + (x >> 2), (y >> 2) - x
        if choice == 1:
            return (x >> 2) - y, x + (y >> 2)
        return x, y

    def direction(self, place: int, other: int) -> tuple[int, int, int]:
        """The unit vector to another body, and the distance. Two on one spot part in a way set by their ids."""
        dx = self.bodies.x[other] - self.bodies.x[place]
        dy = self.bodies.y[other] - self.bodies.y[place]
        distance = fixed.isqrt(dx * dx + dy * dy)
        if distance == 0:
            mine = self.actors.serial[self.bodies.slot[place]]
            theirs = self.actors.serial[self.bodies.slot[other]]
            heading = dice.below(mine * theirs + mine + theirs, core.TURN) + (
                core.HALF_TURN if mine < theirs else 0
            )
            return angles.along_x(heading, core.ONE), angles.along_y(heading, core.ONE), 0
        inverse = (core.ONE << core.SINE_SHIFT) // distance
        return dx * inverse >> core.SINE_SHIFT, dy * inverse >> core.SINE_SHIFT, distance

    def meet(self, slot: int, other: int) -> bool:
        """Manners on bumping into someone. True if the actor now gives way, and so passes through all."""
        actors = self.actors
        there = actors.goal_x[other] == actors.goal_x[slot] and actors.goal_y[other] == actors.goal_y[slot]
        if actors.orders[slot] == sim.SENT and actors.orders[other] == sim.FREE and there:
            # Of many sent to one point, the later ones settle for the edge of those who are there.
            actors.timer[slot] += 1
            left = fixed.length(actors.goal_x[slot] - actors.x[slot], actors.goal_y[slot] - actors.y[slot])
            if left <= 2 * actors.radius(slot) + actors.timer[slot] * actors.speed(slot) // PATIENCE:
                actors.flags[slot] |= sim.ARRIVING
        time = actors.rules.kind_give_way[actors.kind[slot]]
        if time == 0 or actors.rules.kind_give_way[actors.kind[other]] == 0:
            return False
        lead = self.way_to_go(slot) - self.way_to_go(other)
        if lead < 0 or (lead == 0 and actors.serial[slot] < actors.serial[other]):
            return False
        actors.yielding[slot] = time
        return True

    def way_to_go(self, slot: int) -> int:
        target = self.actors.living_target(slot)
        return sim.ANY_DISTANCE if target == core.NONE else self.actors.distance(slot, target)

    def jostle(self, slot: int, dx: int, dy: int) -> None:
        """Nobody is pushed faster than he can walk, so those who cannot walk stay put."""
        actors = self.actors
        most = actors.speed(slot)
        if actors.orders[slot] == sim.DRIVEN:
            most = max(most, fixed.length(actors.want_x[slot], actors.want_y[slot]))
        if abs(dx) + abs(dy) > most:
            distance = fixed.length(dx, dy)
            if distance > most:
                dx = fixed.scale(dx, most, distance)
                dy = fixed.scale(dy, most, distance)
        actors.moved_x[slot] = dx
        actors.moved_y[slot] = dy
        actors.flags[slot] |= sim.JOSTLED
