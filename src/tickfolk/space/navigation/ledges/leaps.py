"""Tries the leaps that a walker can make from one place, by making them.

A leap is a take-off, a `delay` in which it only rises, some `steps` at full speed to one side, and a straight fall.
It may `grab` a ladder in one of its substeps. A *plan* is all that in one number.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.columns import Wides
from tickfolk.space import arrays
from tickfolk.space.terrain import body as pixels
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.body import Body

# Pixels between two tries of a straight fall; otherwise the body's width, so that none is missed.
LEAST_GAP = 4
EVEN_TRIES = 16  # after each so many, that gap doubles
PENALTY = 12  # pixels that it would rather walk than leave the ground


class Leaps:
    """`found` has LANDING numbers for each of `count`: a plan, a cost, and a column and a row. In water that is NEVER.

    `left` to `bottom` enclose every place that has been looked at since `begin`.
    """

    def __init__(self, body: Body, speed: int, longest: int) -> None:
        self.body = body
        self.speed = speed
        self.longest = longest  # substeps
        self.pixel_cost = max(land.SUBSTEP_COST * core.ONE // speed, 1)
        self.rise = 0  # in pixels
        for substep in range(1, min(body.jump // max(body.gravity, 1), longest) + 1):
            self.rise += body.jump - substep * body.gravity
        self.rise = pixels.pixel(self.rise)
        self.found: Wides = arrays.longs([0] * land.LANDING)
        self.begin(0, 0)

    def begin(self, column: int, row: int) -> None:
        self.column = self.left = self.right = column
        self.row = self.top = self.bottom = row
        self.count = 0

    def note(self, column: int, row: int) -> None:
        self.left, self.right = min(self.left, column), max(self.right, column)
        self.top, self.bottom = min(self.top, row), max(self.bottom, row)

    def try_all(self) -> None:
        """Those that end where it could have walked are left out."""
        body, column, row = self.body, self.column, self.row
        self.stands: bool = body.holds(column, row)
        for side in range(2):
            way = 2 * side - 1
            if not self.stands:
                self.arc(land.LET_GO, way, core.NEVER)
            elif body.step(column, row, way) == land.EDGE:
                self.arc(land.STEP_OFF, way, core.NEVER)
            if self.rise:
                self.arc(land.JUMP, way, core.NEVER)
                lip = self.lip(column, row, way) if self.stands else core.NEVER
                if lip != core.NEVER:
                    self.arc(land.JUMP, way, lip)
        if self.stands and not body.hit(column, row + 1) and body.rung(column, row + 1) == core.NONE:
            self.arc(land.SINK, 0, core.NEVER)

    def lip(self, column: int, row: int, way: int) -> int:
        """The row in which an overhang begins just beside it, if it can rise past that; or NEVER."""
        body = self.body
        beside = body.step(column, row, way) if self.rise else land.WALL
        if beside == land.WALL:
            return core.NEVER
        beside = min(beside, row)
        lip = beside - body.room(column + way, beside, self.rise) - 1
        clears = (
            lip >= row - self.rise
            and body.room(column, row, row - lip + body.climb) == row - lip + body.climb
        )
        return lip if clears else core.NEVER

    def arc(self, leg: int, way: int, lip: int) -> None:
        """It steers once it has risen to the row `lip`. Every so often on the way, a straight fall is tried."""
        body = self.body
        self.leg, self.way, self.delay, self.touching = (
            leg,
            way,
            0,
            self.touches_ladder(self.column, self.row),
        )
        self.walked_column, self.walked_row = self.column, self.row if self.stands else land.WALL
        body.x, body.y = self.column * core.ONE, self.row * core.ONE
        body.take_off(leg, way)
        while pixels.pixel(body.y) > lip:
            body.fall()
            self.delay += 1
            if body.vy >= 0:
                return
        gap = max(2 * body.half + 1, LEAST_GAP)
        tried = self.column if way < 0 and leg != land.STEP_OFF else core.NEVER  # straight up is tried once
        tries = 0
        for steps in range(self.longest - self.delay):
            if abs(pixels.pixel(body.x) - tried) >= gap << (tries // EVEN_TRIES):
                tried, tries = pixels.pixel(body.x), tries + 1
                self.drop(steps)
            if way == 0 or self.flies(way * self.speed, steps + 1, self.delay + steps + 1):
                return

    def drop(self, steps: int) -> None:
        """Where a straight fall ends depends only on how high it still rises. Among ladders, each substep counts."""
        body = self.body
        column, start = pixels.pixel(body.x), pixels.pixel(body.y)
        y, vy, flown = body.y, body.vy + body.gravity, self.delay + steps
        while vy < 0:
            y, vy, flown = y + vy, vy + body.gravity, flown + 1
        top, end = (
            start - body.room(column, start, start - pixels.pixel(y)),
            min(body.deepest, body.height + body.tall),
        )
        row = body.floor_below(column, top, end)
        if body.solids.has_ladder(column, top - body.tall, row):
            self.drop_by_steps(steps)
            return
        self.note(column, top)
        self.note(column, row)
        flown += fixed.isqrt(
            2 * ((row - top) * core.ONE + abs(vy) * abs(vy) // (2 * body.gravity)) // body.gravity
        )
        flown = max(flown - vy // body.gravity + 1, self.delay + steps + 1)
        if flown <= self.longest and (row >= end or not self.walks_to(column, row)):
            self.add(steps, 0, flown, column, row if row < end else core.NEVER)

    def drop_by_steps(self, steps: int) -> None:
        body = self.body
        x, y, vy, touching = body.x, body.y, body.vy, self.touching
        flown = self.delay + steps + 1
        while flown <= self.longest and not self.flies(0, steps, flown):
            flown += 1
        body.x, body.y, body.vy, self.touching = x, y, vy, touching

    def flies(self, vx: int, steps: int, flown: int) -> bool:
        """One substep, after which it has `flown` so many. Returns whether the leap is over."""
        body = self.body
        body.vx = vx
        contact = body.fall()
        column, row = pixels.pixel(body.x), pixels.pixel(body.y)
        self.note(column, row)
        if row >= min(body.deepest, body.height + body.tall):
            self.add(steps, 0, flown, column, core.NEVER)
            return True
        if contact & land.BELOW:
            if not self.walks_to(column, row):
                self.add(steps, 0, flown, column, row)
            return True
        if body.solids.has_ladders and self.touching != self.touches_ladder(column, row):
            self.touching = not self.touching
            if self.touching:
                self.add(steps, flown, flown, column, row)
        return False

    def touches_ladder(self, column: int, row: int) -> bool:
        solids = self.body.solids
        return (
            solids.marked(column, column, row, land.LADDER_MARK) != core.NONE
            or solids.marked(column, column, row - self.body.tall + 1, land.LADDER_MARK) != core.NONE
        )

    def walks_to(self, column: int, row: int) -> bool:
        """The landings of an arc come in order, so one walk serves for them all."""
        while self.walked_column != column and self.walked_row < self.body.deepest:
            self.note(self.walked_column, self.walked_row)
            self.walked_row = self.body.step(self.walked_column, self.walked_row, self.way)
            self.walked_column += self.way
        return self.walked_column == column and self.walked_row == row

    def add(self, steps: int, grab: int, flown: int, column: int, row: int) -> None:
        at = self.count * land.LANDING
        if at == len(self.found):
            self.found = arrays.grown(self.found, 2 * at)
        self.found[at] = plan_of(self.leg, self.way) | (
            self.delay << land.DELAY_AT | steps << land.STEPS_AT | grab << land.GRAB_AT
        )
        self.found[at + 1] = flown * land.SUBSTEP_COST + PENALTY * self.pixel_cost
        self.found[at + 2], self.found[at + 3] = column, row
        self.count += 1

    def replay(self, plan: int, column: int, row: int) -> tuple[int, int]:
        """Where a leap ends."""
        self.body.x, self.body.y = column * core.ONE, row * core.ONE
        self.body.take_off(leg_of(plan), way_of(plan))
        delay, steps = part_of(plan, land.DELAY_AT), part_of(plan, land.STEPS_AT)
        return self.fly_on(way_of(plan) * self.speed, delay, steps, part_of(plan, land.GRAB_AT))

    def fly_on(self, vx: int, delay: int, steps: int, grab: int) -> tuple[int, int]:
        """The same for the body as it is."""
        body = self.body
        for flown in range(2 * self.longest):
            body.vx = vx * (delay <= flown < delay + steps)
            if body.fall() & land.BELOW or flown + 1 == grab:
                break
            if pixels.pixel(body.y) >= body.deepest:
                break
        return pixels.pixel(body.x), pixels.pixel(body.y)


def plan_of(leg: int, way: int) -> int:
    """For a climb, `way` is along y."""
    return leg << 1 | (way > 0)


def leg_of(plan: int) -> int:
    return (plan & (1 << land.DELAY_AT) - 1) >> 1


def way_of(plan: int) -> int:
    return 2 * (plan & 1) - 1


def part_of(plan: int, at: int) -> int:
    return plan >> at & (1 << land.PART_BITS) - 1
