# cython: boundscheck=False, cdivision=True
"""One box that walks, climbs and flies among land, platforms and other boxes. Every pixel of its way is tested.

Motors and the search for routes both move by this, so a route that was found can be made. Indices are checked against
the map's size, and against `count`.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.core.columns import Octets, Wides
from tickfolk.core.kernels import nogil
from tickfolk.space import arrays
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.solids import Solids

# Numbers: the left, right, top and bottom of where the body would overlap it, and whether it has sides.
BOX = 5
RUNG_GAP = 4  # between the rows in which it feels for a ladder


class Body:
    """`x`, `y`, `vx` and `vy` are in fixed point. A `column` and a `row` are those of its feet, in whole pixels."""

    def __init__(self, solids: Solids) -> None:
        self.solids = solids
        self.boxes: Wides = arrays.longs([0] * BOX)
        self.topped: Octets = solids.topped
        self.x = self.y = self.vx = self.vy = 0
        self.climb = self.gravity = self.top_speed = self.jump = 0
        self.deepest = core.NEVER  # the first row in which it drowns
        self.rest = 0  # of a move along x that a landing cut short
        self.netted = False
        self.resize(0, 1, True)

    def resize(self, half: int, tall: int, has_weight: bool) -> None:
        """One without weight passes through platforms. The boxes are forgotten."""
        self.half, self.tall = half, tall
        plane = self.solids.plane(half, tall)
        self.cells: Octets = self.solids.marks if plane >> land.BYTE else self.solids.cells
        self.plane = plane >> land.BYTE if plane >> land.BYTE else plane
        self.width, self.height = self.solids.width if plane else 0, self.solids.height
        self.has_weight = has_weight
        self.heeds_tops: bool = has_weight and self.solids.has_tops
        self.count = 0

    def add_box(self, left: int, top: int, right: int, bottom: int, has_sides: bool) -> None:
        """Pixels that hold it, and with sides also stop it; unless it is in them already."""
        at = self.count * BOX
        if at == len(self.boxes):
            self.boxes = arrays.grown(self.boxes, 2 * at)
        self.boxes[at], self.boxes[at + 1] = left - self.half, right + self.half
        self.boxes[at + 2], self.boxes[at + 3] = top, bottom + self.tall - 1
        self.boxes[at + 4] = has_sides
        self.count += not self.is_in_box(at, pixel(self.x), pixel(self.y)) if has_sides else self.has_weight

    def is_in_box(self, at: int, column: int, row: int) -> bool:
        return (
            self.boxes[at] <= column <= self.boxes[at + 1] and self.boxes[at + 2] <= row <= self.boxes[at + 3]
        )

    def in_land(self, column: int, row: int) -> bool:
        if 0 <= column < self.width and 0 <= row < self.height:
            return self.cells[row * self.width + column] & self.plane != 0
        return self.solids.hit(column, row, self.half, self.tall, 0)

    def hit(self, column: int, row: int) -> bool:
        if self.count == 0 and 0 <= column < self.width and 0 <= row < self.height:
            return self.cells[row * self.width + column] & self.plane != 0
        return self.in_anything(column, row)

    def in_anything(self, column: int, row: int) -> bool:
        for box in range(self.count):
            if self.boxes[box * BOX + 4] and self.is_in_box(box * BOX, column, row):
                return True
        return self.in_land(column, row)

    def on_top(self, column: int, row: int) -> bool:
        """Whether it stands on what holds only from above."""
        return self.on_platform(column, row) or (self.count != 0 and self.on_boxes(column, row))

    def on_platform(self, column: int, row: int) -> bool:
        return self.has_tops_in(row + 1) and self.has_top(column, row + 1)

    def has_tops_in(self, row: int) -> bool:
        return self.heeds_tops and 0 <= row < self.height and self.topped[row] != 0

    def has_top(self, column: int, row: int) -> bool:
        width, found = self.solids.width, 0
        for at in range(
            row * width + max(column - self.half, 0), row * width + min(column + self.half + 1, width)
        ):
            found |= self.solids.marks[at]
        return found & land.TOP_MARK != 0

    def on_boxes(self, column: int, row: int) -> bool:
        for box in range(self.count):
            at = box * BOX
            if self.boxes[at + 2] == row + 1 and self.boxes[at] <= column <= self.boxes[at + 1]:
                return True
        return False

    def holds(self, column: int, row: int) -> bool:
        if self.count == 0 and 0 <= column < self.width and 0 <= row + 1 < self.height:
            if self.cells[(row + 1) * self.width + column] & self.plane:
                return True
            return self.heeds_tops and self.topped[row + 1] != 0 and self.has_top(column, row + 1)
        return self.in_anything(column, row + 1) or self.on_top(column, row)

    def stands(self) -> bool:
        return self.holds(pixel(self.x), pixel(self.y))

    def highest_top(self, column: int, row: int, most: int) -> int:
        """The row on a platform that is up to so much higher, with no land between; or else its own."""
        best, near = row, self.count
        for above in range(max(row + 1 - most, 0), min(row + 1, self.height) if self.heeds_tops else 0):
            near |= self.topped[above]
        for rise in range(1, most + 1 if near else 0):
            if self.on_top(column, row - rise) and self.room(column, row, rise) == rise:
                best = row - rise
        return best

    def floor_below(self, column: int, row: int, end: int) -> int:
        """The first row from its own in which it is held, or `end`."""
        if self.count == 0 and not self.heeds_tops and 0 <= column < self.width and row >= -1:
            last = min(end, self.height - 1)
            while row < last and not self.cells[(row + 1) * self.width + column] & self.plane:
                row += 1
        while row < end and not self.holds(column, row):
            row += 1
        return row

    def room(self, column: int, row: int, most: int) -> int:
        """How far it could rise, up to `most`."""
        rise = 0
        while rise < most and not self.hit(column, row - rise - 1):
            rise += 1
        return rise

    def step(self, column: int, row: int, way: int) -> int:
        """The row in which it is after a step of one pixel, or WALL or EDGE. It never climbs through a roof."""
        to = column + way
        if self.hit(to, row):
            for rise in range(1, self.climb + 1):
                if self.hit(column, row - rise):
                    break
                if not self.hit(to, row - rise):
                    return row - rise
            return land.WALL
        if self.heeds_tops or self.count:
            row = self.highest_top(to, row, self.climb)
        for down in range(self.climb + 1):
            if self.holds(to, row + down):
                return row + down
        return land.EDGE

    def walk(self, dx: int, careful: bool) -> int:
        """Returns BESIDE if it was stopped, and BELOW if it stands. One who is careful stops at edges and water."""
        goal = self.x + dx
        column, row, end = pixel(self.x), pixel(self.y), pixel(goal)
        way = 1 if dx > 0 else -1
        contact = land.BELOW
        while column != end:
            to = self.step(column, row, way)
            if to == land.WALL or (careful and to >= self.deepest):
                break
            column += way
            contact = 0 if to == land.EDGE else land.BELOW
            row = row if to == land.EDGE else to
        pressing = dx != 0 and (goal - column * core.ONE) * way > 0 and self.hit(column + way, row)
        if column != end or (pressing and self.step(column, row, way) == land.WALL):
            goal, contact = column * core.ONE, contact | land.BESIDE
        self.x, self.y = goal, row * core.ONE
        return contact

    def glide(self, dx: int, dy: int, lands: bool) -> int:
        """A straight move that slides along what it meets, or ends where it `lands`. Returns what it is against."""
        goal_x, goal_y = self.x + dx, self.y + dy
        column, row = pixel(self.x), pixel(self.y)
        wide, deep = abs(pixel(goal_x) - column), abs(pixel(goal_y) - row)
        way, down = 1 if dx > 0 else -1, 1 if dy > 0 else -1
        across, error = wide, deep - wide
        held = dy > 0 and self.holds(column, row)
        for _ in range(wide + deep):
            if held and lands:
                break
            if error < 0 or (error == 0 and across):
                column += 0 if self.hit(column + way, row) else way
                across, error = across - 1, error + 2 * deep
            else:
                row += 0 if held or (dy < 0 and self.hit(column, row - 1)) else down
                error -= 2 * wide
            held = dy > 0 and self.holds(column, row)
        contact = land.BELOW if held else 0
        if dx != 0 and (goal_x - column * core.ONE) * way > 0 and self.hit(column + way, row):
            contact |= land.BESIDE
        if dy < 0 and goal_y < row * core.ONE and self.hit(column, row - 1):
            contact |= land.ABOVE
        self.x = goal_x if column == pixel(goal_x) and not contact & land.BESIDE else column * core.ONE
        self.y = goal_y if row == pixel(goal_y) and not contact & ~land.BESIDE else row * core.ONE
        self.rest = across * way * core.ONE
        return contact

    def fall(self) -> int:
        """One substep in the air. A ceiling stops its rise."""
        self.vx = min(max(self.vx, -self.top_speed), self.top_speed)
        self.vy = min(max(self.vy + self.gravity, -self.top_speed), self.top_speed)
        contact = self.glide(self.vx, self.vy, True)
        if contact & land.ABOVE:
            self.vy = 0
        return contact

    def take_off(self, leg: int, way: int) -> None:
        """From the centre of its pixel."""
        column, row = pixel(self.x), pixel(self.y)
        right, down = way * (leg == land.STEP_OFF), 1 if leg == land.SINK else 0
        if not self.hit(column + right, row + down):
            column, row = column + right, row + down
        self.x, self.y = column * core.ONE, row * core.ONE
        self.vx, self.vy = 0, -self.jump if leg == land.JUMP else 0

    def sweep(self, dx: int, dy: int) -> int:
        """It moves in equal steps of under a pixel, x before y, up to the first that is blocked."""
        dx, dy, steps = in_steps(dx, dy)
        if self.surely_clear(self.x + core.HALF, self.y + core.HALF, dx, dy, steps):
            self.x, self.y = self.x + dx * steps, self.y + dy * steps
            return 0
        row = pixel(self.y)
        for _ in range(steps):
            column = pixel(self.x + dx)
            if column != pixel(self.x) and self.hit(column, row):
                return land.BESIDE
            self.x += dx
            if pixel(self.y + dy) != row and (
                self.holds(column, row) if dy > 0 else self.hit(column, row - 1)
            ):
                return land.BELOW if dy > 0 else land.ABOVE
            self.y += dy
            row = pixel(self.y)
        return 0

    @nogil
    def surely_clear(self, x: int, y: int, dx: int, dy: int, steps: int) -> bool:
        """Most flight is through clear air well inside the map, and that is told without a branch a step."""
        room = min(x, y, (self.width << core.SHIFT) - x, (self.height << core.SHIFT) - y)
        if room <= steps << core.SHIFT or self.count or (self.heeds_tops and dy > 0):
            return False
        met = 0
        for _ in range(steps):
            x += dx
            met |= self.cells[(y >> core.SHIFT) * self.width + (x >> core.SHIFT)]
            y += dy
            met |= self.cells[(y >> core.SHIFT) * self.width + (x >> core.SHIFT)]
        return met & self.plane == 0

    def rung(self, column: int, row: int) -> int:
        """A column of ladder that is within its width in a row, or NONE."""
        return self.solids.marked(column - self.half, column + self.half, row, land.LADDER_MARK)

    def ladder_row(self, column: int, row: int) -> int:
        """The lowest in which it is on a ladder, or NEVER."""
        top = row - self.tall + 1
        while self.solids.has_ladders and row >= top:
            if self.rung(column, row) != core.NONE:
                return row
            row = max(row - RUNG_GAP, top) if row > top else row - 1
        return core.NEVER

    def on_ladder(self, column: int, row: int) -> bool:
        return self.ladder_row(column, row) != core.NEVER

    def ladder_line(self, column: int, row: int) -> int:
        """The middle of the ladder that it is on or stands on, or NEVER. A net has a line every NODE_GAP."""
        solids = self.solids
        at = row + 1 if self.rung(column, row + 1) != core.NONE else self.ladder_row(column, row)
        if at == core.NEVER:
            return core.NEVER
        left = right = (
            column if solids.marked(column, column, at, land.LADDER_MARK) >= 0 else self.rung(column, at)
        )
        while (
            column - left < land.WIDEST_LADDER
            and solids.marked(left - 1, left - 1, at, land.LADDER_MARK) >= 0
        ):
            left -= 1
        while (
            right - column < land.WIDEST_LADDER
            and solids.marked(right + 1, right + 1, at, land.LADDER_MARK) >= 0
        ):
            right += 1
        self.netted = right - left >= land.WIDEST_LADDER
        if not self.netted:
            return left + right >> 1
        line = min(max(column, left), right) & -land.NODE_GAP
        return line if line >= left else line + land.NODE_GAP

    def can_climb(self, column: int, row: int, down: int) -> bool:
        """By one pixel. It passes down through a platform only where the ladder goes on."""
        if self.hit(column, row + down):
            return False
        if down > 0 and self.rung(column, row + 1) != core.NONE:
            return True
        return self.on_ladder(column, row) and (down < 0 or not self.on_top(column, row))

    def scale(self, dy: int) -> None:
        """Up or down a ladder, as far as that goes."""
        column, row, goal = pixel(self.x), pixel(self.y), self.y + dy
        down = 1 if dy > 0 else -1
        while row != pixel(goal) and self.can_climb(column, row, down):
            row += down
        at_end = (goal - row * core.ONE) * down > 0 and not self.can_climb(column, row, down)
        self.y = row * core.ONE if at_end else goal

    def next_foothold(self, column: int, end: int, row: int, hanging: bool) -> int:
        """The first column up to `end` in which it fits, and stands or may be `hanging` on a ladder; or `end`."""
        plain = self.count == 0 and 0 <= row < self.height - 1 and not (hanging or self.has_tops_in(row + 1))
        at, last = row * self.width, min(end, self.width) - 1 if plain else 0
        while column < end:
            while (
                0 <= column < last
                and not ~self.cells[at + column] & self.cells[at + self.width + column] & self.plane
            ):
                column += 1
            if not self.hit(column, row) and (
                self.holds(column, row) or (hanging and self.on_ladder(column, row))
            ):
                break
            column += 1
        return column


@nogil
def pixel(position: int) -> int:
    return (position + core.HALF) >> core.SHIFT


@nogil
def in_steps(dx: int, dy: int) -> tuple[int, int, int]:
    """Each of under a pixel, and how many they are."""
    steps = (max(abs(dx), abs(dy)) >> core.SHIFT) + 1
    return fixed.divide(dx, steps), fixed.divide(dy, steps), steps
