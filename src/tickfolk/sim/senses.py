"""Who an actor can see, touch or go after. Where several qualify the nearest wins, and then the lowest id."""

from __future__ import annotations

from tickfolk.core import angles
from tickfolk.core import constants as core
from tickfolk.sim import constants as sim
from tickfolk.sim.actors import Actors
from tickfolk.sim.nearby import Nearby
from tickfolk.sim.terrain.body import Body
from tickfolk.space.grid.walls import Walls


class Senses:
    """Keeps a roster for each name that is asked after, made again when first needed after anyone moves."""

    def __init__(self, actors: Actors, walls: Walls, body: Body) -> None:
        self.actors = actors
        self.walls = walls
        self.body = body
        self.rosters: dict[int, Nearby] = {}
        self.stamp = 0

    def forget(self) -> None:
        self.stamp += 1

    def roster(self, who: int, own_team: int) -> Nearby:
        """The living actors of a kind or team; of any team but `own_team` for ENEMY; or ANYONE."""
        actors = self.actors
        key = sim.ANYONE - 2 - own_team if who == sim.ENEMY else who
        if key not in self.rosters:
            self.rosters[key] = Nearby(actors)
        roster = self.rosters[key]
        if roster.stamp != self.stamp:
            roster.stamp = self.stamp
            roster.clear()
            for slot in range(actors.used):
                if self.answers_to(slot, who, own_team) and actors.living(slot):
                    roster.add(slot)
            roster.build(roster.fair_cell())
        return roster

    def answers_to(self, slot: int, who: int, own_team: int) -> bool:
        """A shot or an effect has its maker's team, but is found only by the name of its kind."""
        actors = self.actors
        if who == sim.ANYONE or actors.rules.kind_name[actors.kind[slot]] == who:
            return True
        team = actors.team[slot]
        if actors.owner[slot] != core.NONE and actors.rules.state_passable[actors.state[slot]]:
            return False
        return team == who or (who == sim.ENEMY and team != core.NONE and team != own_team)

    def nearest(self, slot: int, who: int, within: int, half_cone: int) -> int:
        """The nearest within a range, or NONE. With a `half_cone` that is not NONE, it must be in sight."""
        actors = self.actors
        roster = self.roster(who, actors.team[slot])
        if roster.count == 0:
            return core.NONE
        x = actors.x[slot]
        y = actors.y[slot]
        outside = max(roster.left - x, x - roster.right, roster.top - y, y - roster.bottom, 0)
        span = max(x - roster.left, roster.right - x, y - roster.top, roster.bottom - y)
        reach = within if roster.count <= sim.SHORT_ROSTER else outside + 2 * roster.cell
        tried = core.NONE
        while tried < within:
            reach = within if reach >= span else min(reach, within)
            best = core.NONE
            least = reach
            for i in range(roster.gather(x - reach, y - reach, x + reach, y + reach)):
                other = roster.found[i]
                if other == slot or max(abs(actors.x[other] - x), abs(actors.y[other] - y)) > least:
                    continue
                distance = actors.distance(slot, other)
                if (
                    distance <= tried
                    or not self.beats(other, distance, best, least)
                    or not actors.living(other)
                ):
                    continue
                if half_cone == core.NONE or self.in_sight(slot, other, half_cone):
                    best = other
                    least = distance
            if best != core.NONE:
                return best
            tried = reach
            reach += reach - outside + roster.cell
        return core.NONE

    def beats(self, other: int, measure: int, best: int, least: int) -> bool:
        if measure != least:
            return measure < least
        return best == core.NONE or self.actors.serial[other] < self.actors.serial[best]

    def in_sight(self, slot: int, other: int, half_cone: int) -> bool:
        actors = self.actors
        if half_cone < core.HALF_TURN:
            bearing = angles.heading_of(actors.x[other] - actors.x[slot], actors.y[other] - actors.y[slot])
            if abs(angles.between(actors.heading[slot], bearing)) > half_cone:
                return False
        if self.body.in_use:
            return self.body.sees(slot, other)
        return self.walls.sees(actors.x[slot], actors.y[slot], actors.x[other], actors.y[other])

    def touching(self, slot: int, who: int) -> int:
        """The one whose body is deepest in its own, or just beside it, or NONE. Shots can be touched too."""
        actors = self.actors
        roster = self.roster(who, actors.team[slot])
        reach = actors.radius(slot) + roster.widest + sim.TOUCH_SLACK
        x = actors.x[slot]
        y = actors.y[slot]
        best = core.NONE
        least = sim.TOUCH_SLACK
        for i in range(roster.gather(x - reach, y - reach, x + reach, y + reach)):
            other = roster.found[i]
            if other == slot or not (
                actors.tangible(other) or actors.rules.state_airborne[actors.state[other]]
            ):
                continue
            gap = actors.gap(slot, other)
            if self.beats(other, gap, best, least) and self.in_sight(slot, other, core.HALF_TURN):
                best = other
                least = gap
        return best

    def target(self, slot: int) -> int:
        """Its living target. Without one, the nearest that its kind `targets` becomes it. May be NONE."""
        actors = self.actors
        target = actors.living_target(slot)
        if target != core.NONE:
            return target
        if actors.target[slot] != core.NONE:
            actors.flags[slot] |= sim.TARGET_DIED
        return self.retarget(slot)

    def retarget(self, slot: int) -> int:
        actors = self.actors
        target = self.nearest(slot, actors.rules.kind_targets[actors.kind[slot]], sim.ANY_DISTANCE, core.NONE)
        if target != core.NONE:
            actors.aim_at(slot, target)
        return target

    def note(self, slot: int, other: int) -> None:
        """Take one who has just been noticed as the target, and remember where."""
        actors = self.actors
        actors.aim_at(slot, other)
        actors.seen_x[slot] = actors.x[other]
        actors.seen_y[slot] = actors.y[other]
        actors.flags[slot] |= sim.SEEN
