# cython: boundscheck=False
"""Local avoidance. Toward each other bodies are discs, and each is held up by those of its push level or above.

A body does not press on those ahead: it steps round one, and waits behind several. So no pressure builds in a
crowd, however large, and what little overlap comes about is pushed out. One who has a goal and is held up squeezes
past friends who stand or come the other way; see `behaviors.manners`.

Indices are entries of the spatial index and their slots. `close` and `barriers` have room for all that is found.
"""

from __future__ import annotations

from array import array

from tickfolk.core import angles, fixed, rng
from tickfolk.core import constants as core
from tickfolk.core.columns import Narrows
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import manners
from tickfolk.sim.context import StepContext
from tickfolk.sim.senses.index import SpatialIndex
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors

SPELL_SHIFT = 5  # a spell is 32 substeps
PUSH_OUT = 2  # an overlap is pushed out by a quarter in each substep
LONGEST_SHIFT = 62
GRAZE = core.ONE >> 8  # more than rounding leaves of a move that was bent along a body
# Shares of a second without headway, after which it squeezes: if it is hemmed in, and if not.
HEMMED_SHARE, HELD_SHARE = 6, 2
# An errand is a number for its goal, above one of these and the first five MANNERS.
CHASES, GOES = 1 << 6, 1 << 7
MANNER_BITS, GOAL_SHIFT = 6, 8
AT_A_GAP = 1 << 5  # or rather at its corner, jammed or squeezing
LEAF_CANDIDATES = 192  # past so many round a leaf of the index, each of its bodies searches for itself
OWN_CANDIDATES = 64  # past so many it is in a pile, and looks only at those beside it in the index


class LocalAvoidance:
    """Everyone reacts to where the others stand and how they last moved, so the order does not matter.

    `bodies` has a row for each entry of the spatial index. An `errand` is the same for all who have one goal.
    """

    def __init__(self, ctx: StepContext) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.index: SpatialIndex = ctx.index
        self.bodies = stores.Bodies()
        self.close: Narrows = memoryview(array("i", [0]) * (LEAF_CANDIDATES + 1))
        self.barriers: Narrows = memoryview(array("i", [0]) * (LEAF_CANDIDATES + 1))
        self.fastest = self.barrier_count = 0
        self.levelled = False
        self.errand = self.manner = 0  # of the one who reacts, if it is on its way; and what it has met

    def run(self) -> None:
        ctx = self.ctx
        wanted = False
        for batch in range(ctx.batches):
            wanted |= ctx.states.traits[ctx.schedule.batch_state[batch]] & sim.KEEPS_APART != 0
        if not wanted:
            return
        self.index.want(sim.ANYONE, core.NONE, sim.KEEPS_APART)
        self.copy_bodies()
        for leaf in range((self.index.count + sim.FAN_OUT - 1) // sim.FAN_OUT):
            if self.index.may_hold(self.index.count + leaf):
                self.serve(self.index.count + leaf)

    def copy_bodies(self) -> None:
        actors = self.actors
        bodies = self.bodies
        bodies.reserve(self.index.count)
        fastest = 0
        self.levelled = self.ctx.grid.walls.layered or self.ctx.tables.has_flyers
        for slot in range(actors.used):
            entry = self.index.order.rank[slot]
            if entry != core.NONE:
                kind = actors.kind[slot]
                bodies.x[entry], bodies.y[entry] = actors.x[slot], actors.y[slot]
                bodies.last_x[entry], bodies.last_y[entry] = actors.moved_x[slot], actors.moved_y[slot]
                bodies.radius[entry], bodies.push[entry] = (
                    actors.states.radius[actors.state[slot]],
                    actors.kinds.push[kind],
                )
                bodies.errand[entry] = self.errand_of(slot) if actors.route_row[slot] else 0
                if self.levelled:
                    bodies.floor[entry] = self.ctx.floor(slot)
                if actors.kinds.awake[kind]:
                    actors.flags[slot] &= ~sim.JOSTLED
                    fastest = max(
                        fastest, abs(self.ctx.scratch.want_x[slot]), abs(self.ctx.scratch.want_y[slot])
                    )
        self.fastest = fastest

    def errand_of(self, slot: int) -> int:
        """It also ends any squeeze, which `react` takes up again."""
        actors, route = self.actors, self.actors.route
        row, orders = actors.route_row[slot], actors.orders[slot]
        manner = route.manner[row] & AT_A_GAP - 1
        if manner & (sim.JAMMED | sim.SQUEEZING):
            away = max(abs(route.corner_x[row] - actors.x[slot]), abs(route.corner_y[row] - actors.y[slot]))
            manner |= AT_A_GAP * (away < sim.CORNER_RADII * actors.radius(slot))
        if manner & sim.SQUEEZING and actors.kinds.awake[actors.kind[slot]]:
            route.manner[row] &= ~sim.SQUEEZING
        if actors.flags[slot] & sim.NO_ROUTE:
            return 0
        state = actors.state[slot]
        if orders == sim.FREE and actors.states.behavior[state] == sim.CHASE:
            goal = (actors.target[slot] >> sim.SLOT_BITS) + (actors.states.stop_at[state] << core.SHIFT)
            return 0 if actors.phase[slot] == sim.STARTING else goal << GOAL_SHIFT | CHASES | manner
        if not manners.is_routed(actors, slot):
            return 0
        return rng.mix(rng.mix(route.goal_x[row]) + route.goal_y[row]) << GOAL_SHIFT | GOES | manner

    def lookahead(self, entry: int) -> int:
        return min(self.fastest, 2 * self.bodies.radius[entry])

    def serve(self, leaf: int) -> None:
        """The bodies of a leaf share one search."""
        actors = self.actors
        first = self.index.first_child(leaf)
        end = self.index.first_child(leaf + 1)
        candidates = self.gather(first, end, LEAF_CANDIDATES)
        for entry in range(first, end):
            slot = self.index.order.slot[entry]
            if (
                not self.index.may_hold(entry)
                or not actors.kinds.awake[actors.kind[slot]]
                or actors.orders[slot] == sim.SEATED
            ):
                continue
            count = self.find_close(
                entry, candidates if candidates < LEAF_CANDIDATES else self.gather_own(entry)
            )
            if count:
                self.react(entry, slot, count)

    def gather(self, first: int, end: int, most: int) -> int:
        bodies = self.bodies
        left = top = core.NEVER
        right = bottom = -core.NEVER
        for entry in range(first, end):
            reach = bodies.radius[entry] + self.lookahead(entry)
            left, right = min(left, bodies.x[entry] - reach), max(right, bodies.x[entry] + reach)
            top, bottom = min(top, bodies.y[entry] - reach), max(bottom, bodies.y[entry] + reach)
        return self.index.gather(left, top, right, bottom, most)

    def gather_own(self, entry: int) -> int:
        count = self.gather(entry, entry + 1, OWN_CANDIDATES)
        if count == OWN_CANDIDATES:
            count = 0
            for other in range(
                max(entry - (OWN_CANDIDATES >> 1), 0), min(entry + (OWN_CANDIDATES >> 1), self.index.count)
            ):
                self.index.order.found[count] = other
                count += self.index.may_hold(other)
        return count

    def find_close(self, entry: int, candidates: int) -> int:
        bodies = self.bodies
        x = bodies.x[entry]
        y = bodies.y[entry]
        own = bodies.radius[entry] + self.lookahead(entry)
        count = 0
        for i in range(candidates):
            other = self.index.order.found[i]
            dx = (bodies.x[other] - x) >> sim.COARSE
            dy = (bodies.y[other] - y) >> sim.COARSE
            reach = (own + bodies.radius[other]) >> sim.COARSE
            self.close[count] = other
            count += (dx * dx + dy * dy < reach * reach) & (other != entry)
        return self.keep_level(entry, count) if self.levelled else count

    def keep_level(self, entry: int, count: int) -> int:
        kept = 0
        for i in range(count):
            self.close[kept] = self.close[i]
            kept += abs(self.bodies.floor[self.close[i]] - self.bodies.floor[entry]) <= self.ctx.storey
        return kept

    def react(self, entry: int, slot: int, count: int) -> None:
        actors = self.actors
        bodies = self.bodies
        going = self.ctx.scratch.want_x[slot] != 0 or self.ctx.scratch.want_y[slot] != 0
        self.errand, self.manner, self.barrier_count = bodies.errand[entry] * going, 0, 0
        want_x, want_y = self.intent(entry, slot, count)
        move_x = want_x
        move_y = want_y
        out_x = out_y = slip_x = slip_y = blockers = 0
        gives_way = actors.kinds.give_way[actors.kind[slot]] > 0
        for i in range(count):
            other = self.close[i]
            if bodies.push[other] < bodies.push[entry]:
                continue
            toward_x, toward_y, distance = self.direction(entry, other)
            gap = distance - bodies.radius[entry] - bodies.radius[other]
            leaving = (bodies.last_x[other] * toward_x + bodies.last_y[other] * toward_y) >> core.SHIFT
            room = max(gap + max(leaving, 0), 0)
            excess = ((move_x * toward_x + move_y * toward_y) >> core.SHIFT) - room
            if gap >= 0 and excess <= 0:
                continue
            if gives_way and self.give_way(slot, self.index.order.slot[other]):
                return
            away_x = toward_x * min(gap, 0) >> (core.SHIFT + PUSH_OUT)
            away_y = toward_y * min(gap, 0) >> (core.SHIFT + PUSH_OUT)
            if not self.only_queues(other, distance) and self.passes(slot, other, count, toward_x, toward_y):
                slip_x, slip_y = slip_x + away_x, slip_y + away_y
                continue
            out_x, out_y = out_x + away_x, out_y + away_y
            if excess > 0:
                blockers += 1
                side = excess >> 1 if toward_x * want_y >= toward_y * want_x else -(excess >> 1)
                if blockers > 1:
                    side = 0
                move_x -= (toward_x * excess + toward_y * side) >> core.SHIFT
                move_y -= (toward_y * excess - toward_x * side) >> core.SHIFT
        if blockers > 1:
            move_x >>= min(blockers - 1, LONGEST_SHIFT)
            move_y >>= min(blockers - 1, LONGEST_SHIFT)
        if self.manner:
            actors.route.manner[actors.route_row[slot]] |= self.manner
        if self.manner & sim.SQUEEZING and not self.barrier_count:
            move_x, move_y = self.slip(slot, move_x, move_y, slip_x, slip_y)
        if self.barrier_count and self.is_wedged(entry, slot, move_x + out_x, move_y + out_y):
            move_x, move_y = -out_x, -out_y
        if (
            out_x
            or out_y
            or move_x != self.ctx.scratch.want_x[slot]
            or move_y != self.ctx.scratch.want_y[slot]
        ):
            self.jostle(slot, move_x + out_x, move_y + out_y)

    def only_queues(self, other: int, distance: int) -> bool:
        """The usual case, told quickly: a body with the same goal, which it waits behind."""
        errand, bodies = self.errand, self.bodies
        if errand == 0 or errand >> MANNER_BITS != bodies.errand[other] >> MANNER_BITS:
            return False
        under_way = errand & CHASES != 0 or bodies.last_x[other] != 0 or bodies.last_y[other] != 0
        return errand & sim.CLOSING != 0 or (under_way and distance != 0 and not errand & AT_A_GAP)

    def passes(self, slot: int, other: int, count: int, toward_x: int, toward_y: int) -> bool:
        """Whether the actor and a body that is in its way let each other through. It notes in `manner` what it met."""
        whom, its = self.index.order.slot[other], self.bodies.errand[other]
        if self.errand == 0:
            return its & sim.SQUEEZING != 0 and not (
                manners.is_rival(self.actors, whom, slot)
                or self.bodies.push[other] > self.actors.kinds.push[self.actors.kind[slot]]
            )
        squeezes = self.errand & sim.SQUEEZING != 0
        fellow = self.errand >> MANNER_BITS == its >> MANNER_BITS
        parked = self.actors.route.manner[self.actors.route_row[whom]] & sim.PARKED
        standing = self.standing(count) if parked else 0
        relation = manners.relation(self.ctx, slot, whom, fellow, squeezes, standing)
        if relation == sim.QUEUE:
            if not self.errand & sim.CLOSING and self.errand & (sim.JAMMED | sim.SQUEEZING):
                relation = manners.in_a_jam(self.ctx, slot, whom, toward_x, toward_y)
            if relation == sim.IGNORE and not self.errand & AT_A_GAP:
                return False
            self.manner |= sim.SQUEEZING * (relation == sim.PASS)
            return relation != sim.QUEUE
        self.manner |= sim.HINDERED
        if relation == sim.BARRIER:
            self.manner |= sim.OBSTRUCTED
            self.barriers[self.barrier_count] = other
            self.barrier_count += 1
            return False
        passing = squeezes or its & sim.SQUEEZING != 0 or self.should_squeeze(slot, count)
        self.manner |= sim.SQUEEZING * passing
        return passing

    def standing(self, count: int) -> int:
        found = 0
        for i in range(count):
            x, y = manners.intent_of(self.ctx, self.index.order.slot[self.close[i]])
            found += x == 0 and y == 0
        return found

    def is_wedged(self, entry: int, slot: int, x: int, y: int) -> bool:
        """Whether a move, bent by bodies and walls in turn, would yet press into a barrier, and so shove it aside."""
        bodies = self.bodies
        x, y = self.ctx.walls(slot).move_and_slide(
            bodies.x[entry], bodies.y[entry], x, y, bodies.radius[entry]
        )
        x, y = x - bodies.x[entry], y - bodies.y[entry]
        for i in range(self.barrier_count):
            other = self.barriers[i]
            toward_x, toward_y, distance = self.direction(entry, other)
            closing = (x - bodies.last_x[other]) * toward_x + (
                y - bodies.last_y[other]
            ) * toward_y >> core.SHIFT
            gap = max(distance - bodies.radius[entry] - bodies.radius[other], 0)
            if min(closing, x * toward_x + y * toward_y >> core.SHIFT) > gap + GRAZE:
                return True
        return False

    def slip(self, slot: int, x: int, y: int, away_x: int, away_y: int) -> tuple[int, int]:
        """A move through friends: a little slower, and bent toward the gap that a push away from them points to.

        Not if it is short, as the last to a corner is, nor if it would bring a wall into the way.
        """
        actors = self.actors
        length, radius = fixed.length(x, y), actors.radius(slot)
        if length <= self.ctx.speed(slot) - (length >> 4) or actors.states.drives[actors.state[slot]]:
            return x, y
        aside = fixed.scale(x, away_y, length) - fixed.scale(y, away_x, length)
        aside = fixed.clamp(
            aside if aside or not (away_x or away_y) else length >> 3, -(length >> 1), length >> 1
        )
        bent_x, bent_y = (
            x - (x >> 2) - fixed.scale(y, aside, length),
            y - (y >> 2) + fixed.scale(x, aside, length),
        )
        from_x, from_y = actors.x[slot] + bent_x, actors.y[slot] + bent_y
        to_x, to_y = from_x + fixed.scale(x, radius, length), from_y + fixed.scale(y, radius, length)
        if self.ctx.walls(slot).passable(from_x, from_y, to_x, to_y, radius):
            return bent_x, bent_y
        return x - (x >> 2), y - (y >> 2)

    def should_squeeze(self, slot: int, count: int) -> bool:
        held = self.actors.route.held[self.actors.route_row[slot]]
        hemmed = count > 1 or self.actors.flags[slot] & sim.BLOCKED != 0
        return held * (HEMMED_SHARE if hemmed else HELD_SHARE) >= self.actors.rate(slot)

    def intent(self, entry: int, slot: int, count: int) -> tuple[int, int]:
        """The move that it asked for; or a step to one side, in spells while a crowd holds it up.

        Without these spells, a pack that comes from one side stacks up there instead of flowing round. One who has
        met those who are at his goal keeps on round them, the way that he is going.
        """
        actors = self.actors
        x = self.ctx.scratch.want_x[slot]
        y = self.ctx.scratch.want_y[slot]
        headway = (self.bodies.last_x[entry] >> sim.COARSE) * (x >> sim.COARSE)
        headway += (self.bodies.last_y[entry] >> sim.COARSE) * (y >> sim.COARSE)
        wanted = (x >> sim.COARSE) * (x >> sim.COARSE) + (y >> sim.COARSE) * (y >> sim.COARSE)
        if count < 2 or 2 * headway >= wanted:
            return x, y
        age = actors.age(slot)
        if (
            age == 0
            or self.errand & (sim.SQUEEZING | sim.DETOURING)
            or actors.states.drives[actors.state[slot]]
            or actors.orders[slot] == sim.DRIVEN
            or actors.states.behavior[actors.state[slot]] == sim.STEER
            or actors.states.behavior[actors.state[slot]] == sim.DASH
        ):
            return x, y
        choice = rng.mix(rng.mix((age + actors.stagger[slot]) >> SPELL_SHIFT) + actors.stagger[slot]) & 3
        if self.errand & sim.CIRCLING and actors.flags[slot] & sim.DIRECT:
            aside = (self.bodies.last_x[entry] >> sim.COARSE) * y - (
                self.bodies.last_y[entry] >> sim.COARSE
            ) * x
            choice = choice & 1 if aside == 0 else aside < 0
        if choice == 0:  # a quarter of all spells go to each side, and a little forward
            return y + (x >> 2), (y >> 2) - x
        if choice == 1:
            return (x >> 2) - y, x + (y >> 2)
        return x, y

    def direction(self, entry: int, other: int) -> tuple[int, int, int]:
        """The unit vector to another body, and the distance. Two on one spot part in a way set by their ids."""
        dx = self.bodies.x[other] - self.bodies.x[entry]
        dy = self.bodies.y[other] - self.bodies.y[entry]
        distance = fixed.isqrt(dx * dx + dy * dy)
        if distance == 0:
            mine = self.actors.serial[self.index.order.slot[entry]] & core.LOW_31
            theirs = self.actors.serial[self.index.order.slot[other]] & core.LOW_31
            heading = rng.below(mine * theirs + mine + theirs, core.TURN) + (
                core.HALF_TURN if mine < theirs else 0
            )
            return angles.along_x(heading, core.ONE), angles.along_y(heading, core.ONE), 0
        inverse = (core.ONE << core.SINE_SHIFT) // distance
        return dx * inverse >> core.SINE_SHIFT, dy * inverse >> core.SINE_SHIFT, distance

    def give_way(self, slot: int, other: int) -> bool:
        """For one whose kind does. True if it now gives way, and so passes through all."""
        actors = self.actors
        time = actors.kinds.give_way[actors.kind[slot]]
        if actors.kinds.give_way[actors.kind[other]] == 0:
            return False
        lead = self.way_to_go(slot) - self.way_to_go(other)
        if lead < 0 or (lead == 0 and actors.serial[slot] < actors.serial[other]):
            return False
        actors.yields_until[slot] = actors.clock(slot) + time
        return True

    def way_to_go(self, slot: int) -> int:
        target = self.actors.living(self.actors.target[slot])
        return sim.ANY_DISTANCE if target == core.NONE else self.actors.distance(slot, target)

    def jostle(self, slot: int, dx: int, dy: int) -> None:
        """Nobody is pushed faster than he can walk, so those who cannot walk stay put."""
        actors = self.actors
        scratch = self.ctx.scratch
        most = self.ctx.speed(slot)
        if actors.orders[slot] == sim.DRIVEN:
            most = max(most, fixed.length(scratch.want_x[slot], scratch.want_y[slot]))
        if abs(dx) + abs(dy) > most:
            distance = fixed.length(dx, dy)
            if distance > most:
                dx = fixed.scale(dx, most, distance)
                dy = fixed.scale(dy, most, distance)
        scratch.step_x[slot], scratch.step_y[slot] = dx, dy
        actors.flags[slot] |= sim.JOSTLED
