"""The true slope of land that is made of pixels, found by following its outline."""

from __future__ import annotations

from tickfolk.core import constants as core
from tickfolk.core import fixed
from tickfolk.space.terrain import constants as land
from tickfolk.space.terrain.body import Body

REACH = 10  # pixels for which the outline is followed each way


def normal(body: Body, column: int, row: int, right: int, down: int) -> tuple[int, int]:
    """The unit vector out of what a body meets to one side, in fixed point.

    A stair of a slope is too short to follow along its own face. Then a face across it decides, if that leans so too.
    """
    x, y, length = face(body, column, row, right, down)
    for side in range(2 if 2 * length < REACH else 0):
        other_x, other_y, longer = face(body, column, row, down * (2 * side - 1), right * (2 * side - 1))
        if longer > length and 2 * longer >= REACH and other_x * right + other_y * down < 0:
            x, y, length = other_x, other_y, longer
    if 2 * length < REACH:
        return -right * core.ONE, -down * core.ONE
    size = fixed.length(x * core.ONE, y * core.ONE)
    return fixed.divide(x * core.ONE * core.ONE, size), fixed.divide(y * core.ONE * core.ONE, size)


def face(body: Body, column: int, row: int, right: int, down: int) -> tuple[int, int, int]:
    """A vector out of the outline that lies to one side, and for how many pixels it could be followed."""
    back, back_depth = follow(body, column, row, right, down, -1)
    ahead, depth = follow(body, column, row, right, down, 1)
    length, lean = back + ahead, depth - back_depth
    return abs(down) * lean - right * length, abs(right) * lean - down * length, length


def follow(body: Body, column: int, row: int, right: int, down: int, side: int) -> tuple[int, int]:
    """How far it goes on with no break, and how much it has given way by then."""
    depth = 0
    for along in range(REACH):
        column, row = column + side * abs(down), row + side * abs(right)
        shift = 0
        while shift > -land.STEEPEST and body.hit(column + right * shift, row + down * shift):
            shift -= 1
        if body.hit(column + right * shift, row + down * shift):
            return along, depth
        if down > 0 and shift == 0:
            shift = body.highest_top(column, row, land.STEEPEST) - row
        while not is_against(body, column + right * shift, row + down * shift, right, down):
            shift += 1
            if shift > land.STEEPEST:
                return along, depth
        column, row, depth = column + right * shift, row + down * shift, depth + shift
    return REACH, depth


def is_against(body: Body, column: int, row: int, right: int, down: int) -> bool:
    return body.holds(column, row) if down > 0 else body.hit(column + right, row + down)
