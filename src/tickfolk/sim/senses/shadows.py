"""Occlusion culling for one who looks about: what has blocked one line of sight may hide whole nodes of the tree.

A node is passed over only if it is surely hidden, so no answer depends on this.
"""

from __future__ import annotations

from tickfolk.core import angles, fixed
from tickfolk.core import constants as core
from tickfolk.sim.state import stores
from tickfolk.space.space import Space

MOST = 64
ROUNDING = core.ONE >> 8  # more than a heading can be off


class Shadows:
    """Each has a `span` from its `heading` on, and is cast by walls within its box. Those that meet are merged."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.cast = stores.Shadows()
        self.x = self.y = 0

    def begin(self, x: int, y: int) -> None:
        self.x, self.y, self.cast.used = self.space.snap(x), self.space.snap(y), 0

    def add(self, x: int, y: int) -> None:
        """Those of the first wall on the way to a point: of its run along x, and of the run along y through that."""
        space, nudge = self.space, self.space.grain >> 3
        way_x, way_y = fixed.clamp(x - self.x, -1, 1) * nudge, fixed.clamp(y - self.y, -1, 1) * nudge
        x, y = space.ray(self.x, self.y, x, y)
        for way in range(1, 4):
            at_x, at_y = space.middle(x + way_x * (way & 1)), space.middle(y + way_y * (way >> 1))
            rightward = space.opaque_run(at_x, at_y, 1, 0)
            if rightward:
                left, right = (
                    at_x - space.opaque_run(at_x, at_y, -1, 0) + space.grain,
                    at_x + rightward - space.grain,
                )
                self.add_wall(left, at_y, right, at_y)
                self.add_column(at_x, at_y)
                if space.middle(left + right >> 1) != at_x:
                    self.add_column(space.middle(left + right >> 1), at_y)
                return

    def add_column(self, x: int, y: int) -> None:
        space = self.space
        self.add_wall(
            x,
            y - space.opaque_run(x, y, 0, -1) + space.grain,
            x,
            y + space.opaque_run(x, y, 0, 1) - space.grain,
        )

    def add_wall(self, left: int, top: int, right: int, bottom: int) -> None:
        """From the middle of its first cell to that of its last."""
        cast, half = self.cast, (self.space.grain >> 1) - (self.space.grain >> 8)
        left, top, right, bottom = left - half, top - half, right + half, bottom + half
        heading, span = angle_of(left - self.x, top - self.y, right - self.x, bottom - self.y)
        if span == core.TURN or span <= 2 * ROUNDING:
            return
        heading, span, row = heading + ROUNDING, span - 2 * ROUNDING, 0
        while row < cast.used:
            ahead, behind = (
                (cast.heading[row] - heading) % core.TURN,
                (heading - cast.heading[row]) % core.TURN,
            )
            if behind + span <= cast.span[row]:
                return
            if ahead > span and behind > cast.span[row]:
                row += 1
                continue
            if ahead <= span:
                span = max(span, ahead + cast.span[row])
            else:
                heading, span = cast.heading[row], behind + span
            left, top = min(left, cast.left[row]), min(top, cast.top[row])
            right, bottom = max(right, cast.right[row]), max(bottom, cast.bottom[row])
            cast.used -= 1
            last = cast.used
            self.put(
                row,
                cast.heading[last],
                cast.span[last],
                cast.left[last],
                cast.top[last],
                cast.right[last],
                cast.bottom[last],
            )
            row = 0
        if cast.used < MOST:
            self.put(cast.add_row(), heading, span, left, top, right, bottom)

    def put(self, row: int, heading: int, span: int, left: int, top: int, right: int, bottom: int) -> None:
        cast = self.cast
        cast.heading[row], cast.span[row] = heading, span
        cast.left[row], cast.top[row], cast.right[row], cast.bottom[row] = left, top, right, bottom

    def hides(self, left: int, top: int, right: int, bottom: int) -> bool:
        cast = self.cast
        heading, span = angle_of(left - self.x, top - self.y, right - self.x, bottom - self.y)
        heading, span = heading - ROUNDING, span + 2 * ROUNDING
        for row in range(cast.used):
            if (
                cast.span[row] >= core.TURN
                or (heading - cast.heading[row]) % core.TURN + span <= cast.span[row]
            ):
                across = left > max(cast.right[row], self.x) or right < min(cast.left[row], self.x)
                return across or top > max(cast.bottom[row], self.y) or bottom < min(cast.top[row], self.y)
        return False


def is_outside(left: int, top: int, right: int, bottom: int, heading: int, half_cone: int) -> bool:
    """Whether a box is outside a cone from the origin."""
    first, span = angle_of(left, top, right, bottom)
    return (
        first - ROUNDING - heading - half_cone
    ) % core.TURN + span + 2 * ROUNDING < core.TURN - 2 * half_cone


def angle_of(left: int, top: int, right: int, bottom: int) -> tuple[int, int]:
    """The first heading from the origin to a box, and the span; a whole turn from inside it."""
    if left <= 0 <= right and top <= 0 <= bottom:
        return 0, core.TURN
    first = angles.heading_of(
        right if top > 0 or (bottom >= 0 and right < 0) else left,
        bottom if right < 0 or (left <= 0 and bottom < 0) else top,
    )
    last = angles.heading_of(
        left if top > 0 or (bottom >= 0 and left > 0) else right,
        bottom if left > 0 or (right >= 0 and bottom < 0) else top,
    )
    span = (last - first) % core.TURN
    return first, span if span <= core.HALF_TURN + ROUNDING else 0
