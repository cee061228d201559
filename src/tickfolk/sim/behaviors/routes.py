"""Plans the routes of actors. Each holds only its next few corners, and plans on a rota."""

from __future__ import annotations

from array import array

from tickfolk.core import constants as core
from tickfolk.core import rng
from tickfolk.core.columns import Narrows
from tickfolk.core.kernels import nogil
from tickfolk.sim import constants as sim
from tickfolk.sim.behaviors import manners, side_following, ways
from tickfolk.sim.behaviors.detours import Detours
from tickfolk.sim.behaviors.finder import Finder
from tickfolk.sim.behaviors.side_finder import SideFinder
from tickfolk.sim.context import StepContext
from tickfolk.sim.senses.reach import Reach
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
FAR_PERIODS = 20  # a goal is distant if the straight way to it takes this many turns of the rota


class Routes:
    """Behaviours `ask` for their actors, all are answered at once, and then each may `following.walk`.

    Asking first lets all who share a goal share one field. On a Terrain each is answered as it asks.
    """

    def __init__(self, ctx: StepContext, waypoints: Waypoints | None) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.route: stores.Route = ctx.actors.route
        self.finder = Finder(ctx)
        self.side = SideFinder(ctx)
        self.detours = Detours(ctx)
        self.waypoints = waypoints
        self.networks: dict[int, WaypointRouter] = {}
        self.behind = stores.Slots()  # by slot: the next in the same bucket of goals
        self.heads: Narrows = memoryview(array("i", [core.NONE]) * GOAL_BUCKETS)
        self.waiting = 0
        self.neediest = core.NONE  # of a long detour, in this substep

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
        route, row = self.route, self.actors.route_row[slot]
        same = route.goal_x[row] == x and route.goal_y[row] == y
        self.aim(slot, x, y, tag)
        if not (same and route.manner[row] & sim.DETOURING):
            route.replan_at[row] = route.waited[row] = 0
            route.manner[row] &= ~sim.CIRCLING

    def aim(self, slot: int, x: int, y: int, tag: int) -> None:
        """The same, for its next turn on the rota."""
        route, row = self.route, self.actors.route_row[slot]
        route.goal_x[row], route.goal_y[row] = x, y
        route.manner[row] = route.manner[row] & ~(sim.GOAL_BENEATH | sim.PARKED) | sim.GOAL_BENEATH * (
            tag != 0
        )

    @nogil
    def is_due(self, slot: int) -> bool:
        actors, now = self.actors, self.actors.clock(slot)
        return now >= max(
            self.route.replan_at[actors.route_row[slot]], actors.stance.waits_until[actors.stance_row[slot]]
        )

    def ask_nearest(self, slot: int, x: int, y: int) -> None:
        """For a point, or the nearest to it that it can get to when it next plans."""
        if self.is_due(slot):
            tag = 0
            if not self.ctx.space.side_view:
                x, y, tag = self.finder.nearest(slot, x, y)
            elif self.ctx.has_ledges(slot):
                x, y = self.side.nearest(slot, x, y)
            self.aim(slot, x, y, tag)
        self.ask(slot)

    def follow_ledges(self, slot: int) -> bool:
        """Asks and walks at once."""
        side_following.ask(self.ctx, self.side, slot)
        return side_following.walk(self.ctx, slot)

    def reach_of(self, slot: int) -> Reach:
        """None for one who floats."""
        if not self.ctx.space.side_view:
            return self.finder.reach_of(slot)
        if not self.ctx.has_ledges(slot):
            return None  # type: ignore[return-value]
        self.side.take(slot)
        return self.side

    def ask(self, slot: int) -> None:
        actors = self.actors
        if self.ctx.space.side_view:
            side_following.ask(self.ctx, self.side, slot)
            return
        if not self.wants_a_plan(slot):
            return
        row = actors.route_row[slot]
        if not manners.chases(actors, slot):
            self.clear_goal(slot)
        self.behind.reserve(actors.used)
        bucket = rng.mix(rng.mix(self.route.goal_x[row] + actors.radius(slot)) + self.route.goal_y[row])
        bucket %= GOAL_BUCKETS
        self.behind.slot[slot] = self.heads[bucket]
        self.heads[bucket] = slot
        self.waiting += 1

    @nogil
    def wants_a_plan(self, slot: int) -> bool:
        """On a grid. One who is pressed against a wall soon will."""
        actors, route = self.actors, self.route
        row, now = actors.route_row[slot], actors.clock(slot)
        if actors.flags[slot] & sim.BLOCKED and not route.manner[row] & sim.DETOURING:
            route.replan_at[row] = min(route.replan_at[row], now + BLOCKED_WAIT)
        return now >= route.replan_at[row]

    def clear_goal(self, slot: int) -> None:
        """Moves a goal at which the body does not quite fit, as the routers would."""
        route, row, radius = self.route, self.actors.route_row[slot], self.actors.radius(slot)
        if not self.ctx.walls(slot).fits(route.goal_x[row], route.goal_y[row], radius):
            tag = self.actors.goal_tag(slot)
            x, y, _ = self.finder.regions(slot).locate(route.goal_x[row], route.goal_y[row], tag, radius)
            if x != core.NONE:
                route.goal_x[row], route.goal_y[row] = x, y

    def answer(self) -> None:
        self.detours.spent = 0
        for bucket in range(GOAL_BUCKETS if self.waiting else 0):
            head = self.heads[bucket]
            if head != core.NONE:
                self.heads[bucket] = core.NONE
                self.answer_bucket(head)
        self.waiting = 0
        self.finder.warm()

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
            and actors.states.rank[state] == actors.states.rank[theirs]
        )

    def plan(self, slot: int) -> bool:
        """True if it stands as near to its goal as its body fits."""
        actors, finder = self.actors, self.finder
        row = actors.route_row[slot]
        chases = manners.chases(actors, slot)
        count = finder.find(slot, self.route.goal_x[row], self.route.goal_y[row], sim.WAY_CORNERS >> chases)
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
        period = actors.replan_period(slot)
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

    @nogil
    def left_to_go(self, slot: int) -> int:
        """Along the axis on which its goal is farther."""
        row = self.actors.route_row[slot]
        return max(
            abs(self.route.goal_x[row] - self.actors.x[slot]),
            abs(self.route.goal_y[row] - self.actors.y[slot]),
        )
