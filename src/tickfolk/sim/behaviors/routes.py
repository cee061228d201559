"""Takes actors to their goals round the walls. An actor holds only its next corner, and plans on a rota."""

from __future__ import annotations

from array import array

from tickfolk.core import constants as core
from tickfolk.core import rng
from tickfolk.core.columns import Narrows
from tickfolk.sim import constants as sim
from tickfolk.sim.context import StepContext
from tickfolk.sim.state import stores
from tickfolk.sim.state.actors import Actors
from tickfolk.space.navigation.router import Router
from tickfolk.space.navigation.waypoint_router import WaypointRouter
from tickfolk.space.navigation.waypoints import Waypoints

GOAL_BUCKETS = 256
FIELD_PACK = 96  # with so many after one goal at once, one shared field is cheaper than a search each
BLOCKED_WAIT = 12  # substeps within which one who is pressed against a wall plans again
CORNER_WAIT = 3  # the same for one who is jostled near its corner
FAR_PERIODS = 20  # a goal is distant if the straight way to it takes this many turns of the rota


class Routes:
    """Behaviours `ask` for their actors, all are answered at once, and then each may `walk`.

    Asking first lets all who share a goal share one field. In the side view, the way is straight along x.
    """

    def __init__(self, ctx: StepContext, waypoints: Waypoints | None) -> None:
        self.ctx = ctx
        self.actors: Actors = ctx.actors
        self.route: stores.Route = ctx.actors.route
        self.waypoints = waypoints
        self.routers: dict[int, Router] = {}
        self.networks: dict[int, WaypointRouter] = {}
        self.behind = stores.Slots()  # by slot: the next in the same bucket of goals
        self.heads: Narrows = memoryview(array("i", [core.NONE]) * GOAL_BUCKETS)
        self.waiting = 0

    def router(self, radius: int) -> Router:
        """The router for a size of body, up to date with the walls."""
        if radius not in self.routers:
            self.routers[radius] = Router(self.ctx.grid.walls, radius)
        router: Router = self.routers[radius]
        router.refresh()
        if router.should_prepare():
            router.prepare()
        return router

    def network(self, radius: int) -> WaypointRouter:
        """The world's waypoints, as they link up now for a size of body."""
        if radius not in self.networks:
            assert self.waypoints is not None
            self.networks[radius] = WaypointRouter(self.waypoints, self.ctx.grid.walls, radius)
        network: WaypointRouter = self.networks[radius]
        network.refresh()
        return network

    def send(self, slot: int, x: int, y: int) -> None:
        """Set a new goal, to be planned for at once."""
        row = self.actors.route_row[slot]
        self.route.goal_x[row], self.route.goal_y[row], self.route.replan_at[row] = x, y, 0

    def ask(self, slot: int) -> None:
        actors = self.actors
        row = actors.route_row[slot]
        now = actors.kinds.clock[actors.kind[slot]]
        if actors.flags[slot] & sim.BLOCKED:
            self.route.replan_at[row] = min(self.route.replan_at[row], now + BLOCKED_WAIT)
        if now < self.route.replan_at[row] or self.ctx.space.side_view:
            return
        self.behind.reserve(actors.used)
        bucket = rng.mix(rng.mix(self.route.goal_x[row] + actors.radius(slot)) + self.route.goal_y[row])
        bucket %= GOAL_BUCKETS
        self.behind.slot[slot] = self.heads[bucket]
        self.heads[bucket] = slot
        self.waiting += 1

    def answer(self) -> None:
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
        slot = head
        while slot != core.NONE:
            pack += self.same_errand(slot, head)
            slot = self.behind.slot[slot]
        router = self.router(actors.radius(head))
        if pack >= FIELD_PACK:
            router.aim_field(
                self.route.goal_x[actors.route_row[head]], self.route.goal_y[actors.route_row[head]]
            )
        slot = head
        while slot != core.NONE:
            if pack >= FIELD_PACK and self.same_errand(slot, head):
                x, y = router.field_leg(actors.x[slot], actors.y[slot])
                self.take_leg(slot, x, y)
            else:
                same = actors.radius(slot) == actors.radius(head)
                self.plan(slot, router if same else self.router(actors.radius(slot)))
            slot = self.behind.slot[slot]

    def same_errand(self, slot: int, other: int) -> bool:
        row = self.actors.route_row[slot]
        its = self.actors.route_row[other]
        return (
            self.route.goal_x[row] == self.route.goal_x[its]
            and self.route.goal_y[row] == self.route.goal_y[its]
            and self.actors.radius(slot) == self.actors.radius(other)
        )

    def plan(self, slot: int, router: Router) -> bool:
        """True if it stands as near to its goal as its body fits."""
        actors = self.actors
        row = actors.route_row[slot]
        x, y = router.first_leg(
            actors.x[slot], actors.y[slot], self.route.goal_x[row], self.route.goal_y[row]
        )
        self.take_leg(slot, x, y)
        return x == actors.x[slot] and y == actors.y[slot]

    def take_leg(self, slot: int, x: int, y: int) -> None:
        actors = self.actors
        route = self.route
        row = actors.route_row[slot]
        period = max(actors.rate(slot) // sim.REPLANS_A_SECOND, 1)
        if x != core.NONE and self.left_to_go(slot) > FAR_PERIODS * period * actors.speed(slot):
            period *= sim.REPLANS_A_SECOND  # the way to a distant goal hardly changes within a second
        route.replan_at[row] = (
            actors.clock(slot) + period - (actors.stagger[slot] + actors.age(slot)) % period
        )
        actors.flags[slot] &= ~sim.DIRECT
        if x == core.NONE or (
            actors.orders[slot] == sim.SENT and actors.speed(slot) == 0 < self.left_to_go(slot)
        ):
            actors.lose_route(slot)
            return
        actors.flags[slot] &= ~sim.NO_ROUTE
        route.corner_x[row], route.corner_y[row] = x, y
        if x == route.goal_x[row] and y == route.goal_y[row]:
            actors.flags[slot] |= sim.DIRECT

    def left_to_go(self, slot: int) -> int:
        """Along the axis on which its goal is farther."""
        row = self.actors.route_row[slot]
        return max(
            abs(self.route.goal_x[row] - self.actors.x[slot]),
            abs(self.route.goal_y[row] - self.actors.y[slot]),
        )

    def walk(self, slot: int) -> bool:
        """Intend this substep's move. True if it ends at the goal, or as near to it as the body fits."""
        actors = self.actors
        route = self.route
        row = actors.route_row[slot]
        if self.ctx.space.side_view:
            if actors.flags[slot] & sim.BLOCKED:
                actors.lose_route(slot)
            else:
                actors.flags[slot] &= ~sim.NO_ROUTE
            return not actors.flags[slot] & sim.ALOFT and self.ctx.approach(
                slot, route.goal_x[row], actors.y[slot]
            )
        if actors.flags[slot] & sim.NO_ROUTE:
            return False
        if actors.flags[slot] & sim.DIRECT:
            return self.ctx.approach(slot, route.goal_x[row], route.goal_y[row])
        away = max(abs(route.corner_x[row] - actors.x[slot]), abs(route.corner_y[row] - actors.y[slot]))
        if away == 0:
            return self.plan(slot, self.router(actors.radius(slot)))
        if self.ctx.approach(slot, route.corner_x[row], route.corner_y[row]):
            route.replan_at[row] = 0
        elif actors.flags[slot] & sim.JOSTLED and away < sim.CORNER_RADII * actors.radius(slot):
            # In a crowd few get to stand on the corner itself; most are carried past it.
            route.replan_at[row] = min(route.replan_at[row], actors.clock(slot) + 1 + CORNER_WAIT)
        return False
