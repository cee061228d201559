"""Takes actors to their goals round the walls. An actor holds only its next corner, and plans on a rota."""

from __future__ import annotations

from array import array

from tickfolk.core import constants as core
from tickfolk.core import dice
from tickfolk.core.columns import Table
from tickfolk.sim import constants as sim
from tickfolk.sim.actors import Actors
from tickfolk.space.grid.walls import Walls
from tickfolk.space.navigation.router import Router

BLOCKED_BEATS = 12  # one who is pressed against a wall plans again within this many
FAR_PERIODS = 20  # a goal is distant if the straight way to it takes this many turns of the rota


class Routes:
    """A move calls `ask` for each of its actors, then `answer` once, then `walk` for each.

    Asking first lets all who share a goal share one field.
    """

    def __init__(self, actors: Actors, walls: Walls) -> None:
        self.actors = actors
        self.walls = walls
        self.routers: dict[int, Router] = {}
        self.table = Table()
        self.behind = self.table.ints("behind", "i")  # the next in the same bucket of goals
        self.heads = memoryview(array("i", [core.NONE]) * sim.GOAL_BUCKETS)
        self.waiting = 0

    def router(self, radius: int) -> Router:
        """The router for a size of body, up to date with the walls."""
        if radius not in self.routers:
            self.routers[radius] = Router(self.walls, radius)
        router = self.routers[radius]
        router.refresh()
        if router.should_prepare():
            router.prepare()
        return router

    def send(self, slot: int, x: int, y: int) -> None:
        """Set a new goal, to be planned for at once."""
        self.actors.goal_x[slot] = x
        self.actors.goal_y[slot] = y
        self.actors.replan[slot] = 0

    def ask(self, slot: int) -> None:
        actors = self.actors
        if actors.flags[slot] & sim.BLOCKED:
            actors.replan[slot] = min(actors.replan[slot], BLOCKED_BEATS)
        if actors.replan[slot] > 0:
            actors.replan[slot] -= 1
            return
        if actors.used > len(self.behind):
            self.table.reserve(actors.used)
            self.behind = self.table.ints("behind", "i")
        bucket = dice.mix(dice.mix(actors.goal_x[slot] + actors.radius(slot)) + actors.goal_y[slot])
        bucket %= sim.GOAL_BUCKETS
        self.behind[slot] = self.heads[bucket]
        self.heads[bucket] = slot
        self.waiting += 1

    def answer(self) -> None:
        if self.waiting == 0:
            return
        self.waiting = 0
        for bucket in range(sim.GOAL_BUCKETS):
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
            slot = self.behind[slot]
        router = self.router(actors.radius(head))
        if pack >= sim.FIELD_PACK:
            router.aim_field(actors.goal_x[head], actors.goal_y[head])
        slot = head
        while slot != core.NONE:
            if pack >= sim.FIELD_PACK and self.same_errand(slot, head):
                x, y = router.field_leg(actors.x[slot], actors.y[slot])
            else:
                own = (
                    router if actors.radius(slot) == actors.radius(head) else self.router(actors.radius(slot))
                )
                x, y = own.first_leg(actors.x[slot], actors.y[slot], actors.goal_x[slot], actors.goal_y[slot])
            self.take_leg(slot, x, y)
            slot = self.behind[slot]

    def same_errand(self, slot: int, other: int) -> bool:
        actors = self.actors
        return (
            actors.goal_x[slot] == actors.goal_x[other]
            and actors.goal_y[slot] == actors.goal_y[other]
            and actors.radius(slot) == actors.radius(other)
        )

    def take_leg(self, slot: int, x: int, y: int) -> None:
        actors = self.actors
        period = max(actors.rules.kind_rate[actors.kind[slot]] // sim.REPLANS_A_SECOND, 1)
        far = max(abs(actors.goal_x[slot] - actors.x[slot]), abs(actors.goal_y[slot] - actors.y[slot]))
        if x != core.NONE and far > FAR_PERIODS * period * actors.speed(slot):
            period *= sim.REPLANS_A_SECOND  # the way to a distant goal hardly changes within a second
        actors.replan[slot] = period - 1 - (actors.serial[slot] + actors.age[slot]) % period
        actors.flags[slot] &= ~sim.DIRECT
        if x == core.NONE:
            actors.lose_route(slot)
            return
        actors.flags[slot] &= ~sim.NO_ROUTE
        actors.way_x[slot] = x
        actors.way_y[slot] = y
        if x == actors.goal_x[slot] and y == actors.goal_y[slot]:
            actors.flags[slot] |= sim.DIRECT

    def walk(self, slot: int) -> bool:
        """Ask for this beat's move. True if it ends at the goal, or as near to it as the body fits."""
        actors = self.actors
        if actors.flags[slot] & sim.NO_ROUTE:
            return False
        if actors.flags[slot] & sim.DIRECT:
            return actors.approach(slot, actors.goal_x[slot], actors.goal_y[slot])
        dx = actors.way_x[slot] - actors.x[slot]
        dy = actors.way_y[slot] - actors.y[slot]
        if dx == 0 and dy == 0:
            return self.stays(slot)
        if actors.approach(slot, actors.way_x[slot], actors.way_y[slot]):
            actors.replan[slot] = 0
        elif actors.flags[slot] & sim.JOSTLED and max(abs(dx), abs(dy)) < sim.CORNER_RADII * actors.radius(
            slot
        ):
            # In a crowd few get to stand on the corner itself; most are carried past it.
            actors.replan[slot] = min(actors.replan[slot], sim.CORNER_BEATS)
        return False

    def stays(self, slot: int) -> bool:
        """It stands on its corner. That is the end if the goal is one where the body does not fit."""
        actors = self.actors
        router = self.router(actors.radius(slot))
        x, y = router.first_leg(actors.x[slot], actors.y[slot], actors.goal_x[slot], actors.goal_y[slot])
        self.take_leg(slot, x, y)
        return x == actors.x[slot] and y == actors.y[slot]
