"""Takes actors to their goals round the walls. An actor holds only its next few corners, and plans on a rota."""

from __future__ import annotations

from array import array

from tickfolk.core import constants as core
from tickfolk.core import fixed, rng
from tickfolk.core.columns import Narrows
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import manners, ways
from tickfolk.sim.behaviors.detours import Detours
from tickfolk.sim.behaviors.finder import Finder
from tickfolk.sim.context import StepContext
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors
from tickfolk.space import constants as space
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation import measure
from tickfolk.space.navigation.router import Router
from tickfolk.space.navigation.waypoint_router import WaypointRouter
from tickfolk.space.navigation.waypoints import Waypoints

GOAL_BUCKETS = 256
FIELD_PACK = 96  # with so many after one goal at once, one shared field is cheaper than a search each
BLOCKED_WAIT = 12  # substeps within which one who is pressed against a wall plans again
CORNER_WAIT = 3  # the same for one who is jostled near its corner
FAR_PERIODS = 20  # a goal is distant if the straight way to it takes this many turns of the rota
SLOW = 12  # substeps without headway
WIDEN, NARROW = 4, 1  # a swerve, in each substep
GLANCE_EVERY = 16  # substeps; a power of two
NODES = 8  # of a chunk router's route, that are looked at; for a chaser, half as many
DETOUR_SHARE = 5  # of a second, for which a barrier must hold it up before it looks for a way round
SHORT_DETOUR, LONG_DETOUR = (
    384,
    4096,
)  # points that such a search may try; the second after a second of trying
LONG_EVERY = 8  # substeps, of which only one has a long search
DETOUR_BUDGET = 512  # points, after which no further search begins in a substep


class Routes:
    """Behaviours `ask` for their actors, all are answered at once, and then each may `walk`.

    Asking first lets all who share a goal share one field. In the side view, the way is straight along x.
    """

    def __init__(self, ctx: StepContext, waypoints: Waypoints | None) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.route: stores.Route = ctx.actors.route
        self.finder = Finder(ctx)
        self.detours = Detours(ctx)
        self.waypoints = waypoints
        self.networks: dict[int, WaypointRouter] = {}
        self.behind = stores.Slots()  # by slot: the next in the same bucket of goals
        self.heads: Narrows = memoryview(array("i", [core.NONE]) * GOAL_BUCKETS)
        self.waiting = 0

    def network(self, slot: int) -> WaypointRouter:
        """The world's waypoints, as they link up now for an actor's body."""
        radius, crosses = self.actors.radius(slot), self.actors.footing(slot) & space.FLIES
        if radius << 2 | crosses not in self.networks:
            assert self.waypoints is not None
            walls: Walls = self.ctx.grid.walls_for(crosses)
            self.networks[radius << 2 | crosses] = WaypointRouter(self.waypoints, walls, radius)
        network: WaypointRouter = self.networks[radius << 2 | crosses]
        network.refresh()
        return network

    def send(self, slot: int, x: int, y: int, tag: int) -> None:
        """Set a new goal, to be planned for at once. Its tag is BENEATH or 0."""
        self.aim(slot, x, y, tag)
        row = self.actors.route_row[slot]
        self.route.replan_at[row] = self.route.waited[row] = 0
        self.route.manner[row] &= ~sim.CIRCLING

    def aim(self, slot: int, x: int, y: int, tag: int) -> None:
        """The same, for its next turn on the rota."""
        route, row = self.route, self.actors.route_row[slot]
        route.goal_x[row], route.goal_y[row] = x, y
        route.manner[row] = route.manner[row] & ~(sim.GOAL_BENEATH | sim.PARKED) | sim.GOAL_BENEATH * (
            tag != 0
        )

    def is_due(self, slot: int) -> bool:
        return self.actors.clock(slot) >= self.route.replan_at[self.actors.route_row[slot]]

    def ask_nearest(self, slot: int, x: int, y: int) -> None:
        """For a point, or the nearest to it that it can get to just now."""
        if self.is_due(slot):
            x, y, tag = self.finder.nearest(slot, x, y, sim.ANY_DISTANCE)
            self.aim(slot, x, y, tag)
        self.ask(slot)

    def ask(self, slot: int) -> None:
        actors = self.actors
        row = actors.route_row[slot]
        now = actors.kinds.clock[actors.kind[slot]]
        if actors.flags[slot] & sim.BLOCKED and not self.route.manner[row] & sim.DETOURING:
            self.route.replan_at[row] = min(self.route.replan_at[row], now + BLOCKED_WAIT)
        if now < self.route.replan_at[row] or self.ctx.space.side_view:
            return
        if not manners.chases(actors, slot):
            self.clear_goal(slot)
        self.behind.reserve(actors.used)
        bucket = rng.mix(rng.mix(self.route.goal_x[row] + actors.radius(slot)) + self.route.goal_y[row])
        bucket %= GOAL_BUCKETS
        self.behind.slot[slot] = self.heads[bucket]
        self.heads[bucket] = slot
        self.waiting += 1

    def clear_goal(self, slot: int) -> None:
        """Moves a goal at which the body does not quite fit, as the routers would."""
        route, row, radius = self.route, self.actors.route_row[slot], self.actors.radius(slot)
        if not self.ctx.walls(slot).fits(route.goal_x[row], route.goal_y[row], radius):
            tag = space.BENEATH * (route.manner[row] & sim.GOAL_BENEATH != 0)
            x, y, _ = self.finder.regions(slot).locate(route.goal_x[row], route.goal_y[row], tag, radius)
            if x != core.NONE:
                route.goal_x[row], route.goal_y[row] = x, y

    def answer(self) -> None:
        self.detours.spent = 0
        self.finder.warm()
        if self.waiting == 0:
            return
        self.waiting = 0
        for bucket in range(GOAL_BUCKETS):
            head = self.heads[bucket]
            if head != core.NONE:
                self.heads[bucket] = core.NONE
                self.answer_bucket(head)

    def answer_bucket(self, head: int) -> None:
        actors = self.actors
        pack = 0
        self.finder.choose_for(head)
        router: Router = self.finder.router
        slot = core.NONE if router is None else head
        while slot != core.NONE:
            pack += self.same_errand(slot, head)
            slot = self.behind.slot[slot]
        slot = head
        if pack >= FIELD_PACK:
            router.aim_field(
                self.route.goal_x[actors.route_row[head]], self.route.goal_y[actors.route_row[head]]
            )
        while slot != core.NONE:
            if pack >= FIELD_PACK and self.same_errand(slot, head):
                x, y = router.field_leg(actors.x[slot], actors.y[slot])
                self.take_leg(slot, x, y, False)
                self.note_turn(slot, router.then_x, router.then_y)
            else:
                self.plan(slot)
            slot = self.behind.slot[slot]

    def same_errand(self, slot: int, other: int) -> bool:
        actors = self.actors
        row, its = actors.route_row[slot], actors.route_row[other]
        state, theirs = actors.state[slot], actors.state[other]
        return (
            self.route.goal_x[row] == self.route.goal_x[its]
            and self.route.goal_y[row] == self.route.goal_y[its]
            and actors.states.favoured[state] == actors.states.favoured[theirs]
        )

    def plan(self, slot: int) -> bool:
        """True if it stands as near to its goal as its body fits."""
        actors, finder = self.actors, self.finder
        row = actors.route_row[slot]
        chases = manners.chases(actors, slot)
        count = finder.find(slot, self.route.goal_x[row], self.route.goal_y[row], NODES >> chases)
        if count == 0:
            self.take_leg(slot, core.NONE, core.NONE, False)
            return False
        self.take_leg(slot, finder.points[2], finder.points[3], finder.router is None and not chases)
        then = 2 * min(count - 1, 2)
        self.note_turn(slot, finder.points[then], finder.points[then + 1])
        if count > 2 and finder.router is None:
            actors.flags[slot] &= ~sim.DIRECT  # it may pass over or under its goal
            ways.keep(actors, slot, finder.points, 2, count)
        return count == 2 and finder.points[2] == actors.x[slot] and finder.points[3] == actors.y[slot]

    def take_leg(self, slot: int, x: int, y: int, lasts: bool) -> None:
        """A plan `lasts` if it has further corners, to a goal that stays."""
        actors = self.actors
        route = self.route
        row = actors.route_row[slot]
        period = max(actors.rate(slot) // sim.REPLANS_A_SECOND, 1)
        distant = self.left_to_go(slot) > FAR_PERIODS * period * actors.speed(slot)
        if x != core.NONE and distant and (lasts or not route.swerve[row]):
            period *= sim.REPLANS_A_SECOND  # the way to a distant goal hardly changes within a second
        if lasts:
            period *= sim.REPLANS_A_SECOND
        route.replan_at[row] = (
            actors.clock(slot) + period - (actors.stagger[slot] + actors.age(slot)) % period
        )
        actors.flags[slot] &= ~sim.DIRECT
        route.manner[row] = route.manner[row] & ~(sim.DETOURING | sim.CLOSING)
        actors.way.left[actors.way_row[slot]] = 0
        if x == core.NONE or (
            actors.orders[slot] == sim.SENT and actors.speed(slot) == 0 < self.left_to_go(slot)
        ):
            actors.lose_route(slot)
            return
        actors.flags[slot] &= ~sim.NO_ROUTE
        route.corner_x[row], route.corner_y[row] = x, y
        short = max(abs(route.goal_x[row] - x), abs(route.goal_y[row] - y))
        if short == 0:
            actors.flags[slot] |= sim.DIRECT
        if short <= actors.radius(slot) and manners.chases(actors, slot):  # its target may be where it cannot
            route.manner[row] |= sim.CLOSING

    def note_turn(self, slot: int, x: int, y: int) -> None:
        """Which way it will turn at its corner, for the point after that. A swerve the other way ends."""
        actors, route, row = self.actors, self.route, self.actors.route_row[slot]
        corner_x, corner_y = route.corner_x[row], route.corner_y[row]
        bend = measure.turn(corner_x - actors.x[slot], corner_y - actors.y[slot], x - corner_x, y - corner_y)
        turn = sim.TURNS_RIGHT * (bend > 0) | sim.TURNS_LEFT * (bend < 0)
        if not route.manner[row] & turn:
            route.swerve[row] = 0
        route.manner[row] = route.manner[row] & ~(sim.TURNS_LEFT | sim.TURNS_RIGHT) | turn

    def advance(self, slot: int) -> None:
        """Takes up the next leg of those that it holds."""
        actors, route, row = self.actors, self.route, self.actors.route_row[slot]
        x, y = ways.pop(actors, slot)
        route.corner_x[row], route.corner_y[row] = x, y
        if ways.left(actors, slot):
            x, y = ways.peek(actors, slot)
        elif x == route.goal_x[row] and y == route.goal_y[row]:
            actors.flags[slot] |= sim.DIRECT
        self.note_turn(slot, x, y)

    def left_to_go(self, slot: int) -> int:
        """Along the axis on which its goal is farther."""
        row = self.actors.route_row[slot]
        return max(
            abs(self.route.goal_x[row] - self.actors.x[slot]),
            abs(self.route.goal_y[row] - self.actors.y[slot]),
        )

    def walk(self, slot: int) -> bool:
        """Intend this substep's move. True if it ends at the goal, or as near to it as the body can get."""
        actors = self.actors
        route = self.route
        row = actors.route_row[slot]
        flags = actors.flags[slot]
        if self.ctx.space.side_view:
            if flags & sim.BLOCKED:
                actors.lose_route(slot)
            else:
                actors.flags[slot] &= ~sim.NO_ROUTE
            return not flags & sim.ALOFT and self.ctx.approach(slot, route.goal_x[row], actors.y[slot])
        manner = route.manner[row]
        route.manner[row] = manner & ~(sim.TAKEN | sim.OBSTRUCTED | sim.HINDERED)
        if flags & sim.NO_ROUTE or manner & sim.TAKEN:
            return not flags & sim.NO_ROUTE
        if manner & sim.OBSTRUCTED:
            self.get_round(slot)
        elif self.glances(slot) and not manners.chases(actors, slot):
            self.look_ahead(slot)
        if actors.flags[slot] & sim.DIRECT:
            there = self.ctx.approach(slot, route.goal_x[row], route.goal_y[row])
        else:
            there = self.follow(slot)
        if manner & (sim.CLOSING | sim.HINDERED) == sim.CLOSING:  # it only waits its turn in the pack
            if route.held[row]:
                actors.get_going(slot)
        elif flags & (sim.JOSTLED | sim.BLOCKED) or route.held[row]:
            manners.note_headway(self.ctx, slot)
        return there

    def glances(self, slot: int) -> bool:
        """Whether it is its turn to look about."""
        actors = self.actors
        return (actors.kinds.clock[actors.kind[slot]] + actors.stagger[slot]) & GLANCE_EVERY - 1 == 0

    def follow(self, slot: int) -> bool:
        """Toward its next corner. True if it stands as near to its goal as its body fits."""
        actors, route = self.actors, self.route
        row = actors.route_row[slot]
        away = max(abs(route.corner_x[row] - actors.x[slot]), abs(route.corner_y[row] - actors.y[slot]))
        state = actors.state[slot]
        if away <= sim.CORNER_RADII * actors.states.radius[state] or actors.states.drives[state]:
            if self.near_corner(slot, away):
                return True
            if actors.flags[slot] & sim.NO_ROUTE:
                return False
        elif (route.held[row] > SLOW or route.swerve[row]) and self.swerves(slot):
            return False
        if self.ctx.approach(slot, route.corner_x[row], route.corner_y[row]):
            if actors.flags[slot] & sim.DIRECT:
                return True
            if ways.left(actors, slot):
                self.turn_corner(slot)
            else:
                route.replan_at[row] = 0
        return False

    def swerves(self, slot: int) -> bool:
        """While a crowd slows it, it aims ever wider of its corner. So a throng rounds that abreast, not in file."""
        actors, route, row = self.actors, self.route, self.actors.route_row[slot]
        manner = route.manner[row]
        if manner & sim.DETOURING or not manner & (sim.TURNS_LEFT | sim.TURNS_RIGHT):
            return False
        if ways.left(actors, slot) and self.glances(slot) and self.is_round(slot):
            self.advance(slot)
            return False
        change = -WIDEN if actors.flags[slot] & sim.BLOCKED else WIDEN if route.held[row] > SLOW else -NARROW
        route.swerve[row] = fixed.clamp(route.swerve[row] + change, 0, sim.MOST_SWERVE)
        wide = route.swerve[row] if manner & sim.TURNS_LEFT else -route.swerve[row]
        x, y = route.corner_x[row], route.corner_y[row]
        self.ctx.approach(
            slot,
            x - (y - actors.y[slot]) * wide // sim.FULL_STEP,
            y + (x - actors.x[slot]) * wide // sim.FULL_STEP,
        )
        return True

    def is_round(self, slot: int) -> bool:
        """Whether it can go straight to the corner after its next, and be no slower for it."""
        actors, speeds, row = self.actors, self.ctx.grid.speeds, self.actors.route_row[slot]
        x, y, via_x, via_y = (
            actors.x[slot],
            actors.y[slot],
            self.route.corner_x[row],
            self.route.corner_y[row],
        )
        to_x, to_y = ways.peek(actors, slot)
        if not self.sees_next(slot):
            return False
        return speeds.time(x, y, to_x, to_y) <= speeds.time(x, y, via_x, via_y) + speeds.time(
            via_x, via_y, to_x, to_y
        )

    def near_corner(self, slot: int, away: int) -> bool:
        """Takes up the next leg if it may. In a crowd few get to stand on the corner itself; most are carried past it."""
        actors, route = self.actors, self.route
        row, radius = actors.route_row[slot], actors.radius(slot)
        near = radius >> 1 if route.manner[row] & sim.DETOURING else sim.CORNER_RADII * radius
        cuts = (actors.flags[slot] & sim.JOSTLED != 0 and away < near) or (
            actors.states.drives[actors.state[slot]] != 0 and away < self.ctx.speed(slot)
        )
        if ways.left(actors, slot):
            if away == 0 or (cuts and self.sees_next(slot)):
                self.advance(slot)
        elif away == 0:
            return self.plan(slot)
        elif cuts:
            route.replan_at[row] = min(route.replan_at[row], actors.clock(slot) + 1 + CORNER_WAIT)
        return False

    def sees_next(self, slot: int) -> bool:
        x, y = ways.peek(self.actors, slot)
        return self.ctx.walls(slot).passable(
            self.actors.x[slot], self.actors.y[slot], x, y, self.actors.radius(slot)
        )

    def turn_corner(self, slot: int) -> None:
        """It spends the rest of its step on the next leg, unless something may keep it from getting onto that."""
        actors, scratch = self.actors, self.ctx.scratch
        if actors.flags[slot] & (sim.JOSTLED | sim.BLOCKED) or actors.states.drives[actors.state[slot]]:
            return
        x, y = actors.x[slot] + scratch.want_x[slot], actors.y[slot] + scratch.want_y[slot]
        next_x, next_y = ways.peek(actors, slot)
        rest = self.ctx.speed(slot) - fixed.length(scratch.want_x[slot], scratch.want_y[slot])
        leg = fixed.length(next_x - x, next_y - y)
        if 0 < rest < leg:
            x, y = x + fixed.scale(rest, next_x - x, leg), y + fixed.scale(rest, next_y - y, leg)
            if self.ctx.walls(slot).passable(actors.x[slot], actors.y[slot], x, y, actors.radius(slot)):
                scratch.want_x[slot], scratch.want_y[slot] = x - actors.x[slot], y - actors.y[slot]
                self.advance(slot)

    def look_ahead(self, slot: int) -> None:
        """It makes a detour round barriers that it can see coming. A chaser's way changes too soon."""
        actors, route, row = self.actors, self.route, self.actors.route_row[slot]
        if (
            self.ctx.states.traits[actors.state[slot]] & sim.KEEPS_APART
            and 2 * self.detours.spent < DETOUR_BUDGET
            and actors.clock(slot) >= route.detour_at[row]
            and self.detours.is_needed(slot, route.corner_x[row], route.corner_y[row])
        ):
            self.detour(slot, SHORT_DETOUR, False, actors.rate(slot) >> 1)

    def get_round(self, slot: int) -> None:
        """For one whom a barrier holds up. The longer that lasts, the harder he tries and the less often."""
        actors, route = self.actors, self.route
        row, rate = actors.route_row[slot], actors.rate(slot)
        held = route.held[row]
        if (
            held * DETOUR_SHARE < rate
            or actors.clock(slot) < route.detour_at[row]
            or self.detours.spent >= DETOUR_BUDGET
        ):
            return
        if held < (4 * rate if manners.chases(actors, slot) else rate):
            self.detour(slot, SHORT_DETOUR, True, rate >> 1)
        elif actors.clock(slot) % LONG_EVERY == 0:
            self.detour(slot, LONG_DETOUR, True, min(held, 4 * rate))

    def detour(self, slot: int, most: int, partly: bool, pause: int) -> None:
        """It keeps to one that is found for twice as long as that should take."""
        actors, route, detours = self.actors, self.route, self.detours
        row, rate, now = actors.route_row[slot], actors.rate(slot), actors.clock(slot)
        route.detour_at[row] = now + 1 + pause
        count = self.finder.find(slot, route.goal_x[row], route.goal_y[row], NODES)
        if count:
            size = actors.radius(slot)
            if most == LONG_DETOUR and route.held[row] < 3 * rate:
                size = max(size, min(4 * size, self.ctx.grid.walls.cell >> 2))
            count = detours.find(slot, self.finder.points, count, size, most, partly)
        if count == 0:
            return
        way = 0
        x, y = actors.x[slot], actors.y[slot]
        for at in range(0, 2 * count, 2):
            way += fixed.length(detours.points[at] - x, detours.points[at + 1] - y)
            x, y = detours.points[at], detours.points[at + 1]
        route.corner_x[row], route.corner_y[row] = detours.points[0], detours.points[1]
        ways.keep(actors, slot, detours.points, 1, count)
        route.manner[row] = route.manner[row] & ~sim.CLOSING | sim.DETOURING
        route.replan_at[row] = now + rate + min(2 * way // max(self.ctx.speed(slot), 1), core.LOW_31)
        actors.flags[slot] &= ~sim.DIRECT
