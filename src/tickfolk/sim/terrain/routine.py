"""The beats of `roam` in which nothing happens: a plain step, or flight through clear air, well within the map.

Nearly all beats are such, so they are made here in one tight loop. It changes an actor just as the whole rule
would, or not at all.
"""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.sim.beat import Beat
from tickfolk.sim.terrain import constants as side


class Routine:
    """`roam` sets the numbers of one state, and calls `fence`. A probe that it lacks is at (0, 0)."""

    def __init__(self, beat: Beat) -> None:
        self.beat = beat
        body = self.beat.body
        self.cells = body.solids.cells
        self.width = body.solids.width
        self.height = min(body.solids.height, body.deep)
        self.rising = body.names[side.JUMP]
        self.falling = body.names[side.FALL]
        self.plane = self.speed = self.climb = self.drop = self.roof = self.walking = 0
        self.far_x = self.far_y = self.close_x = self.close_y = self.gravity = self.top_speed = 0

    def fence(self) -> None:
        """Find the part of the map from which no probe and no step can leave it, or reach the water."""
        self.left = max(abs(self.far_x), abs(self.close_x), (self.speed >> core.SHIFT) + 2)
        self.right = self.width - self.left
        self.top = max(self.roof, self.far_y, self.close_y, self.climb)
        self.bottom = self.height - max(self.drop + 1, -self.far_y, -self.close_y)

    def run(self, count: int, state: int) -> int:
        """Serve those of `beat.verdict[:count]` who are in a state. Returns how many are left there, in order."""
        actors = self.beat.actors
        pending, states, ages, flags = self.beat.verdict, actors.state, actors.age, actors.flags
        headings, actions, xs, ys = actors.heading, actors.action, actors.x, actors.y
        vxs, vys, moved_x, moved_y = actors.goal_x, actors.goal_y, actors.moved_x, actors.moved_y
        rest = 0
        for i in range(count):
            slot = pending[i]
            x = xs[slot]
            y = ys[slot]
            column = (x + core.HALF) >> core.SHIFT
            row = (y + core.HALF) >> core.SHIFT
            dx = 0
            dy = core.NEVER
            if states[slot] != state or ages[slot] == 0:
                pass
            elif flags[slot] & side.ALOFT:
                vx = vxs[slot]
                vy = vys[slot] + self.gravity
                fastest = max(abs(vx), abs(vy))
                room = min(column, row, self.width - 1 - column, self.height - 1 - row) * core.ONE
                shown = self.rising if vy < 0 else self.falling
                if fastest <= self.top_speed and fastest < room and actions[slot] == shown:
                    steps = (fastest >> core.SHIFT) + 1
                    wide, tall = abs(vx), abs(vy)  # these three are 32 bits, which divide much faster
                    across = wide // steps
                    down = tall // steps
                    across *= 1 - 2 * (vx < 0)
                    down *= 1 - 2 * (vy < 0)
                    if self.is_clear(x + core.HALF, y + core.HALF, across, down, steps):
                        vys[slot] = vy
                        dx = across * steps
                        dy = down * steps
            elif (
                self.left <= column < self.right
                and self.top <= row < self.bottom
                and actions[slot] == self.walking
            ):
                way = 1 - 2 * (
                    (headings[slot] > core.QUARTER_TURN) & (headings[slot] < 3 * core.QUARTER_TURN)
                )
                dx = way * self.speed
                down = self.step(
                    row * self.width + column, way, ((x + dx + core.HALF) >> core.SHIFT) - column
                )
                if down != core.NEVER:
                    dy = (row + down) * core.ONE - y
            if dy == core.NEVER:
                pending[rest] = slot
                rest += 1
            else:
                xs[slot] = x + dx
                ys[slot] = y + dy
                moved_x[slot] = dx
                moved_y[slot] = dy
        return rest

    def step(self, spot: int, way: int, across: int) -> int:
        """How far down a step ends, or NEVER if it is not a plain one."""
        width = self.width
        plane = self.plane
        if not self.cells[spot + width] & plane:
            return core.NEVER
        far = self.cells[spot + way * self.far_x - self.far_y * width]
        close = self.cells[spot + way * self.close_x - self.close_y * width]
        if (far | close) & plane and not self.cells[spot - self.roof * width] & plane:
            return core.NEVER
        if not self.cells[spot + across] & plane:
            for down in range(self.drop + 1):
                if self.cells[spot + across + (down + 1) * width] & plane:
                    return down
            return core.NEVER
        for rise in range(1, self.climb + 1):
            if self.cells[spot - rise * width] & plane:
                break
            if not self.cells[spot + across - rise * width] & plane:
                return -rise
        return core.NEVER

    def is_clear(self, x: int, y: int, dx: int, dy: int, steps: int) -> bool:
        met = 0
        for _ in range(steps):
            x += dx
            met |= self.cells[(y >> core.SHIFT) * self.width + (x >> core.SHIFT)]
            y += dy
            met |= self.cells[(y >> core.SHIFT) * self.width + (x >> core.SHIFT)]
        return met & self.plane == 0
